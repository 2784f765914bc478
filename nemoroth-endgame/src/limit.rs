//! The fifty-move rule and its like, and what a position is worth under one.

use std::fmt;
use std::str::FromStr;

use crate::Value;
use crate::error::{Error, quoted};

/// How many moves by each side draw the game, if none is a capture or a pawn move. It is fifty by
/// default. As text it is a number or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveLimit(Option<u32>);

impl MoveLimit {
    /// The limit of chess.
    pub const FIFTY: MoveLimit = MoveLimit(Some(50));
    /// No limit.
    pub const NONE: MoveLimit = MoveLimit(None);
    /// The most moves that a limit may have.
    pub const MAX_MOVES: u32 = 10_000;

    /// A limit of so many moves.
    pub fn new(moves: u32) -> Result<MoveLimit, Error> {
        match moves {
            1..=MoveLimit::MAX_MOVES => Ok(MoveLimit(Some(moves))),
            _ => Err(bad_limit(moves)),
        }
    }

    /// The moves, if there is a limit.
    pub fn moves(self) -> Option<u32> {
        self.0
    }

    /// The highest halfmove clock at which a mate still counts.
    pub(crate) fn plies(self) -> u32 {
        self.0.map_or(u32::MAX, |moves| 2 * moves)
    }

    /// Whether so many more plies can be played from this halfmove clock.
    pub(crate) fn allows(self, clock: u32, plies: u32) -> bool {
        plies == 0 || clock.saturating_add(plies) <= self.plies()
    }
}

fn bad_limit(given: impl fmt::Display) -> Error {
    let most = MoveLimit::MAX_MOVES;
    Error::Option(format!("the move limit is from 1 to {most} moves, or none, not {given}"))
}

impl Default for MoveLimit {
    fn default() -> MoveLimit {
        MoveLimit::FIFTY
    }
}

impl FromStr for MoveLimit {
    type Err = Error;

    fn from_str(text: &str) -> Result<MoveLimit, Error> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(MoveLimit::NONE);
        }
        MoveLimit::new(text.parse().map_err(|_| bad_limit(quoted(text)))?)
    }
}

impl fmt::Display for MoveLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(moves) => moves.fmt(f),
            None => f.pad("none"),
        }
    }
}

/// The result for the side to move under a [`MoveLimit`], from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Category {
    /// It is mated, and the limit does not save it.
    Loss,
    /// It would be mated, but the limit draws the game first.
    BlessedLoss,
    /// Neither side can force mate.
    Draw,
    /// It would mate, but the limit draws the game first.
    CursedWin,
    /// It mates, and the limit does not stop it.
    Win,
}

impl Category {
    /// A fixed name in snake case, such as `"cursed_win"`.
    pub const fn name(self) -> &'static str {
        match self {
            Category::Loss => "loss",
            Category::BlessedLoss => "blessed_loss",
            Category::Draw => "draw",
            Category::CursedWin => "cursed_win",
            Category::Win => "win",
        }
    }

    /// Whether it is a cursed win or a blessed loss.
    pub fn is_drawn_by_limit(self) -> bool {
        matches!(self, Category::CursedWin | Category::BlessedLoss)
    }
}

/// What a position or a move is worth under a [`MoveLimit`], at the position's own halfmove clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ruling {
    /// The result under the limit.
    pub category: Category,
    /// The result and the distance to mate without it.
    pub value: Value,
    /// The [`dtz`](crate::ClockedTable::dtz), only if that mate is further off than the clock allows.
    pub dtz: Option<u32>,
}

impl Ruling {
    pub(crate) fn new(value: Value, dtz: Option<u32>, is_in_time: bool) -> Ruling {
        let category = match value {
            Value::Win { .. } if is_in_time => Category::Win,
            Value::Win { .. } => Category::CursedWin,
            Value::Loss { .. } if is_in_time => Category::Loss,
            Value::Loss { .. } => Category::BlessedLoss,
            Value::Draw => Category::Draw,
        };
        Ruling { category, value, dtz }
    }

    /// The value, or a draw if the limit comes first.
    pub(crate) fn outcome(self) -> Value {
        if self.category.is_drawn_by_limit() { Value::Draw } else { self.value }
    }
}
