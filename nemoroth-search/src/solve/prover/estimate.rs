//! The numbers that a position starts with, from its appraisal and from how its move has done before.
//!
//! Numbers are worked out in doublings. The constants were fitted to the work that won positions
//! took to prove.

use nemoroth_core::{Move, Position};

use super::appraiser::Appraiser;
use super::experience::Advice;
use super::goal::Goal;
use super::size;
use super::state::{Numbers, State, Status};
use crate::Network;
use crate::powers::{exp2, log2};

/// The doublings for each unit of a small size. Transpositions and simulation save the rest.
const PER_SIZE: f32 = 0.33;
/// A large size is too unsure to count in full: this one counts half.
const HALF_TRUSTED_SIZE: f32 = 70.0;
/// For each ply from the root, so that no line is followed for ever.
const PER_PLY: f32 = 0.2;
/// A disproof number is this power of the proof number.
const DISPROOF_POWER: f32 = -0.69;

/// Added where the defender is to move, and so many more for each doubling of its replies.
const DEFENDERS_TURN: f32 = 0.7;
const PER_REPLIES: f32 = 1.8;

/// Added for an attack whose position has not been judged.
const UNJUDGED_ATTACK: f32 = 0.3;
/// The hundredths of value that it loses for each halving of its chance to be the best.
const VALUE_PER_SURPRISE: f32 = 85.0;
/// The same as an estimate, which need not keep unlikely moves from being tried.
const EXPECTED_VALUE_PER_SURPRISE: f32 = 30.0;
/// Added for a defence whose position has not been judged, and so many less for each halving of its
/// chance to be the hardest.
const UNJUDGED_DEFENCE: f32 = -1.4;
const PER_DEFENCES_SURPRISE: f32 = 1.3;

/// The halvings, and the hundredths of value, for each unit of an attack's credit.
const HALVINGS_PER_CREDIT: f32 = 2.9;
const VALUE_PER_CREDIT: f32 = 78.0;
/// The credit of a move that has always won, and for each view of the board that advises it.
const CREDIT_OF_HISTORY: f32 = 0.65;
const CREDIT_OF_VOTE: f32 = 0.16;
/// How far a win moves its move's history toward 1.
const RATE_OF_WIN: f32 = 0.6;
/// How far a search without a win moves it toward 0.
const RATE_OF_FAILURE: f32 = 0.08;

pub(super) struct Estimator {
    pub(super) appraiser: Appraiser,
    /// History heuristic, by origin and destination: one plan mostly meets many defences.
    history: Vec<f32>,
}

fn slot(mv: Move) -> usize {
    64 * mv.from().index() + mv.to().index()
}

impl Estimator {
    pub(super) fn new(network: &Network) -> Estimator {
        Estimator { appraiser: Appraiser::new(network), history: vec![0.0; 64 * 64] }
    }

    /// For a position with the attacker to move.
    #[inline(always)]
    pub(super) fn after_defence(
        &mut self,
        goal: &Goal<'_>,
        position: &Position,
        ply: usize,
    ) -> State {
        let size = size::of_value(self.appraiser.value(goal, position, ply));
        open(size, doublings(size, ply))
    }

    /// For the position after the attacker's move. The network gives the mean size of its `replies`.
    #[inline(always)]
    pub(super) fn after_attack(
        &mut self,
        goal: &Goal<'_>,
        position: &Position,
        ply: usize,
        mv: Move,
        replies: u64,
    ) -> State {
        let value = self.appraiser.value(goal, position, ply);
        let credit = self.credit(mv, &self.appraiser.advice(goal, ply - 1));
        let replies = log2(replies as f32);
        let hoped = size::of_value(value + VALUE_PER_CREDIT * credit) + replies;
        let extra = DEFENDERS_TURN + PER_REPLIES * replies - HALVINGS_PER_CREDIT * credit;
        open(size::of_value(value) + replies, doublings(hoped, ply) + extra)
    }

    /// The state after each of the attacker's moves, without judging their positions.
    #[inline(always)]
    pub(super) fn guess_attacks(
        &mut self,
        goal: &Goal<'_>,
        position: &Position,
        ply: usize,
        moves: &[Move],
    ) -> impl Iterator<Item = State> {
        let value = self.appraiser.rank(goal, position, ply, moves);
        let advice = self.appraiser.advice(goal, ply);
        let estimator = &*self;
        self.appraiser.candidates.iter().map(move |candidate| {
            let credit = estimator.credit(candidate.mv, &advice);
            let surprise = candidate.surprise as f32 / 100.0;
            let hoped = value - VALUE_PER_SURPRISE * surprise + VALUE_PER_CREDIT * credit;
            let extra = UNJUDGED_ATTACK - HALVINGS_PER_CREDIT * credit;
            let expected = size::of_value(value - EXPECTED_VALUE_PER_SURPRISE * surprise);
            open(expected, doublings(size::of_value(hoped), ply) + extra)
        })
    }

    /// The same for the defender's moves, each of which gets its share of the lines.
    #[inline(always)]
    pub(super) fn guess_defences(
        &mut self,
        goal: &Goal<'_>,
        position: &Position,
        ply: usize,
        moves: &[Move],
    ) -> impl Iterator<Item = State> {
        let mean = size::of_value(self.appraiser.rank(goal, position, ply, moves));
        let whole = mean + log2(moves.len() as f32);
        self.appraiser.candidates.iter().map(move |candidate| {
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

    /// How well an attack has done elsewhere.
    #[inline(always)]
    fn credit(&self, mv: Move, advice: &Advice) -> f32 {
        CREDIT_OF_HISTORY * self.history[slot(mv)] + CREDIT_OF_VOTE * advice.votes(mv) as f32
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
