//! Making a table within the user's threads and memory, with progress and Ctrl-C.

use std::ops::ControlFlow;
use std::path::PathBuf;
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

    /// The most memory to make a table in, such as 500MiB or 8GiB; a bare number is MiB [default: 2GiB]
    #[arg(long, value_name = "SIZE", value_parser = mebibytes(usize::MAX))]
    memory: Option<usize>,

    /// Keep each ending in this folder, and make only those that it lacks
    #[arg(long, value_name = "FOLDER")]
    tablebase: Option<PathBuf>,
}

impl Resources {
    /// Runs `work`, showing its progress. Ctrl-C cancels it and ends the program.
    pub fn spend<T>(
        options: &TableOptions,
        work: impl FnOnce(&TableOptions, Listener) -> Result<T, Error>,
    ) -> Result<T> {
        Resources::watch("setting up the table", |listener| work(options, listener))
    }

    /// Likewise works out what a question needs for the move limit or for castling, if anything.
    pub fn prepare(clocked: &ClockedTable, question: Question) -> Result<()> {
        if !clocked.needs_work(question) {
            return Ok(());
        }
        Resources::watch("applying the move limit and the rights to castle", |listener| {
            clocked.prepare(question, listener)
        })
        .with_context(|| match clocked.limit().moves() {
            Some(_) => format!("cannot answer under {}", limit::rule(clocked.limit())),
            None => "cannot work out the answer".to_owned(),
        })
    }

    pub fn watch<T>(
        task: &'static str,
        work: impl FnOnce(Listener) -> Result<T, Error>,
    ) -> Result<T> {
        let result = Interrupt::install()?.during(|stop| {
            let spinner = output::spinner(task);
            let mut shown = Progress::default();
            work(&mut |progress| {
                if std::mem::replace(&mut shown, *progress) != *progress {
                    spinner.set_message(describe(task, progress));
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
        options.tablebase.clone_from(&self.tablebase);
        options
    }
}

fn describe(task: &str, progress: &Progress) -> String {
    let Progress { mate_in, won, done, .. } = *progress;
    let done = 100.0 * done;
    match mate_in {
        0 => format!("{task}; {done:.0}% done"),
        _ => format!("seeking mates in {mate_in}; {:.1}% won; {done:.0}% done", 100.0 * won),
    }
}
