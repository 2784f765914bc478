//! The order in which the exhaustive search tries moves. It changes the time, never the answer.

use nemoroth_core::{Move, MoveList, Position};

use crate::Network;
use crate::network::{Accumulator, Evaluator};

/// The hundredths that halving the opponent's choice of moves is worth.
const PER_HALVING: f32 = 300.0;

pub(super) struct Order {
    evaluator: Evaluator,
    /// A position's hidden layer, and one of its children's.
    layers: Box<[Accumulator; 2]>,
    /// The moves that last stopped a win in one, and a win in two.
    last_defences: [Option<Move>; 2],
    /// The move that last began a win in two.
    last_attack: Option<Move>,
}

impl Default for Order {
    fn default() -> Order {
        let evaluator = Evaluator::new(&Network::default());
        let layers = Box::new(std::array::from_fn(|_| evaluator.blank()));
        Order { evaluator, layers, last_defences: [None; 2], last_attack: None }
    }
}

impl Order {
    #[inline(always)]
    pub(super) fn attacks(
        &mut self,
        position: &Position,
        moves: u32,
        hint: Option<Move>,
    ) -> MoveList {
        let mut list = position.legal_moves();
        if moves > 2 {
            self.rank(position, &mut list);
        }
        let hint = hint.or(self.last_attack.filter(|_| moves == 2));
        if let Some(index) = list.iter().position(|&mv| Some(mv) == hint) {
            list[..=index].rotate_right(1);
        }
        list
    }

    /// Near the end, the last defence mostly holds again, which saves ranking the moves.
    #[inline(always)]
    pub(super) fn last_defence(&self, moves: u32) -> Option<Move> {
        *self.last_defences.get((moves as usize).checked_sub(1)?)?
    }

    pub(super) fn note_defence(&mut self, moves: u32, mv: Move) {
        if let 1 | 2 = moves {
            self.last_defences[moves as usize - 1] = Some(mv);
        }
    }

    pub(super) fn note_attack(&mut self, moves: u32, mv: Move) {
        if moves == 2 {
            self.last_attack = Some(mv);
        }
    }

    #[inline(always)]
    pub(super) fn defences(&mut self, position: &Position, moves: u32) -> MoveList {
        let mut list = position.legal_moves();
        if moves > 1 {
            self.rank(position, &mut list);
        }
        list
    }

    /// Good moves first, and those that leave few replies, since every reply must be answered.
    #[inline(never)]
    fn rank(&mut self, position: &Position, list: &mut MoveList) {
        if list.len() < 2 {
            return;
        }
        let [parent, scratch] = &mut *self.layers;
        self.evaluator.evaluate(position, None, parent);
        list.sort_by_cached_key(|&mv| {
            let child = position.play_unchecked(mv);
            let worth = self.evaluator.evaluate(&child, Some(parent), scratch).value();
            (worth + (PER_HALVING * (child.perft(1) as f32 + 0.1).log2()) as i32, mv)
        });
    }
}
