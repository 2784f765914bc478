//! `tune`: moves all the margins toward the side that wins (SPSA).

use anyhow::{Result, ensure};
use nemoroth_search::Tuning;

use super::{Choice, Experiment, Games, margin};

#[derive(clap::Args)]
pub struct Arguments {
    /// The margins to tune [default: all that have a step]
    names: Vec<String>,
    /// How many of its steps a margin moves when one side wins both games
    #[arg(long, default_value_t = 0.04, value_parser = crate::fraction)]
    rate: f64,
    #[command(flatten)]
    games: Games,
}

struct Margin {
    name: String,
    value: f64,
    step: i32,
}

struct Spsa {
    margins: Vec<Margin>,
    rate: f64,
}

impl Experiment for Spsa {
    fn choices(&self) -> Vec<Choice> {
        let around = |Margin { name, value, step }: &Margin| Choice {
            name: name.clone(),
            values: [-step, *step].map(|step| value.round() as i32 + step),
        };
        self.margins.iter().map(around).collect()
    }

    fn learn(&mut self, leads: &[f64]) {
        for (margin, lead) in self.margins.iter_mut().zip(leads) {
            margin.value += self.rate * f64::from(margin.step) * lead;
        }
    }

    fn report(&self) -> String {
        let row =
            |Margin { name, value, step }: &Margin| format!("{name} = {value:.0} by {step},\n");
        self.margins.iter().map(row).collect()
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut tuning, mut names) = (Tuning::default(), arguments.names.clone());
    if names.is_empty() {
        let tunable = tuning.numbers().into_iter().filter(|&(_, _, step)| step > 0);
        names.extend(tunable.map(|(name, ..)| name.to_owned()));
    }
    let start = |name: String| {
        let (value, step) = margin(&mut tuning, &name)?;
        ensure!(step > 0, "{name} has no step to tune it by; try its values with `screen`");
        Ok(Margin { value: (*value).into(), step, name })
    };
    let margins = names.into_iter().map(start).collect::<Result<_>>()?;
    arguments.games.conduct(Spsa { margins, rate: arguments.rate })
}
