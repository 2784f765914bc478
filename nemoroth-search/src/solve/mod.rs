//! Proving wins and losses.

mod exhaustive;
mod hunt;
mod inquiry;
mod memory;
mod meter;
mod order;
mod proof;
mod prover;
mod recall;
mod solution;
mod strategy;

use std::fmt;

use nemoroth_core::Game;
#[cfg(feature = "book-store")]
use nemoroth_core::{Color, Position};

pub(crate) use exhaustive::{Answer, Exhaustive};
pub(crate) use meter::{Meter, Spent};
pub use proof::ProveError;
#[cfg(feature = "book-store")]
pub(crate) use prover::size;
pub use prover::{Survey, Surveyor};
pub use solution::{Fate, FirstMoves, Solution, SolveLimits};

use crate::book::{BuiltIn, Lookup};
use crate::error::within;
use crate::{Engine, EngineError, Line, Options, Score, Stop};
use inquiry::Inquiry;
use prover::Prover;

/// The nodes for which one thread and a table of 1 MiB are enough.
const SMALL_SEARCH: u64 = 50_000;
/// A shorter search gets at most `MEDIUM_MB`, since a large table takes long to clear.
const LONG_SEARCH: u64 = 1_000_000;
const MEDIUM_MB: usize = 32;

/// The MiB of each search's table.
struct Shares {
    exhaustive_mb: usize,
    engine_mb: usize,
    prover_mb: usize,
}

impl Shares {
    fn of(memory_mb: usize) -> Shares {
        let exhaustive_mb = (memory_mb / 8).max(1);
        let engine_mb = (3 * memory_mb / 8).max(1);
        let prover_mb = memory_mb.saturating_sub(exhaustive_mb + engine_mb).max(1);
        Shares { exhaustive_mb, engine_mb, prover_mb }
    }
}

/// Proves wins and losses, under the repetition ban too, and never guesses. What it learns from one
/// position speeds up the next.
///
/// ```
/// use nemoroth_core::Record;
/// use nemoroth_search::{Fate, SolveLimits, Solver};
///
/// let game = "1. Bd3 Gb6 2. Be5 Gd4".parse::<Record>()?.game();
/// let mut solver = Solver::new(8)?;
/// let limits = SolveLimits::default();
/// let solution = solver.solve(&game, &limits);
/// assert_eq!((solution.result, solution.mate_in), (Fate::Loss, Some(3)));
///
/// let proof = solver.proof(&game, &solution, &limits)?;
/// assert_eq!(proof.check_proof()?.mate_in, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    engine: Option<Engine>,
    most_engine_mb: usize,
    exhaustive: Exhaustive,
    prover: Prover,
    makes_book: bool,
}

impl Solver {
    /// The most memory for a solver's tables, in MiB.
    pub const MAX_MEMORY_MB: usize = Options::MAX_HASH_MB;

    /// A solver whose three tables grow to `memory_mb` MiB together, and at least 1 MiB each. The default
    /// has 64.
    pub fn new(memory_mb: usize) -> Result<Solver, EngineError> {
        within("the memory in MiB", memory_mb, Solver::MAX_MEMORY_MB)?;
        Solver::with_memory(memory_mb).reserved(memory_mb)
    }

    fn reserved(mut self, memory_mb: usize) -> Result<Solver, EngineError> {
        let refusal = |_| EngineError::OutOfMemory { hash_mb: memory_mb };
        self.exhaustive.memory.reserve().map_err(refusal)?;
        Ok(self)
    }

    fn with_memory(memory_mb: usize) -> Solver {
        let Shares { exhaustive_mb, engine_mb, prover_mb } = Shares::of(memory_mb);
        Solver::with_prover(Prover::new(prover_mb), exhaustive_mb, engine_mb)
    }

    fn with_prover(prover: Prover, exhaustive_mb: usize, most_engine_mb: usize) -> Solver {
        let exhaustive = Exhaustive::new(exhaustive_mb);
        Solver { engine: None, most_engine_mb, exhaustive, prover, makes_book: false }
    }

