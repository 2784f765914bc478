//! `nemoroth endgame probe`: one position's value, and each move's.

use anyhow::{Result, ensure};
use nemoroth_endgame::{Color, Position, Table, Value};
use serde_json::json;

use super::input::PositionArgs;
use super::source::{Located, Source};
use super::{diagram, picture};
use crate::output::{STRONG, json_with, say};

const FULL_MOVES_PER_ROW: usize = 4;
const MOVES_PER_ROW: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "\
The position has at most five men, the kings included.

Examples:
  nemoroth endgame probe '8/8/8/4k3/8/8/8/R3K3 w'
  nemoroth endgame probe '8/8/8/8/1k6/8/1p4R1/6K1 b'
  nemoroth endgame probe '10/10/10/4k5/10/10/10/A3K5 b' --piece A=BN --json")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: Source,
}

pub fn run(args: &Args) -> Result<()> {
    let fen = args.position.fen();
    let legend = args.position.legend()?;
    ensure!(
        args.source.table.is_none() || legend.fairies().next().is_none(),
        "a saved table has its own letters, so --piece cannot go with --table"
    );
    let Located { position, table } = args.source.table_for(&fen, &legend)?;
    let value = table.probe(&position)?;
    let moves = table.moves(&position)?;
    if args.json {
        let mut object = json_with("fen", position, value);
        object["best"] = json!(moves.first().map(|best| best.0));
        object["pv"] = json!(table.mating_line(&position)?);
        object["moves"] = moves.iter().map(|(mv, value)| json_with("move", mv, value)).collect();
        return Ok(say!("{object}")?);
    }
    let turn = position.turn();
    say!("{}\n", diagram::title(&table))?;
    picture::of_table(&table)?;
    diagram::board(&position, Color::White, None)?;
    let outlook = diagram::outlook(value, turn);
    match value {
        Value::Draw if moves.is_empty() => say!("\n{STRONG}Draw: {turn} is stalemated.{STRONG:#}")?,
        _ if moves.is_empty() && !table.is_check(&position)? => {
            say!("\n{STRONG}{turn} is stalemated, and so has lost.{STRONG:#}")?
        }
        _ if moves.is_empty() => say!("\n{STRONG}{outlook}.{STRONG:#}")?,
        _ => {
            say!("\n{turn} to move. {STRONG}{outlook}.{STRONG:#}")?;
            mating_line(&table, &position)?;
            say!()?;
            moves_by_value(&table, &position)?;
        }
    }
    Ok(())
}

/// Prints perfect play up to the mate, if there is one.
pub fn mating_line(table: &Table, position: &Position) -> Result<()> {
    let line = table.algebraic_line(position, &table.mating_line(position)?)?;
    let words: Vec<_> = line.split_whitespace().collect();
    let full_moves: Vec<_> =
        words.chunk_by(|_, next| !next.ends_with('.')).map(|words| words.join(" ")).collect();
    Ok(full_moves.chunks(FULL_MOVES_PER_ROW).try_for_each(|row| say!("{}", row.join(" ")))?)
}

/// Prints the legal moves, best first, with those of one value together.
pub fn moves_by_value(table: &Table, position: &Position) -> Result<()> {
    for alike in table.moves(position)?.chunk_by(|one, next| one.1 == next.1) {
        let mut label = alike[0].1.to_string();
        for row in alike.chunks(MOVES_PER_ROW) {
            let names: Result<Vec<_>, _> =
                row.iter().map(|entry| table.algebraic(position, entry.0)).collect();
            say!("  {:<13} {}", std::mem::take(&mut label), names?.join(" "))?;
        }
    }
    Ok(())
}
