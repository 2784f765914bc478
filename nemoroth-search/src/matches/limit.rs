//! How long a player may think.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use humantime::format_duration;

use super::duration::{DurationError, parse_duration};
use crate::Clock;

const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);

/// How long a player may think. It reads `50ms`, `depth=6`, `nodes=20000` or `1s+10ms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// A time for each move. To overstep it is no fault.
    MoveTime(Duration),
    /// A depth in plies for each move.
    Depth(u32),
    /// A number of nodes for each move.
    Nodes(u64),
    /// A clock for the whole game.
    Clock {
        /// The time at the start.
        base: Duration,
        /// The time added after each move.
        increment: Duration,
    },
}

/// Why a text is not a [`Limit`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; a limit reads 50ms, depth=6, nodes=20000 or 1s+10ms")]
pub struct LimitError(Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Time(#[from] DurationError),
    #[error("`{0}` is more than a day")]
    TooLong(String),
    #[error("`{0}` is not a whole number")]
    Count(String),
    #[error("that leaves no room to think")]
    Nothing,
}

impl Limit {
    /// Whether a busy processor makes the player weaker.
    pub fn is_timed(self) -> bool {
        matches!(self, Limit::MoveTime(_) | Limit::Clock { .. })
    }

    /// The clock at the start of a game, if the limit is one.
    pub(super) fn clock(self) -> Option<Clock> {
        match self {
            Limit::Clock { base, increment } => Some(Clock::new(base, increment)),
            _ => None,
        }
    }

    fn is_nothing(self) -> bool {
        match self {
            Limit::Depth(depth) => depth == 0,
            Limit::Nodes(nodes) => nodes == 0,
            Limit::MoveTime(time) | Limit::Clock { base: time, .. } => time.as_millis() == 0,
        }
    }
}

impl FromStr for Limit {
    type Err = LimitError;

    fn from_str(text: &str) -> Result<Limit, LimitError> {
        parse(&text.to_ascii_lowercase()).map_err(LimitError)
    }
}

fn parse(text: &str) -> Result<Limit, Cause> {
    let limit = if let Some(depth) = text.strip_prefix("depth=") {
        Limit::Depth(parse_count(depth)?)
    } else if let Some(nodes) = text.strip_prefix("nodes=") {
        Limit::Nodes(parse_count(nodes)?)
    } else if let Some((base, increment)) = text.split_once('+') {
        Limit::Clock { base: parse_time(base)?, increment: parse_time(increment)? }
    } else {
        Limit::MoveTime(parse_time(text.strip_prefix("movetime=").unwrap_or(text))?)
    };
    if limit.is_nothing() { Err(Cause::Nothing) } else { Ok(limit) }
}

fn parse_count<T: FromStr>(text: &str) -> Result<T, Cause> {
    text.parse().map_err(|_| Cause::Count(text.to_owned()))
}

fn parse_time(text: &str) -> Result<Duration, Cause> {
    let time = parse_duration(text, None)?;
    if time > LONGEST_TIME { Err(Cause::TooLong(text.to_owned())) } else { Ok(time) }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::MoveTime(time) => write!(f, "movetime={}", format_duration(time)),
            Self::Depth(depth) => write!(f, "depth={depth}"),
            Self::Nodes(nodes) => write!(f, "nodes={nodes}"),
            Self::Clock { base, increment } => {
                write!(f, "{}+{}", format_duration(base), format_duration(increment))
            }
        }
    }
}
