//! `nemoroth bench`: the speed of the search or of the move generator.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use nemoroth_core::{Game, Position};
use nemoroth_search::{Limits, Options};
use serde_json::json;

use crate::engine::EngineArgs;
use crate::limits::depth_parser;
use crate::output::say;

/// Rows of `fen;perft 5`: the start, and eleven positions from games.
const SUITE: &str = include_str!("bench.txt");
const PERFT_DEPTH: u32 = 5;
const SEARCH_DEPTH: u32 = 14;

#[derive(clap::Args)]
#[command(after_help = "\
With one thread, the node count is the same on every run and every machine, so it identifies a
version of the search and its network.

Examples:
  nemoroth bench
  nemoroth bench --depth 16 --json
  nemoroth bench --threads 2
  nemoroth bench --perft")]
pub struct Args {
    /// Search each position to this depth, in plies
    #[arg(short, long, value_name = "N", default_value_t = SEARCH_DEPTH, value_parser = depth_parser())]
    depth: u32,

    /// Time perft 5 instead of the search, and check its counts
    #[arg(long, conflicts_with_all = ["depth", "threads", "network"])]
    perft: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let depth = if args.perft { PERFT_DEPTH } else { args.depth };
    let positions = SUITE.lines().count();
    let mut engine = args.engine.build(Options::default())?;
    let progress = ProgressBar::new(positions as u64);
    let mut nodes = 0;
    let mut elapsed = Duration::ZERO;
    for row in progress.wrap_iter(SUITE.lines()) {
        let (fen, known_perft) = row.split_once(';').context("a built-in row has no count")?;
        let position: Position = fen.parse()?;
        engine.clear();
        let start = Instant::now();
        nodes += if args.perft {
            checked_perft(&position, known_perft.parse()?)?
        } else {
            engine.analyse(&Game::new(position), &Limits::depth(depth)).nodes
        };
        elapsed += start.elapsed();
    }
    progress.finish_and_clear();

    let seconds = elapsed.as_secs_f64();
    let rate = (nodes as f64 / seconds) as u64;
    if args.json {
        let report = json!({
            "positions": positions,
            "depth": depth,
            "nodes": nodes,
            "seconds": seconds,
            "nodes_per_second": rate,
        });
        say!("{report}")?;
    } else {
        let work = if args.perft { "Perft" } else { "Search" };
        say!("{work} of {positions} positions to depth {depth} in {seconds:.3} s")?;
        say!("{nodes} nodes {rate} nps")?;
    }
    Ok(())
}

fn checked_perft(position: &Position, known: u64) -> Result<u64> {
    let count = position.perft(PERFT_DEPTH);
    ensure!(count == known, "perft {PERFT_DEPTH} of {position} gave {count}, not {known}");
    Ok(count)
}
