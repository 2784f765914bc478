//! A table under the fifty-move rule, or another limit on the halfmove clock.
//!
//! | Word | Meaning |
//! |---|---|
//! | zeroing move | A capture or a pawn move, which sets the clock to 0. |
//! | DTZ | The distance to zeroing: the plies to the next zeroing move or mate, if the winner keeps its win under the limit. |
//!
//! A position is won in time if its clock and its DTZ add up to no more than the limit. Where the mate
//! itself is so near, the table's own distances decide, and nothing more is worked out.

mod work;

use std::cmp::Reverse;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use super::family::ROOT;
use super::metric::Metric;
use super::rights::CastlingValues;
use super::sheet::Goal;
use super::store::Store;
use super::{Start, Stats, Table, Value};
use crate::{Category, Error, Move, MoveLimit, Position, Ruling};

/// How many won positions are drawn in search of one that the limit does not spoil.
const START_DRAWS: usize = 256;

/// A [`Table`] that answers under a [`MoveLimit`].
///
/// Where the limit can matter to an answer, the distances to zeroing are worked out first, once, for the
/// endings in question. That takes up to as long as making the table did, with the same options.
/// [`prepare`](ClockedTable::prepare) does it ahead, with progress and a way to cancel.
///
/// ```
/// use nemoroth_endgame::{Category, ClockedTable, MoveLimit, Table};
///
/// let late = "8/8/8/4k3/8/8/8/R3K3 w - - 95 120".parse()?;
/// let table = Table::for_position(&late, &Default::default(), &Default::default())?;
/// let ruling = ClockedTable::new(table, MoveLimit::FIFTY).probe(&late)?;
/// assert_eq!(ruling.category, Category::CursedWin);
/// assert_eq!(ruling.value.mate_in(), Some(14));
/// # Ok::<(), nemoroth_endgame::Error>(())
/// ```
pub struct ClockedTable {
    table: Arc<Table>,
    limit: MoveLimit,
    /// The DTZ of the parts that have needed it.
    distances: Store,
    stats: OnceLock<Stats>,
    castling_values: CastlingValues,
}

