//! `encode`: turns self-play games into the samples that `train.py` reads.
//!
//! A sample is the mover's features and the opponent's, each as 64 little-endian 16-bit numbers
//! padded with 65535, the mover's chance of winning as a 32-bit float, and the 32-bit output bucket.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nemoroth_core::Position;
use nemoroth_search::files::Draft;
use nemoroth_search::{network_bucket, network_inputs};

use super::shard::{self, Ply, prospect};

const SLOTS: usize = 64;
const SAMPLE_BYTES: usize = 4 * SLOTS + 8;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file of samples to write; no other kind of file is replaced
    samples: PathBuf,
    /// The shards to read
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The weight of the game's later course against the search's score, for each ply
    #[arg(long, default_value_t = 0.93, value_parser = crate::fraction)]
    hindsight: f64,
    /// What is left of a lead after each ply, so that a near win is worth more than a far one
    #[arg(long, default_value_t = 0.99, value_parser = crate::fraction)]
    discount: f64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let target = &arguments.samples;
    let name = target.display();
    ensure!(
        is_replaceable(target).with_context(|| name.to_string())?,
        "{name} is no file of samples, so it is not replaced; name the output before the shards"
    );
    // The old samples stay until the new ones are whole.
    let mut draft = Draft::new(target).with_context(|| name.to_string())?;
    let mut out = BufWriter::new(draft.file());
    let mut seen = HashSet::new();
    let mut written = 0;
    for path in &arguments.shards {
        let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
        // A shard that is still being written may end in half a line.
        let whole_lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        for (number, line) in (1..).zip(whole_lines) {
            let plies =
                shard::read(line).with_context(|| format!("{}, line {number}", path.display()))?;
            for (ply, chance) in plies.iter().zip(chances(&plies, arguments)) {
                if is_quiet(ply) && seen.insert(ply.position.key()) {
                    written += usize::from(write_sample(&mut out, &ply.position, chance)?);
                }
            }
        }
    }
    out.flush()?;
    drop(out);
    draft.replace().with_context(|| name.to_string())?;
    println!("{written} samples");
    Ok(())
}

fn is_replaceable(path: &Path) -> Result<bool> {
    if !path.exists() {
        return Ok(true);
    }
    Ok(path.is_file() && holds_samples(path)?)
}

/// Samples have no header, but each ends with the three high bytes of its bucket, which are zero.
fn holds_samples(path: &Path) -> Result<bool> {
    let file = File::open(path)?;
    let is_whole = file.metadata()?.len() % SAMPLE_BYTES as u64 == 0;
    let mut first = Vec::new();
    file.take(SAMPLE_BYTES as u64).read_to_end(&mut first)?;
    Ok(is_whole && (first.is_empty() || first.ends_with(&[0; 3])))
}

/// Each mover's chance: the search's, blended with those that followed up to the next random move.
fn chances(plies: &[Ply], arguments: &Arguments) -> Vec<f64> {
    let mut chances: Vec<f64> = plies.iter().map(|ply| prospect(ply.score)).collect();
    for index in (1..plies.len()).rev().filter(|index| !plies[index - 1].is_random()) {
        let later = 0.5 + arguments.discount * (0.5 - chances[index]);
        chances[index - 1] += arguments.hindsight * (later - chances[index - 1]);
    }
    chances
}

/// The search plays captures and compulsions out before it asks the network, which so need not learn
/// them.
fn is_quiet(ply: &Ply) -> bool {
    let enemies = |position: &Position| position.live(!ply.position.turn()).len();
    let captures = enemies(&ply.position.play_unchecked(ply.played)) < enemies(&ply.position);
    let is_best_to_capture = captures && !ply.is_random();
    !ply.position.is_compelled() && !is_best_to_capture
}

/// Returns whether the position's features fitted a sample.
fn write_sample(out: &mut impl Write, position: &Position, chance: f64) -> Result<bool> {
    let sides = network_inputs(position);
    if sides.iter().any(|features| features.len() > SLOTS) {
        return Ok(false);
    }
    let mut slots = [[u16::MAX.to_le_bytes(); SLOTS]; 2];
    for (slots, features) in slots.iter_mut().zip(sides) {
        for (slot, number) in slots.iter_mut().zip(features) {
            *slot = number.to_le_bytes();
        }
    }
    out.write_all(slots.as_flattened().as_flattened())?;
    out.write_all(&(chance as f32).to_le_bytes())?;
    out.write_all(&(network_bucket(position) as u32).to_le_bytes())?;
    Ok(true)
}
