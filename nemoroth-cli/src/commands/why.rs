//! `nemoroth why`: what is threatened, why a position is lost, and why a move is good or bad.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use nemoroth_core::{Game, Move};
use nemoroth_search::{Branch, Engine, Limits, Reason, SolveLimits, Solver, Why};
use nemoroth_search::{Fate, Stop};

use crate::input::{self, GameArgs};
use crate::interrupt::Interrupt;
use crate::limits;
use crate::output::{self, STRONG, say};

#[derive(clap::Args)]
#[command(after_help = "\
With no --move, it explains the position, the last move and the best move. With no limit given, it
takes a second or two.

Examples:
  nemoroth why --moves Gb3
  nemoroth why --moves Bd3 Gb6 --move Be5
  nemoroth why examples/fools-mate.txt")]
pub struct Args {
    /// Explain this move: how it is punished, or what it gains
    #[arg(long = "move", value_name = "MOVE")]
    explained: Option<String>,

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

/// The position gets half of the time and nodes, and each of two moves a quarter.
const POSITION_SHARE: u32 = 2;
const MOVE_SHARE: u32 = 4;
/// A reason takes up to so many times the limit of one of its searches.
const SEARCHES: u32 = 6;

impl Args {
    fn position_limits(&self) -> SolveLimits {
        let mut limits = SolveLimits::default();
        limits.time = self.time.map(|time| time / POSITION_SHARE);
        limits.nodes = self.nodes.map(|nodes| nodes.div_ceil(POSITION_SHARE.into()));
        limits
    }

    fn search_limits(&self, share: u32) -> Limits {
        let share = share * SEARCHES;
        let mut limits = Limits::default();
        limits.time = self.time.map(|time| time / share);
        limits.nodes = self.nodes.map(|nodes| nodes.div_ceil(share.into()));
        limits
    }
}

pub fn run(args: &Args) -> Result<()> {
    let game = args.game.load()?;
    match &args.explained {
        Some(text) => {
            let text = input::without_number(&game, text).context("--move")?;
            run_on_move(args, &game, game.parse_move(text).context("--move")?)
        }
        None => run_on_position(args, &game),
    }
}

fn run_on_move(args: &Args, game: &Game, mv: Move) -> Result<()> {
    let limits = args.search_limits(if args.json { POSITION_SHARE } else { 1 });
    let reason = think(|stop| Engine::default().reason(game, mv, &limits, stop))??;
    if args.json {
        let why = explain(game, &args.position_limits())?;
        let position = output::json_with("fen", game.position(), &why);
        return Ok(say!("{}", output::json_with("move", &reason, position))?);
    }
    output::board(game, false)?;
    say!()?;
    print_reason(&reason)?;
    print_point(game, &reason)
}

fn run_on_position(args: &Args, game: &Game) -> Result<()> {
    let engine = Engine::default();
    let limits = args.search_limits(MOVE_SHARE);
    let mut before = game.clone();
    let (why, last, hint) = think(|stop| {
        let why = Solver::default().why(game, &args.position_limits(), stop);
        let last = before.undo().and_then(|mv| engine.reason(&before, mv, &limits, stop).ok());
        // A proof has said all that there is to say of the next move.
        let is_open = why.solution.result == Fate::Unknown;
        let hint = if is_open { engine.hint(game, &limits, stop) } else { None };
        (why, last, hint)
    })?;
    if args.json {
        let mut object = output::json_with("fen", game.position(), &why);
        object["last"] = serde_json::json!(last);
        object["hint"] = serde_json::json!(hint);
        return Ok(say!("{object}")?);
    }
    print(game, false, &why)?;
    for (heading, reason) in [("The last move", last), ("The next move", hint)] {
        if let Some(reason) = reason {
            say!("\n{STRONG}{heading}{STRONG:#}")?;
            print_reason(&reason)?;
        }
    }
    Ok(())
}

pub fn print_reason(reason: &Reason) -> Result<()> {
    Ok(reason.sentences.iter().try_for_each(|sentence| say!("{sentence}"))?)
}

/// Draws the board at the end of the line that makes the main point.
fn print_point(game: &Game, reason: &Reason) -> Result<()> {
    let branch = reason.facts.first().map_or(Branch::Line, |fact| fact.branch);
    let line = reason.moves(branch);
    let mut end = game.clone();
    line.iter().try_for_each(|&mv| end.play(mv))?;
    say!("\nAfter {}:", game.algebraic_line(line))?;
    Ok(output::board(&end, false)?)
}

fn think<T>(work: impl FnOnce(&Stop) -> T) -> Result<T> {
    let _spinner = output::spinner("thinking; Ctrl-C hurries");
    Ok(Interrupt::install()?.during(work))
}

pub fn explain(game: &Game, limits: &SolveLimits) -> Result<Why> {
    think(|stop| Solver::default().why(game, limits, stop))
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
