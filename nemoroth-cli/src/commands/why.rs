//! `nemoroth why`: what is threatened, and why a position is lost.

use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use nemoroth_core::Game;
use nemoroth_search::{SolveLimits, Solver, Why};

use crate::input::GameArgs;
use crate::interrupt::Interrupt;
use crate::limits;
use crate::output::{self, say};

#[derive(clap::Args)]
#[command(after_help = "\
With no limit given, it takes a second or two.

Examples:
  nemoroth why --moves Gb3
  nemoroth why examples/fools-mate.txt")]
pub struct Args {
    /// Take about this long at most, such as 500ms, 10s or 1m; a bare number is seconds
    #[arg(short, long, value_parser = limits::parse_time)]
    time: Option<Duration>,

    /// Visit about this many positions at most
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let game = args.game.load()?;
    let mut limits = SolveLimits::default();
    limits.time = args.time;
    limits.nodes = args.nodes;
    let why = explain(&game, &limits)?;
    if args.json {
        return Ok(say!("{}", output::json_with("fen", game.position(), &why))?);
    }
    print(&game, false, &why)
}

pub fn explain(game: &Game, limits: &SolveLimits) -> Result<Why> {
    let _spinner = output::spinner("thinking; Ctrl-C hurries");
    Ok(Interrupt::install()?.during(|stop| Solver::default().why(game, limits, stop)))
}

pub fn print(game: &Game, flipped: bool, why: &Why) -> Result<()> {
    output::marked_board(game, flipped, why.doomed)?;
    say!()?;
    why.sentences.iter().try_for_each(|sentence| say!("{sentence}"))?;
    if !why.solution.pv.is_empty() {
        say!("Line: {}", game.algebraic_line(&why.solution.pv))?;
    }
    Ok(())
}
