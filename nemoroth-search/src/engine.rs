//! The facade under every front end.

use std::cell::LazyCell;
use std::fmt;
use std::hash::{BuildHasher, RandomState};

use nemoroth_core::{Game, Move, Position};

use crate::analysis::WinningMove;
use crate::book::SharedBook;
use crate::handicap::{Handicap, SECOND_LOOK};
use crate::network::Evaluator;
use crate::options::ensure_room;
use crate::search::{EvalCache, Memory, Task, Tuning};
use crate::table::Table;
use crate::value::{self, INFINITE};
use crate::{Analysis, EngineError, Level, Limits, Network, Options, Score, Stop};

/// A search with its hash table and settings. Engines share nothing with each other.
///
/// With one thread and a depth or node limit, a new or [cleared](Engine::clear) engine gives the same result on
/// every run.
///
/// ```
/// use nemoroth_core::Game;
/// use nemoroth_search::{Engine, Limits, Options, Stop};
///
/// let mut options = Options::default();
/// options.lines = 3;
/// let mut engine = Engine::new(options)?;
///
/// // Any thread may hold a clone of `stop`; here the callback uses it.
/// let stop = Stop::default();
/// let analysis = engine.analyse_with(&Game::default(), &Limits::default(), &stop, |so_far| {
///     if so_far.depth == 4 {
///         stop.request();
///     }
/// });
/// assert_eq!((analysis.depth, analysis.lines.len()), (4, 3));
/// # Ok::<(), nemoroth_search::EngineError>(())
/// ```
pub struct Engine {
    options: Options,
    network: Network,
    evals: EvalCache,
    table: Table,
    memory: Memory,
    tuning: Tuning,
    /// It takes the place of the built-in book.
    pub(crate) book: Option<SharedBook>,
}

impl Engine {
    /// An engine with these settings.
    pub fn new(options: Options) -> Result<Engine, EngineError> {
        options.validate()?;
        let table = Table::new(options.hash_mb)?;
        ensure_room(options.threads)?;
        Ok(Engine::assemble(options, table, Network::default()))
    }

    fn assemble(options: Options, table: Table, network: Network) -> Engine {
        let memory = Memory::default();
        let evals = EvalCache::new(options.threads);
        Engine { options, network, evals, table, memory, tuning: Tuning::default(), book: None }
    }

    /// A new engine at full strength, with this table, and this one's network and threads.
    pub(crate) fn with_table_and_threads(&self, table: Table) -> Engine {
        let options = Options { threads: self.options.threads, ..Options::default() };
        Engine::assemble(options, table, self.network.clone())
    }

    /// A new engine at full strength, with one thread, this table and this one's network.
    pub(crate) fn with_table(&self, table: Table) -> Engine {
        Engine::assemble(Options::default(), table, self.network.clone())
    }

    /// The settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the settings, or on error leaves them all as they were. A new hash size empties the
    /// table.
    pub fn set_options(&mut self, options: Options) -> Result<(), EngineError> {
        options.validate()?;
        ensure_room(options.threads.saturating_sub(self.options.threads))?;
        if options.hash_mb != self.options.hash_mb {
            self.table = Table::new(options.hash_mb)?;
        }
        if options.threads != self.options.threads {
            self.evals = EvalCache::new(options.threads);
        }
        self.options = options;
        Ok(())
    }

    /// Judges positions by another network from now on, and [clears](Engine::clear) the engine.
    pub fn set_network(&mut self, network: Network) {
        self.network = network;
        self.clear();
    }

    /// Plays from this [book](crate::book) from now on, at any level, and turns [`Options::book`] on.
    /// `None` drops the book, and turns that off.
    pub fn set_book(&mut self, book: Option<SharedBook>) {
        self.options.book = book.is_some();
        self.book = book;
    }

    /// This serves `nemoroth-lab`, and is no part of the stable interface.
    #[doc(hidden)]
    pub fn set_tuning(&mut self, tuning: Tuning) {
        self.tuning = tuning;
    }

    /// Forgets all that earlier searches learned, as before a new game.
    pub fn clear(&mut self) {
        self.table.clear();
        self.evals.clear();
        self.memory.clear();
    }

    /// The network's estimate for the side to move, with no search. The network has learned only
    /// from positions in which the mover is not compelled, and does not see that a game is over.
    pub fn evaluate(&self, position: &Position) -> Score {
        let mut evaluator = Evaluator::new(&self.network);
        let mut layer = evaluator.blank();
        Score::Centipawns(evaluator.evaluate(position, None, &mut layer).value())
    }

    /// Searches the game's current position until a limit is reached.
    pub fn analyse(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.analyse_with(game, limits, &Stop::default(), |_| {})
    }

