//! `selfplay`: the engine plays itself, and writes one shard of training games.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use nemoroth_core::Rules;
use nemoroth_search::Limits;

use super::player::{NetworkArgument, Player};
use super::shard;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for the shard, which is named after its seed
    folder: PathBuf,
    /// Fixes every game of the shard; give each job its own
    #[arg(long)]
    seed: u32,
    /// The games that the shard should hold; a shorter one is resumed
    #[arg(long, default_value_t = 10_000)]
    games: u32,
    /// The depth of each search, which ends at 20,000 nodes in any case
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    #[command(flatten)]
    network: NetworkArgument,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut limits = Limits::depth(arguments.depth);
    limits.nodes = Some(20_000);
    let engine = arguments.network.engine()?;
    // Shuffling teaches nothing, but only long games reach the thin endings.
    let mut player = Player { engine, limits, whimsy: 0.05, longest: 400, patience: 60 };

    fs::create_dir_all(&arguments.folder)?;
    let path = arguments.folder.join(format!("{}.games", arguments.seed));
    let opened = File::options().read(true).append(true).create(true).open(&path);
    let mut file = opened.with_context(|| path.display().to_string())?;
    let mut text = String::new();
    file.read_to_string(&mut text).with_context(|| path.display().to_string())?;
    let heading = format!("{} ", Rules::STANDARD);
    let is_cut_in_heading = heading.starts_with(&text);
    let is_shard = text.starts_with(&heading) || is_cut_in_heading;
    ensure!(is_shard, "{} is not a shard of games", path.display());
    let played = text.matches('\n').count() as u32;
    if played > 0 {
        eprintln!(
            "note: {} holds {played} games already, which stay; new games need another --seed",
            path.display()
        );
    }
    // A job that was killed may have left half a line.
    file.set_len(text.rfind('\n').map_or(0, |end| end as u64 + 1))?;
    for number in played..arguments.games {
        let rules = rules_of_game(number);
        let game = player.play_under(rules, blind_plies_of_game(number), arguments.seed, number)?;
        file.write_all(shard::line(rules, &game.plies).as_bytes())?;
    }
    Ok(())
}

/// Users also analyse lopsided positions, so two games in five begin with four or eight random plies.
fn blind_plies_of_game(number: u32) -> usize {
    match number % 5 {
        1 => 4,
        3 => 8,
        _ => 0,
    }
}

/// Five games in eight are under the standard rules, and the rest cover every option.
fn rules_of_game(number: u32) -> Rules {
    let mut combinations = Rules::all();
    let next_combination = number as usize / 8 % combinations.len();
    match number % 8 {
        3 => Rules::STRICT_FLIGHT,
        5 => Rules::AZGOROTH,
        7 => combinations.nth(next_combination).unwrap_or(Rules::STANDARD),
        _ => Rules::STANDARD,
    }
}
