//! The commands that add to a book.

use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use nemoroth_core::{Record, Rules};
use nemoroth_search::book::{Book, BookFile, Findings, Growth};
use nemoroth_search::{Options, Solver};

use super::file::{contents, explained, failure, note_repetition, open_or_new};
use crate::engine::up_to;
use crate::files::{self, TextFile};
use crate::input::{self, GameArgs};
use crate::interrupt::Interrupt;
use crate::limits;
use crate::output::{self, say};
use crate::wording::count;

#[derive(clap::Args)]
pub struct GrowArgs {
    /// The book, which is made if it does not exist
    book: PathBuf,

    /// Grow for this long, such as 30s, 10m or 8h; a bare number is seconds. Ctrl-C stops sooner
    #[arg(short, long, default_value = "1m", value_parser = limits::parse_time)]
    time: Duration,

    /// Widen the tree to at most N plies from the position; proofs and your own lines go deeper
    #[arg(long, value_name = "N")]
    plies: Option<usize>,

    /// Work on this many positions at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = up_to(Options::MAX_THREADS))]
    threads: Option<usize>,

    /// The memory for the solvers' tables, such as 500MiB or 8GiB; a bare number is MiB
    #[arg(long, value_name = "SIZE", default_value_t = 512)]
    #[arg(value_parser = limits::mebibytes(Solver::MAX_MEMORY_MB))]
    memory: usize,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(clap::Args)]
pub struct AddArgs {
    /// The book, which is made if it does not exist
    book: PathBuf,

    /// Records of games, with or without variations; - reads standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// Take the first N plies of each line
    #[arg(long, value_name = "N", default_value_t = 24)]
    plies: usize,

    /// The rule options of games that name none
    #[arg(long, default_value = "standard")]
    rules: Rules,

    /// The files' encoding, such as windows-1252 or latin2, unless they have a byte-order mark
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = input::parse_encoding)]
    encoding: &'static Encoding,
}

#[derive(clap::Args)]
pub struct SourceArgs {
    /// The book to add to, which is made if it does not exist
    book: PathBuf,

    /// The files to take in
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn grow(args: &GrowArgs) -> Result<()> {
    let game = args.game.load()?;
    let mut file = open_or_new(&args.book)?;
    note_repetition(&game);
    let cores = thread::available_parallelism().map_or(1, usize::from).min(Options::MAX_THREADS);
    let mut growth = Growth::new(args.time);
    growth.threads = args.threads.unwrap_or(cores);
    growth.memory_mb = args.memory;
    growth.plies = args.plies.unwrap_or(usize::MAX);
    let grown = Interrupt::install()?.during(|stop| {
        let spinner = output::spinner("growing; Ctrl-C stops");
        file.grow(&game, &growth, stop, |so_far| {
            let seconds = so_far.elapsed.as_secs();
            let held = contents(so_far.tally);
            spinner.set_message(format!("{seconds}s, {held}; Ctrl-C stops"));
        })
    });
    grown.map_err(|cause| failure("grow", &args.book, cause))?;
    if file.book().frontier(game.position(), growth.plies, 1).is_empty() {
        output::note("nothing is left to do from this position");
    }
    Ok(report(&args.book, &file)?)
}

pub fn add(args: &AddArgs) -> Result<()> {
    let mut records = Vec::new();
    for path in &args.files {
        let text = TextFile::read_games(path, args.encoding)?;
        let name = files::name(path);
        let before = records.len();
        for (number, record) in (1..).zip(Record::read_all_with_rules(text.text(), args.rules)) {
            let record =
                record.with_context(|| format!("nothing was added: {name}, game {number}"))?;
            files::note_warnings(&name, &record);
            records.push(record);
        }
        ensure!(records.len() > before, "{name} holds no game");
    }
    let mut file = open_or_new(&args.book)?;
    let findings = Findings::of_games(&records, args.plies);
    file.add(findings).map_err(|cause| failure("write", &args.book, cause))?;
    say!("Took in {}, to a depth of at most {} plies.", count(records.len(), "game"), args.plies)?;
    say!("A book keeps only the moves. For comments and marks such as ?, keep the PGN.")?;
    Ok(report(&args.book, &file)?)
}

pub fn add_proofs(args: &SourceArgs) -> Result<()> {
    take_in(args, |path, _| {
        let findings = Findings::of_proof(TextFile::read(path, UTF_8)?.text())?;
        Ok(Source { findings, is_damaged: false })
    })
}

pub fn merge(args: &SourceArgs) -> Result<()> {
    take_in(args, |path, known| {
        let (findings, damage) =
            Findings::of_book(path, known).map_err(|cause| explained(path, cause))?;
        Ok(Source { findings, is_damaged: damage.is_some() })
    })
}

/// What is sound in a file that is to be taken in.
struct Source {
    findings: Findings,
    is_damaged: bool,
}

/// A bad file is reported, and the others go on.
fn take_in(args: &SourceArgs, read: impl Fn(&Path, &Book) -> Result<Source>) -> Result<()> {
    let mut file = open_or_new(&args.book)?;
    let mut refused = 0;
    let mut damaged = 0;
    for path in &args.files {
        let _spinner = output::spinner("checking");
        let name = files::name(path);
        match read(path, file.book()) {
            Ok(Source { findings, is_damaged }) => {
                file.add(findings).map_err(|cause| failure("write", &args.book, cause))?;
                if is_damaged {
                    output::note(&format!(
                        "{name} is damaged; `nemoroth book check {name}` says where"
                    ));
                    damaged += 1;
                }
            }
            Err(cause) => {
                output::note(&format!("{name} was not taken in: {cause:#}"));
                refused += 1;
            }
        }
    }
    if args.book.exists() {
        report(&args.book, &file)?;
    }
    ensure!(refused == 0, "{} had to be refused", count(refused, "file"));
    ensure!(damaged == 0, "of {}, only what is sound was taken in", count(damaged, "damaged book"));
    Ok(())
}

fn report(path: &Path, file: &BookFile) -> io::Result<()> {
    say!("{} has {}.", path.display(), contents(file.book().tally()))
}
