//! Kawano's simulation: trying the proof of one defence on the others, which mostly fall to the same
//! moves. It tries one move of the attacker where a search would evaluate them all.

use nemoroth_core::Position;

use super::Win;
use super::choice::Child;
use super::search::{MAX_PLIES, Search, within_reach};
use super::table::State;

impl Search<'_> {
    /// Tries the proof of `twin` on the defender's other children, which are listed from `first` on.
    pub(super) fn simulate_siblings(
        &mut self,
        position: &Position,
        first: usize,
        twin: &Position,
        ply: usize,
    ) {
        for index in first..self.children.len() {
            if let Child { mv, state: State::Open(_), .. } = self.children[index]
                && let Some(win) = self.simulate(&position.play_unchecked(mv), twin, ply + 1)
            {
                self.children[index].state = within_reach(State::Won(win));
            }
        }
    }

    /// In both positions the attacker is to move.
    fn simulate(&mut self, position: &Position, twin: &Position, ply: usize) -> Option<Win> {
        if let Some(win) = self.stored_win(position) {
            return Some(win);
        }
        let is_playable = |&mv: &_| ply + 2 < MAX_PLIES && position.is_legal(mv);
        let mv = self.stored_win(twin)?.best.filter(is_playable)?;
        let next = position.play_unchecked(mv);
        if self.path.has_had(position) || self.path.has_had(&next) {
            return None;
        }
        let before = self.nodes;
        self.nodes += 1;
        self.path.try_push(position);
        self.path.try_push(&next);
        let below = self
            .stored_win(&next)
            .or_else(|| self.simulate_defence(&next, &twin.play_unchecked(mv), ply + 1));
        self.path.pop();
        self.path.pop();
        let below = below.filter(|win| usize::from(win.plies) + 1 < MAX_PLIES)?;
        let win = Win { plies: below.plies + 1, best: Some(mv) };
        for (position, win) in [(&next, below), (position, win)] {
            self.goal.table.store(
                position.key() ^ self.goal.salt,
                State::Won(win),
                self.nodes - before,
            );
        }
        Some(win)
    }

    fn simulate_defence(
        &mut self,
        position: &Position,
        twin: &Position,
        ply: usize,
    ) -> Option<Win> {
        let mut replies = position.legal_moves();
        let twins = twin.legal_moves();
        let mut longest = Win { plies: 0, best: None };
        // A reply that the twin lacks is the likeliest to hold.
        replies.sort_by_key(|mv| twins.contains(mv));
        for mv in replies {
            let like = if twins.contains(&mv) { mv } else { *twins.first()? };
            let win =
                self.simulate(&position.play_unchecked(mv), &twin.play_unchecked(like), ply + 1)?;
            longest = longest.max(Win { plies: win.plies + 1, best: Some(mv) });
        }
        Some(longest)
    }

    fn stored_win(&self, position: &Position) -> Option<Win> {
        match self.goal.table.probe(position.key() ^ self.goal.salt)? {
            State::Won(win) => Some(win),
            State::Open(_) => None,
        }
    }
}
