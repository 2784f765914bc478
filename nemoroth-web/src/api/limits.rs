//! How far a request asks to search. The names are those of the command line and of Python.

use std::time::Duration;

use nemoroth_search::{Clock, Limits, SolveLimits};
use serde::Deserialize;

use super::ApiError;
use super::request::{Fields, Request};

/// No call searches for longer.
pub const MAX_TIME: Duration = Duration::from_secs(120);

/// `seconds`, which may also be called `time`.
pub fn time(fields: &mut Fields) -> Result<Option<Duration>, ApiError> {
    fields.exclusive("seconds", "time")?;
    let range = 0.0..=MAX_TIME.as_secs_f64();
    let seconds = fields.within("seconds", range.clone())?.or(fields.within("time", range)?);
    Ok(seconds.map(Duration::from_secs_f64))
}

pub fn depth(fields: &mut Fields) -> Result<Option<u32>, ApiError> {
    fields.within("depth", 1..=Limits::MAX_DEPTH)
}

pub fn nodes(fields: &mut Fields) -> Result<Option<u64>, ApiError> {
    fields.within("nodes", 1..=u64::MAX)
}

impl Request for Limits {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let mut limits = Limits::default();
        limits.time = time(fields)?;
        limits.depth = depth(fields)?;
        limits.nodes = nodes(fields)?;
        limits.mate = fields.within("mate", 1..=SolveLimits::MAX_MOVES)?;
        limits.clock = fields.optional("clock")?.map(GameClock::read).transpose()?;
        let is_limited = limits != Limits::default();
        limits.time.get_or_insert(if is_limited { MAX_TIME } else { Duration::from_secs(3) });
        Ok(limits)
    }
}

/// A solver's time and nodes. With neither, it gets the `usual` time.
pub fn solver(fields: &mut Fields, usual: Duration) -> Result<SolveLimits, ApiError> {
    let mut limits = SolveLimits::default();
    limits.time = time(fields)?;
    limits.nodes = nodes(fields)?;
    limits.time.get_or_insert(if limits.nodes.is_some() { MAX_TIME } else { usual });
    Ok(limits)
}

/// The mover's clock, in seconds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameClock {
    remaining: f64,
    #[serde(default)]
    increment: f64,
    moves_to_go: Option<u32>,
}

impl GameClock {
    fn read(self) -> Result<Clock, ApiError> {
        let duration = |seconds| {
            Duration::try_from_secs_f64(seconds)
                .map_err(|cause| ApiError::bad_request(format!("field `clock`: {cause}")))
        };
        let mut clock = Clock::new(duration(self.remaining)?, duration(self.increment)?);
        clock.moves_to_go = self.moves_to_go;
        Ok(clock)
    }
}
