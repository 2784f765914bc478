//! `reach`: how many of a set of positions the solver proves, and how soon.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nemoroth_core::{Game, Move, Position, ProofGraph};
use nemoroth_search::matches::parse_duration;
use nemoroth_search::{SolveLimits, Solver, Stop};

/// The count of wins is also given for these fractions of the time.
const FRACTIONS: [u32; 5] = [1, 2, 5, 10, 25];

#[derive(clap::Args)]
pub struct Arguments {
    /// A FEN on each line, as from `wins`
    positions: PathBuf,
    /// The time for each
    #[arg(long, default_value = "1s", value_parser = |text: &str| parse_duration(text, None))]
    time: Duration,
    /// The solver's threads
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Also write out and check each proof, and count the defences that are answered alike
    #[arg(long)]
    proofs: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let positions = read(&arguments.positions);
    let positions = positions.with_context(|| arguments.positions.display().to_string())?;
    let mut limits = SolveLimits::time(arguments.time);
    limits.quick = true;
    let mut times = Vec::new();
    let mut defences = Defences::default();
    for &position in &positions {
        let game = Game::new(position);
        let mut solver = Solver::default();
        solver.set_threads(arguments.threads)?;
        let solution = solver.solve(&game, &limits);
        times.extend(solution.mate_in.map(|_| solution.elapsed));
        if arguments.proofs && solution.mate_in.is_some() {
            let unlimited = SolveLimits::default();
            defences.count(&solver.proof_graph(
                &game,
                &solution,
                &unlimited,
                &Stop::default(),
            )?)?;
        }
    }
    for time in FRACTIONS.map(|fraction| arguments.time / fraction) {
        let proved = times.iter().filter(|&&taken| taken <= time).count();
        println!("{proved} of {} proved in {time:?}", positions.len());
    }
    if arguments.proofs {
        let Defences { all, free, alike } = defences;
        let percent = |part: usize| 100 * part / all.max(1);
        println!("{all} defences checked, {}% by a side that was not compelled", percent(free));
        println!("{}% get the answer that is commonest among their siblings", percent(alike));
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<Position>> {
    let text = fs::read_to_string(path)?.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
    let position = |(number, line): (u32, &str)| {
        line.parse().ok().with_context(|| format!("line {number} is no FEN"))
    };
    let positions: Vec<Position> = lines.map(position).collect::<Result<_>>()?;
    ensure!(!positions.is_empty(), "it has no position");
    Ok(positions)
}

/// The loser's moves in some proofs.
#[derive(Default)]
struct Defences {
    all: usize,
    free: usize,
    /// Those whose answer is their siblings' commonest, less the first of them.
    alike: usize,
}

impl Defences {
    fn count(&mut self, graph: &ProofGraph) -> Result<()> {
        let mut answers: HashMap<u64, HashMap<Move, usize>> = HashMap::new();
        graph.replay(|game, answer, _| {
            if let [.., before, _] = game.positions() {
                *answers.entry(before.key()).or_default().entry(answer).or_default() += 1;
                self.all += 1;
                self.free += usize::from(!before.is_compelled());
            }
        })?;
        let commonest = answers.values().filter_map(|counts| counts.values().max());
        self.alike += commonest.map(|count| count - 1).sum::<usize>();
        Ok(())
    }
}
