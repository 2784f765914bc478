//! Growing a book: independent pieces of work, shared out among threads.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use nemoroth_core::{Game, Position};

use super::entry::{Entry, Finding};
use super::findings::way_to;
use super::outlook::Sizes;
use super::plan::Work;
use super::{BookError, BookFile, Findings, Tally, children, estimate};
use crate::book::Assessment;
use crate::error::within;
use crate::job::lock;
use crate::{Engine, Limits, Options, SolveLimits, Solver, Stop};

/// The nodes that judge a new position.
const SEARCH_NODES: u64 = 100_000;
/// Findings other than proofs wait at most so long to be stored together.
const SAVING_PAUSE: Duration = Duration::from_secs(1);
/// The pieces of work that are planned at once, for each thread.
const PLANNED: usize = 8;
/// A plan that has work left is kept for so many times as long as it took to make.
const PLAN_LIFE: u32 = 30;
/// One thread fills about so many MiB of its solver's tables in a second.
const MB_PER_SECOND: f64 = 32.0;

/// How a book is to grow. Start from [`Growth::new`] and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Growth {
    /// How long it may take.
    pub time: Duration,
    /// How many positions are worked on at once.
    pub threads: usize,
    /// The memory in MiB, for the solvers of all threads together.
    pub memory_mb: usize,
    /// The tree is widened to at most so many plies from the root. Proofs go deeper.
    pub plies: usize,
}

impl Growth {
    /// For so long, on one thread with 64 MiB, and to any depth.
    pub fn new(time: Duration) -> Growth {
        Growth { time, threads: 1, memory_mb: 64, plies: usize::MAX }
    }

    /// Memory that there is no time to fill would only take time to clear.
    fn useful_mb(&self) -> usize {
        let filled = self.time.as_secs_f64() * self.threads as f64 * MB_PER_SECOND;
        self.memory_mb.min(filled as usize).max(1)
    }
}

/// How far a growing book has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Its positions by now.
    pub tally: Tally,
    /// The time since it began to grow.
    pub elapsed: Duration,
}

struct Worker {
    engine: Engine,
    solver: Solver,
}

/// A piece of work that is done.
struct Done {
    position: Position,
    /// None if it was cut short.
    finding: Option<Finding>,
    sizes: Sizes,
}

impl BookFile {
    /// Grows from the game's position until the time is up, nothing is left to do, or `stop` is
    /// requested. A proof that has been found is written out even if the time is up.
    pub fn grow(
        &mut self,
        game: &Game,
        growth: &Growth,
        stop: &Stop,
        mut progress: impl FnMut(Progress),
    ) -> Result<(), BookError> {
        within("the number of threads", growth.threads, Options::MAX_THREADS)?;
        within("the memory in MiB", growth.memory_mb.max(1), Solver::MAX_MEMORY_MB)?;
        let worker = |solver| -> Result<Worker, BookError> {
            Ok(Worker {
                engine: Engine::new(Options { hash_mb: 4, ..Options::default() })?,
                solver,
            })
        };
        let solvers = Solver::for_book(growth.threads, growth.useful_mb())?;
        let workers = solvers.into_iter().map(worker).collect::<Result<Vec<_>, _>>()?;
        self.add(Findings(way_to(game.positions()).collect()))?;
        let dismissed = &stop.subordinate();
        let time_up = &dismissed.subordinate();
        time_up.request_after(growth.time);
        let (assign, assigned) = mpsc::channel();
        let (report, reports) = mpsc::channel();
        let assigned = &Mutex::new(assigned);
        thread::scope(|scope| {
            let _dismissal = dismissed.on_drop();
            for mut worker in workers {
                let report: Sender<Done> = report.clone();
                thread::Builder::new().spawn_scoped(scope, move || {
                    let next = || lock(assigned).recv();
                    while let Ok((position, work)) = next() {
                        let finding = worker.perform(position, work, time_up, dismissed);
                        let sizes = worker.sizes(position, work);
                        let _ = report.send(Done { position, finding, sizes });
                    }
                })?;
            }
            drop(report);
            self.direct(game.position(), growth, time_up, assign, reports, &mut progress)
        })
    }

