//! What the prover knows of a position.

use nemoroth_core::Move;

use super::size;
use crate::SolveLimits;

/// The longest win that is looked for.
pub(super) const MAX_PLIES: usize = 2 * SolveLimits::MAX_MOVES as usize;

/// The work that it may take to prove the attacker's win, and to show that there is none.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub(super) proof: f32,
    pub(super) disproof: f32,
}

impl Numbers {
    pub(super) const UNLIMITED: Numbers = Numbers { proof: f32::INFINITY, disproof: f32::INFINITY };
}

/// The attacker wins within so many plies. The move is its best, or the longest defence.
/// A longer win is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Win {
    pub(super) plies: u8,
    pub(crate) best: Option<Move>,
}

impl Win {
    pub(super) const GAME_OVER: Win = Win { plies: 0, best: None };

    /// The attacker's moves.
    pub(crate) fn moves(self) -> u32 {
        u32::from(self.plies).div_ceil(2)
    }

    /// The win in the position from which this move leads here.
    #[inline(always)]
    pub(super) fn before(self, mv: Move) -> Win {
        Win { plies: self.plies + 1, best: Some(mv) }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Status {
    Open(Numbers),
    Won(Win),
    /// The attacker has lost, or every try repeats a position or runs too long.
    GivenUp,
}

#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) status: Status,
    /// The [size] of its proof; while it is open, an estimate.
    pub(super) size: f32,
}

impl State {
    pub(super) const GIVEN_UP: State = State { status: Status::GivenUp, size: size::LARGEST };
    pub(super) const GAME_OVER: State = State { status: Status::Won(Win::GAME_OVER), size: 0.0 };

    /// The attacker's position from which this move leads to the `win`, of this `size`.
    #[inline(always)]
    pub(super) fn won_by(mv: Move, win: Win, size: f32) -> State {
        State { status: Status::Won(win.before(mv)), size: size + size::PER_MOVE }
    }

    #[inline(always)]
    pub(super) fn win(&self) -> Option<Win> {
        match self.status {
            Status::Won(win) => Some(win),
            _ => None,
        }
    }

    /// A child's state, unless its win would make its parent's too long.
    #[inline(always)]
    pub(super) fn within_reach(self) -> State {
        match self.status {
            Status::Won(win) if usize::from(win.plies) >= MAX_PLIES => State::GIVEN_UP,
            _ => self,
        }
    }
}
