//! `screen`: what each of several changes is worth, from one run of games (a factorial experiment).

use std::f64::consts::LN_10;

use anyhow::{Context, Result};
use nemoroth_search::Tuning;

use super::{Choice, Experiment, Games, margin};

/// The Elo of a small lead, for each unit of it.
const ELO_PER_LEAD: f64 = 800.0 / LN_10;
/// Fewer pairs say too little of their own variance to give an interval.
const FEW_PAIRS: f64 = 30.0;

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
    let present = *margin(&mut Tuning::default(), name)?.0;
    Ok(Choice { name: name.to_owned(), values: [present, value.parse::<i16>()?.into()] })
}

struct Screen {
    changes: Vec<Choice>,
    /// Each change's sum of leads.
    sums: Vec<f64>,
    /// The sum of the leads' squares, which all changes share.
    squares: f64,
    pairs: f64,
}

impl Experiment for Screen {
    fn choices(&self) -> Vec<Choice> {
        self.changes.clone()
    }

    fn learn(&mut self, leads: &[f64]) {
        self.sums.iter_mut().zip(leads).for_each(|(sum, lead)| *sum += lead);
        self.squares += leads[0].powi(2);
        self.pairs += 1.0;
    }

    fn report(&self) -> String {
        let elo = |sum: f64| ELO_PER_LEAD * sum / self.pairs;
        let interval = match self.pairs < FEW_PAIRS {
            true => "Elo, from too few pairs to judge".to_owned(),
            false => format!("± {:.0} Elo", elo(1.96 * self.squares.sqrt())),
        };
        let row = |(Choice { name, values: [old, new] }, &sum): (&Choice, &f64)| {
            format!("{name}: {new} in place of {old}: {:+.0} {interval}\n", elo(sum))
        };
        self.changes.iter().zip(&self.sums).map(row).collect()
    }
}

pub fn run(Arguments { changes, games }: &Arguments) -> Result<()> {
    let sums = vec![0.0; changes.len()];
    games.conduct(Screen { changes: changes.clone(), sums, squares: 0.0, pairs: 0.0 })
}
