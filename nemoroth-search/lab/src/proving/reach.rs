//! `reach`: how many of a set of positions the solver proves, and how soon.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use nemoroth_core::{Game, Move, ProofGraph};
use nemoroth_search::matches::parse_duration;
use nemoroth_search::{SolveLimits, Solver, Stop};

use super::positions;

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
    let positions = positions::read(&arguments.positions)?;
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