    /// Searches until a limit is reached or `stop` is requested, and calls `progress` on this
    /// thread after each depth. However soon it is stopped, it returns a legal move if there is one.
    pub fn analyse_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Analysis),
    ) -> Analysis {
        let limits = &self.keep_to_book(game, limits, stop);
        let shown = self.options.lines;
        let handicap = Handicap::of(&self.options, game.position());
        let mut random = self.random(game.position(), stop);
        let mut report = |mut so_far: Analysis| {
            so_far.lines.truncate(shown);
            progress(&so_far);
        };
        let mut analysis = if let Some(known) = self.book_analysis(game, limits) {
            report(known.clone());
            known
        } else {
            self.table.age();
            let task = Task {
                game,
                limits,
                stop,
                network: &self.network,
                evals: &self.evals,
                table: &self.table,
                memory: &self.memory,
                tuning: self.tuning,
                lines: handicap.map_or(shown, |handicap| handicap.candidates().max(shown)),
                depth_cap: handicap.map_or(u32::MAX, |handicap| handicap.draw_depth(&mut random)),
                enough: INFINITE,
                shuns_ban: false,
            };
            let threads = if self.options.level == Level::MAX { self.options.threads } else { 1 };
            task.run(threads, &mut report)
        };
        if let Some(handicap) = handicap {
            self.choose(handicap, game, limits, stop, &mut random, &mut analysis);
        }
        analysis.lines.truncate(shown);
        analysis
    }

    /// Has a handicap choose the move, with what the search has left of the limits.
    fn choose(
        &self,
        handicap: Handicap,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        random: &mut fastrand::Rng,
        analysis: &mut Analysis,
    ) {
        let first_look = analysis.clone();
        // What a second look left in the engine's own table would sharpen the next first look.
        let table = LazyCell::new(|| Table::small(1));
        let look_again = |only: Option<Move>| {
            let mut limits = limits.left_after(analysis);
            if let Some(mv) = only {
                limits.root_moves = vec![mv];
            }
            let task = Task {
                game,
                limits: &limits,
                stop,
                network: &self.network,
                evals: &self.evals,
                table: &table,
                memory: &self.memory,
                tuning: self.tuning,
                lines: 1,
                depth_cap: SECOND_LOOK,
                enough: INFINITE,
                shuns_ban: false,
            };
            let seen = task.run(1, &mut |_| {});
            analysis.nodes += seen.nodes;
            analysis.elapsed += seen.elapsed;
            seen.lines.into_iter().next().filter(|_| seen.depth > first_look.depth)
        };
        let chosen =
            handicap.choose(&first_look, game.position(), &self.network, random, look_again);
        analysis.best = chosen.map(|line| line.pv[0]);
        analysis.chosen = chosen.cloned();
    }

    /// What draws the choices in a position.
    fn random(&self, position: &Position, stop: &Stop) -> fastrand::Rng {
        // `RandomState` has no entropy where a host gives the time.
        let entropy = || RandomState::new().hash_one(stop.host_time().map(|now| now()));
        fastrand::Rng::with_seed(self.options.seed.unwrap_or_else(entropy) ^ position.key())
    }

    /// A new engine at full strength, with this one's network and the smallest hash table.
    pub(crate) fn small_twin(&self) -> Engine {
        let options = Options { hash_mb: 1, ..Options::default() };
        Engine::assemble(options, Table::small(1), self.network.clone())
    }

    /// Searches for the solver, until either side is found to win within so many moves.
    pub(crate) fn seek_mate(
        &mut self,
        game: &Game,
        moves: u32,
        shuns_ban: bool,
        limits: &Limits,
        stop: &Stop,
    ) -> Analysis {
        self.table.age();
        let network = &self.network;
        let table = &self.table;
        let tuning = Tuning::for_proofs();
        let enough = -value::lost_at(2 * moves as usize);
        let task = Task {
            game,
            limits,
            stop,
            network,
            evals: &self.evals,
            table,
            memory: &self.memory,
            tuning,
            lines: 1,
            depth_cap: u32::MAX,
            enough,
            shuns_ban,
        };
        task.run(self.options.threads, &mut |_| {})
    }

    /// The mover's win, if the table has one under these bans.
    pub(crate) fn recall_win(&self, position: &Position, bans_key: u64) -> Option<WinningMove> {
        let entry = self.table.probe(position.key() ^ bans_key)?;
        let plies =
            value::plies_to_end(entry.value).filter(|_| entry.is_proof() && entry.value > 0)?;
        Some(WinningMove { mv: entry.best?, mate_in: (plies as u32).div_ceil(2) })
    }
}

impl Default for Engine {
    fn default() -> Engine {
        let options = Options::default();
        let table = Table::small(options.hash_mb);
        Engine::assemble(options, table, Network::default())
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("options", &self.options).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the stored wins in one, here and below, as far as the table has the line.
    fn checked_mates(engine: &Engine, at: &Position, gaps: u32, seen: &mut Vec<u64>) -> usize {
        let is_stored = engine.table.probe(at.key()).is_some();
        let Some(gaps) = gaps.checked_sub((!is_stored).into()) else { return 0 };
        if is_stored {
            let Err(place) = seen.binary_search(&at.key()) else { return 0 };
            seen.insert(place, at.key());
        }
        if let Some(WinningMove { mv, mate_in: 1 }) = engine.recall_win(at, 0) {
            assert_eq!(at.play_unchecked(mv).perft(1), 0, "{mv} in {at}");
            return 1;
        }
        let below = |&mv: &_| checked_mates(engine, &at.play_unchecked(mv), gaps, seen);
        at.legal_moves().iter().map(below).sum()
    }

    #[test]
    fn seeking_a_shorter_mate_stores_no_false_one() {
        let mut mates = 0;
        for row in include_str!("../tests/data/wins.txt").lines() {
            let game = Game::new(row.split_once(';').unwrap().0.parse().unwrap());
            let mut engine = Engine::new(Options { hash_mb: 1, ..Options::default() }).unwrap();
            engine.seek_mate(&game, 1, false, &Limits::nodes(10_000), &Stop::default());
            mates += checked_mates(&engine, game.position(), 1, &mut Vec::new());
        }
        assert!(mates > 100, "{mates}");
    }
}
