//! What the network says of a position and its moves, corrected by the experience of the proof in hand.

use nemoroth_core::{Move, Position};

use super::choice::Child;
use super::experience::{Advice, Lesson};
use super::goal::Goal;
use super::likeness::Likeness;
use super::search::Node;
use super::size;
use super::state::{MAX_PLIES, State, Status};
use crate::Network;
use crate::forcing::Force;
use crate::network::{Accumulator, Candidate, Evaluator};

/// A position that is still open teaches its size after so many nodes, and then its best attack.
const WORK_TO_TEACH_SIZE: f32 = 5.0;
const WORK_TO_TEACH_ATTACK: f32 = 6000.0;

/// The hidden layer of the last position that was judged at one ply.
#[derive(Clone)]
struct Layer {
    accumulator: Accumulator,
    /// That position's key, and the network's value for the attacker.
    judged: Option<(u64, f32)>,
    likeness: Likeness,
}

pub(super) struct Appraiser {
    evaluator: Evaluator,
    layers: Vec<Layer>,
    /// The moves that were last ranked.
    pub(super) candidates: Vec<Candidate>,
}

impl Appraiser {
    pub(super) fn new(network: &Network) -> Appraiser {
        let evaluator = Evaluator::new(network);
        let accumulator = evaluator.blank();
        let blank = Layer { accumulator, judged: None, likeness: Likeness::default() };
        let layers = vec![blank; MAX_PLIES + 1];
        Appraiser { evaluator, layers, candidates: Vec::new() }
    }

    /// Has the policy judge the moves, and returns the attacker's value.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        goal: &Goal<'_>,
        position: &Position,
        ply: usize,
        moves: &[Move],
    ) -> f32 {
        let value = self.value(goal, position, ply);
        let candidate = |&mv| Candidate { mv, force: Force::of(position, mv), surprise: 0 };
        self.candidates.clear();
        self.candidates.extend(moves.iter().map(candidate));
        if moves.len() > 1 {
            self.evaluator.judge(position, &self.layers[ply].accumulator, &mut self.candidates);
        }
        value
    }

    /// The attacker's value. A position is often expanded right after it was judged.
    #[inline(always)]
    pub(super) fn value(&mut self, goal: &Goal<'_>, position: &Position, ply: usize) -> f32 {
        let key = goal.key(position);
        let experience = &goal.table.experience;
        let (above, below) = self.layers.split_at_mut(ply);
        let layer = &mut below[0];
        let value = match layer.judged {
            Some((judged, value)) if judged == key => value,
            _ => {
                layer.likeness = Likeness::of(position, goal.attacker, goal.salt);
                experience.prefetch(&layer.likeness);
                let parent = above.last().map(|parent| &parent.accumulator);
                let movers =
                    self.evaluator.evaluate(position, parent, &mut layer.accumulator).value();
                let value = if position.turn() == goal.attacker { movers } else { -movers };
                layer.judged.insert((key, value as f32)).1
            }
        };
        value + experience.correction(&layer.likeness)
    }

    /// Notes the `state` in which so many nodes of `work` have left a position.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        goal: &Goal<'_>,
        Node { position, ply, side, .. }: Node<'_>,
        children: &[Child],
        state: State,
        work: f32,
    ) {
        let smallest = || children.iter().min_by(|a, b| a.state.size.total_cmp(&b.state.size));
        let best = match state.status {
            Status::Won(win) => win.best,
            Status::Open(_) if work >= WORK_TO_TEACH_ATTACK => smallest().map(|child| child.mv),
            Status::Open(_) if work >= WORK_TO_TEACH_SIZE => None,
            Status::Open(_) | Status::GivenUp => return,
        };
        let found = size::to_networks_value(state.size, side.is_attacker, children.len());
        let error = found - self.value(goal, position, ply).min(size::to_value(0.0));
        let lesson = Lesson { error, best_attack: best.filter(|_| side.is_attacker), work };
        goal.table.experience.learn(&self.layers[ply].likeness, lesson);
    }

    #[inline(always)]
    pub(super) fn advice(&self, goal: &Goal<'_>, ply: usize) -> Advice {
        goal.table.experience.advice(&self.layers[ply].likeness)
    }
}
