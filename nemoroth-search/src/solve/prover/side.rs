//! How each side chooses among its moves.
//!
//! By the numbers alone, a search stays in a long forcing line while a quiet move would win at once.
//! So a child also loses favour with the work that it has had. In a large proof that would spread
//! much work over attacks that are never needed, so there the favourite gets a fair trial.

use super::size;
use super::state::Numbers;
use crate::powers::{exp2, log2};

/// However the floats round, a child's numbers may grow by this much, so each visit gets somewhere.
pub(super) const LEAST_GROWTH: f32 = 1.15;
/// A child gets so many doublings more work than would make its best rival the favourite.
const WORK_PATIENCE: f32 = 1.3;
/// After so many nodes, the sizes below a position tell more than the proof numbers do.
const SEASONING: f32 = 6000.0;
/// The nodes that a proof is expected to take double so often for each unit of its size.
const DOUBLINGS_PER_SIZE: f32 = 0.9;
/// No search lasts long enough to tell larger sizes apart.
const OUT_OF_REACH: f32 = 64.0;
/// In a fair trial, a child tires only in this first share of the nodes that it is expected to take.
const EXPLORED_SHARE: f32 = 0.06;
/// Beyond those that were expected, it tires again, by this power of its work.
const OVERRUN_TIRING: f32 = 0.27;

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
    gives_fair_trial: bool,
}

static ATTACKER: Side = Side {
    is_attacker: true,
    patience: 1.8,
    least_growth: LEAST_GROWTH,
    crowding: 1.0,
    trust: 1.0,
    per_value: 0.008,
    tiring: 0.65,
    free_work: 360.0,
    gives_fair_trial: false,
};

static SEASONED_ATTACKER: Side = Side {
    least_growth: ATTACKER.patience,
    trust: 0.65,
    per_value: 0.037,
    tiring: 0.5,
    gives_fair_trial: true,
    ..ATTACKER
};

static DEFENDER: Side = Side {
    is_attacker: false,
    patience: 10.0,
    least_growth: LEAST_GROWTH,
    crowding: 100.0,
    trust: 1.0,
    per_value: 0.0,
    tiring: 0.9,
    free_work: 45.0,
    gives_fair_trial: false,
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
        let tiredness = self.tiredness(size, work);
        exp2(self.trust * log2(number) + tiredness - self.per_value * size::to_value(size))
    }

    /// In halvings of favour.
    #[inline(always)]
    fn tiredness(&self, size: f32, work: f32) -> f32 {
        let after = |work: f32| self.tiring * log2(1.0 + work / self.free_work);
        if !self.gives_fair_trial {
            return after(work);
        }
        let expected = exp2(DOUBLINGS_PER_SIZE * size.min(OUT_OF_REACH));
        after(work.min(EXPLORED_SHARE * expected)) + OVERRUN_TIRING * log2(1.0 + work / expected)
    }

    /// The further nodes for a child whose best rival has `lead` times its reluctance.
    #[inline(always)]
    pub(super) fn work_until_outdone(&self, work: f32, lead: f32) -> f32 {
        let doublings = (log2(lead) / self.tiring + WORK_PATIENCE).min(40.0);
        (work + self.free_work) * (exp2(doublings) - 1.0)
    }
}