    fn direct(
        &mut self,
        root: &Position,
        growth: &Growth,
        time_up: &Stop,
        assign: Sender<(Position, Work)>,
        reports: Receiver<Done>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<(), BookError> {
        let started = Instant::now();
        let mut saved = Instant::now();
        let mut in_hand = HashSet::new();
        let mut planned = Vec::new();
        let mut findings = Vec::new();
        let mut sizes = Sizes::new();
        let mut has_news = true;
        let mut plan_expires = started;
        loop {
            let has_proof = findings.iter().any(|found: &Finding| found.proof.is_some());
            if planned.is_empty() || has_proof || saved.elapsed() > SAVING_PAUSE {
                has_news |= !findings.is_empty();
                self.add(Findings(std::mem::take(&mut findings)))?;
                let now = Instant::now();
                let is_due = planned.is_empty() || now >= plan_expires || self.book.is_proved(root);
                if has_news && is_due {
                    planned = self.book.plan(root, growth.plies, PLANNED * growth.threads, &sizes);
                    planned.retain(|(position, _)| !in_hand.contains(position));
                    planned.reverse();
                    plan_expires = now + PLAN_LIFE * now.elapsed();
                    has_news = false;
                }
                saved = Instant::now();
                progress(Progress { tally: self.book.tally(), elapsed: started.elapsed() });
            }
            while in_hand.len() < growth.threads
                && !time_up.is_requested()
                && let Some((position, work)) = planned.pop()
            {
                in_hand.insert(position);
                let _ = assign.send((position, work));
            }
            if in_hand.is_empty() {
                return self.add(Findings(findings));
            }
            if let Ok(done) = reports.recv_timeout(SAVING_PAUSE) {
                in_hand.remove(&done.position);
                findings.extend(done.finding);
                sizes.extend(done.sizes);
            }
        }
    }
}

impl Worker {
    fn perform(
        &mut self,
        position: Position,
        work: Work,
        time_up: &Stop,
        stop: &Stop,
    ) -> Option<Finding> {
        let game = &Game::new(position);
        let entry = match work {
            Work::Search if game.outcome().is_none() => {
                let analysis =
                    self.engine.analyse_with(game, &Limits::nodes(SEARCH_NODES), time_up, |_| {});
                let line = analysis.lines.first()?;
                let assessment =
                    Assessment { score: estimate(line.score), pv: line.pv[..1].to_vec() };
                Entry { assessment: Some(assessment), ..Entry::default() }
            }
            Work::Search => return self.prove(game, 1, time_up, stop),
            Work::Prove { nodes, .. } => match self.prove(game, nodes, time_up, stop) {
                Some(proved) => return Some(proved),
                None => Entry { tried: nodes, ..Entry::default() },
            },
        };
        (!time_up.is_requested()).then(|| Finding::unproved(position, entry))
    }

    /// What an attempt has shown of the proofs of its position and of each move.
    fn sizes(&self, position: Position, work: Work) -> Sizes {
        let Work::Prove { winner, .. } = work else { return Sizes::new() };
        let near = children(&position).map(|(_, next)| next).chain([position]);
        let sized =
            |it: Position| Some(((it.key(), winner), self.solver.size_of_proof(&it, winner)?));
        near.filter_map(sized).collect()
    }

    fn prove(&mut self, game: &Game, nodes: u64, time_up: &Stop, stop: &Stop) -> Option<Finding> {
        let limits = SolveLimits { quick: true, ..SolveLimits::nodes(nodes) };
        let solution = self.solver.solve_with(game, &limits, time_up, |_| {});
        let graph = self.solver.proof_graph(game, &solution, &SolveLimits::nodes(16 * nodes), stop);
        Finding::checked(graph.ok()?).ok()
    }
}
