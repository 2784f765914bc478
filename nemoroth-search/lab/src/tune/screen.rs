//! `screen`: what each of several changes is worth, from one run of games (a factorial experiment).

use anyhow::{Context, Result};
use nemoroth_search::matches::{Estimate, Pair};

use super::games::{Experiment, Games};
use super::margins::{Choice, Margin};

/// Fewer pairs say too little of their own variance to give an interval.
const FEW_PAIRS: usize = 30;

#[derive(clap::Args)]
pub struct Arguments {
    /// A margin and a value to hold against its present one, such as futility=60
    #[arg(required = true, value_name = "NAME=VALUE", value_parser = parse_change)]
    changes: Vec<Choice>,
    #[command(flatten)]
    games: Games,
}

fn parse_change(text: &str) -> Result<Choice> {
    let (name, value) = text.split_once('=').context("a change reads NAME=VALUE")?;
    let margin = Margin::named(name)?;
    Ok(Choice { margin, control: margin.value, candidate: value.parse::<i16>()?.into() })
}

/// A change, and what it has scored.
struct Trial {
    change: Choice,
    results: Vec<Pair>,
}

impl Trial {
    fn line(&self) -> String {
        let Choice { margin, control, candidate } = self.change;
        let elo = Estimate::share_of_points(&self.results).to_elo();
        let interval = if self.results.len() < FEW_PAIRS {
            "Elo, from too few pairs to judge".to_owned()
        } else {
            format!("± {:.0} Elo", (elo.high - elo.low) / 2.0)
        };
        format!(
            "{}: {candidate} in place of {control}: {:+.0} {interval}\n",
            margin.name, elo.value
        )
    }
}

struct Screen {
    trials: Vec<Trial>,
}

impl Experiment for Screen {
    fn choices(&self) -> Vec<Choice> {
        self.trials.iter().map(|trial| trial.change).collect()
    }

    fn learn(&mut self, results: &[Pair]) {
        for (trial, &result) in self.trials.iter_mut().zip(results) {
            trial.results.push(result);
        }
    }

    fn report(&self) -> String {
        self.trials.iter().map(Trial::line).collect()
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let trials = arguments.changes.iter().map(|&change| Trial { change, results: Vec::new() });
    arguments.games.conduct(Screen { trials: trials.collect() })
}
