//! A part: its men, and its links to other parts.

use std::ops::Range;

use super::layout::Layout;
use crate::Color;
use crate::piece::MAX_PIECES;
use crate::reach::Gait;
use crate::roster::Kind;

/// The most men beside the kings.
pub(super) const SLOTS: usize = MAX_PIECES;
/// The slot of the attacker's king. As a link's mover, it is the king of the side that moves.
pub(super) const KING: usize = SLOTS;

/// An array: the square of each slot's man, then that of the attacker's king. A slot that the part
/// does not use repeats the king's square.
pub(super) type Squares = [u8; SLOTS + 1];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Role {
    Attacker,
    Defender,
}

impl Role {
    pub(super) const ALL: [Role; 2] = [Role::Attacker, Role::Defender];

    pub(super) fn color(self) -> Color {
        Color::ALL[self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Man {
    pub(super) role: Role,
    pub(super) kind: Kind,
    /// Whether it is a pawn that may be taken en passant.
    pub(super) is_passant: bool,
    /// If so, the files from its square to the one that it passed. Only a Berolina pawn has any.
    pub(super) slant: i8,
}

impl Man {
    /// A man that cannot be taken en passant.
    pub(super) fn new(role: Role, kind: Kind) -> Man {
        Man { role, kind, is_passant: false, slant: 0 }
    }
}

/// The men of a part.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Lineup {
    /// By role.
    pub(super) kings: [Kind; 2],
    /// Sorted. A man's place here is its slot.
    pub(super) men: Vec<Man>,
}

impl Lineup {
    pub(super) fn has_men(&self, role: Role) -> bool {
        self.men.iter().any(|man| man.role == role)
    }

    /// Whether this side can be to move. It cannot if its pawn has just made a double step.
    pub(super) fn has_turn(&self, role: Role) -> bool {
        !self.men.iter().any(|man| man.is_passant && man.role == role)
    }

    /// The same men, once the right to capture en passant has lapsed.
    pub(super) fn without_passant(&self) -> Lineup {
        let men = self.men.iter().map(|man| Man::new(man.role, man.kind)).collect();
        Lineup { kings: self.kings, men }
    }
}

pub(super) struct Part {
    pub(super) lineup: Lineup,
    pub(super) layout: Layout,
    /// By the mover's role.
    pub(super) links: [Vec<Link>; 2],
    /// The part that it is solved with: itself, or for a part with a right to capture en passant, the one
    /// without. Only such a host is stored.
    pub(super) host: usize,
    /// The other hosts that its moves lead to, and those of its guests.
    pub(super) needs: Vec<Need>,
}

/// A part that must be solved before another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Need {
    pub(super) part: usize,
    /// The side whose move leads there.
    pub(super) role: Role,
    pub(super) is_zeroing: bool,
}

/// One man's moves of one sort, which all lead to the same part.
pub(super) struct Link {
    /// The slot of the man that moves.
    pub(super) mover: usize,
    /// What that man is before the move.
    pub(super) kind: Kind,
    pub(super) gait: Gait,
    /// The slot of the man that is captured.
    pub(super) victim: Option<usize>,
    /// What to add to the move's end to get the victim's square. It is 0 except en passant.
    pub(super) to_victim: isize,
    /// For a double step, the files from its end to the square that it passes.
    pub(super) slant: i8,
    /// The squares on which the move may end.
    pub(super) ends: Range<usize>,
    /// Whether it sets the halfmove clock to 0.
    pub(super) is_zeroing: bool,
    /// Whether it leaves its stage, so that no later move can undo it.
    pub(super) is_exit: bool,
    pub(super) target: Target,
    /// Where a double step leads if no pawn stands ready to capture en passant.
    pub(super) uncontested: Option<Target>,
}

/// The part that a link leads to, and where the men go in it. They are sorted anew there, so a
/// capture or a promotion can change their slots.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// The part's number in the family.
    pub(super) part: usize,
    /// For each of its slots, the one that the man had before the move.
    pub(super) sources: [usize; SLOTS + 1],
}

impl Target {
    /// The array in this part, from one that is still in the slots of the part before.
    #[inline(always)]
    pub(super) fn squares(&self, moved: Squares) -> Squares {
        self.sources.map(|slot| square_of(moved, slot))
    }
}

/// An array stays in a register if its slots are reached by shifts.
#[inline(always)]
pub(super) fn square_of(squares: Squares, slot: usize) -> u8 {
    u32::from_le_bytes(squares).wrapping_shr(8 * slot as u32) as u8
}

/// An array with the man of one slot on another square.
#[inline(always)]
pub(super) fn with_square(squares: Squares, slot: usize, square: usize) -> Squares {
    let change = u32::from(square_of(squares, slot) ^ square as u8).wrapping_shl(8 * slot as u32);
    (u32::from_le_bytes(squares) ^ change).to_le_bytes()
}

/// The sum of each slot's square times its stride.
#[inline(always)]
pub(super) fn offset(squares: Squares, strides: [usize; SLOTS]) -> usize {
    (0..SLOTS).map(|slot| usize::from(squares[slot]) * strides[slot]).sum()
}
