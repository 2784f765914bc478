//! Making a table within the user's threads and memory, with progress and Ctrl-C.

use std::ops::ControlFlow;
use std::thread;

use anyhow::{Context, Result, anyhow};
use bytesize::MIB;
use clap::builder::RangedU64ValueParser;
use nemoroth_endgame::{ClockedTable, Error, Progress, Question, TableOptions};

use super::limit;
use crate::interrupt::{INTERRUPTED, Interrupt};
use crate::limits::mebibytes;
use crate::output;

type Listener<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

#[derive(clap::Args)]
#[command(next_help_heading = "Making the table")]
pub struct Resources {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=TableOptions::MAX_THREADS as u64))]
    threads: Option<usize>,

    /// The largest table to make, such as 500MiB or 8GiB; a bare number is MiB [default: 2GiB]
    #[arg(long, value_name = "SIZE", value_parser = mebibytes(usize::MAX))]
    memory: Option<usize>,
}

impl Resources {
    /// Runs `work`, showing its progress. Ctrl-C cancels it and ends the program.
    pub fn spend<T>(
        options: &TableOptions,
        work: impl FnOnce(&TableOptions, Listener) -> Result<T, Error>,
    ) -> Result<T> {
        Resources::watch("setting up the table", |listener| work(options, listener))
    }

    /// Likewise works out what a question needs under the move limit, if anything.
    pub fn prepare(clocked: &ClockedTable, question: Question) -> Result<()> {
        if !clocked.needs_work(question) {
            return Ok(());
        }
        Resources::watch("counting the moves to each capture or pawn move", |listener| {
            clocked.prepare(question, listener)
        })
        .with_context(|| match clocked.limit().moves() {
            Some(_) => format!("cannot apply {}", limit::rule(clocked.limit())),
            None => "cannot work out the DTZ".to_owned(),
        })
    }

    fn watch<T>(task: &'static str, work: impl FnOnce(Listener) -> Result<T, Error>) -> Result<T> {
        let result = Interrupt::install()?.during(|stop| {
            let spinner = output::spinner(task);
            work(&mut |&Progress { mate_in, won, .. }| {
                if mate_in > 0 {
                    let percent = 100.0 * won;
                    spinner.set_message(format!("seeking mates in {mate_in}; {percent:.1}% won"));
                }
                if stop.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        match result {
            Err(Error::Cancelled) => {
                output::note("cancelled before the table was finished");
                std::process::exit(INTERRUPTED)
            }
            other => other.map_err(Resources::explain),
        }
    }

    pub fn explain(error: Error) -> anyhow::Error {
        match error {
            Error::TooLarge { needed, .. } => {
                anyhow!("{error}; raise it with --memory {}MiB", needed.div_ceil(MIB))
            }
            _ => error.into(),
        }
    }

    pub fn options(&self) -> TableOptions {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let mut options = TableOptions::default();
        options.threads = self.threads.unwrap_or_else(cores).min(TableOptions::MAX_THREADS);
        options.memory_mb = self.memory.unwrap_or(options.memory_mb);
        options
    }
}
