//! Backing scores up by minimax.

use std::collections::HashSet;

use nemoroth_core::Position;

use super::entry::Entry;
use super::parents::Parents;
use super::{Book, children, estimate};

/// Scores are backed up through at most so many plies.
const DEEPEST: usize = 200;

impl Book {
    /// Works out again the values that rest on positions whose assessments have changed.
    pub(super) fn back_up_above(&mut self, changed: Vec<Position>, parents: &Parents) {
        let mut stale: HashSet<Position> = changed.iter().copied().collect();
        let mut pending = changed;
        while let Some(position) = pending.pop() {
            for parent in parents.of(&position) {
                if !stale.contains(&parent) && self.has_minimax(&parent) {
                    stale.insert(parent);
                    pending.push(parent);
                }
            }
        }
        self.back_up(stale.into_iter().collect());
    }

    pub(super) fn back_up(&mut self, mut positions: Vec<Position>) {
        for position in &positions {
            self.backed_up.remove(position);
        }
        // Where lines run in a circle, the values depend on the order.
        positions.sort_by_cached_key(Position::key);
        positions.iter().for_each(|position| self.back_up_from(position, 0));
    }

    fn back_up_from(&mut self, position: &Position, ply: usize) {
        if ply > DEEPEST || self.backed_up.contains_key(position) || !self.has_minimax(position) {
            return;
        }
        self.backed_up.insert(*position, None);
        children(position).for_each(|(_, next)| self.back_up_from(&next, ply + 1));
        let scored = children(position)
            .filter_map(|(mv, next)| Some((estimate(self.score(&next)?.for_last_mover()), mv)));
        let best = scored.max_by_key(|&(score, mv)| (score.rank(), mv));
        self.backed_up.insert(*position, best);
    }

    /// Whether the position is open, and all its moves are judged.
    fn has_minimax(&self, position: &Position) -> bool {
        let is_judged = |next: &Position| self.entries.get(next).and_then(Entry::score).is_some();
        !self.is_proved(position) && children(position).all(|(_, next)| is_judged(&next))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score;
    use crate::book::Assessment;

    fn judge(book: &mut Book, parents: &mut Parents, positions: Vec<Position>) {
        for position in &positions {
            let score = Score::Centipawns((position.key() % 500) as i32 - 250);
            let assessment = Some(Assessment { score, pv: Vec::new() });
            parents.add(position);
            book.absorb(*position, &Entry { assessment, ..Entry::default() });
        }
        book.back_up_above(positions, parents);
    }

    #[test]
    fn a_change_renews_the_values_above_it_and_no_others() {
        let below = |position: &Position| children(position).map(|(_, next)| next).collect();
        let root = Position::default();
        let firsts: Vec<Position> = below(&root);
        let mut book = Book::default();
        let mut parents = Parents::within(&book);
        judge(&mut book, &mut parents, [vec![root], firsts.clone()].concat());
        for first in &firsts {
            judge(&mut book, &mut parents, below(first));
            assert_eq!(book.backed_up, Book::of(book.entries.clone()).backed_up);
        }
        assert_eq!(book.backed_up.len(), 1 + firsts.len());
        assert_eq!(book.tally, Book::of(book.entries.clone()).tally);

        book.backed_up.insert(firsts[1], None);
        let second = below(&firsts[0])[0];
        judge(&mut book, &mut parents, below(&second));
        assert!(book.backed_up[&second].is_some());
        assert_eq!(book.backed_up[&firsts[1]], None);
    }
}
