//! `calibrate`: holds the stated chance of winning against the results of self-play, and measures
//! how long a won game takes to finish.

use anyhow::Result;
use nemoroth_search::{Limits, Score};

use super::player::{NetworkArgument, OPENING, PlayedGame, Player};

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

/// A score, and what came of it.
struct Sample {
    centipawns: i32,
    /// What the score's side took from the game: 1, 0, or a half if it was unfinished.
    points: f64,
}

impl Sample {
    fn stated_chance(&self) -> f64 {
        Score::Centipawns(self.centipawns).winning_chance()
    }

    /// The tenth, from 0 to 9, in which the stated chance lies.
    fn band(&self) -> u8 {
        (self.stated_chance() * 10.0).min(9.0) as u8
    }

    fn cross_entropy(&self, scale: u32) -> f64 {
        let logit = f64::from(self.centipawns) / f64::from(scale);
        logit.exp().ln_1p() - self.points * logit
    }
}

/// What came of the first clear lead in a game.
enum Lead {
    WonAfter { plies: usize },
    NotWon,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let engine = arguments.network.engine()?;
    let limits = Limits::nodes(arguments.nodes);
    let mut player = Player { engine, limits, whimsy: 0.0, longest: 400, patience: 400 };
    let mut samples = Vec::new();
    let mut leads = Vec::new();
    for number in 0..arguments.games {
        let game = player.play(arguments.seed, number)?;
        leads.extend(first_clear_lead(&game));
        for ply in game.plies.iter().skip(OPENING).take(COUNTED) {
            if let Score::Centipawns(centipawns) = ply.score {
                let mover = ply.position.turn();
                let points = game.winner.map_or(0.5, |winner| f64::from(winner == mover));
                samples.push(Sample { centipawns, points });
            }
        }
    }
    report_bands(&samples);
    match best_scale(&samples) {
        Some(scale) => println!("\nThe best fit is 1 / (1 + exp(-score / {scale}))."),
        None => println!("\nNo scale from {LEAST_SCALE} to {MOST_SCALE} fits; play more games."),
    }
    report_leads(&leads);
    Ok(())
}

fn report_bands(samples: &[Sample]) {
    println!("| Stated | Scored | Positions |\n|---|---|---|");
    for tenth in 0..10 {
        let band: Vec<&Sample> = samples.iter().filter(|sample| sample.band() == tenth).collect();
        if band.is_empty() {
            continue;
        }
        let count = band.len() as f64;
        let stated: f64 = band.iter().map(|sample| sample.stated_chance()).sum();
        let scored: f64 = band.iter().map(|sample| sample.points).sum();
        println!("| {:.0}% | {:.0}% | {count} |", 100.0 * stated / count, 100.0 * scored / count);
    }
}

fn first_clear_lead(game: &PlayedGame) -> Option<Lead> {
    let start = game.plies.iter().position(|ply| ply.score.winning_chance() >= CLEAR_LEAD)?;
    let leader = game.plies[start].position.turn();
    if game.winner == Some(leader) {
        Some(Lead::WonAfter { plies: game.plies.len() - start })
    } else {
        Some(Lead::NotWon)
    }
}

fn report_leads(leads: &[Lead]) {
    let percent_won_within = |most: usize| {
        let is_won = |lead: &&Lead| matches!(lead, Lead::WonAfter { plies } if *plies <= most);
        100 * leads.iter().filter(is_won).count() / leads.len().max(1)
    };
    println!(
        "Of {} clear leads, {}% were won within 40 plies, {}% within 100, and {}% in all.",
        leads.len(),
        percent_won_within(40),
        percent_won_within(100),
        percent_won_within(usize::MAX)
    );
}

/// None if the fit is best at an end of the range, and so may be better beyond it.
fn best_scale(samples: &[Sample]) -> Option<u32> {
    let mut best = LEAST_SCALE;
    let mut least_loss = f64::INFINITY;
    for scale in (LEAST_SCALE..=MOST_SCALE).step_by(5) {
        let loss: f64 = samples.iter().map(|sample| sample.cross_entropy(scale)).sum();
        if loss < least_loss {
            best = scale;
            least_loss = loss;
        }
    }
    (LEAST_SCALE < best && best < MOST_SCALE).then_some(best)
}
