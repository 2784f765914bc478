//! What the threads of one search know of each other, besides the hash table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Mutex, PoisonError};

use super::root::RootMove;
use crate::Stop;

#[derive(Default)]
pub(super) struct Team {
    pub(super) nodes: AtomicU64,
    pub(super) dismissed: Stop,
    /// The greatest depth that any thread has finished, and its result.
    depth: AtomicU32,
    moves: Mutex<Vec<RootMove>>,
}

impl Team {
    pub(super) fn depth(&self) -> u32 {
        self.depth.load(Relaxed)
    }

    /// Offers a thread's result, or replaces it by the team's if that is deeper. Returns the depth
    /// of what is then in `moves`.
    pub(super) fn pool(&self, depth: u32, moves: &mut Vec<RootMove>) -> u32 {
        let mut deepest = self.moves.lock().unwrap_or_else(PoisonError::into_inner);
        if depth > self.depth() {
            deepest.clone_from(moves);
            self.depth.store(depth, Relaxed);
        } else if depth < self.depth() {
            moves.clone_from(&deepest);
        }
        self.depth()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_result_of_the_greatest_depth_replaces_only_shallower_ones() {
        let team = Team::default();
        let pool = |depth, value| {
            let mut moves = vec![RootMove { line: Vec::new(), value, nodes: 0 }];
            (team.pool(depth, &mut moves), moves[0].value)
        };
        assert_eq!(pool(3, 10), (3, 10));
        assert_eq!(pool(3, 20), (3, 20));
        assert_eq!(pool(2, 30), (3, 10));
        assert_eq!(pool(4, 40), (4, 40));
        assert_eq!(pool(3, 50), (4, 40));
    }
}
