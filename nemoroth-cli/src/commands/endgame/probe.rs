//! `nemoroth endgame probe`: one position's value, and each move's.

use anyhow::{Result, ensure};
use nemoroth_endgame::json::Probe;
use nemoroth_endgame::{ClockedTable, Color, Move, Position, Question, Table, Value};
use serde_json::json;

use super::input::PositionArgs;
use super::limit::{self, LimitArg};
use super::resources::Resources;
use super::source::{Located, Source};
use super::{diagram, picture};
use crate::output::{STRONG, say};

const FULL_MOVES_PER_ROW: usize = 4;
const MOVES_PER_ROW: usize = 10;
const LABEL_WIDTH: usize = 13;

#[derive(clap::Args)]
#[command(after_help = "\
The position has at most five men, the kings included.

Examples:
  nemoroth endgame probe '8/8/8/4k3/8/8/8/R3K3 w'
  nemoroth endgame probe '8/8/8/4k3/8/8/8/R3K3 w - - 95 120'
  nemoroth endgame probe '8/8/8/8/1k6/8/1p4R1/6K1 b'
  nemoroth endgame probe '10/10/10/4k5/10/10/10/A3K5 b' --piece A=BN --json")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Give the plies to the next capture, pawn move or mate, even if the result does not depend on them
    #[arg(long)]
    dtz: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    limit: LimitArg,
}

pub fn run(args: &Args) -> Result<()> {
    let fen = args.position.fen();
    let legend = args.position.legend()?;
    ensure!(
        args.source.table.is_none() || legend.fairies().next().is_none(),
        "a saved table has its own letters, so --piece cannot go with --table"
    );
    let Located { position, table } = args.source.table_for(&fen, &legend)?;
    let clocked = ClockedTable::new(table, args.limit.move_limit);
    let table = clocked.table();
    Resources::prepare(
        &clocked,
        if args.dtz { Question::DtzOf(&position) } else { Question::Moves(&position) },
    )?;
    let value = table.probe(&position)?;
    if args.json {
        return Ok(say!("{}", json!(Probe::new(&clocked, &position, args.dtz)?))?);
    }
    let moves = table.moves(&position)?;
    let turn = position.turn();
    say!("{}\n", table.title())?;
    picture::of_table(table)?;
    diagram::board(&position, Color::White, None)?;
    let outlook = diagram::outlook(value, turn);
    match value {
        Value::Draw if moves.is_empty() => say!("\n{STRONG}Draw: {turn} is stalemated.{STRONG:#}")?,
        _ if moves.is_empty() && !table.is_check(&position)? => {
            say!("\n{STRONG}{turn} is stalemated, and so has lost.{STRONG:#}")?
        }
        _ if moves.is_empty() => say!("\n{STRONG}{outlook}.{STRONG:#}")?,
        _ => play_on(&clocked, &position, args.dtz)?,
    }
    Ok(())
}

/// Prints the result of a game that is not over, a line to the mate, and the moves.
fn play_on(clocked: &ClockedTable, position: &Position, wants_dtz: bool) -> Result<()> {
    let table = clocked.table();
    let turn = position.turn();
    let ruling = clocked.probe(position)?;
    say!("\n{turn} to move. {}", limit::result(ruling, turn, clocked.limit()))?;
    match if wants_dtz { clocked.dtz(position)? } else { ruling.dtz } {
        Some(dtz) => say!("{}", limit::zeroing(dtz, clocked.limit()))?,
        None if wants_dtz => say!("There is no DTZ, as it is a draw.")?,
        None => {}
    }
    let moves = if ruling.category.is_drawn_by_limit() {
        table.mating_line(position)?
    } else {
        clocked.line(position)?
    };
    line(table, position, &moves)?;
    say!()?;
    moves_by_value(clocked, position)
}

/// Prints the moves that follow a position.
pub fn line(table: &Table, position: &Position, moves: &[Move]) -> Result<()> {
    let line = table.algebraic_line(position, moves)?;
    let words: Vec<_> = line.split_whitespace().collect();
    let full_moves: Vec<_> =
        words.chunk_by(|_, next| !next.ends_with('.')).map(|words| words.join(" ")).collect();
    Ok(full_moves.chunks(FULL_MOVES_PER_ROW).try_for_each(|row| say!("{}", row.join(" ")))?)
}

/// Prints the legal moves, best first, with those of one value together.
pub fn moves_by_value(clocked: &ClockedTable, position: &Position) -> Result<()> {
    let moves = clocked.moves(position)?.into_iter();
    let moves: Vec<_> = moves.map(|(mv, ruling)| (mv, limit::label(ruling))).collect();
    let width = moves.iter().map(|(_, label)| label.len()).fold(LABEL_WIDTH, usize::max);
    for alike in moves.chunk_by(|one, next| one.1 == next.1) {
        let mut label = alike[0].1.as_str();
        for row in alike.chunks(MOVES_PER_ROW) {
            let names: Result<Vec<_>, _> =
                row.iter().map(|entry| clocked.table().algebraic(position, entry.0)).collect();
            say!("  {:<width$} {}", std::mem::take(&mut label), names?.join(" "))?;
        }
    }
    Ok(())
}
