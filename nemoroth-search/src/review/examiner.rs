//! Searches the positions of a game, each from a cleared table.
//!
//! So what is found depends only on the position and the limits: not on the order of the searches, on
//! the engine's own table, or on how many threads share them out.

use std::collections::HashMap;
use std::iter::from_fn;
use std::thread;

use nemoroth_core::Game;

use super::effort::{self, Look};
use crate::best_line::is_proved;
use crate::book::{BuiltIn, Lookup};
use crate::table::Table;
use crate::{Engine, Limits, Line, Score, Stop};

/// What one look at a position has found.
#[derive(Clone)]
pub(super) struct Finding {
    /// The best line that does not start with the move played, if there is one.
    pub(super) other: Option<Line>,
    /// What the book has proved of the position.
    pub(super) known: Option<Score>,
}

pub(super) struct Examiner<'a> {
    task: Task<'a>,
    /// The earliest ply of interest.
    first: usize,
    own: Worker,
    helpers: Vec<Worker>,
    found: HashMap<(usize, Look), Finding>,
}

#[derive(Clone, Copy)]
struct Task<'a> {
    game: &'a Game,
    limits: &'a Limits,
    stop: &'a Stop,
}

/// One thread's engine, and its place in the game.
struct Worker {
    engine: Engine,
    place: Game,
}

impl<'a> Examiner<'a> {
    /// Of the engine, it takes the network and the number of threads.
    pub(super) fn new(
        engine: &Engine,
        game: &'a Game,
        first: usize,
        limits: &'a Limits,
        stop: &'a Stop,
    ) -> Self {
        let hash_mb = effort::hash_mb(limits);
        let worker = |table| Worker { engine: engine.with_table(table), place: game.clone() };
        let threads = engine.options().threads.min(game.positions().len() - first);
        // With too little memory there are fewer helpers, and the same review.
        let tables = from_fn(|| Table::new(hash_mb).ok()).take(threads - 1);
        Examiner {
            task: Task { game, limits, stop },
            first,
            own: worker(Table::small(hash_mb)),
            helpers: tables.map(worker).collect(),
            found: HashMap::new(),
        }
    }

    /// Looks at the position after so many plies.
    pub(super) fn examine(&mut self, ply: usize, look: Look) -> Finding {
        if !self.found.contains_key(&(ply, look)) {
            let findings = self.search_from(ply, look);
            self.found.extend(findings.into_iter().map(|(ply, finding)| ((ply, look), finding)));
        }
        self.found[&(ply, look)].clone()
    }

    /// The helpers take the positions before this one, which are likely to be wanted next.
    fn search_from(&mut self, ply: usize, look: Look) -> Vec<(usize, Finding)> {
        let Examiner { task, first, own, helpers, found } = self;
        let task = *task;
        if helpers.is_empty() {
            return vec![(ply, own.examine(task, ply, look))];
        }
        let unseen = (*first..ply).rev().filter(|&earlier| !found.contains_key(&(earlier, look)));
        thread::scope(|scope| {
            let mut running = Vec::new();
            for (helper, earlier) in helpers.iter_mut().zip(unseen) {
                let work = move || (earlier, helper.examine(task, earlier, look));
                // If the system has no more threads to give, the position waits for its turn.
                running.extend(thread::Builder::new().spawn_scoped(scope, work));
            }
            let mut findings = vec![(ply, own.examine(task, ply, look))];
            findings.extend(running.into_iter().filter_map(|thread| thread.join().ok()));
            findings
        })
    }
}

impl Worker {
    fn examine(&mut self, task: Task<'_>, ply: usize, look: Look) -> Finding {
        let moves = task.game.moves();
        while self.place.moves().len() > ply {
            self.place.undo();
        }
        for &mv in &moves[self.place.moves().len()..ply] {
            let _ = self.place.play(mv);
        }
        let played = moves.get(ply).copied();
        let limits = effort::limits(task.limits, look);
        let is_other = |mv| Some(mv) != played;
        self.engine.clear();
        Finding {
            other: self.engine.analyse_among(&self.place, is_other, limits, task.stop).lines.pop(),
            known: BuiltIn.line(&self.place).map(|line| line.score).filter(|&it| is_proved(it)),
        }
    }
}
