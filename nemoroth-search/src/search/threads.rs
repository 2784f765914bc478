//! Several threads on one search. All search the same position with one hash table, and share out
//! its moves by [claims](super::claims). The first to finish a depth finishes it for all, and they go
//! on from its result. The caller's thread keeps the time and gives the answer.
//!
//! The threads share their histories too. With their own, they would reduce and prune different
//! moves, and could seldom use each other's results.

use std::thread;

use nemoroth_core::Path;

use super::budget::Budget;
use super::{Claims, Evaluations, Frame, Searcher, Task, Team};
use crate::Analysis;
use crate::value::MAX_PLY;

impl Task<'_> {
    pub(crate) fn run(&self, threads: usize, progress: &mut dyn FnMut(Analysis)) -> Analysis {
        let team = &Team::default();
        if threads == 1 {
            return self.searcher(team, None).deepen(progress);
        }
        let claims = &Claims::new(threads);
        let searcher = || self.searcher(team, Some(claims));
        thread::scope(|scope| {
            // The clock runs while the helpers start.
            let mut leader = searcher();
            // The helpers end however the search does, a panic in the caller's callback included.
            let _dismissal = team.dismissed.on_drop();
            for _ in 1..threads {
                // If the system has no more threads to give, those that started do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || searcher().assist());
            }
            leader.deepen(progress)
        })
    }

    fn searcher<'a>(&'a self, team: &'a Team, claims: Option<&'a Claims>) -> Searcher<'a> {
        let path = Path::new(self.game, MAX_PLY + 2);
        Searcher {
            task: self,
            team: claims.and(Some(team)),
            claims,
            tuning: self.tuning,
            heuristics: &self.memory.heuristics,
            corrections: &self.memory.corrections,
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

#[cfg(test)]
mod tests {
    use nemoroth_core::{Game, Position};

    use super::*;
    use crate::search::{EvalCache, Memory, Tuning};
    use crate::table::Table;
    use crate::value::INFINITE;
    use crate::{Limits, Network, Score, Stop};

    fn children(position: Position) -> Vec<Position> {
        position.legal_moves().iter().map(|&mv| position.play_unchecked(mv)).collect()
    }

    #[test]
    fn a_defence_that_another_thread_never_finishes_is_still_searched() {
        let (network, limits) = (Network::default(), Limits::depth(12));
        let win_in_four = "3gb1MM/3M3l/ha1ph1pHM1/6L1/6M1/HG4MM/AHpH1HM1W/W3B1A1 w - 43";
        let (game, claims) = (Game::new(win_in_four.parse().unwrap()), Claims::new(256));
        let replies = children(*game.position()).into_iter().flat_map(children);
        let _held: Vec<_> = replies.map(|reply| claims.take(reply.key())).collect();
        let task = Task {
            game: &game,
            limits: &limits,
            stop: &Stop::default(),
            network: &network,
            evals: &EvalCache::new(1),
            table: &Table::small(1),
            memory: &Memory::default(),
            tuning: Tuning::default(),
            lines: 1,
            depth_cap: u32::MAX,
            enough: INFINITE,
            shuns_ban: false,
        };
        let found = task.searcher(&Team::default(), Some(&claims)).deepen(&mut |_| {});
        assert_eq!(found.lines[0].score, Score::Mate(4));
    }
}
