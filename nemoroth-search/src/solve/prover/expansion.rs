//! Getting to know a position's children. Most are never more than the policy's guess.

use nemoroth_core::{Move, Position};

use super::choice::{Child, Knowledge};
use super::search::{Node, Search};
use super::state::{State, Win};

/// The last mate is tried first where a size below this is expected.
const NEAR_THE_END: f32 = 8.0;

impl Search<'_> {
    /// Lists the moves with what is known or guessed of each. In a position that `is_new`, too few of
    /// them are in the table to look.
    #[inline(never)]
    pub(super) fn expand(&mut self, node: Node<'_>, is_new: bool) {
        let Node { position, ply, side, first } = node;
        let mut moves = position.legal_moves();
        // The path has no second occurrences, so any ban is the game's, and part of the salt.
        if self.path.bans_key() != 0 {
            moves.retain(|mv| !self.path.bans(&position.play_unchecked(*mv)));
        }
        self.spend_node();
        self.children.extend(moves.iter().map(|&mv| Child::unknown(mv)));
        if !is_new {
            self.recall_children(node);
        }
        let children = &mut self.children[first..];
        if children.iter().all(|child| child.knowledge == Knowledge::Judged) {
            return;
        }
        let mut children = children.iter_mut();
        let guess = |state| {
            if let Some(child) = children.next().filter(|it| it.knowledge == Knowledge::Guessed) {
                child.guess(state, side);
            }
        };
        match side.is_attacker {
            true => self.estimator.guess_attacks(self.goal, position, ply, &moves).for_each(guess),
            false => {
                self.estimator.guess_defences(self.goal, position, ply, &moves).for_each(guess)
            }
        }
    }

    #[inline(always)]
    fn recall_children(&mut self, Node { position, side, first, .. }: Node<'_>) {
        let mut next = *position;
        for child in &mut self.children[first..] {
            position.play_unchecked_into(child.mv, &mut next);
            child.key = self.goal.key(&next);
            self.goal.table.prefetch(child.key);
            if self.path.has_had(&next) {
                child.judge(State::GIVEN_UP, 0.0, side);
            }
        }
        for child in &mut self.children[first..] {
            if let Some(stored) = self.goal.probe(child.key)
                && (child.knowledge == Knowledge::Guessed || stored.state.win().is_some())
            {
                child.judge(stored.state, stored.work, side);
            }
        }
    }

    /// Replaces the guess for a child by what the table or the network says of its position.
    #[inline(never)]
    pub(super) fn glance(&mut self, Node { position, ply, side, .. }: Node<'_>, index: usize) {
        let Child { mv, state: guess, .. } = self.children[index];
        let next = position.play_unchecked(mv);
        let key = self.goal.key(&next);
        self.goal.table.prefetch(key);
        self.spend_node();
        let replies = side.is_attacker.then(|| next.perft(1));
        let ending = match replies {
            Some(0) => Some(self.note_mate(mv)),
            None if guess.size < NEAR_THE_END => self.repeat_mate(&next),
            _ => None,
        };
        let repeats = self.path.has_had(&next);
        let stored = self.goal.probe(key).filter(|it| !repeats || it.state.win().is_some());
        let child = &mut self.children[index];
        child.key = key;
        let state = match (ending, stored, replies) {
            (Some(ending), _, _) => ending,
            (_, Some(stored), _) => return child.judge(stored.state, stored.work, side),
            _ if repeats => return child.judge(State::GIVEN_UP, 0.0, side),
            (_, _, Some(replies)) => {
                self.estimator.after_attack(self.goal, &next, ply + 1, mv, replies)
            }
            (_, _, None) => self.estimator.after_defence(self.goal, &next, ply + 1),
        };
        self.goal.store(key, state, 0);
        child.judge(state, 0.0, side);
    }

    #[inline(always)]
    fn note_mate(&mut self, mv: Move) -> State {
        self.last_mate = Some(mv);
        State::GAME_OVER
    }

    /// The last mate often mates again, and no ban can bar it, since no game goes on from there.
    #[inline(always)]
    fn repeat_mate(&self, position: &Position) -> Option<State> {
        let mates = |&mv: &Move| position.is_legal(mv) && position.play_unchecked(mv).perft(1) == 0;
        Some(State::won_by(self.last_mate.filter(mates)?, Win::GAME_OVER, 0.0))
    }
}
