//! `calibrate`: holds the stated chance of winning against the results of self-play, and measures
//! how long a won game takes to finish.

use anyhow::Result;
use nemoroth_core::Color;
use nemoroth_search::{Limits, Score};

use super::player::{NetworkArgument, OPENING, Player};
use super::shard::Ply;

/// Only so many plies of a game count, so that the long games do not outvote the rest.
const COUNTED: usize = 80;
/// The chance of winning that makes a clear lead.
const CLEAR_LEAD: f64 = 0.85;
const LEAST_SCALE: u32 = 50;
const MOST_SCALE: u32 = 500;

#[derive(clap::Args)]
pub struct Arguments {
    /// The games to play
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The nodes of each search
    #[arg(long, default_value_t = 5_000)]
    nodes: u64,
    /// Fixes the games; use one that training did not
    #[arg(long, default_value_t = 0)]
    seed: u32,
    #[command(flatten)]
    network: NetworkArgument,
}

/// A score in centipawns, and what its side then took from the game: 1, 0, or a half if unfinished.
type Sample = (i32, f64);

pub fn run(arguments: &Arguments) -> Result<()> {
    let (engine, limits) = (arguments.network.engine()?, Limits::nodes(arguments.nodes));
    let mut player = Player { engine, limits, whimsy: 0.0, longest: 400 };
    let (mut samples, mut finishes): (Vec<Sample>, Vec<_>) = Default::default();
    for number in 0..arguments.games {
        let (game, plies) = player.play(arguments.seed, number)?;
        let winner = game.outcome().map(|outcome| outcome.winner);
        finishes.extend(finish(&plies, winner));
        for ply in plies.iter().skip(OPENING).take(COUNTED) {
            if let Score::Centipawns(score) = ply.score {
                let won = |winner| f64::from(winner == ply.position.turn());
                samples.push((score, winner.map_or(0.5, won)));
            }
        }
    }
    println!("| Stated | Scored | Positions |\n|---|---|---|");
    let chance = |score| Score::Centipawns(score).winning_chance();
    for tenth in 0..10 {
        let band =
            samples.iter().filter(|sample| (chance(sample.0) * 10.0).min(9.0) as u8 == tenth);
        let (stated, scored, count) = band.fold((0.0, 0.0, 0.0), |sums, &(score, result)| {
            (sums.0 + chance(score), sums.1 + result, sums.2 + 1.0)
        });
        if count > 0.0 {
            println!(
                "| {:.0}% | {:.0}% | {count} |",
                100.0 * stated / count,
                100.0 * scored / count
            );
        }
    }
    match best_scale(&samples) {
        Some(scale) => println!("\nThe best fit is 1 / (1 + exp(-score / {scale}))."),
        None => println!("\nNo scale from {LEAST_SCALE} to {MOST_SCALE} fits; play more games."),
    }
    report_finishes(&finishes);
    Ok(())
}

/// If a side had a clear lead, the plies from the first one to that side's win, if it won.
fn finish(plies: &[Ply], winner: Option<Color>) -> Option<Option<usize>> {
    let start = plies.iter().position(|ply| ply.score.winning_chance() >= CLEAR_LEAD)?;
    Some((winner == Some(plies[start].position.turn())).then_some(plies.len() - start))
}

fn report_finishes(finishes: &[Option<usize>]) {
    let share = |most: usize| {
        let won = finishes.iter().flatten().filter(|&&plies| plies <= most).count();
        100 * won / finishes.len().max(1)
    };
    println!(
        "Of {} clear leads, {}% were won within 40 plies, {}% within 100, and {}% in all.",
        finishes.len(),
        share(40),
        share(100),
        share(usize::MAX)
    );
}

/// None if the fit is best at an end of the range, and so may be better beyond it.
fn best_scale(samples: &[Sample]) -> Option<u32> {
    let cross_entropy = |scale: u32| -> f64 {
        let of = |&(score, result): &Sample| {
            let logit = f64::from(score) / f64::from(scale);
            logit.exp().ln_1p() - result * logit
        };
        samples.iter().map(of).sum()
    };
    let fits = (LEAST_SCALE..=MOST_SCALE).step_by(5).map(|scale| (cross_entropy(scale), scale));
    let (_, best) = fits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (LEAST_SCALE < best && best < MOST_SCALE).then_some(best)
}