    /// Seeks wins with so many threads from now on; 1 by default. With more, the lines and lengths
    /// that are found differ from run to run. Lengths are ruled out by one thread.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        within("the number of threads", threads, Options::MAX_THREADS)?;
        self.prover.threads = threads;
        Ok(())
    }

    /// Solvers that prove afresh what the built-in book has, and seek wins that do not rest on the
    /// repetition ban, as the making of a book must. They share the memory, and the prover's table.
    #[cfg(feature = "book-store")]
    pub(crate) fn for_book(count: usize, memory_mb: usize) -> Result<Vec<Solver>, EngineError> {
        let mut first = Prover::new(Shares::of(memory_mb).prover_mb);
        let Shares { exhaustive_mb, engine_mb, .. } = Shares::of(memory_mb / count);
        let solver = |_| {
            let solver = Solver::with_prover(first.colleague(), exhaustive_mb, engine_mb);
            Solver { makes_book: true, ..solver }.reserved(memory_mb)
        };
        (0..count).map(solver).collect()
    }

    /// How large a proof of the winner's would be, by what the prover has seen of the position: the
    /// binary logarithm of its lines.
    #[cfg(feature = "book-store")]
    pub(crate) fn size_of_proof(&self, position: &Position, winner: Color) -> Option<f32> {
        self.prover.size(position, winner, 0)
    }

    /// The engine, with a table to suit a search of so many nodes. Most short wins need neither.
    /// It has the prover's network, so its scores are no chances of winning.
    fn engine(&mut self, nodes: u64) -> Result<&mut Engine, EngineError> {
        let is_small = nodes < SMALL_SEARCH;
        let useful_mb = match nodes {
            ..SMALL_SEARCH => 1,
            SMALL_SEARCH..LONG_SEARCH => MEDIUM_MB,
            _ => self.most_engine_mb,
        };
        let hash_mb = useful_mb.min(self.most_engine_mb);
        let threads = if is_small { 1 } else { self.prover.threads };
        let options = Options { hash_mb, threads, ..Options::default() };
        let engine = match self.engine.take() {
            Some(engine) => engine,
            None => {
                let mut engine = Engine::new(options.clone())?;
                engine.set_network(self.prover.network());
                engine
            }
        };
        let engine = self.engine.insert(engine);
        let hash_mb = hash_mb.max(engine.options().hash_mb);
        if engine.set_options(Options { hash_mb, ..options }).is_err() {
            // The memory is a limit, not a need.
            self.most_engine_mb = engine.options().hash_mb;
        }
        Ok(engine)
    }

    /// Solves the game's current position, until that is done or a limit is reached.
    pub fn solve(&mut self, game: &Game, limits: &SolveLimits) -> Solution {
        self.solve_with(game, limits, &Stop::default(), |_| {})
    }

    /// As [`solve`](Solver::solve), but `stop` ends it too. It calls `progress` on this thread
    /// whenever more has been proved.
    pub fn solve_with(
        &mut self,
        game: &Game,
        limits: &SolveLimits,
        stop: &Stop,
        mut progress: impl FnMut(&Solution),
    ) -> Solution {
        self.inquire(game, limits, stop, &mut progress, |inquiry| inquiry.answer())
    }

    /// As a quick solution, but a long win gets up to so many more `nodes` to become shorter.
    pub(crate) fn solve_plainly(
        &mut self,
        game: &Game,
        limits: &SolveLimits,
        stop: &Stop,
        nodes: u64,
    ) -> Solution {
        self.inquire(game, limits, stop, &mut |_| {}, |inquiry| {
            inquiry.answer()?;
            inquiry.meter.allow(nodes);
            inquiry.shorten()
        })
    }

    fn inquire(
        &mut self,
        game: &Game,
        limits: &SolveLimits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Solution),
        work: impl FnOnce(&mut Inquiry<'_>) -> Result<(), Spent>,
    ) -> Solution {
        let meter = &mut Meter::new(limits, stop);
        let mut inquiry = Inquiry {
            solver: self,
            meter,
            game,
            limits,
            wanted: Fate::Unknown,
            may_overrun: false,
            progress,
            solution: Solution::default(),
        };
        // What was proved before a limit was reached stands.
        let _ = work(&mut inquiry);
        Solution {
            nodes: inquiry.meter.nodes,
            elapsed: inquiry.meter.elapsed(),
            ..inquiry.solution
        }
    }

    /// What the built-in book has proved of the game's position.
    fn book_result(&self, game: &Game) -> Option<Solution> {
        let Line { score: Score::Mate(moves), pv } =
            BuiltIn.line(game).filter(|_| !self.makes_book)?
        else {
            return None;
        };
        let result = if moves > 0 { Fate::Win } else { Fate::Loss };
        Some(Solution { result, mate_in: Some(moves.unsigned_abs()), pv, ..Solution::default() })
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::with_memory(64)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
