//! `strategy`: the measurements behind `docs/strategy.md`.

mod census;
mod comparisons;
mod duels;
mod experiments;
mod ghast;

use std::path::PathBuf;

use anyhow::Result;
use nemoroth_core::Rules;

use crate::learning::corpus::{Corpus, Part};
use crate::learning::shard::Ply;

#[derive(clap::Subcommand)]
pub enum Study {
    /// Count how games end, which pieces are trapped, and what becomes of Ghasts
    Census(Shards),
    /// Change one thing in level positions, and play them out with and without the change
    Experiments(experiments::Arguments),
    /// Solve endings of one piece against one
    Duels(duels::Arguments),
}

#[derive(clap::Args)]
pub struct Shards {
    /// Shards of self-play games; those under the standard rules are used
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The games to use at most
    #[arg(long, default_value_t = 10_000)]
    games: usize,
}

impl Shards {
    fn for_each_game(&self, mut visit: impl FnMut(&[Ply]) -> Result<()>) -> Result<()> {
        let corpus = Corpus::read(&self.shards)?;
        let mut used = 0;
        for line in corpus.games(Part::Trained) {
            if used == self.games {
                break;
            }
            let plies = line.replay()?;
            if plies.first().is_some_and(|ply| ply.position.rules() == Rules::STANDARD) {
                visit(&plies)?;
                used += 1;
            }
        }
        Ok(())
    }
}

pub fn run(study: &Study) -> Result<()> {
    match study {
        Study::Census(shards) => census::run(shards),
        Study::Experiments(arguments) => experiments::run(arguments),
        Study::Duels(arguments) => duels::run(arguments),
    }
}
