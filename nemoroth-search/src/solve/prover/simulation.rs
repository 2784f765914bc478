//! Kawano's simulation: trying the proof of one defence on the others, which mostly fall to the same
//! moves. It asks the network nothing, and so takes a fraction of a search's time.

use nemoroth_core::{MoveList, Position};

use super::search::{Node, Search};
use super::size;
use super::state::{MAX_PLIES, State, Status, Win};

/// A proof is not tried on a defence that is expected to fall to one so much smaller.
const WASTEFUL_SIZE: f32 = 9.5;

impl Search<'_> {
    /// Tries the proof of `twin`, which has this `size`, on the defender's other children.
    pub(super) fn simulate_siblings(&mut self, node: Node<'_>, twin: &Position, size: f32) {
        let Node { position, ply, side, first } = node;
        for index in first..self.children.len() {
            let child = self.children[index];
            if child.is_open()
                && size <= child.state.size + WASTEFUL_SIZE
                && let Some(won) = self.simulate(&position.play_unchecked(child.mv), twin, ply + 1)
            {
                self.children[index].judge(won, child.work, side);
            }
        }
    }

    /// In both positions the attacker is to move.
    fn simulate(&mut self, position: &Position, twin: &Position, ply: usize) -> Option<State> {
        let before = self.nodes;
        if !self.spend_node() {
            return None;
        }
        let key = self.goal.key(position);
        self.goal.table.prefetch(key);
        let known = self.goal.stored_win(self.goal.key(twin)).and_then(|won| won.win()?.best);
        let Some(mv) = known.filter(|&mv| ply + 2 < MAX_PLIES && position.is_legal(mv)) else {
            return self.goal.stored_win(key);
        };
        let next = position.play_unchecked(mv);
        let replies = next.legal_moves();
        if replies.is_empty() {
            let won = State::won_by(mv, Win::GAME_OVER, 0.0);
            self.goal.store(key, won, 0);
            return Some(won);
        }
        if let Some(won) = self.goal.stored_win(key) {
            return Some(won);
        }
        if self.path.has_had(position) || self.path.has_had(&next) {
            return None;
        }
        let next_key = self.goal.key(&next);
        self.path.try_push(position);
        self.path.try_push(&next);
        let below = self
            .goal
            .stored_win(next_key)
            .or_else(|| self.simulate_defence(&next, replies, &twin.play_unchecked(mv), ply + 1));
        self.path.pop();
        self.path.pop();
        let below = below?.within_reach();
        let won = State::won_by(mv, below.win()?, below.size);
        self.goal.store(next_key, below, self.nodes - before);
        self.goal.store(key, won, self.nodes - before);
        Some(won)
    }

    fn simulate_defence(
        &mut self,
        position: &Position,
        mut replies: MoveList,
        twin: &Position,
        ply: usize,
    ) -> Option<State> {
        self.nodes += 1;
        let twins = twin.legal_moves();
        let mut longest = Win::GAME_OVER;
        let mut size = None;
        // A reply that the twin lacks is the likeliest to hold.
        replies.sort_by_key(|mv| twins.contains(mv));
        for mv in replies {
            let like = if twins.contains(&mv) { mv } else { *twins.first()? };
            let won =
                self.simulate(&position.play_unchecked(mv), &twin.play_unchecked(like), ply + 1)?;
            longest = longest.max(won.within_reach().win()?.before(mv));
            size = Some(size::of_all(size.into_iter().chain([won.size])));
        }
        Some(State { status: Status::Won(longest), size: size? })
    }
}
