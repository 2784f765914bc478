//! The 32 numbered pieces, after H. G. Muller's sketch: where each stands, and sets of them.

use std::ops::{BitAnd, BitOr, Not};

use crate::geometry::{GONE, Place};
use crate::{Color, Piece, PieceKind, Square};

/// A piece's number. White has 0 to 15 and Black 16 to 31, each in the order of [`KINDS`].
pub(super) type Id = usize;

/// What each of a side's numbers starts as. A Zombie keeps its Human's number.
pub(super) const KINDS: [PieceKind; 16] = {
    use PieceKind::{Basilisk, Fiend, Ghast, GoAway, Human, LeafPile};
    let officers = [Basilisk, Ghast, LeafPile, LeafPile, GoAway, GoAway, Fiend, Fiend];
    let mut kinds = [Human; 16];
    kinds.split_at_mut(8).0.copy_from_slice(&officers);
    kinds
};

/// A set of numbered pieces, and the iterator over it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct PieceSet(u32);

impl PieceSet {
    #[inline(always)]
    pub(super) const fn only(id: Id) -> PieceSet {
        PieceSet(1 << (id & 31))
    }

    #[inline(always)]
    pub(super) const fn side(color: Color) -> PieceSet {
        PieceSet(0xffff << (16 * color as u32))
    }

    /// The numbers, on both sides, that a piece of this kind can have.
    #[inline(always)]
    pub(super) const fn numbers_for(kind: PieceKind) -> PieceSet {
        PieceSet([0x1, 0x2, 0xc, 0x30, 0xc0, 0xff00, 0xff00, 0][kind as usize] * 0x1_0001)
    }

    #[inline(always)]
    pub(super) const fn not_empty(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(super) const fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub(super) const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub(super) const fn has(self, id: Id) -> bool {
        self.0 & PieceSet::only(id).0 != 0
    }

    #[inline(always)]
    pub(super) fn set(&mut self, id: Id, member: bool) {
        self.0 = self.0 & !PieceSet::only(id).0 | u32::from(member) << (id & 31);
    }
}

impl Iterator for PieceSet {
    type Item = Id;

    #[inline(always)]
    fn next(&mut self) -> Option<Id> {
        let id = (self.0 != 0).then(|| self.0.trailing_zeros() as Id)?;
        self.0 &= self.0 - 1;
        Some(id)
    }
}

impl BitAnd for PieceSet {
    type Output = PieceSet;

    #[inline(always)]
    fn bitand(self, other: PieceSet) -> PieceSet {
        PieceSet(self.0 & other.0)
    }
}

impl BitOr for PieceSet {
    type Output = PieceSet;

    #[inline(always)]
    fn bitor(self, other: PieceSet) -> PieceSet {
        PieceSet(self.0 | other.0)
    }
}

impl Not for PieceSet {
    type Output = PieceSet;

    #[inline(always)]
    fn not(self) -> PieceSet {
        PieceSet(!self.0)
    }
}

/// The places and states of all pieces but the Mummies. A state bit of a piece that is gone means
/// nothing.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Army {
    pub(super) places: [Place; 32],
    pub(super) present: PieceSet,
    pub(super) statues: PieceSet,
    pub(super) zombies: PieceSet,
    pub(super) digesting: PieceSet,
}

impl Army {
    pub(super) const NONE: Army = Army {
        places: [GONE; 32],
        present: PieceSet(0),
        statues: PieceSet(0),
        zombies: PieceSet(0),
        digesting: PieceSet(0),
    };

    /// The pieces on a square.
    #[inline(always)]
    pub(super) fn on(&self, square: Square) -> PieceSet {
        let wanted = wide::u8x16::splat(square.index() as u8);
        let (sides, _) = self.places.as_chunks::<16>();
        let matches = |side: usize| wide::u8x16::new(sides[side]).simd_eq(wanted).to_bitmask();
        PieceSet(matches(0) | matches(1) << 16)
    }

    /// The square of a piece that is present.
    #[inline(always)]
    pub(super) fn square(&self, id: Id) -> Square {
        Square::wrapping(self.places[id & 31].into())
    }

    #[inline(always)]
    pub(super) fn piece(&self, id: Id) -> Piece {
        let kind = if self.zombies.has(id) { PieceKind::Zombie } else { KINDS[id & 15] };
        Piece::new(Color::ALL[id >> 4 & 1], kind)
            .with_state(self.statues.has(id), self.digesting.has(id))
    }

    #[inline(always)]
    pub(super) fn basilisk(&self, color: Color) -> Place {
        self.places[16 * color as usize]
    }

    #[inline(always)]
    pub(super) fn ghast(&self, color: Color) -> Place {
        self.places[16 * color as usize + 1]
    }

    #[inline(always)]
    pub(super) fn of_kind(&self, color: Color, kind: PieceKind) -> PieceSet {
        let form = match kind {
            PieceKind::Zombie => self.zombies,
            PieceKind::Human => !self.zombies,
            _ => !PieceSet::default(),
        };
        self.present & PieceSet::side(color) & PieceSet::numbers_for(kind) & form
    }

    #[inline(always)]
    pub(super) fn live(&self, color: Color, kind: PieceKind) -> PieceSet {
        self.of_kind(color, kind) & !self.statues
    }

    /// Gives the piece a free number, if its side has one for its kind.
    pub(super) fn enlist(&mut self, piece: Piece, square: Square) -> Option<Id> {
        let numbers = PieceSet::side(piece.color()?) & PieceSet::numbers_for(piece.kind());
        let id = (numbers & !self.present).next()?;
        self.places[id] = square.index() as Place;
        self.present.set(id, true);
        self.statues.set(id, piece.is_statue());
        self.zombies.set(id, piece.kind() == PieceKind::Zombie);
        self.digesting.set(id, piece.is_digesting());
        Some(id)
    }

    /// A form in which armies that differ only in their numbering are equal.
    pub(super) fn canonical(&self) -> [Option<(Square, Piece)>; 32] {
        let mut pieces = std::array::from_fn(|id| {
            self.present.has(id).then(|| (self.square(id), self.piece(id)))
        });
        pieces.sort_unstable();
        pieces
    }
}
