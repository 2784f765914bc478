//! An engine's options and a search's limits.

use std::time::Duration;

use nemoroth_search::{Clock, Level, Limits, Options};

use crate::boundary::{Growing, Outcome, in_range, read_struct};
use crate::error::{nemoroth_error, nemoroth_status};
use crate::moves::{nemoroth_move, read_moves};

/// An engine's settings. Zero is every field's default.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct nemoroth_options {
    /// sizeof(nemoroth_options)
    pub size: usize,
    /// The size of the hash table in MiB, at most 65536; by default 16.
    pub hash_mb: u32,
    /// How many best lines to find, at most 256; by default 1.
    pub lines: u32,
    /// The playing level, from 1, which a beginner can beat, to 10, the default and full strength.
    pub level: u32,
    /// Not 0 lets level 10, too, choose among nearly equal moves early in a game.
    pub variety: u32,
    /// Fixes the choices of levels and of `variety`; by default they differ from run to run.
    pub seed: u64,
    /// How many threads search, at most 256; by default 1. With more, results differ from run to
    /// run. Levels below 10 use one.
    pub threads: u64,
    /// Not 0 lets a search that has a limit play from an opening book: that of
    /// nemoroth_engine_load_book, or else, at level 10, the built-in one.
    pub book: u64,
    /// The strength as a rating from 300 to 3000, in place of `level`. Level N is 300 times N. It is
    /// read back as 0 if `level` says the same.
    pub elo: u64,
}

// SAFETY: it is laid out as the trait asks, and holds only numbers and raw pointers.
unsafe impl Growing for nemoroth_options {}

/// The limits of a search; the first that is reached ends it. Zero sets no limit. With none, a
/// search runs until it is stopped, reaches 100 plies, or has long settled on a mate.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct nemoroth_limits {
    /// sizeof(nemoroth_limits)
    pub size: usize,
    /// The depth in plies, at most 100.
    pub depth: u32,
    /// Ends the search on finding a win in this many moves or fewer.
    pub mate: u32,
    /// The number of positions to visit.
    pub nodes: u64,
    /// The time for this search, in milliseconds.
    pub time_ms: u64,
    /// Not 0 if the next three fields describe the mover's game clock.
    pub has_clock: u32,
    /// The moves until more time is given, if it will be.
    pub moves_to_go: u32,
    /// The time left.
    pub remaining_ms: u64,
    /// The time added after each move.
    pub increment_ms: u64,
    /// If any of these moves is legal, only they are searched.
    pub root_moves: *const nemoroth_move,
    /// How many there are.
    pub root_move_count: usize,
}

// SAFETY: it is laid out as the trait asks, and holds only numbers and raw pointers.
unsafe impl Growing for nemoroth_limits {}

pub(crate) fn set<T: Default + PartialEq>(field: T) -> Option<T> {
    (field != T::default()).then_some(field)
}

pub(crate) fn at_most(field: u64, most: u32, what: &str) -> Outcome<u32> {
    u32::try_from(field).ok().filter(|&number| number <= most).ok_or_else(|| {
        let message = format!("{what} must be at most {most}, not {field}");
        nemoroth_error::new(nemoroth_status::OutOfRange, message)
    })
}

/// # Safety
/// `options` is NULL, or has its stated size.
pub(crate) unsafe fn read_options(options: *const nemoroth_options) -> Outcome<Options> {
    // SAFETY: by this function's contract.
    let given = unsafe { read_struct(options) }?;
    let mut options = Options::default();
    options.hash_mb = set(given.hash_mb as usize).unwrap_or(options.hash_mb);
    let threads = in_range(given.threads.try_into().ok(), "the number of threads")?;
    options.threads = set(threads).unwrap_or(options.threads);
    options.lines = set(given.lines as usize).unwrap_or(options.lines);
    if let Some(level) = set(given.level) {
        options.level =
            Level::new(at_most(level.into(), Level::MAX.get().into(), "the level")? as u8)?;
    }
    if let Some(elo) = set(given.elo) {
        options.level = Level::from_elo(at_most(elo, Level::MAX.elo(), "the elo")?)?;
    }
    options.variety = given.variety != 0;
    options.book = given.book != 0;
    options.seed = set(given.seed);
    Ok(options)
}

impl From<&Options> for nemoroth_options {
    fn from(options: &Options) -> Self {
        nemoroth_options {
            size: 0,
            hash_mb: options.hash_mb as u32,
            lines: options.lines as u32,
            level: options.level.get().into(),
            variety: options.variety.into(),
            seed: options.seed.unwrap_or(0),
            threads: options.threads as u64,
            book: options.book.into(),
            elo: if options.level.is_numbered() { 0 } else { options.level.elo().into() },
        }
    }
}

/// # Safety
/// `limits` is NULL, or has its stated size and its list the stated length.
pub(crate) unsafe fn read_limits(limits: *const nemoroth_limits) -> Outcome<Limits> {
    // SAFETY: by this function's contract.
    let given = unsafe { read_struct(limits) }?;
    let mut limits = Limits::default();
    limits.depth = set(at_most(given.depth.into(), Limits::MAX_DEPTH, "the depth")?);
    limits.mate = set(given.mate);
    limits.nodes = set(given.nodes);
    limits.time = set(given.time_ms).map(Duration::from_millis);
    if given.has_clock != 0 {
        let [left, increment] = [given.remaining_ms, given.increment_ms].map(Duration::from_millis);
        limits.clock.insert(Clock::new(left, increment)).moves_to_go = set(given.moves_to_go);
    }
    // SAFETY: by this function's contract.
    limits.root_moves = unsafe { read_moves(given.root_moves, given.root_move_count) }?;
    Ok(limits)
}
