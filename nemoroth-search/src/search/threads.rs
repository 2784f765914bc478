//! Several threads on one search. All search the same position with one hash table, and share out
//! its moves by [claims](super::claims). The first to finish a depth finishes it for all, and they go
//! on from its result. The caller's thread keeps the time and gives the answer.
//!
//! The threads share their histories too. With their own, they would reduce and prune different
//! moves, and could seldom use each other's results.

use std::thread;

use nemoroth_core::Path;

use super::budget::Budget;
use super::{Claims, Evaluations, Frame, Searcher, Standstill, Task, Team};
use crate::Analysis;
use crate::value::MAX_PLY;

impl Task<'_> {
    pub(crate) fn run(&self, threads: usize, progress: &mut dyn FnMut(Analysis)) -> Analysis {
        let team = &Team::default();
        let budget = Budget::new(self.limits, self.stop, team);
        if threads == 1 {
            return self.searcher(budget, None).deepen(progress);
        }
        let claims = &Claims::new(threads);
        let searcher = || self.searcher(budget.clone(), Some(claims));
        thread::scope(|scope| {
            let mut leader = searcher();
            // The helpers end however the search does, a panic in the caller's callback included.
            let _dismissal = team.dismissed.on_drop();
            for _ in 1..threads {
                if leader.budget.poll().is_err() {
                    break;
                }
                // If the system has no more threads to give, those that started do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || searcher().assist());
            }
            leader.deepen(progress)
        })
    }

    fn searcher<'a>(&'a self, budget: Budget<'a>, claims: Option<&'a Claims>) -> Searcher<'a> {
        let path = Path::new(self.game, MAX_PLY + 2);
        let mut frames = vec![Frame::default(); MAX_PLY + 2];
        frames[0].standstill = Standstill::of(self.game);
        Searcher {
            task: self,
            team: claims.and(Some(budget.team)),
            claims,
            tuning: self.tuning,
            heuristics: &self.memory.heuristics,
            corrections: &self.memory.corrections,
            budget,
            evaluations: Evaluations::new(self.network, self.evals),
            salt: path.bans_key(),
            path,
            frames,
            root_depth: 0,
            selective_depth: 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use nemoroth_core::{Game, Position};

    use super::*;
    use crate::search::{EvalCache, Memory, Tuning};
    use crate::table::Table;
    use crate::value::INFINITE;
    use crate::{Limits, Network, Score, Stop};

    fn children(position: Position) -> Vec<Position> {
        position.legal_moves().iter().map(|&mv| position.play_unchecked(mv)).collect()
    }

    fn with_task(game: &Game, limits: &Limits, test: impl FnOnce(&Task<'_>, Budget<'_>)) {
        let stop = &Stop::default();
        let team = &Team::default();
        let task = Task {
            game,
            limits,
            stop,
            network: &Network::default(),
            evals: &EvalCache::new(1),
            table: &Table::small(1),
            memory: &Memory::default(),
            tuning: Tuning::default(),
            lines: 1,
            depth_cap: u32::MAX,
            enough: INFINITE,
            shuns_ban: false,
        };
        test(&task, Budget::new(limits, stop, team));
    }

    #[test]
    fn a_defence_that_another_thread_never_finishes_is_still_searched() {
        let win_in_four = "3gb1MM/3M3l/ha1ph1pHM1/6L1/6M1/HG4MM/AHpH1HM1W/W3B1A1 w - 43";
        let game = Game::new(win_in_four.parse().unwrap());
        let claims = Claims::new(256);
        let replies = children(*game.position()).into_iter().flat_map(children);
        let _held: Vec<_> = replies.map(|reply| claims.take(reply.key())).collect();
        with_task(&game, &Limits::depth(12), |task, budget| {
            let found = task.searcher(budget, Some(&claims)).deepen(&mut |_| {});
            assert_eq!(found.lines[0].score, Score::Mate(4));
        });
    }

    #[test]
    fn the_answer_is_a_helpers_if_that_spent_the_budget_while_the_leader_waited() {
        let claims = Claims::new(2);
        with_task(&Game::default(), &Limits::nodes(20_000), |task, budget| {
            let searcher = || task.searcher(budget.clone(), Some(&claims));
            let found = searcher().deepen(&mut |_| searcher().assist());
            assert!(found.depth > 5 && found.depth == budget.team.depth(), "{}", found.depth);
        });
    }

    #[test]
    fn a_helper_that_starts_after_the_deadline_searches_nothing() {
        let claims = Claims::new(2);
        let time = Duration::from_millis(20);
        with_task(&Game::default(), &Limits::time(time), |task, budget| {
            thread::sleep(time);
            let mut helper = task.searcher(budget.clone(), Some(&claims));
            helper.assist();
            assert_eq!(helper.budget.nodes(), 0);
        });
    }
}
