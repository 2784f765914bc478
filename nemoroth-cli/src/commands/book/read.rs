//! The commands that read a book.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use nemoroth_core::Game;
use nemoroth_search::book::{self, BookError, BuiltIn, Listing, Lookup};
use nemoroth_search::{Line, Score};

use super::file::{contents, failure, load, note_repetition, open, rescue};
use crate::files::{Destination, Format};
use crate::input::GameArgs;
use crate::output::{self, FAINT, STRONG, say};
use crate::wording::{self, count};

const BUILT_IN: &str = "built-in";
const SHOWN_PLIES: usize = 6;

#[derive(clap::Args)]
pub struct ListArgs {
    /// A book's file, or the word built-in
    #[arg(default_value = BUILT_IN)]
    book: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// The book
    book: PathBuf,

    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    /// Go at most N plies from the position
    #[arg(long, value_name = "N", default_value_t = 100)]
    plies: usize,

    /// Write the position's proof, as a graph, in place of the moves
    #[arg(long, conflicts_with = "plies")]
    proof: bool,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The book
    book: PathBuf,
}

#[derive(clap::Args)]
pub struct FrontierArgs {
    /// The book
    book: PathBuf,

    /// Print at most N positions, a FEN on each line
    #[arg(long, value_name = "N", default_value_t = 16)]
    count: usize,

    #[command(flatten)]
    game: GameArgs,
}

pub fn list(args: &ListArgs) -> Result<()> {
    let game = args.game.load()?;
    let book: &dyn Lookup = match args.book == Path::new(BUILT_IN) {
        true => &BuiltIn,
        false => &load(&args.book)?,
    };
    let listing = book.listing(&game);
    note_repetition(&game);
    if args.json {
        return Ok(say!("{}", output::json_with("fen", game.position(), &listing))?);
    }
    output::board(&game, false)?;
    let Listing { score, proved, estimated, unjudged, .. } = listing;
    let mover = game.position().turn();
    match score {
        Some(score @ Score::Mate(_)) => {
            say!("\n{STRONG}Proved: {}.{STRONG:#}", verdict(&game, score))
        }
        Some(score) => say!("\nEstimated: {mover} has a chance of {}.", wording::chance(score)),
        None => say!("\nThe book has not judged this position."),
    }?;
    print_lines(&game, "Proved", &proved)?;
    print_lines(&game, &format!("Estimated, with {mover}'s chance"), &estimated)?;
    let own: Vec<String> = book.own_moves(&game).into_iter().map(|mv| game.algebraic(mv)).collect();
    if !own.is_empty() {
        say!("\nFrom your games: {}.", own.join(", "))?;
    }
    if unjudged > 0 {
        say!("\n{FAINT}Not judged: {}.{FAINT:#}", count(unjudged, "move"))?;
    }
    Ok(())
}

fn verdict(game: &Game, score: Score) -> String {
    let mover = game.position().turn();
    match score {
        Score::Mate(moves) => {
            let winner = if moves > 0 { mover } else { !mover };
            format!("{winner} wins within {}", count(moves.unsigned_abs() as usize, "move"))
        }
        Score::Centipawns(_) => format!("{:>4} {score:>6}", wording::chance(score)),
    }
}

fn print_lines(game: &Game, title: &str, lines: &[Line]) -> io::Result<()> {
    if !lines.is_empty() {
        say!("\n{STRONG}{title}{STRONG:#}")?;
    }
    lines.iter().try_for_each(|Line { score, pv, .. }| {
        let name = game.algebraic(pv[0]);
        let line = game.algebraic_line(&pv[..pv.len().min(SHOWN_PLIES)]);
        say!("  {name:<7} {}  {FAINT}{line}{FAINT:#}", verdict(game, *score))
    })
}

pub fn export(args: &ExportArgs) -> Result<()> {
    let game = args.game.load()?;
    let file = open(&args.book)?;
    let format = if args.proof { Format::ProofGraph } else { Format::Pgn };
    match &*Format::ending(&args.output) {
        "book" => bail!("export writes PGN; to copy a book, merge it into a new one"),
        "proof" if !args.proof => {
            bail!("the name says .proof; add --proof, or end the name in .pgn")
        }
        _ => {}
    }
    let inputs = args.game.file.as_deref().into_iter().chain([&*args.book]);
    let destination = Destination::new(&args.output, format, inputs)?;
    ensure!(file.book().has(game.position()), "the book does not have this position");
    let text = if args.proof {
        match file.proof(&game) {
            Err(cause @ BookError::Damaged) => return Err(failure("read", &args.book, cause)),
            proof => proof?.to_string(),
        }
    } else {
        file.book().to_record(&game, args.plies)?.to_string()
    };
    destination.write(&text)
}

pub fn check(args: &CheckArgs) -> Result<()> {
    let spinner = output::spinner("checking");
    let (sound, damage) =
        book::check(&args.book).map_err(|cause| failure("read", &args.book, cause))?;
    drop(spinner);
    let name = args.book.display();
    let Some(damage) = damage else {
        return Ok(say!("Every proof holds. {name} has {}.", contents(sound))?);
    };
    for position in &damage.positions {
        say!("Damaged: {}", wording::printable(position))?;
    }
    say!("Positions that can no longer be read, if there are any, are not named.")?;
    say!("What is sound makes {}.", contents(sound))?;
    bail!("{name} is damaged; {}", rescue(&args.book))
}

pub fn frontier(args: &FrontierArgs) -> Result<()> {
    let game = args.game.load()?;
    let file = open(&args.book)?;
    note_repetition(&game);
    let positions = file.book().frontier(game.position(), usize::MAX, args.count);
    Ok(positions.iter().try_for_each(|position| say!("{position}"))?)
}
