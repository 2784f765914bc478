//! `nemoroth moves`: the legal moves and what each does.

use anyhow::Result;
use nemoroth_core::{Game, Move};
use serde_json::json;

use crate::input::GameArgs;
use crate::output::{self, FAINT, STRONG, say};
use crate::wording;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nemoroth moves examples/fools-mate.txt
  nemoroth moves --rules strict-flight
  nemoroth moves --moves e1d3 d8b6 --json")]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let game = args.game.load()?;
    let position = game.position();
    let moves = in_order(&game.legal_moves());
    if args.json {
        say!("{}", json!({ "fen": position, "moves": moves[..] }))?;
        return Ok(());
    }
    output::status(&game)?;
    if !moves.is_empty() {
        say!("{} has {}:", position.turn(), wording::count(moves.len(), "legal move"))?;
    }
    print_table(&game, &moves)
}

/// Sorted by coordinate form, so that output does not depend on the move generator.
pub fn in_order(moves: &[Move]) -> Vec<Move> {
    let mut moves = moves.to_vec();
    moves.sort_by_cached_key(Move::to_string);
    moves
}

/// Prints each move in both of its forms, beside a column of its consequences.
pub fn print_table(game: &Game, moves: &[Move]) -> Result<()> {
    for &legal in moves {
        let algebraic = game.algebraic(legal);
        let coordinate = legal.to_string();
        let consequences = wording::consequences(game, legal)?.join(&format!("\n{:17}", ""));
        let rest = format!("{coordinate:6} {consequences}");
        say!("  {STRONG}{algebraic:7}{STRONG:#} {FAINT}{}{FAINT:#}", rest.trim_end())?;
    }
    Ok(())
}
