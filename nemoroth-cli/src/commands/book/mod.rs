//! `nemoroth book`: opening books.

mod change;
mod read;

use std::panic;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};
use clap::Subcommand;
use nemoroth_core::Game;
use nemoroth_search::book::{self, BookError, BookFile, Tally};

use crate::files::Format;
use crate::output;
use crate::wording::plural;

#[derive(clap::Args)]
#[command(after_help = "\
A book is one file. It may be read, added to and grown by several commands at once, and killing one
loses only the work in hand.

Examples:
  nemoroth book list --moves Gb3
  nemoroth book add mine.book games.pgn
  nemoroth book grow mine.book --time 10m
  nemoroth book export mine.book --output mine.pgn")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List a position's moves, with what is proved apart from what is estimated
    List(read::ListArgs),
    /// Search and solve from a position for a time, where effort pays most
    Grow(change::GrowArgs),
    /// Take in your games and repertoire, which are then studied first
    Add(change::AddArgs),
    /// Check proofs, and take them in
    AddProof(change::SourceArgs),
    /// Take in other books, or all that is sound in a damaged one; proofs are checked first
    Merge(change::SourceArgs),
    /// Write the moves from a position as PGN, or its proof
    Export(read::ExportArgs),
    /// Check the file and every proof, and name the damaged positions
    Check(read::CheckArgs),
    /// Print the positions where effort pays most, to grow them on other machines
    Frontier(read::FrontierArgs),
}

pub fn run(args: &Args) -> Result<()> {
    // A panic of the database on a damaged file is caught, and is reported as an error.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !info.location().is_some_and(|place| place.file().contains("redb")) {
            report(info);
        }
    }));
    match &args.command {
        Command::List(args) => read::list(args),
        Command::Grow(args) => change::grow(args),
        Command::Add(args) => change::add(args),
        Command::AddProof(args) => change::add_proofs(args),
        Command::Merge(args) => change::merge(args),
        Command::Export(args) => read::export(args),
        Command::Check(args) => read::check(args),
        Command::Frontier(args) => read::frontier(args),
    }
}

fn open(path: &Path) -> Result<BookFile> {
    BookFile::open(path).map_err(|cause| failure("read", path, cause))
}

/// A new book gets its file only when something is added.
fn open_or_new(path: &Path) -> Result<BookFile> {
    if !path.exists() {
        let named = Format::Book.ensure_named_by(path);
        named.with_context(|| format!("cannot open the book {}", path.display()))?;
    }
    BookFile::open_or_new(path).map_err(|cause| failure("open", path, cause))
}

fn failure(verb: &str, path: &Path, cause: BookError) -> Error {
    let name = path.display();
    let cause = match cause {
        BookError::Damaged => {
            anyhow!("{cause}; `nemoroth book check {name}` says where, and {}", rescue(path))
        }
        _ => cause.into(),
    };
    cause.context(format!("cannot {verb} the book {name}"))
}

fn rescue(path: &Path) -> String {
    format!("`nemoroth book merge new.book {}` rescues all that is sound", path.display())
}

/// Says why a book has no verdict for a game whose position it may have.
fn note_repetition(game: &Game) {
    if !book::applies_to(game) {
        output::note("a position has occurred twice and may again, so no book judges this game");
    }
}

fn contents(Tally { proved, estimated, unsearched }: Tally) -> String {
    let all = proved + estimated + unsearched;
    let positions = plural(all as u64, "position");
    format!(
        "{all} {positions}: {proved} proved, {estimated} estimated, {unsearched} not searched yet"
    )
}
