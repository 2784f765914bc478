//! A position, with what the network should say of it.

use nemoroth_core::{Move, Position};

use super::shard::{Ply, prospect};

pub struct Sample {
    pub position: Position,
    /// The mover's chance of winning.
    pub chance: f64,
    /// The same by this position's search alone.
    pub searched: f64,
    pub best: Move,
    pub is_quiet: bool,
}

#[derive(clap::Args)]
pub struct Targets {
    /// The weight of the game's later course against the search's score, for each ply
    #[arg(long, default_value_t = 0.93, value_parser = crate::fraction)]
    hindsight: f64,
    /// What is left of a lead after each ply, so that a near win is worth more than a far one
    #[arg(long, default_value_t = 0.99, value_parser = crate::fraction)]
    discount: f64,
}

impl Targets {
    /// A sample for each ply of one game.
    pub fn samples(&self, plies: &[Ply]) -> impl Iterator<Item = Sample> {
        plies.iter().zip(self.chances(plies)).map(|(ply, chance)| Sample {
            position: ply.position,
            chance,
            searched: prospect(ply.score),
            best: ply.best,
            is_quiet: is_quiet(ply),
        })
    }

    /// Each mover's chance: the search's, blended with those that followed up to the next random move.
    fn chances(&self, plies: &[Ply]) -> Vec<f64> {
        let mut chances: Vec<f64> = plies.iter().map(|ply| prospect(ply.score)).collect();
        for index in (1..plies.len()).rev().filter(|index| !plies[index - 1].is_random()) {
            let later = 0.5 + self.discount * (0.5 - chances[index]);
            chances[index - 1] += self.hindsight * (later - chances[index - 1]);
        }
        chances
    }
}

/// The search plays captures and compulsions out before it asks the network, which so need not learn
/// them.
fn is_quiet(ply: &Ply) -> bool {
    let enemies = |position: &Position| position.live(!ply.position.turn()).len();
    let captures = enemies(&ply.position.play_unchecked(ply.best)) < enemies(&ply.position);
    !ply.position.is_compelled() && !captures
}
