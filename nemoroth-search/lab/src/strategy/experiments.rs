//! Searches and plays out pairs of positions that differ in one thing.
//!
//! A side that is ahead has more of most good things, so a count over games proves little. Both
//! halves of a pair come from the same level position, which leaves only the thing itself to differ.

use anyhow::{Result, ensure};
use fastrand::Rng;
use nemoroth_core::{Color, Game, Position};
use nemoroth_search::{Engine, Limits, Score};

use super::Shards;
use super::comparisons;
use crate::learning::player::NetworkArgument;
use crate::learning::shard::Ply;

/// The level positions of a game that are tried, of which a comparison uses at most one.
const TRIED: usize = 6;
/// The plies after which a game that is played out counts a half.
const LONGEST: usize = 160;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    shards: Shards,
    /// The pairs for each comparison, each from another game
    #[arg(long, default_value_t = 300)]
    pairs: usize,
    /// The nodes for judging a position; each move of the game from there gets a tenth
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(10..))]
    nodes: u64,
    /// Make only the comparisons whose names contain this
    #[arg(long, default_value = "")]
    only: String,
    #[command(flatten)]
    network: NetworkArgument,
}

/// How one half of a pair turned out for the side that made the choice, from 0 to 1.
struct Trial {
    /// The engine's chance, which is 0 only for a proved loss.
    estimate: f64,
    /// The result of a game from there.
    result: f64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut games = Vec::new();
    let mut random = Rng::with_seed(0);
    arguments.shards.for_each_game(|plies| {
        games.push(level_positions(plies, &mut random));
        Ok(())
    })?;
    ensure!(games.iter().any(|game| !game.is_empty()), "these games have no level position");
    let mut engine = arguments.network.engine()?;
    println!("| With it, and without | Scored in play | Estimated | Proved lost | Pairs |");
    println!("|---|---|---|---|---|");
    for (name, compare) in comparisons::ALL {
        if !name.contains(&arguments.only) {
            continue;
        }
        let mut random = Rng::with_seed(0);
        let pairs = games.iter().filter_map(|positions| {
            positions.iter().find_map(|one| Some((one.turn(), compare(one, &mut random)?)))
        });
        let mut with = Vec::new();
        let mut without = Vec::new();
        for (side, pair) in pairs.take(arguments.pairs) {
            with.push(trial(&mut engine, pair.with, side, arguments.nodes)?);
            without.push(trial(&mut engine, pair.without, side, arguments.nodes)?);
        }
        let scored = cell(&with, &without, |one| one.result);
        let estimated = cell(&with, &without, |one| one.estimate);
        let lost = cell(&with, &without, |one| f64::from(one.estimate == 0.0));
        println!("| {name} | {scored} | {estimated} | {lost} | {} |", with.len());
    }
    Ok(())
}

fn level_positions(plies: &[Ply], random: &mut Rng) -> Vec<Position> {
    let is_level = |ply: &&Ply| matches!(ply.score, Score::Centipawns(-100..=100));
    // The first two plies are alike in too many games.
    let level = plies.iter().skip(2).filter(is_level).map(|ply| ply.position);
    let mut positions: Vec<Position> = level.filter(|one| !one.is_compelled()).collect();
    random.shuffle(&mut positions);
    positions.truncate(TRIED);
    positions
}

fn trial(engine: &mut Engine, position: Position, side: Color, nodes: u64) -> Result<Trial> {
    engine.clear();
    let mut game = Game::new(position);
    let analysis = engine.analyse(&game, &Limits::nodes(nodes));
    let movers = analysis.lines.first().map_or(0.0, |line| line.score.winning_chance());
    let estimate = if position.turn() == side { movers } else { 1.0 - movers };
    while game.moves().len() < LONGEST {
        let Some(best) = engine.analyse(&game, &Limits::nodes(nodes / 10)).best else { break };
        game.play(best)?;
    }
    let result = game.outcome().map_or(0.5, |outcome| f64::from(outcome.winner == side));
    Ok(Trial { estimate, result })
}

/// The two means in percent, and the 95% margin of their difference.
fn cell(with: &[Trial], without: &[Trial], measure: fn(&Trial) -> f64) -> String {
    if with.len() < 2 {
        return "too few pairs".to_owned();
    }
    let count = with.len() as f64;
    let mean = |trials: &[Trial]| trials.iter().map(measure).sum::<f64>() / count;
    let gain = mean(with) - mean(without);
    let deviations =
        with.iter().zip(without).map(|(one, other)| measure(one) - measure(other) - gain);
    let variance = deviations.map(|deviation| deviation * deviation).sum::<f64>() / (count - 1.0);
    let margin = 196.0 * (variance / count).sqrt();
    format!("{:.0}%, {:.0}% (±{margin:.0})", 100.0 * mean(with), 100.0 * mean(without))
}
