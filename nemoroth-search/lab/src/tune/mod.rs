//! Trying other values for the search's margins, many at once.
//!
//! Each pair of games has two values of every margin, dealt to the two engines at random. So each
//! game counts for all the margins, where a match would count for one.

mod duel;
pub mod screen;
pub mod spsa;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use nemoroth_search::Tuning;
use nemoroth_search::matches::Limit;

use duel::Duel;

/// The pairs between two reports of progress.
const PROGRESS_STEP: usize = 50;

#[derive(clap::Args)]
pub struct Games {
    /// How long each engine thinks: 10ms, depth=6, nodes=12000, or a clock such as 400ms+4ms
    #[arg(long, default_value = "nodes=12000")]
    limit: Limit,
    /// Pairs of games to play
    #[arg(long, value_name = "N", default_value = "1000")]
    pairs: NonZeroUsize,
    /// Pairs to play at the same time
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Fixes the openings and the dealing
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
}

/// Two values for a margin.
#[derive(Clone)]
struct Choice {
    name: String,
    values: [i32; 2],
}

trait Experiment: Send {
    /// The values for the next pair of games.
    fn choices(&self) -> Vec<Choice>;
    /// Takes in each choice's result: the lead of its second value, from -1 to 1.
    fn learn(&mut self, leads: &[f64]);
    fn report(&self) -> String;
}

/// A margin by its name, and its step.
fn margin<'a>(tuning: &'a mut Tuning, name: &str) -> Result<(&'a mut i32, i32)> {
    let numbers = tuning.numbers();
    let names = numbers.iter().map(|number| number.0).collect::<Vec<_>>().join(", ");
    let found = numbers.into_iter().find(|number| number.0.eq_ignore_ascii_case(name));
    found
        .map(|(_, value, step)| (value, step))
        .with_context(|| format!("there is no margin `{name}`; there are {names}"))
}

impl Games {
    /// Plays all the pairs, and prints the experiment's report.
    fn conduct(&self, experiment: impl Experiment) -> Result<()> {
        let mut names = HashSet::new();
        for Choice { name, .. } in experiment.choices() {
            ensure!(names.insert(name.to_ascii_lowercase()), "{name} is named twice");
        }
        let shared = Mutex::new((experiment, 0));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |job: usize| -> Result<()> {
            let seed = u64::from(self.seed) << 32 | job as u64;
            let (mut duel, mut random) =
                (Duel::new(seed, self.limit)?, fastrand::Rng::with_seed(!seed));
            for _ in (job..self.pairs.get()).step_by(self.jobs.get()) {
                let choices = lock().0.choices();
                let leads = play_pair(&mut duel, &choices, &mut random)?;
                let (experiment, played) = &mut *lock();
                experiment.learn(&leads);
                *played += 1;
                if *played % PROGRESS_STEP == 0 {
                    eprintln!("After {played} pairs:\n{}", experiment.report());
                }
            }
            Ok(())
        };
        thread::scope(|scope| {
            let jobs: Vec<_> =
                (0..self.jobs.get()).map(|job| scope.spawn(move || work(job))).collect();
            jobs.into_iter()
                .try_for_each(|job| job.join().map_err(|_| anyhow!("a search failed"))?)
        })?;
        print!("{}", lock().0.report());
        Ok(())
    }
}

fn play_pair(duel: &mut Duel, choices: &[Choice], random: &mut fastrand::Rng) -> Result<Vec<f64>> {
    let (mut tunings, mut signs) = ([Tuning::default(); 2], Vec::new());
    for Choice { name, values } in choices {
        let firsts = usize::from(random.bool());
        *margin(&mut tunings[0], name)?.0 = values[firsts];
        *margin(&mut tunings[1], name)?.0 = values[1 - firsts];
        signs.push([-1.0, 1.0][firsts]);
    }
    let lead = duel.play_pair(tunings)?;
    Ok(signs.iter().map(|sign| sign * lead).collect())
}
