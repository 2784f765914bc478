//! `levels`: each rating plays the one before it, and the leads add up to measured ratings.

use anyhow::{Result, ensure};
use nemoroth_search::Level;
use nemoroth_search::matches::{Estimate, Seat};

use super::games::{Games, RANDOM};

#[derive(clap::Args)]
pub struct Arguments {
    /// The ratings, weakest first; 0 plays at random. The first is taken to be right
    #[arg(value_name = "ELO", num_args = 2..)]
    #[arg(default_values = ["0", "300", "600", "900", "1200", "1500", "1800", "2100", "2400", "2700", "3000"])]
    ratings: Vec<u32>,
    #[command(flatten)]
    games: Games,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { ratings, games } = arguments;
    ensure!(ratings.is_sorted(), "give the ratings from the weakest to the strongest");
    for &rating in ratings.iter().filter(|&&rating| rating != RANDOM) {
        Level::from_elo(rating)?;
    }
    println!("| Elo | Against | Lead | 95% interval | Measured Elo |\n|---|---|---|---|---|");
    let mut measured = f64::from(ratings[0]);
    for (&weaker, &stronger) in ratings.iter().zip(&ratings[1..]) {
        let tally = games.play([stronger, weaker], |_| {})?;
        let Estimate { low, value, high } = tally.share(Seat::First).to_elo();
        measured += value;
        println!(
            "| {stronger} | {weaker} | {value:+.0} | {low:+.0} to {high:+.0} | {measured:.0} |"
        );
    }
    Ok(())
}
