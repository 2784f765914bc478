//! A table under the fifty-move rule, or another limit on the halfmove clock.
//!
//! | Word | Meaning |
//! |---|---|
//! | zeroing move | A capture or a pawn move, which sets the clock to 0. |
//! | DTZ | The distance to zeroing: the plies to the next zeroing move or mate, if the winner keeps its win under the limit. |
//! | phase | A number that every zeroing move lowers, and that no other move changes. |
//!
//! A position is won in time if its clock and its DTZ add up to no more than the limit. Where the mate
//! itself is so near, the table's own distances decide, and nothing more is worked out.

mod phases;
mod solve;
mod totals;

use std::cmp::Reverse;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use super::family::ROOT;
use super::losses::Losses;
use super::metric::Metric;
use super::rights::CastlingValues;
use super::{Progress, Start, Stats, Table, Value};
use crate::{Category, Error, Move, MoveLimit, Position, Ruling};

/// How many won positions are drawn in search of one that the limit does not spoil.
const START_DRAWS: usize = 256;

/// A [`Table`] that answers under a [`MoveLimit`].
///
/// Where the limit can matter to an answer, the distances to zeroing are worked out first, once. That
/// takes about as long as making the table did, with its threads and within its memory limit.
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
    /// Whether no zeroing move has a part in any win, so that the DTZ is the distance to mate.
    mates_directly: bool,
    /// For each slice, the DTZ of the losses.
    distances: OnceLock<Vec<Losses>>,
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
    /// Any `dtz`. After that, no question needs more work.
    Dtz,
}

impl ClockedTable {
    /// Puts a table under a limit. This takes no time.
    pub fn new(table: impl Into<Arc<Table>>, limit: MoveLimit) -> ClockedTable {
        let table = table.into();
        ClockedTable {
            mates_directly: mates_directly(&table),
            table,
            limit,
            distances: OnceLock::new(),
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
        self.table.memory()
            + self.distances.get().into_iter().flatten().map(Losses::bytes).sum::<u64>()
    }

    /// Whether the answer has yet to be worked out. A position that is not the table's needs nothing.
    pub fn needs_work(&self, question: Question<'_>) -> bool {
        let lacks_distances = !self.mates_directly && self.distances.get().is_none();
        match question {
            Question::Stats => self.stats.get().is_none() && self.has_long_mates(),
            Question::Dtz => lacks_distances,
            _ if !lacks_distances => false,
            Question::Probe(position) => {
                self.table.probe(position).is_ok_and(|value| !self.fits(position, value))
            }
            Question::Moves(position) => {
                let moves = self.table.successors(position).unwrap_or_default();
                let to_mate = self.table.to_mate();
                moves.iter().any(|successor| !self.fits(position, to_mate.worth(&successor.next)))
            }
        }
    }

    /// Does the work that a question needs, if any, calling `progress` as [`Table::new_with`] does.
    /// Its `mate_in` stays 0.
    pub fn prepare(
        &self,
        question: Question<'_>,
        mut progress: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if !self.needs_work(question) {
            return Ok(());
        }
        // The totals alone take much less memory.
        let keeps_distances = !matches!(question, Question::Stats);
        let solution = solve::solve(&self.table, self.limit, keeps_distances, &mut progress)?;
        self.stats.get_or_init(|| solution.stats);
        if keeps_distances {
            self.distances.get_or_init(|| solution.distances);
        }
        Ok(())
    }

    /// The table's totals, with the wins and losses that the limit draws from a clock of 0.
    pub fn stats(&self) -> Result<&Stats, Error> {
        self.prepare(Question::Stats, |_| ControlFlow::Continue(()))?;
        let unspoilt = || Stats { move_limit: self.limit.moves(), ..self.table.stats().clone() };
        Ok(self.stats.get_or_init(unspoilt))
    }

    /// What a position is worth at its own clock.
    pub fn probe(&self, position: &Position) -> Result<Ruling, Error> {
        self.rule(position, self.table.probe(position)?, |to_zeroing| to_zeroing.value(position))
    }

    /// The plies to the next capture, pawn move or mate, if the winner hurries and the loser delays.
    /// There is none if the position is drawn even at a clock of 0, by the limit or otherwise.
    pub fn dtz(&self, position: &Position) -> Result<Option<u32>, Error> {
        if self.table.probe(position)? == Value::Draw {
            return Ok(None);
        }
        Ok(self.to_zeroing()?.value(position).plies())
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

    fn has_long_mates(&self) -> bool {
        let Stats { wins, losses, black_wins, white_losses, .. } = self.table.stats();
        let is_long = |histogram: &Vec<u64>| {
            self.limit.moves().is_some_and(|moves| histogram.len() > moves as usize + 1)
        };
        [wins, losses, black_wins, white_losses].into_iter().any(is_long)
    }

    /// The ruling on a position, or on a move from it, that has this `value` without the limit.
    fn rule(
        &self,
        position: &Position,
        value: Value,
        measure: impl FnOnce(Metric<'_>) -> Value,
    ) -> Result<Ruling, Error> {
        if self.fits(position, value) {
            return Ok(Ruling::new(value, None, true));
        }
        let dtz = measure(self.to_zeroing()?).plies();
        let is_in_time = dtz.is_some_and(|plies| self.limit.allows(position.halfmove_clock, plies));
        Ok(Ruling::new(value, dtz, is_in_time))
    }

    fn to_zeroing(&self) -> Result<Metric<'_>, Error> {
        self.prepare(Question::Dtz, |_| ControlFlow::Continue(()))?;
        let direct = Metric {
            castling_values: &self.castling_values,
            ends_at_zeroing: true,
            limit: self.limit,
            ..self.table.to_mate()
        };
        Ok(match self.distances.get() {
            Some(losses) => Metric { losses, unit: 1, ..direct },
            None => direct,
        })
    }
}

/// Whether there is no pawn, and no mate is left after any capture.
fn mates_directly(table: &Table) -> bool {
    let parts = &table.plan.family.parts;
    let all_men = parts[ROOT].lineup.men.len();
    let mut smaller = parts.iter().filter(|part| part.lineup.men.len() < all_men);
    table.promotions().next().is_none() && !smaller.any(|part| table.has_losses(part))
}

impl fmt::Debug for ClockedTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ClockedTable({:?}, {})", self.table, self.limit)
    }
}
