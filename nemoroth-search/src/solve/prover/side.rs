//! How each side chooses among its moves.
//!
//! By the numbers alone, a search stays in a long forcing line while a quiet move would win at once.
//! So a child also loses favour with the work that it has had.

use super::size;
use super::state::Numbers;
use crate::powers::{exp2, log2};

/// However the floats round, a child's numbers may grow by this much, so each visit gets somewhere.
pub(super) const LEAST_GROWTH: f32 = 1.15;
/// A child gets so many doublings more work than would make its best rival the favourite.
const WORK_PATIENCE: f32 = 1.3;
/// After so many nodes, the sizes below a position tell more than the proof numbers do.
const SEASONING: f32 = 6000.0;

pub(super) struct Side {
    pub(super) is_attacker: bool,
    /// A child is searched until its number is so many times its best rival's. That saves going back
    /// and forth between them (the 1+ε trick).
    pub(super) patience: f32,
    /// Its number may always grow so many times.
    pub(super) least_growth: f32,
    /// It counts so many times more for each other thread that is in it (virtual proof numbers).
    pub(super) crowding: f32,
    /// The power of its number that counts.
    trust: f32,
    /// The halvings for each hundredth of the value that stands for its size.
    per_value: f32,
    /// The power of its work that counts, in units of `free_work`.
    tiring: f32,
    free_work: f32,
}

static ATTACKER: Side = Side {
    is_attacker: true,
    patience: 1.9,
    least_growth: LEAST_GROWTH,
    crowding: 1.0,
    trust: 1.0,
    per_value: 0.0085,
    tiring: 0.7,
    free_work: 320.0,
};

static SEASONED_ATTACKER: Side =
    Side { least_growth: ATTACKER.patience, trust: 0.3, per_value: 0.03, tiring: 0.45, ..ATTACKER };

static DEFENDER: Side = Side {
    is_attacker: false,
    patience: 10.0,
    least_growth: LEAST_GROWTH,
    crowding: 100.0,
    trust: 1.0,
    per_value: 0.0,
    tiring: 1.1,
    free_work: 50.0,
};

impl Side {
    /// The mover in a position that has had so many nodes of `work`.
    #[inline(always)]
    pub(super) fn of(is_attacker: bool, work: f32) -> &'static Side {
        match is_attacker {
            true if work >= SEASONING => &SEASONED_ATTACKER,
            true => &ATTACKER,
            false => &DEFENDER,
        }
    }

    /// The number of which the side takes its children's least, and then the one that it adds up.
    /// Applied to those two, it gives the proof number and the disproof number again.
    #[inline(always)]
    pub(super) fn view<T>(&self, first: T, second: T) -> (T, T) {
        if self.is_attacker { (first, second) } else { (second, first) }
    }

    /// The child with the least is searched next.
    #[inline(always)]
    pub(super) fn reluctance(&self, numbers: Numbers, size: f32, work: f32) -> f32 {
        let (number, _) = self.view(numbers.proof, numbers.disproof);
        let tiredness = self.tiring * log2(1.0 + work / self.free_work);
        exp2(self.trust * log2(number) + tiredness - self.per_value * size::to_value(size))
    }

    /// The further nodes for a child whose best rival has `lead` times its reluctance.
    #[inline(always)]
    pub(super) fn work_until_outdone(&self, work: f32, lead: f32) -> f32 {
        let doublings = (log2(lead) / self.tiring + WORK_PATIENCE).min(40.0);
        (work + self.free_work) * (exp2(doublings) - 1.0)
    }
}
