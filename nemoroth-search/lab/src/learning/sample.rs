//! A position, with what the network should say of it.

use nemoroth_core::{Position, Rules};

use super::shard::{Ply, prospect};

pub struct Sample {
    pub position: Position,
    /// The mover's chance of winning.
    pub chance: f64,
}

impl Sample {
    /// The rules know no left or right, so a mirror image is a new sample with the same answer.
    /// Only `clockwise` tells them apart.
    pub fn mirrored(&self) -> Option<Sample> {
        if self.position.rules().contains(Rules::CLOCKWISE) {
            return None;
        }
        Some(Sample { position: self.position.with_files_mirrored(), chance: self.chance })
    }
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
    /// A sample for each quiet ply of one game.
    pub fn samples(&self, plies: &[Ply]) -> impl Iterator<Item = Sample> {
        let quiet = plies.iter().zip(self.chances(plies)).filter(|(ply, _)| is_quiet(ply));
        quiet.map(|(ply, chance)| Sample { position: ply.position, chance })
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
    let captures = enemies(&ply.position.play_unchecked(ply.played)) < enemies(&ply.position);
    let is_best_to_capture = captures && !ply.is_random();
    !ply.position.is_compelled() && !is_best_to_capture
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_has_a_mirror_image_except_under_clockwise() {
        let position = |fen: &str| fen.parse::<Position>().unwrap();
        let sample = |rules| Sample {
            position: position("7h/8/8/8/8/8/8/H1G5 w").with_rules(rules),
            chance: 0.75,
        };
        let image = sample(Rules::STANDARD).mirrored().unwrap();
        assert_eq!(image.position.to_string(), position("h7/8/8/8/8/8/8/5G1H w").to_string());
        assert_eq!(image.chance, 0.75);
        assert!(sample(Rules::AZGOROTH).mirrored().is_none());
    }
}
