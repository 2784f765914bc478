//! An engine's settings.

use crate::error::within;
use crate::{EngineError, Level};

/// An engine's settings. Start from the default and change fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The size of the hash table in MiB; 16 by default.
    pub hash_mb: usize,
    /// How many threads search; 1 by default. With more, results differ from run to run. Levels
    /// below full strength use one.
    pub threads: usize,
    /// How many best lines to find; 1 by default.
    pub lines: usize,
    /// The playing strength, as a level or a rating; full strength by default.
    pub level: Level,
    /// Whether full strength, too, chooses among nearly equal moves early in a game, so that games
    /// differ. Off by default.
    pub variety: bool,
    /// Whether it plays from an opening book: [your own](crate::Engine::set_book), or else, at full
    /// strength, the built-in one. A search with no limit, or of chosen moves, uses none. Off by default.
    pub book: bool,
    /// Fixes the choices of levels and of `variety`. By default they differ from run to run.
    pub seed: Option<u64>,
}

impl Options {
    /// The largest hash table, in MiB.
    pub const MAX_HASH_MB: usize = 65_536;
    /// The most threads. Each takes about 3 MiB.
    pub const MAX_THREADS: usize = 256;
    /// The most lines; no position has so many moves.
    pub const MAX_LINES: usize = 256;

    pub(crate) fn validate(&self) -> Result<(), EngineError> {
        within("the hash size in MiB", self.hash_mb, Options::MAX_HASH_MB)?;
        within("the number of threads", self.threads, Options::MAX_THREADS)?;
        within("the number of lines", self.lines, Options::MAX_LINES)
    }
}

/// Asks for the memory of so many more threads, since their own allocations cannot be refused.
pub(crate) fn ensure_room(threads: usize) -> Result<(), EngineError> {
    const BYTES_EACH: usize = 3 << 20;
    let mut room = Vec::<u8>::new();
    let reserved = room.try_reserve_exact(threads * BYTES_EACH);
    std::hint::black_box(&room);
    reserved.map_err(|_| EngineError::NoRoomForThreads)
}

impl Default for Options {
    fn default() -> Options {
        Options {
            hash_mb: 16,
            threads: 1,
            lines: 1,
            level: Level::MAX,
            variety: false,
            book: false,
            seed: None,
        }
    }
}
