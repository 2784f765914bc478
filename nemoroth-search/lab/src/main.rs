//! Developers' tools for the Nemoroth engine.

mod blunders;
mod learning;
mod levels;
mod proving;
mod puzzles;
mod reasons;
mod strategy;
mod theory;
mod tune;

use std::process::ExitCode;

use clap::Parser;

/// Developers' tools for the Nemoroth engine.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Compare two values of each of several of the search's margins, in one run of games
    Screen(tune::screen::Arguments),
    /// Tune the search's margins together, by SPSA
    Tune(tune::spsa::Arguments),
    /// Measure the ratings of playing strengths, in matches between neighbours
    Levels(levels::ladder::Arguments),
    /// Count one strength's worst errors and its offers to resign, in games against itself
    Manners(levels::manners::Arguments),
    /// Grow a book of the first two plies, and write the page on openings and the built-in book
    Theory(theory::Arguments),
    /// Write a shard of self-play games to learn from
    Selfplay(learning::selfplay::Arguments),
    /// Stream the positions of shards to the trainer, which runs this itself
    Encode(learning::encode::Arguments),
    /// Label positions with the sizes of their proofs, for the prover's network to learn
    Sizes(proving::sizes::Arguments),
    /// Print positions of shards that look won long before the end
    Wins(proving::wins::Arguments),
    /// Count the positions of a set that the solver proves in a given time
    Reach(proving::reach::Arguments),
    /// Mine shards for puzzles, and add them to a list
    Puzzles(puzzles::mine::Arguments),
    /// Rate each puzzle of a list again, by the weakest level that solves it
    RatePuzzles(puzzles::rate::Arguments),
    /// Count the blunders of levels 2 to 5 that get a concrete reason
    Reasons(reasons::Arguments),
    /// Compare the stated chance of winning with the results of self-play
    Calibrate(learning::calibrate::Arguments),
    /// Count the blunders of reviewed games that a much longer search upholds
    Blunders(blunders::Arguments),
    /// Print what the engine holds each piece to be worth
    Worth(learning::worth::Arguments),
    /// Measure what the page on strategy claims
    #[command(subcommand)]
    Strategy(strategy::Study),
}

/// Reads a number from 0 to 1.
fn fraction(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or("expected a number from 0 to 1")
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Screen(arguments) => tune::screen::run(&arguments),
        Command::Tune(arguments) => tune::spsa::run(&arguments),
        Command::Levels(arguments) => levels::ladder::run(&arguments),
        Command::Manners(arguments) => levels::manners::run(&arguments),
        Command::Theory(arguments) => theory::run(&arguments),
        Command::Selfplay(arguments) => learning::selfplay::run(&arguments),
        Command::Encode(arguments) => learning::encode::run(&arguments),
        Command::Sizes(arguments) => proving::sizes::run(&arguments),
        Command::Wins(arguments) => proving::wins::run(&arguments),
        Command::Reach(arguments) => proving::reach::run(&arguments),
        Command::Puzzles(arguments) => puzzles::mine::run(&arguments),
        Command::RatePuzzles(arguments) => puzzles::rate::run(&arguments),
        Command::Reasons(arguments) => reasons::run(&arguments),
        Command::Calibrate(arguments) => learning::calibrate::run(&arguments),
        Command::Blunders(arguments) => blunders::run(&arguments),
        Command::Worth(arguments) => learning::worth::run(&arguments),
        Command::Strategy(study) => strategy::run(&study),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