/// What a [`ClockedTable`] is about to be asked.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Question<'a> {
    /// Its `stats`.
    Stats,
    /// A position's `probe`, `best` move or `line`.
    Probe(&'a Position),
    /// Those, and its `moves`.
    Moves(&'a Position),
    /// Those, and its `dtz`.
    DtzOf(&'a Position),
    /// Any `dtz`. After that, none of those above needs more work, unless it has a right to castle.
    Dtz,
    /// Its table's [`zugzwangs`](Table::zugzwangs) and [`longest_mates`](Table::longest_mates).
    Highlights,
}

impl ClockedTable {
    /// Puts a table under a limit. This takes no time.
    pub fn new(table: impl Into<Arc<Table>>, limit: MoveLimit) -> ClockedTable {
        let table = table.into();
        ClockedTable {
            distances: Store::new(&table.plan, Goal::Zeroing(limit), &table.options),
            table,
            limit,
            stats: OnceLock::new(),
            castling_values: CastlingValues::default(),
        }
    }

    /// The table, which knows no limit.
    pub fn table(&self) -> &Arc<Table> {
        &self.table
    }

    /// The limit.
    pub fn limit(&self) -> MoveLimit {
        self.limit
    }

    /// The bytes that it holds, with those of the table.
    pub fn memory(&self) -> u64 {
        self.table.memory() + self.distances.memory() + self.castling_values.memory()
    }

    /// The table's totals, with the wins and losses that the limit draws from a clock of 0.
    pub fn stats(&self) -> Result<&Stats, Error> {
        if let Some(stats) = self.stats.get() {
            return Ok(stats);
        }
        self.prepare(Question::Stats, |_| ControlFlow::Continue(()))?;
        let in_time = |part: Option<usize>| Some(&self.distances.opened(part?)?.summary);
        let white = in_time(self.has_long_mates(ROOT)?.then_some(ROOT));
        let black = in_time(self.table.plan.blacks_part());
        Ok(self.stats.get_or_init(|| self.table.stats().under(self.limit, white, black)))
    }

    /// What a position is worth at its own clock.
    pub fn probe(&self, position: &Position) -> Result<Ruling, Error> {
        self.rule(position, self.table.probe(position)?, |to_zeroing| to_zeroing.value(position))
    }

    /// The plies to the next capture, pawn move or mate, if the winner hurries and the loser delays.
    /// There is none in a draw. For a win that is cursed even at a clock of 0 it is more than the limit
    /// allows: it counts to the zeroing move, and from the limit if it is what follows that takes too long.
    pub fn dtz(&self, position: &Position) -> Result<Option<u32>, Error> {
        match self.table.probe(position)? {
            Value::Draw => Ok(None),
            value => Ok(self.to_zeroing(position, value)?.value(position)?.plies()),
        }
    }

    /// The legal moves, best first, each with what the position is worth if it is played.
    pub fn moves(&self, position: &Position) -> Result<Vec<(Move, Ruling)>, Error> {
        let mut moves = Vec::new();
        for (successor, value) in self.table.ranked(position)? {
            let ruling =
                self.rule(position, value, |to_zeroing| to_zeroing.worth(&successor.next))?;
            moves.push((successor.mv, ruling));
        }
        // A winner that is short of time heads for the next zeroing move. The shortest mate that keeps
        // the win could lead round in circles.
        let must_hurry = moves.first().is_some_and(|best| !self.fits(position, best.1.value));
        moves.sort_by_key(|(_, ruling)| {
            let hurries = must_hurry && ruling.category == Category::Win;
            (Reverse(ruling.category), ruling.dtz.filter(|_| hurries))
        });
        Ok(moves)
    }

    /// The first of the [`moves`](ClockedTable::moves), which may need less work than they do.
    pub fn best(&self, position: &Position) -> Result<Option<(Move, Ruling)>, Error> {
        match self.table.moves(position)?.first() {
            Some(&(mv, value)) if self.fits(position, value) => {
                Ok(Some((mv, Ruling::new(value, None, true))))
            }
            _ => Ok(self.moves(position)?.first().copied()),
        }
    }

    /// Best moves up to a mate within the limit, which need not be the shortest such; none in a draw.
    pub fn line(&self, position: &Position) -> Result<Vec<Move>, Error> {
        let mut position = *position;
        let mut line = Vec::new();
        while let Some((mv, ruling)) = self.best(&position)?
            && ruling.outcome() != Value::Draw
        {
            position = self.table.play(&position, mv)?;
            line.push(mv);
        }
        Ok(line)
    }

    /// As [`Table::won_position`], but a cursed win only if no other is found. It needs no more work
    /// than a probe of the table's own choice does.
    pub fn won_position(&self, start: Start, seed: u64) -> Result<Position, Error> {
        let mut random = fastrand::Rng::with_seed(seed);
        for seed in std::iter::successors(Some(seed), |_| Some(random.u64(..))).take(START_DRAWS) {
            let position = self.table.won_position(start, seed)?;
            if self.probe(&position)?.category == Category::Win {
                return Ok(position);
            }
        }
        self.table.won_position(start, seed)
    }

    /// Whether there is no mate, or it comes in time even if the clock is never set to 0.
    fn fits(&self, position: &Position, value: Value) -> bool {
        self.limit.allows(position.halfmove_clock, value.plies().unwrap_or(0))
    }

    /// The ruling on a position, or on a move from it, that has this `value` without the limit.
    fn rule(
        &self,
        position: &Position,
        value: Value,
        measure: impl FnOnce(Metric<'_>) -> Result<Value, Error>,
    ) -> Result<Ruling, Error> {
        if self.fits(position, value) {
            return Ok(Ruling::new(value, None, true));
        }
        let dtz = measure(self.to_zeroing(position, value)?)?.plies();
        let is_in_time = dtz.is_some_and(|plies| self.limit.allows(position.halfmove_clock, plies));
        Ok(Ruling::new(value, dtz, is_in_time))
    }

    /// The DTZ, ready for a position, or a move from it, that has this `value` without the limit.
    fn to_zeroing(&self, position: &Position, value: Value) -> Result<Metric<'_>, Error> {
        let parts = self.parts_to_measure(position, value);
        self.solve(&self.missing(parts)?, &mut |_| ControlFlow::Continue(()))?;
        Ok(self.metric())
    }

    fn metric(&self) -> Metric<'_> {
        Metric {
            distances: Some(&self.distances),
            castling_values: &self.castling_values,
            ..self.table.to_mate()
        }
    }
}

impl fmt::Debug for ClockedTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ClockedTable({:?}, {})", self.table, self.limit)
    }
}
