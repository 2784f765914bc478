//! `tune`: moves all the margins toward the side that wins (SPSA).

use anyhow::{Result, ensure};
use nemoroth_search::matches::Pair;

use super::games::{Experiment, Games};
use super::margins::{Choice, Margin};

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

/// A margin, and where the games have moved it.
struct Parameter {
    margin: Margin,
    value: f64,
}

impl Parameter {
    /// A step to each side of the value.
    fn choice(&self) -> Choice {
        let margin = self.margin;
        let centre = self.value.round() as i32;
        Choice { margin, control: centre - margin.step, candidate: centre + margin.step }
    }

    fn line(&self) -> String {
        format!("{} = {:.0} by {},\n", self.margin.name, self.value, self.margin.step)
    }
}

struct Spsa {
    parameters: Vec<Parameter>,
    rate: f64,
}

impl Experiment for Spsa {
    fn choices(&self) -> Vec<Choice> {
        self.parameters.iter().map(Parameter::choice).collect()
    }

    fn learn(&mut self, results: &[Pair]) {
        for (parameter, result) in self.parameters.iter_mut().zip(results) {
            // An even pair gives each side one point.
            let lead = result.points - 1.0;
            parameter.value += self.rate * f64::from(parameter.margin.step) * lead;
        }
    }

    fn report(&self) -> String {
        self.parameters.iter().map(Parameter::line).collect()
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let start = |margin: Margin| Parameter { margin, value: margin.value.into() };
    let parameters = tunable_margins(&arguments.names)?.into_iter().map(start).collect();
    arguments.games.conduct(Spsa { parameters, rate: arguments.rate })
}

/// The margins of these names, or all that have a step if none is named.
fn tunable_margins(names: &[String]) -> Result<Vec<Margin>> {
    if names.is_empty() {
        return Ok(Margin::all().into_iter().filter(|margin| margin.step > 0).collect());
    }
    let mut margins = Vec::new();
    for name in names {
        let margin = Margin::named(name)?;
        ensure!(margin.step > 0, "{name} has no step to tune it by; try its values with `screen`");
        margins.push(margin);
    }
    Ok(margins)
}
