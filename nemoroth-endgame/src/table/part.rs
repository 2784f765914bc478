//! A part: its men, how their placements are numbered, and its links to other parts.

use std::ops::Range;

use crate::Color;
use crate::bits::Bits;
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
}

impl Man {
    /// A man that cannot be taken en passant.
    pub(super) fn new(role: Role, kind: Kind) -> Man {
        Man { role, kind, is_passant: false }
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

pub(super) struct Part {
    pub(super) lineup: Lineup,
    /// For each slot, the squares on which its man can stand.
    pub(super) ranges: Vec<Range<usize>>,
    /// For each slot, how much an array's number rises when its man stands one square higher.
    pub(super) strides: [usize; SLOTS],
    /// The [`offset`] of the first array, which is taken off so that the numbers start at 0.
    pub(super) bias: usize,
    /// The number of arrays in each slice.
    pub(super) arrays: usize,
    /// The slot of the pawn that may be taken en passant.
    passant: Option<usize>,
    /// An index into the family's symmetries.
    pub(super) symmetry: usize,
    /// The numbers of its slices among all the family's: one for each orbit of the attacker's king.
    pub(super) slices: Range<usize>,
    /// By the mover's role. The king's moves to empty squares come first.
    pub(super) links: [Vec<Link>; 2],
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
    /// The squares on which the move may end.
    pub(super) ends: Range<usize>,
    pub(super) target: Target,
}

/// The part that a link leads to, and where the men go in it. They are sorted anew there, so a
/// capture or a promotion can change their slots.
pub(super) struct Target {
    /// The part's number in the family.
    pub(super) part: usize,
    /// For each slot before the move, its slot in that part. A victim has that of its taker.
    pub(super) slots: [usize; SLOTS + 1],
    /// For each slot before the move, its stride in that part. A victim's is 0.
    pub(super) strides: [usize; SLOTS],
}

impl Target {
    /// The `slots` of a move that leaves every man in its own.
    pub(super) const SAME_SLOTS: [usize; SLOTS + 1] = [0, 1, 2, KING];
}

/// An array's number, before the part's bias is taken off.
#[inline(always)]
pub(super) fn offset(squares: Squares, strides: [usize; SLOTS]) -> usize {
    (0..SLOTS).map(|slot| usize::from(squares[slot]) * strides[slot]).sum()
}

impl Part {
    /// A part with no links yet.
    pub(super) fn new(
        lineup: Lineup,
        ranges: Vec<Range<usize>>,
        symmetry: usize,
        slices: Range<usize>,
    ) -> Part {
        let mut strides = [0; SLOTS];
        let mut bias = 0;
        let mut arrays = 1;
        for (stride, range) in strides.iter_mut().zip(&ranges) {
            *stride = arrays;
            bias += arrays * range.start;
            arrays *= range.len();
        }
        let passant = lineup.men.iter().position(|man| man.is_passant);
        Part {
            lineup,
            ranges,
            strides,
            bias,
            arrays,
            passant,
            symmetry,
            slices,
            links: Default::default(),
        }
    }

    /// The number of an array. It wraps for a pawn on its last rank, until that move is taken back.
    #[inline(always)]
    pub(super) fn array(&self, squares: Squares) -> usize {
        offset(squares, self.strides).wrapping_sub(self.bias)
    }

    /// Whether the pawn that may be taken en passant, if there is one, stands where it can.
    #[inline(always)]
    pub(super) fn admits(&self, squares: Squares) -> bool {
        self.passant.is_none_or(|slot| self.ranges[slot].contains(&squares[slot].into()))
    }

    /// Whether this side can be to move. It cannot if its pawn has just made a double step.
    pub(super) fn has_turn(&self, role: Role) -> bool {
        self.passant.is_none_or(|slot| self.lineup.men[slot].role != role)
    }

    /// Goes through the arrays in order, with their numbers.
    #[inline(always)]
    pub(super) fn each_array(&self, king: usize, mut visit: impl FnMut(usize, Squares)) {
        let range = |slot: usize| self.ranges.get(slot).cloned().unwrap_or(king..king + 1);
        let mut array = 0;
        for third in range(2) {
            for second in range(1) {
                for first in range(0) {
                    visit(array, [first as u8, second as u8, third as u8, king as u8]);
                    array += 1;
                }
            }
        }
    }

    /// As `each_array`, for the arrays whose set is not empty. It empties them.
    #[inline(always)]
    pub(super) fn drain<const W: usize>(
        &self,
        king: usize,
        sets: &mut [Bits<W>],
        mut visit: impl FnMut(usize, Squares, Bits<W>),
    ) {
        let range = |slot: usize| self.ranges.get(slot).cloned().unwrap_or(king..king + 1);
        let first = range(0);
        // A row has the arrays that differ only in the first slot. Most rows are empty.
        let mut rows = sets.chunks_exact_mut(first.len()).enumerate();
        for third in range(2) {
            for (second, (number, row)) in range(1).zip(&mut rows) {
                if row.iter().fold(Bits::NONE, |all, &set| all | set).is_empty() {
                    continue;
                }
                for (index, set) in row.iter_mut().enumerate().filter(|(_, set)| !set.is_empty()) {
                    let squares =
                        [(first.start + index) as u8, second as u8, third as u8, king as u8];
                    visit(number * first.len() + index, squares, std::mem::take(set));
                }
            }
        }
    }
}
