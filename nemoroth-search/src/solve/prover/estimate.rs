//! The numbers that a position starts with, from a network that has learned the sizes of proofs.
//!
//! Numbers are worked out in doublings. The constants were fitted by SPSA to the nodes that won
//! positions from self-play took to prove.

use nemoroth_core::{Move, Position};

use super::size;
use super::state::{MAX_PLIES, Numbers, State, Status};
use crate::Network;
use crate::forcing::Force;
use crate::network::{Accumulator, Candidate, Evaluator};
use crate::powers::{exp2, log2};

/// The doublings for each unit of a small size. Transpositions and simulation save the rest.
const PER_SIZE: f32 = 0.32;
/// A large size is too unsure to count in full: this one counts half.
const HALF_TRUSTED_SIZE: f32 = 70.0;
/// For each ply from the root, so that no line is followed for ever.
const PER_PLY: f32 = 0.17;
/// A disproof number is this power of the proof number.
const DISPROOF_POWER: f32 = -0.69;

/// Added where the defender is to move, and so many more for each doubling of its replies.
const DEFENDERS_TURN: f32 = 0.7;
const PER_REPLIES: f32 = 2.1;

/// Added for an attack whose position has not been judged.
const UNJUDGED_ATTACK: f32 = 0.4;
/// The hundredths of value that it loses for each halving of its chance to be the best.
const VALUE_PER_SURPRISE: f32 = 100.0;
/// The same as an estimate, which need not keep unlikely moves from being tried.
const EXPECTED_VALUE_PER_SURPRISE: f32 = 30.0;
/// Added for a defence whose position has not been judged, and so many less for each halving of its
/// chance to be the hardest.
const UNJUDGED_DEFENCE: f32 = -2.1;
const PER_DEFENCES_SURPRISE: f32 = 1.3;

/// The halvings, and the hundredths of value, for an attack that has always won.
const HISTORY_HALVINGS: f32 = 2.9;
const HISTORY_VALUE: f32 = 66.0;
/// How far a win moves its move's history toward 1.
const RATE_OF_WIN: f32 = 0.6;
/// How far a search without a win moves it toward 0.
const RATE_OF_FAILURE: f32 = 0.08;

/// The hidden layer of the last position that was judged at one ply.
#[derive(Clone)]
struct Layer {
    accumulator: Accumulator,
    /// That position's key, and its value for the mover.
    judged: Option<(u64, f32)>,
}

pub(super) struct Estimator {
    evaluator: Evaluator,
    layers: Vec<Layer>,
    candidates: Vec<Candidate>,
    /// History heuristic, by origin and destination: one plan mostly meets many defences.
    history: Vec<f32>,
}

fn slot(mv: Move) -> usize {
    64 * mv.from().index() + mv.to().index()
}

impl Estimator {
    pub(super) fn new(network: &Network) -> Estimator {
        let evaluator = Evaluator::new(network);
        let blank = Layer { accumulator: evaluator.blank(), judged: None };
        let layers = vec![blank; MAX_PLIES + 1];
        Estimator { evaluator, layers, candidates: Vec::new(), history: vec![0.0; 64 * 64] }
    }

    /// For a position with the attacker to move.
    #[inline(always)]
    pub(super) fn after_defence(&mut self, position: &Position, ply: usize) -> State {
        let size = size::of_value(self.value(position, ply));
        open(size, doublings(size, ply))
    }

    /// For the position after the attacker's move. The network gives the mean size of its `replies`.
    #[inline(always)]
    pub(super) fn after_attack(
        &mut self,
        position: &Position,
        ply: usize,
        mv: Move,
        replies: u64,
    ) -> State {
        let value = -self.value(position, ply);
        let history = self.history[slot(mv)];
        let replies = log2(replies as f32);
        let hoped = size::of_value(value + HISTORY_VALUE * history) + replies;
        let extra = DEFENDERS_TURN + PER_REPLIES * replies - HISTORY_HALVINGS * history;
        open(size::of_value(value) + replies, doublings(hoped, ply) + extra)
    }

    /// The state after each of the attacker's moves, by the policy alone.
    #[inline(always)]
    pub(super) fn guess_attacks(
        &mut self,
        position: &Position,
        ply: usize,
        moves: &[Move],
    ) -> impl Iterator<Item = State> {
        let value = self.rank(position, ply, moves);
        let history = &self.history;
        self.candidates.iter().map(move |candidate| {
            let history = history[slot(candidate.mv)];
            let surprise = candidate.surprise as f32 / 100.0;
            let hoped = value - VALUE_PER_SURPRISE * surprise + HISTORY_VALUE * history;
            let extra = UNJUDGED_ATTACK - HISTORY_HALVINGS * history;
            let expected = size::of_value(value - EXPECTED_VALUE_PER_SURPRISE * surprise);
            open(expected, doublings(size::of_value(hoped), ply) + extra)
        })
    }

    /// The same for the defender's moves, each of which gets its share of the lines.
    #[inline(always)]
    pub(super) fn guess_defences(
        &mut self,
        position: &Position,
        ply: usize,
        moves: &[Move],
    ) -> impl Iterator<Item = State> {
        let whole = size::of_value(-self.rank(position, ply, moves)) + log2(moves.len() as f32);
        self.candidates.iter().map(move |candidate| {
            let surprise = candidate.surprise as f32 / 100.0;
            let size = (whole - surprise).max(0.0);
            open(size, doublings(size, ply) + UNJUDGED_DEFENCE - PER_DEFENCES_SURPRISE * surprise)
        })
    }

    /// Notes how a search below the attacker's move ended.
    #[inline(always)]
    pub(super) fn learn(&mut self, mv: Move, has_won: bool) {
        let history = &mut self.history[slot(mv)];
        let goal = if has_won { 1.0 } else { 0.0 };
        let rate = if has_won { RATE_OF_WIN } else { RATE_OF_FAILURE };
        *history += rate * (goal - *history);
    }

    /// Has the policy judge the moves, and returns the mover's value.
    #[inline(always)]
    fn rank(&mut self, position: &Position, ply: usize, moves: &[Move]) -> f32 {
        let value = self.value(position, ply);
        let candidate = |&mv| Candidate { mv, force: Force::of(position, mv), surprise: 0 };
        self.candidates.clear();
        self.candidates.extend(moves.iter().map(candidate));
        if moves.len() > 1 {
            self.evaluator.judge(position, &self.layers[ply].accumulator, &mut self.candidates);
        }
        value
    }

    /// The mover's value. A position is often expanded right after it was judged.
    #[inline(always)]
    fn value(&mut self, position: &Position, ply: usize) -> f32 {
        let key = position.key();
        let (above, below) = self.layers.split_at_mut(ply);
        let layer = &mut below[0];
        if let Some((judged, value)) = layer.judged
            && judged == key
        {
            return value;
        }
        let parent = above.last().map(|parent| &parent.accumulator);
        let evaluation = self.evaluator.evaluate(position, parent, &mut layer.accumulator);
        layer.judged.insert((key, evaluation.value() as f32)).1
    }
}

#[inline(always)]
fn doublings(size: f32, ply: usize) -> f32 {
    PER_SIZE * size / (1.0 + size / HALF_TRUSTED_SIZE) + PER_PLY * ply as f32
}

#[inline(always)]
fn open(size: f32, doublings: f32) -> State {
    let numbers = Numbers { proof: exp2(doublings), disproof: exp2(DISPROOF_POWER * doublings) };
    State { status: Status::Open(numbers), size }
}
