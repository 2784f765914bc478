//! A position's distance to mate, or to the next zeroing move, from the losses that are stored.

use super::rights::CastlingValues;
use super::store::Store;
use super::{Table, Value};
use crate::referee::Successor;
use crate::{Error, Position};

/// One way to measure wins and losses. Its values count the plies to its own goal.
#[derive(Clone, Copy)]
pub(super) struct Metric<'a> {
    pub(super) table: &'a Table,
    /// The distances to zeroing, if those are what it measures. For a part that they lack, the distance to
    /// mate stands in.
    pub(super) distances: Option<&'a Store>,
    pub(super) castling_values: &'a CastlingValues,
    /// Called during long work, which it may end.
    pub(super) go_on: &'a dyn Fn() -> Result<(), Error>,
}

impl Table {
    pub(super) fn to_mate(&self) -> Metric<'_> {
        let castling_values = &self.castling_values;
        Metric { table: self, distances: None, castling_values, go_on: &|| Ok(()) }
    }
}

impl Metric<'_> {
    /// Only losses are stored. A win has a move to one.
    pub(super) fn value(self, position: &Position) -> Result<Value, Error> {
        if !position.castling.is_empty() {
            return self.with_castling(position);
        }
        if let Some(loss) = self.loss(position)? {
            return Ok(loss);
        }
        Ok(self.fastest_win(&self.table.referee().successors(position))?.unwrap_or(Value::Draw))
    }

    /// The value of the move that leads to `next`, for the side that makes it.
    pub(super) fn worth(self, next: &Position) -> Result<Value, Error> {
        Ok(self.one_ply_earlier(self.value(next)?, next.halfmove_clock == 0))
    }

    pub(super) fn one_ply_earlier(self, value: Value, is_zeroing: bool) -> Value {
        let restarted_limit = self.distances.filter(|_| is_zeroing).map(|store| store.goal.limit());
        let earlier = |plies: u32| match restarted_limit {
            Some(limit) if plies > limit => limit + 1,
            Some(_) => 1,
            None => plies + 1,
        };
        match value {
            Value::Win { plies } => Value::Loss { plies: earlier(plies) },
            Value::Loss { plies } => Value::Win { plies: earlier(plies) },
            Value::Draw => Value::Draw,
        }
    }

    /// Fails if the work is cancelled, or if so many more bytes would pass the memory limit.
    pub(super) fn check_work(self, bytes: u64) -> Result<(), Error> {
        (self.go_on)()?;
        let own = self.distances.map_or(0, |store| store.memory() + self.castling_values.memory());
        self.table.options.check_memory(self.table.memory() + own + bytes)
    }

    /// The value, if the side to move loses.
    fn loss(self, position: &Position) -> Result<Option<Value>, Error> {
        let value = match position.passant {
            _ if !position.castling.is_empty() => self.with_castling(position)?,
            None => self.stored(position)?,
            // The lookup knows no right to capture en passant, so this looks one move ahead.
            Some(_) => match self.best_of(&self.table.referee().successors(position))? {
                Some(value) => value,
                None => self.stored(position)?,
            },
        };
        Ok(matches!(value, Value::Loss { .. }).then_some(value))
    }

    /// The stored loss of the men as they stand, or else a draw.
    pub(super) fn stored(self, position: &Position) -> Result<Value, Error> {
        let plan = &self.table.plan;
        let Some(place) = plan.place(position, !position.turn) else { return Ok(Value::Draw) };
        let own = self.distances.filter(|store| store.opened(place.part).is_some());
        let plies = plan.stored_loss(own.unwrap_or(&self.table.store), &place)?;
        Ok(plies.map_or(Value::Draw, |plies| Value::Loss { plies }))
    }

    fn fastest_win(self, moves: &[Successor]) -> Result<Option<Value>, Error> {
        let mut fastest: Option<Value> = None;
        for Successor { next, .. } in moves {
            let win = self.loss(next)?.map(|it| self.one_ply_earlier(it, next.halfmove_clock == 0));
            fastest = fastest.into_iter().chain(win).max_by_key(|value| value.merit());
        }
        Ok(fastest)
    }

    /// The value of the best of these moves, if there are any.
    pub(super) fn best_of(self, moves: &[Successor]) -> Result<Option<Value>, Error> {
        // A move that wins takes one lookup, and any other a lookup for each reply.
        if let Some(win) = self.fastest_win(moves)? {
            return Ok(Some(win));
        }
        let mut longest = None;
        for Successor { next, .. } in moves {
            match self.worth(next)? {
                Value::Loss { plies } => longest = longest.max(Some(plies)),
                draw => return Ok(Some(draw)),
            }
        }
        Ok(longest.map(|plies| Value::Loss { plies }))
    }
}
