//! The kinds of men that an ending can come to have.

use crate::legend::Lettered;
use crate::{Color, Error, Legend, Piece, Variant};

/// A place in a [`Roster`].
pub(crate) type Kind = u8;

pub(crate) struct Roster {
    /// The kings come first.
    kinds: Vec<Lettered>,
    /// White's, then Black's. Kings that move alike are one kind.
    kings: [Kind; 2],
    /// Empty if there is no pawn.
    pub(crate) promotions: Vec<Kind>,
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
        let mut roster =
            Roster { kings: [0, kinds.len() as Kind - 1], kinds, promotions: Vec::new() };
        for letter in letters {
            roster.enrol(letter, legend)?;
        }
        if roster.kinds.iter().any(|kind| kind.piece.is_pawn()) {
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

    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        0..self.kinds.len() as Kind
    }
}
