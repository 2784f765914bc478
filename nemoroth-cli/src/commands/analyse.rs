//! `nemoroth analyse`: the best lines in a position.

use std::io;
use std::time::Duration;

use anyhow::Result;
use indicatif::HumanCount;
use nemoroth_core::Game;
use nemoroth_search::{Analysis, Engine, Line, Options, Score};

use crate::engine::{EngineArgs, up_to};
use crate::input::GameArgs;
use crate::interrupt::Interrupt;
use crate::limits::{LimitArgs, mebibytes};
use crate::output::{self, FAINT, STRONG, say};
use crate::wording;

const USUAL_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(after_help = "\
With no limit given, the search takes up to 3 seconds. Ctrl-C prints the best found so far.
Scores and chances of winning are those of the player to move; #-3 means that it loses in three moves.

Examples:
  nemoroth analyse examples/fools-mate.txt
  nemoroth analyse games.pgn --game 2 --ply 14 --time 30s --lines 3 --threads 4
  nemoroth analyse --moves Bd3 Gb6 --depth 8 --json")]
pub struct Args {
    /// Show the best K moves, each with its line
    #[arg(short, long, value_name = "K", default_value_t = 1, value_parser = up_to(Options::MAX_LINES))]
    lines: usize,

    /// The size of the hash table, such as 500MiB or 8GiB; a bare number is MiB
    #[arg(long, value_name = "SIZE", default_value_t = 64, value_parser = mebibytes(Options::MAX_HASH_MB))]
    hash: usize,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let game = args.game.load()?;
    let mut options = Options::default();
    options.lines = args.lines;
    options.hash_mb = args.hash;
    let mut engine = args.engine.build(options)?;
    if args.json {
        let analysis = search(args, &mut engine, &game, |_| Ok(()))?;
        return Ok(say!("{}", output::json_with("fen", game.position(), &analysis))?);
    }
    output::board(&game, false)?;
    if game.outcome().is_some() {
        return Ok(());
    }
    say!("\n{FAINT}depth    score  chance     time          nodes  line{FAINT:#}")?;
    let mut shown = Vec::new();
    let analysis = search(args, &mut engine, &game, |analysis| {
        // Rows that only repeat a mate would scroll the board away.
        let is_mate = |line: &Line| matches!(line.score, Score::Mate(_));
        if analysis.lines == shown && shown.iter().all(is_mate) {
            return Ok(());
        }
        shown.clone_from(&analysis.lines);
        print_depth(&game, analysis)
    })?;
    Ok(print_conclusion(&game, &analysis)?)
}

/// Searches until a limit, Ctrl-C, or a failure to `report` a finished depth.
fn search(
    args: &Args,
    engine: &mut Engine,
    game: &Game,
    mut report: impl FnMut(&Analysis) -> io::Result<()>,
) -> Result<Analysis> {
    let limits = args.limits.or_time(USUAL_TIME);
    let spinner = output::spinner("searching; Ctrl-C stops");
    let mut failure = None;
    let analysis = Interrupt::install()?.during(|stop| {
        engine.analyse_with(game, &limits, stop, |analysis| {
            if let Err(error) = spinner.suspend(|| report(analysis)) {
                failure = Some(error);
                stop.request();
            }
        })
    });
    failure.map_or(Ok(analysis), |error| Err(error.into()))
}

fn print_depth(game: &Game, analysis: &Analysis) -> io::Result<()> {
    for (rank, line) in analysis.lines.iter().enumerate() {
        let score = line.score.to_string();
        let moves = game.algebraic_line(&line.pv);
        let chance = wording::chance(line.score);
        if rank == 0 {
            let depth = analysis.depth;
            let seconds = analysis.elapsed.as_secs_f64();
            let nodes = HumanCount(analysis.nodes).to_string();
            let standing = format!("{STRONG}{score:>8}{STRONG:#} {chance:>7}");
            say!("{depth:5} {standing} {seconds:7.2}s {nodes:>14}  {moves}")?;
        } else {
            say!("{score:>14} {chance:>7} {:23}  {moves}", "")?;
        }
    }
    Ok(())
}

fn print_conclusion(game: &Game, analysis: &Analysis) -> io::Result<()> {
    say!()?;
    if let Some(best) = analysis.best {
        say!("Best move: {STRONG}{}{STRONG:#}", game.algebraic(best))?;
    }
    if let Some(line) = analysis.lines.first() {
        let moves = game.algebraic_line(&line.pv);
        let chance = wording::chance(line.score);
        say!("Best line: {moves} ({}, {chance} to win)", line.score)?;
        let verdict = wording::sentence(wording::verdict(line.score, game.position().turn()));
        say!("{STRONG}{verdict}{STRONG:#}")?;
    }
    Ok(())
}
