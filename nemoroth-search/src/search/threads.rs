//! Several threads on one search. All search the same position with one hash table (lazy SMP).
//! The first to finish a depth finishes it for all, and they go on from its result. The caller's
//! thread keeps the time and gives the answer.
//!
//! The trees are so narrow that sharing out a node's moves (ABDADA) saved no time.

use std::thread;

use nemoroth_core::Path;

use super::budget::Budget;
use super::{Evaluations, Frame, Memory, Searcher, Task, Team};
use crate::Analysis;
use crate::value::MAX_PLY;

impl Task<'_> {
    /// Searches with one thread for each of `memories`.
    pub(crate) fn run(
        &self,
        memories: &mut [Memory],
        progress: &mut dyn FnMut(Analysis),
    ) -> Analysis {
        let Some((own, helpers)) = memories.split_first_mut() else { return Analysis::default() };
        let team = &Team::default();
        let mut searcher = self.searcher(own, team);
        if helpers.is_empty() {
            searcher.team = None;
            return searcher.deepen(progress);
        }
        thread::scope(|scope| {
            // The helpers end however the search does, a panic in the caller's callback included.
            let _dismissal = team.dismissed.on_drop();
            for memory in helpers {
                // If the system has no more threads to give, those that started do the work.
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, move || self.searcher(memory, team).assist());
            }
            searcher.deepen(progress)
        })
    }

    fn searcher<'a>(&'a self, memory: &'a mut Memory, team: &'a Team) -> Searcher<'a> {
        let path = Path::new(self.game, MAX_PLY + 2);
        Searcher {
            task: self,
            team: Some(team),
            tuning: self.tuning,
            heuristics: &mut memory.heuristics,
            corrections: &mut memory.corrections,
            budget: Budget::new(self.limits, self.stop, team),
            evaluations: Evaluations::new(self.network, self.evals),
            salt: path.bans_key(),
            path,
            frames: vec![Frame::default(); MAX_PLY + 2],
            root_depth: 0,
            selective_depth: 0,
        }
    }
}
