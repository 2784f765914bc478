//! `encode`: streams the positions of self-play games to `train.py`, shuffled and with their features.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::batch::{Batch, Shape};
use super::corpus::{Corpus, Part};
use super::sample::{Sample, Targets};
use crate::proving::sizes;

/// The samples that are shuffled together, which come from many thousands of games.
const POOL: usize = 1 << 21;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shards to read
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// Give the games that are kept from training, in place of the others
    #[arg(long)]
    held_out: bool,
    /// The files are from `sizes`, and teach the prover's network
    #[arg(long)]
    sizes: bool,
    /// Fixes the order
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    targets: Targets,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let out = io::stdout().lock();
    ensure!(!out.is_terminal(), "the samples are binary, and meant for train.py, which runs this");
    let corpus = Corpus::read(&arguments.shards)?;
    let mut games = corpus.games(if arguments.held_out { Part::HeldOut } else { Part::Trained });
    let mut random = Rng::with_seed(arguments.seed);
    random.shuffle(&mut games);

    let shape = if arguments.sizes { Shape::OF_SIZES } else { Shape::OF_GAMES };
    let mut stream = Stream::new(out, random, shape);
    for (number, game) in (1..).zip(&games) {
        match arguments.sizes {
            true => stream.pool.extend(game.read(sizes::read)?),
            false => stream.pool.extend(arguments.targets.samples(&game.replay()?)),
        }
        stream.share_read = f64::from(number) / games.len() as f64;
        stream.drain_to(POOL)?;
    }
    stream.drain_to(0)?;
    Ok(stream.send()?)
}

/// Draws samples from a pool at random, and writes each position once.
struct Stream<W> {
    out: W,
    random: Rng,
    pool: Vec<Sample>,
    batch: Batch,
    shape: Shape,
    seen: FxHashSet<u64>,
    drawn: usize,
    /// The share of the games whose samples have entered the pool.
    share_read: f64,
}

impl<W: Write> Stream<W> {
    fn new(out: W, random: Rng, shape: Shape) -> Stream<W> {
        let batch = Batch::default();
        Stream {
            out,
            random,
            pool: Vec::new(),
            batch,
            shape,
            seen: FxHashSet::default(),
            drawn: 0,
            share_read: 0.0,
        }
    }

    fn drain_to(&mut self, kept: usize) -> io::Result<()> {
        while self.pool.len() > kept {
            let sample = self.pool.swap_remove(self.random.usize(..self.pool.len()));
            self.drawn += 1;
            if self.seen.insert(sample.position.key()) {
                self.batch.push(&sample, self.shape);
            }
            if self.batch.is_full(self.shape) {
                self.send()?;
            }
        }
        Ok(())
    }

    fn send(&mut self) -> io::Result<()> {
        let share_drawn = self.drawn as f64 / (self.drawn + self.pool.len()) as f64;
        let progress = self.share_read * share_drawn;
        std::mem::take(&mut self.batch).write(&mut self.out, progress)
    }
}
