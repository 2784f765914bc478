//! `nemoroth solve`: proving a win or a loss, and checking a proof.

mod proof;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use indicatif::HumanCount;
use nemoroth_core::{Color, Game, Move};
use nemoroth_search::{Fate, FirstMoves, Options, Solution, SolveLimits, Solver};

use crate::engine::up_to;
use crate::files::{Destination, Format};
use crate::input::GameArgs;
use crate::interrupt::Interrupt;
use crate::limits;
use crate::output::{self, FAINT, STRONG, say};
use crate::wording::{count, plural};
use proof::Writing;

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = "\
With no limit given, solving takes up to 10 seconds. Ctrl-C prints what is proved so far.

Examples:
  nemoroth solve examples/fools-mate.txt --proof proof.pgn
  nemoroth solve --check proof.pgn
  nemoroth solve --moves Gb3 Hee6 --quick --threads 2 --time 5m --memory 2GiB
  nemoroth solve --moves Bd3 Gb6 Be5 --within 4 --first-moves")]
pub struct Args {
    /// Solve for at most this long, such as 500ms, 10s or 1m; a bare number is seconds
    #[arg(short, long, value_parser = limits::parse_time)]
    time: Option<Duration>,

    /// Visit at most this many positions
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Look only for a win or loss in at most N moves
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(SolveLimits::MAX_MOVES)))]
    within: Option<u32>,

    /// Stop at the first proof, without showing that it is the shortest
    #[arg(short, long)]
    quick: bool,

    /// List every first move that wins as fast, or within --within
    #[arg(long)]
    first_moves: bool,

    /// The memory for the solver's tables, such as 500MiB or 8GiB; a bare number is MiB
    #[arg(long, value_name = "SIZE", default_value_t = 64)]
    #[arg(value_parser = limits::mebibytes(Solver::MAX_MEMORY_MB))]
    memory: usize,

    /// Seek wins with this many threads; with more than one, lines differ from run to run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(Options::MAX_THREADS))]
    threads: usize,

    /// Write the proof to this file, as PGN if it fits and else as a graph; - prints only it
    #[arg(short, long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Write the proof as a graph, however small it is
    #[arg(long, requires = "proof")]
    graph: bool,

    /// Solve nothing, but check the proof in this file against the rules
    #[arg(short, long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["time", "nodes", "within", "quick", "first_moves", "proof", "file", "fen", "moves", "rules"])]
    check: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    fn limits(&self) -> SolveLimits {
        let mut limits = SolveLimits::default();
        limits.time = self.time.or(self.nodes.is_none().then_some(USUAL_TIME));
        limits.nodes = self.nodes;
        limits.within = self.within;
        limits.quick = self.quick;
        limits.first_moves = self.first_moves;
        limits
    }
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(path) = &args.check {
        return proof::check(path, args.game.encoding, args.json);
    }
    let game = args.game.load()?;
    let limits = args.limits();
    let mut solver = Solver::new(args.memory)?;
    let interrupt = Interrupt::install()?;
    solver.set_threads(args.threads)?;
    let format = if args.graph { Format::ProofGraph } else { Format::Pgn };
    let open = |path| Destination::new(path, format, args.game.file.as_deref());
    let destination = args.proof.as_deref().map(open).transpose()?;
    let prints_proof = destination.as_ref().is_some_and(Destination::is_stdout);
    ensure!(!(args.json && prints_proof), "--json and --proof - both need standard output");
    // A reader that went away is no reason to leave the proof unwritten.
    let mut shown = if args.json || prints_proof { Ok(()) } else { output::board(&game, false) };
    if shown.is_err() && args.proof.is_none() {
        return Ok(shown?);
    }
    let solution = interrupt.during(|stop| {
        let spinner = output::spinner("solving; Ctrl-C stops");
        solver.solve_with(&game, &limits, stop, |so_far| {
            spinner.set_message(format!("{}; Ctrl-C stops", progress(&game, so_far)));
        })
    });
    if args.json {
        shown = say!("{}", output::json_with("fen", game.position(), &solution));
    } else if game.outcome().is_none() && !prints_proof {
        shown = shown.and_then(|()| print_solution(&game, &solution));
    }
    if let Some(path) = &args.proof
        && let Some(destination) = destination
    {
        let proof =
            Writing { solver: &mut solver, game: &game, solution: &solution, limits: &limits };
        interrupt.during(|stop| proof.write(path, &destination, args.graph, stop))?;
    }
    Ok(shown?)
}

fn claim(mover: Color, solution: &Solution) -> Option<String> {
    let fate = if solution.result == Fate::Win { "wins" } else { "loses" };
    let bound = if solution.shortest { "" } else { "at most " };
    Some(format!("{mover} {fate} in {bound}{}", count(solution.mate_in? as usize, "move")))
}

fn progress(game: &Game, so_far: &Solution) -> String {
    let cleared = format!("no win within {}", count(so_far.no_win_within as usize, "move"));
    claim(game.position().turn(), so_far)
        .map_or(cleared.clone(), |claim| format!("{claim}; {cleared}"))
}

fn print_solution(game: &Game, solution: &Solution) -> io::Result<()> {
    let cleared = count(solution.no_win_within as usize, "move");
    match claim(game.position().turn(), solution) {
        Some(claim) if solution.shortest => say!("\n{STRONG}{claim}{STRONG:#}, and no sooner."),
        Some(claim) if solution.no_win_within == 0 => say!("\n{STRONG}{claim}.{STRONG:#}"),
        None if solution.no_win_within == 0 => {
            say!("\n{STRONG}Unknown.{STRONG:#} Nothing was proved within the limits.")
        }
        Some(claim) => say!("\n{STRONG}{claim}.{STRONG:#} There is no win within {cleared}."),
        None => say!("\n{STRONG}Unknown.{STRONG:#} Neither side can force a win within {cleared}."),
    }?;
    if !solution.pv.is_empty() {
        say!("Line: {}", game.algebraic_line(&solution.pv))?;
    }
    if let Some(FirstMoves { within, winning, undecided, .. }) = &solution.first_moves {
        let names = |moves: &[Move]| {
            moves.iter().map(|&mv| game.algebraic(mv)).collect::<Vec<_>>().join(" ")
        };
        say!(
            "First moves that win within {}: {}",
            count(*within as usize, "move"),
            names(winning)
        )?;
        match undecided[..] {
            [] => say!("No other move does."),
            _ => say!("Undecided at the limit: {}", names(undecided)),
        }?;
    }
    let nodes = HumanCount(solution.nodes);
    let seconds = solution.elapsed.as_secs_f64();
    say!("{FAINT}{nodes} {} in {seconds:.2}s{FAINT:#}", plural(solution.nodes, "node"))
}
