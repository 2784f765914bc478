//! Settings that are refused.

use thiserror::Error;

use crate::Level;

/// Why an engine refused its settings.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum EngineError {
    /// A number is outside its limits.
    #[error("{what} must be from 1 to {max}, not {value}")]
    #[non_exhaustive]
    OutOfRange {
        /// The setting, in words.
        what: &'static str,
        /// The number given.
        value: usize,
        /// The largest allowed.
        max: usize,
    },
    /// The system has no memory for the hash table.
    #[error("there is not enough memory for a hash table of {hash_mb} MiB")]
    #[non_exhaustive]
    OutOfMemory {
        /// The size asked for.
        hash_mb: usize,
    },
    /// The system has no memory for the threads' own tables.
    #[error("there is not enough memory for so many threads")]
    NoRoomForThreads,
    /// A rating is off the scale of the levels.
    #[error("the elo must be from {} to {}, not {elo}", Level::MIN.elo(), Level::MAX.elo())]
    #[non_exhaustive]
    EloOutOfRange {
        /// The rating given.
        elo: u32,
    },
}

pub(crate) fn within(what: &'static str, value: usize, max: usize) -> Result<(), EngineError> {
    if (1..=max).contains(&value) {
        Ok(())
    } else {
        Err(EngineError::OutOfRange { what, value, max })
    }
}
