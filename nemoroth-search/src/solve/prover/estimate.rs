//! The numbers that a position starts with, from the network and the count of replies.
//!
//! The constants were fitted by SPSA to the nodes that won positions from self-play took to prove.

use nemoroth_core::{Move, Position};

use super::table::Numbers;
use crate::Network;
use crate::network::{Accumulator, Evaluator};
use crate::powers::{exp2, log2};

/// The hundredths of the attacker's score that halve a proof number.
const PER_HALVING: f32 = 120.0;
/// A proof number grows as this power of the defender's replies.
const REPLIES_POWER: f32 = 1.9;
/// The halvings for a move that has always won.
const HISTORY_HALVINGS: f32 = 1.75;
/// How far a win moves its move's history toward 1.
const RATE_OF_WIN: f32 = 0.6;
/// How far a search without a win moves it toward 0.
const RATE_OF_FAILURE: f32 = 0.05;
/// Added to a quiet move's guess, so that its position is evaluated only if the compelling moves fail.
const QUIET_DOUBLINGS: f32 = 1.0;
/// A disproof number is this power of the proof number.
const DISPROOF_POWER: f32 = -0.43;
/// Keeps sums of numbers far from the limits of a float.
const MOST_DOUBLINGS: f32 = 40.0;

pub(super) struct Estimator {
    evaluator: Evaluator,
    /// The last position's hidden layer. The next is mostly its sibling, and so much like it.
    layer: Box<Accumulator>,
    /// History heuristic, by origin and destination: one plan mostly meets many defences.
    history: Vec<f32>,
}

fn slot(mv: Move) -> usize {
    64 * mv.from().index() + mv.to().index()
}

impl Estimator {
    pub(super) fn new(network: &Network) -> Estimator {
        let evaluator = Evaluator::new(network);
        let layer = Box::new(evaluator.blank());
        Estimator { evaluator, layer, history: vec![0.0; 64 * 64] }
    }

    /// For a position with the attacker to move.
    #[inline(always)]
    pub(super) fn after_defence(&mut self, position: &Position) -> Numbers {
        numbers(-self.lead(position))
    }

    /// For the position after the attacker's move, which leaves so many `replies`.
    #[inline(always)]
    pub(super) fn after_attack(&mut self, position: &Position, mv: Move, replies: u64) -> Numbers {
        let history = HISTORY_HALVINGS * self.history[slot(mv)];
        numbers(self.lead(position) + REPLIES_POWER * log2(replies as f32) - history)
    }

    /// As `after_attack`, for a quiet move, from the attacker's `lead` before it.
    #[inline(always)]
    pub(super) fn guess(&self, lead: f32, mv: Move, replies: u64) -> Numbers {
        let history = HISTORY_HALVINGS * self.history[slot(mv)];
        numbers(QUIET_DOUBLINGS - lead + REPLIES_POWER * log2(replies as f32) - history)
    }

    /// Notes how a search below the attacker's move ended.
    #[inline(always)]
    pub(super) fn learn(&mut self, mv: Move, has_won: bool) {
        let history = &mut self.history[slot(mv)];
        let goal = if has_won { 1.0 } else { 0.0 };
        let rate = if has_won { RATE_OF_WIN } else { RATE_OF_FAILURE };
        *history += rate * (goal - *history);
    }

    /// The mover's lead, in halvings.
    #[inline(always)]
    pub(super) fn lead(&mut self, position: &Position) -> f32 {
        self.evaluator.evaluate(position, None, &mut self.layer).value() as f32 / PER_HALVING
    }
}

#[inline(always)]
fn numbers(doublings: f32) -> Numbers {
    let doublings = doublings.clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS);
    Numbers { proof: exp2(doublings), disproof: exp2(DISPROOF_POWER * doublings) }
}
