//! A position's distance to mate, or to the next zeroing move, from the losses that are stored.

use super::losses::Losses;
use super::rights::CastlingValues;
use super::{Table, Value};
use crate::referee::Successor;
use crate::{MoveLimit, Position};

/// One way to measure wins and losses. Its values count the plies to its own goal.
#[derive(Clone, Copy)]
pub(super) struct Metric<'a> {
    pub(super) table: &'a Table,
    /// For each slice.
    pub(super) losses: &'a [Losses],
    pub(super) castling_values: &'a CastlingValues,
    /// The plies that one unit of a stored loss stands for.
    pub(super) unit: u32,
    /// Whether a capture or a pawn move ends the count, as a mate does.
    pub(super) ends_at_zeroing: bool,
    /// A longer distance is a draw.
    pub(super) limit: MoveLimit,
}

impl Table {
    pub(super) fn to_mate(&self) -> Metric<'_> {
        Metric {
            table: self,
            losses: &self.contents.losses,
            castling_values: &self.castling_values,
            unit: 2,
            ends_at_zeroing: false,
            limit: MoveLimit::NONE,
        }
    }
}

impl Metric<'_> {
    /// Only losses are stored. A win has a move to one.
    pub(super) fn value(self, position: &Position) -> Value {
        if !position.castling.is_empty() {
            return self.with_castling(position);
        }
        self.loss(position)
            .or_else(|| self.fastest_win(&self.table.referee().successors(position)))
            .unwrap_or(Value::Draw)
    }

    /// The value of the move that leads to `next`, for the side that makes it.
    pub(super) fn worth(self, next: &Position) -> Value {
        self.one_ply_earlier(self.value(next), next.halfmove_clock == 0)
    }

    pub(super) fn one_ply_earlier(self, value: Value, is_zeroing: bool) -> Value {
        let restarts = is_zeroing && self.ends_at_zeroing;
        let earlier = |plies| if restarts { 1 } else { plies + 1 };
        self.within_limit(match value {
            Value::Win { plies } => Value::Loss { plies: earlier(plies) },
            Value::Loss { plies } => Value::Win { plies: earlier(plies) },
            Value::Draw => Value::Draw,
        })
    }

    fn within_limit(self, value: Value) -> Value {
        if self.limit.allows(0, value.plies().unwrap_or(0)) { value } else { Value::Draw }
    }

    /// The value, if the side to move loses.
    fn loss(self, position: &Position) -> Option<Value> {
        let value = match position.passant {
            _ if !position.castling.is_empty() => self.with_castling(position),
            None => self.stored(position),
            // The lookup knows no right to capture en passant, so this looks one move ahead.
            Some(_) => self
                .best_of(&self.table.referee().successors(position))
                .unwrap_or_else(|| self.stored(position)),
        };
        matches!(value, Value::Loss { .. }).then_some(value)
    }

    /// The stored loss of the men as they stand, or else a draw.
    pub(super) fn stored(self, position: &Position) -> Value {
        match self.table.plan.stored_loss(self.losses, position) {
            Some(units) => self.within_limit(Value::Loss { plies: units * self.unit }),
            None => Value::Draw,
        }
    }

    fn fastest_win(self, moves: &[Successor]) -> Option<Value> {
        let worth = |Successor { next, .. }: &Successor| {
            Some(self.one_ply_earlier(self.loss(next)?, next.halfmove_clock == 0))
        };
        let wins = moves.iter().filter_map(worth).filter(|&value| value != Value::Draw);
        wins.max_by_key(|value| value.merit())
    }

    /// The value of the best of these moves, if there are any.
    pub(super) fn best_of(self, moves: &[Successor]) -> Option<Value> {
        // A move that wins takes one lookup, and any other a lookup for each reply.
        if let Some(win) = self.fastest_win(moves) {
            return Some(win);
        }
        let mut longest = None;
        for Successor { next, .. } in moves {
            match self.worth(next) {
                Value::Loss { plies } => longest = longest.max(Some(plies)),
                draw => return Some(draw),
            }
        }
        longest.map(|plies| Value::Loss { plies })
    }
}
