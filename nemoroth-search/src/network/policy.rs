//! The policy: how likely each move is to be the best.
//!
//! A move's [features](super::features::moves) add up to a small layer of its own. Its logit is the
//! dot product of that layer with the position's context, which is read from the hidden layer.

use nemoroth_core::Move;

use super::MOVE_UNITS;
use super::accumulator::{Activations, ONE};
use super::dot::dot;
use super::features::moves::MoveSight;
use super::weights::Policy;
use crate::forcing::Force;
use crate::powers::{exp2, log2};

/// What stands for 1 in a weight of the context.
const WEIGHT_ONE: i32 = 1024;
/// A move is taken to have at least the likeliest one's chance, halved so many times.
const MOST_HALVINGS: i32 = 15;

/// A move that the policy is to judge.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub(crate) mv: Move,
    pub(crate) force: Force,
    /// The negative binary logarithm of its chance to be the best, in hundredths: 0 for a certainty,
    /// and 100 more for each halving.
    pub(crate) surprise: i32,
}

impl Policy {
    /// Gives each of the moves its surprise, as if there were no others.
    #[inline(always)]
    pub(super) fn judge(&self, hidden: &Activations, sight: &MoveSight, moves: &mut [Candidate]) {
        let context = self.context(hidden);
        let hundredths_per_step =
            100.0 * std::f32::consts::LOG2_E / f32::from(ONE) / f32::from(ONE);
        let mut least = i32::MAX;
        for candidate in moves.iter_mut() {
            let logit = dot(&self.layer(sight, candidate), &context);
            candidate.surprise = (-hundredths_per_step * logit as f32) as i32;
            least = least.min(candidate.surprise);
        }
        // The odds are summed as integers, so that the order of the moves does not matter.
        let mut odds = 0;
        for candidate in moves.iter_mut() {
            candidate.surprise = (candidate.surprise - least).min(100 * MOST_HALVINGS);
            odds += exp2((100 * MOST_HALVINGS - candidate.surprise) as f32 / 100.0) as u32;
        }
        let of_likeliest = (100.0 * log2(odds as f32)) as i32 - 100 * MOST_HALVINGS;
        for candidate in moves {
            candidate.surprise += of_likeliest;
        }
    }

    #[inline(always)]
    fn context(&self, [mover, opponent]: &Activations) -> [i16; MOVE_UNITS] {
        let mut context = [0; MOVE_UNITS];
        for (activation, unit) in context.iter_mut().zip(&self.context) {
            let sum =
                dot(mover, &unit.weights[0].0).wrapping_add(dot(opponent, &unit.weights[1].0));
            *activation = unit.bias.wrapping_add((sum / WEIGHT_ONE) as i16);
        }
        context
    }

    #[inline(always)]
    fn layer(&self, sight: &MoveSight, candidate: &Candidate) -> [i16; MOVE_UNITS] {
        let mut units = [0_i16; MOVE_UNITS];
        for row in sight.rows(candidate.mv, candidate.force) {
            for (unit, weight) in units.iter_mut().zip(&self.rows[row].0) {
                *unit = unit.wrapping_add(*weight);
            }
        }
        for unit in &mut units {
            *unit = (*unit).clamp(0, ONE);
        }
        units
    }
}
