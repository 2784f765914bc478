//! Looking positions up.

use std::cmp::Reverse;
use std::fmt;

use super::Table;
use crate::referee::Successor;
use crate::{Error, Move, Position};

/// The result of perfect play, for the side to move. It displays as `mate in 3`, `mated in 2`,
/// `checkmated` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// It mates.
    Win {
        /// The plies to mate.
        plies: u32,
    },
    /// It is mated.
    Loss {
        /// The plies to mate; 0 if it is mated now, or is stalemated where that loses.
        plies: u32,
    },
    /// Neither side can force mate.
    Draw,
}

impl Value {
    /// The plies to mate, unless it is a draw.
    pub fn plies(self) -> Option<u32> {
        match self {
            Value::Win { plies } | Value::Loss { plies } => Some(plies),
            Value::Draw => None,
        }
    }

    /// The winner's moves to mate, unless it is a draw.
    pub fn mate_in(self) -> Option<u32> {
        self.plies().map(|plies| plies.div_ceil(2))
    }

    /// `"win"`, `"loss"` or `"draw"`.
    pub fn name(self) -> &'static str {
        match self {
            Value::Win { .. } => "win",
            Value::Loss { .. } => "loss",
            Value::Draw => "draw",
        }
    }

    pub(super) fn merit(self) -> i64 {
        match self {
            Value::Win { plies } => i64::MAX - i64::from(plies),
            Value::Loss { plies } => i64::MIN + i64::from(plies),
            Value::Draw => 0,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Value::Win { plies } => write!(f, "mate in {}", plies.div_ceil(2)),
            Value::Loss { plies: 0 } => f.write_str("checkmated"),
            Value::Loss { plies } => write!(f, "mated in {}", plies / 2),
            Value::Draw => f.write_str("draw"),
        }
    }
}

impl Table {
    /// A position's value.
    pub fn probe(&self, position: &Position) -> Result<Value, Error> {
        self.plan.validate(position)?;
        self.to_mate().value(position)
    }

    /// The legal moves, best first, each with the value that the position has if it is played.
    pub fn moves(&self, position: &Position) -> Result<Vec<(Move, Value)>, Error> {
        let ranked = self.ranked(position)?.into_iter();
        Ok(ranked.map(|(successor, value)| (successor.mv, value)).collect())
    }

    pub(super) fn ranked(&self, position: &Position) -> Result<Vec<(Successor, Value)>, Error> {
        let mut moves = Vec::new();
        for successor in self.successors(position)? {
            let value = self.to_mate().worth(&successor.next)?;
            moves.push((successor, value));
        }
        moves.sort_by_cached_key(|(successor, value)| {
            Reverse((value.merit(), self.men_kept(&successor.next)))
        });
        Ok(moves)
    }

    /// The position after a move, or why the move is illegal.
    pub fn play(&self, position: &Position, mv: Move) -> Result<Position, Error> {
        let found = self.successors(position)?.into_iter().find(|successor| successor.mv == mv);
        found.map(|successor| successor.next).ok_or_else(|| self.why_illegal(position, mv))
    }

    /// Perfect play from a position to the mate; no moves if it is a draw.
    pub fn mating_line(&self, position: &Position) -> Result<Vec<Move>, Error> {
        let mut position = *position;
        let mut line = Vec::new();
        for _ in 0..self.probe(&position)?.plies().unwrap_or(0) {
            let Some(&(mv, _)) = self.moves(&position)?.first() else { break };
            position = self.play(&position, mv)?;
            line.push(mv);
        }
        Ok(line)
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self, position: &Position) -> Result<bool, Error> {
        self.plan.validate(position)?;
        Ok(self.referee().is_in_check(position, position.turn))
    }

    pub(crate) fn successors(&self, position: &Position) -> Result<Vec<Successor>, Error> {
        self.plan.validate(position)?;
        Ok(self.referee().successors(position))
    }

    /// The mover's lead in men after the best reply, which decides among moves of equal value. For a
    /// side that leads, a move that ends the game comes last, so that it avoids stalemate.
    fn men_kept(&self, next: &Position) -> i64 {
        let lead = |position: &Position| {
            let men = position.men().map(|men| men.len() as i64);
            men[!next.turn as usize] - men[next.turn as usize]
        };
        let replies = self.referee().successors(next);
        let ended = if lead(next) > 0 { i64::MIN } else { lead(next) };
        replies.iter().map(|reply| lead(&reply.next)).min().unwrap_or(ended)
    }
}
