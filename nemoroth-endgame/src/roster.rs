//! The kinds of men that an ending can come to have.

use std::ops::Range;

use crate::legend::Lettered;
use crate::{BoardSize, Color, Error, Legend, Pawn, Piece, Variant};

/// The rank on which a double step ends, counted from 0 for the pawn's own back rank.
pub(crate) const DOUBLE_STEP_RANK: u8 = 3;

/// A place in a [`Roster`].
pub(crate) type Kind = u8;

pub(crate) struct Roster {
    /// The kings come first.
    kinds: Vec<Lettered>,
    /// White's, then Black's. Kings that move alike are one kind.
    kings: [Kind; 2],
    /// The kinds that promote.
    promoting: Vec<Kind>,
    /// Empty if none does.
    pub(crate) promotions: Vec<Kind>,
    pub(crate) pawn: Pawn,
    /// In ranks.
    promotion_zone: u8,
    optional_promotion: bool,
}

impl Roster {
    /// For the pieces of these letters. What pawns become gets its letters in the `legend`.
    pub(crate) fn new(
        letters: impl Iterator<Item = char>,
        legend: &mut Legend,
        variant: &Variant,
    ) -> Result<Roster, Error> {
        variant.validate()?;
        let mut kinds =
            Color::ALL.map(|color| Lettered { letter: 'K', piece: variant.king(color) }).to_vec();
        kinds.dedup();
        let mut roster = Roster {
            kings: [0, kinds.len() as Kind - 1],
            kinds,
            promoting: Vec::new(),
            promotions: Vec::new(),
            pawn: variant.pawn,
            promotion_zone: variant.promotion_zone as u8,
            optional_promotion: variant.optional_promotion,
        };
        for letter in letters {
            let kind = roster.enrol(letter, legend)?;
            if roster.piece(kind).is_pawn() || variant.promoting.contains(roster.piece(kind)) {
                roster.promoting.push(kind);
            }
        }
        if !roster.promoting.is_empty() {
            for piece in &variant.choices() {
                let kind = roster.enrol(legend.letter_for(piece), legend)?;
                if !roster.promotions.contains(&kind) {
                    roster.promotions.push(kind);
                }
            }
        }
        Ok(roster)
    }

    fn enrol(&mut self, letter: char, legend: &Legend) -> Result<Kind, Error> {
        if let Some(kind) = self.kind(letter) {
            return Ok(kind);
        }
        self.kinds.push(Lettered { letter, piece: legend.piece(letter)? });
        Ok(self.kinds.len() as Kind - 1)
    }

    /// The kind of an upper-case letter other than K.
    pub(crate) fn kind(&self, letter: char) -> Option<Kind> {
        Some(self.kinds.iter().position(|kind| kind.letter == letter)? as Kind)
    }

    pub(crate) fn king(&self, color: Color) -> Kind {
        self.kings[color as usize]
    }

    pub(crate) fn letter(&self, kind: Kind) -> char {
        self.kinds[usize::from(kind)].letter
    }

    pub(crate) fn piece(&self, kind: Kind) -> &Piece {
        &self.kinds[usize::from(kind)].piece
    }

    /// Whether no move of such a man can be undone, as each takes it forward. A table is solved for one
    /// placement of these at a time. It may be true only of a kind that is no king.
    pub(crate) fn is_one_way(&self, kind: Kind) -> bool {
        self.piece(kind).is_pawn()
    }

    pub(crate) fn promotes(&self, kind: Kind) -> bool {
        self.promoting.contains(&kind)
    }

    /// The squares on which a side's men promote.
    pub(crate) fn zone(&self, size: BoardSize, color: Color) -> Range<usize> {
        size.ranks_of(color, size.ranks() - self.promotion_zone..size.ranks())
    }

    /// The squares on which a man's move can end without a promotion.
    pub(crate) fn unpromoted_ends(
        &self,
        kind: Kind,
        size: BoardSize,
        color: Color,
    ) -> Range<usize> {
        let piece = self.piece(kind);
        // From so many of the last ranks, the man would have no move.
        let dead_ranks =
            || piece.leaps.iter().map(|leap| leap.to.1.max(0) as u8).min().unwrap_or(0);
        let forced_ranks = match self.promotes(kind) {
            false => 0,
            true if self.optional_promotion => dead_ranks().min(self.promotion_zone),
            true => self.promotion_zone,
        };
        size.ranks_of(color, piece.is_pawn().into()..size.ranks() - forced_ranks)
    }

    /// The squares on which a man can stand. Any but a pawn may be set up in its zone.
    pub(crate) fn squares_of(&self, kind: Kind, size: BoardSize, color: Color) -> Range<usize> {
        match self.piece(kind).is_pawn() {
            true => self.unpromoted_ends(kind, size, color),
            false => 0..size.area(),
        }
    }

    /// The files by which each step of a double step may go to the side. A pawn has none that would end in the zone.
    pub(crate) fn double_step_slants(&self, size: BoardSize) -> &'static [i8] {
        match self.pawn {
            _ if size.ranks() - self.promotion_zone <= DOUBLE_STEP_RANK => &[],
            Pawn::Chess => &[0],
            Pawn::Shatranj => &[],
            Pawn::Berolina => &[-1, 1],
        }
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        0..self.kinds.len() as Kind
    }
}
