//! What the making of a table may use, and how it reports.

use std::ops::ControlFlow;
use std::path::PathBuf;

use crate::{Error, Variant};

/// The rules of a table, and what making it may use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableOptions {
    /// The number of threads, the caller's included; 1 by default.
    pub threads: usize,
    /// The most memory in MiB; 2048 by default. A table whose solving needs more is refused at once.
    /// Without a tablebase, what is finished and does not fit goes to a temporary file that has no name.
    pub memory_mb: usize,
    /// The kings, stalemate and promotion; by default as in chess.
    pub variant: Variant,
    /// A folder in which each ending is kept for next time; none by default. It is made if need be.
    pub tablebase: Option<PathBuf>,
}

impl TableOptions {
    /// The most threads.
    pub const MAX_THREADS: usize = 256;

    pub(super) fn memory_limit(&self) -> u64 {
        (self.memory_mb as u64).saturating_mul(1 << 20)
    }

    pub(super) fn check_memory(&self, needed: u64) -> Result<(), Error> {
        let limit = self.memory_limit();
        if needed <= limit { Ok(()) } else { Err(Error::TooLarge { needed, limit }) }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        if self.tablebase.as_ref().is_some_and(|folder| folder.as_os_str().is_empty()) {
            return Err(Error::Option("the name of the tablebase's folder is empty".to_owned()));
        }
        let most = TableOptions::MAX_THREADS;
        match self.threads {
            given if (1..=most).contains(&given) => Ok(()),
            given => Err(Error::Option(format!(
                "the number of threads must be from 1 to {most}, not {given}"
            ))),
        }
    }
}

impl Default for TableOptions {
    fn default() -> TableOptions {
        TableOptions { threads: 1, memory_mb: 2048, variant: Variant::default(), tablebase: None }
    }
}

/// How far the making of a table has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The length in moves of the mates being sought; 0 until the smaller endings are done.
    pub mate_in: u32,
    /// The share of the legal White-to-move positions that are won so far, from 0 to 1. With pawns it is a rough guess.
    pub won: f64,
    /// The share of the work that is done, from 0 to 1, by the sizes of the endings.
    pub done: f64,
}

/// A callback that hears of progress, many times a second, and may cancel the work.
pub(crate) type Listener<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;
