//! `nemoroth book`: opening books.

mod change;
mod file;
mod read;

use anyhow::Result;
use clap::Subcommand;

pub use file::{contents, hush_database_panics, load};

#[derive(clap::Args)]
#[command(after_help = "\
A book is one file of positions and their values, which the engine can play from. It may be read,
added to and grown by several commands at once, and killing one loses only the work in hand. It keeps
no comments: to practise a repertoire, give its PGN to `nemoroth drill`.

Examples:
  nemoroth book list --moves Gb3
  nemoroth book add mine.book games.pgn
  nemoroth book grow mine.book --time 10m
  nemoroth play --book-file mine.book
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
    /// Take in the moves of your games, without comments or marks, to be studied and played first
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
