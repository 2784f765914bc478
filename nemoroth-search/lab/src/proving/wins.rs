//! `wins`: a set of positions that look won long before the end, for measuring the solver.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use nemoroth_core::Position;
use nemoroth_search::Score;

use crate::learning::corpus::Corpus;
use crate::learning::shard::Ply;

/// The winner still took at least so many moves.
const MOVES_LEFT: usize = 8;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shards to take the positions from
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The lead, in hundredths, that the winner has from the position on
    #[arg(long, default_value_t = 450)]
    lead: i32,
    /// The most positions to print
    #[arg(long, default_value_t = 100)]
    count: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let corpus = Corpus::read(&arguments.shards)?;
    let mut out = io::stdout().lock();
    let mut left = arguments.count;
    for game in corpus.all_games() {
        if left > 0
            && let Some(position) = first_won(&game.replay()?, arguments.lead)
        {
            writeln!(out, "{position}")?;
            left -= 1;
        }
    }
    Ok(())
}

/// The winner's first position from which its lead never fell.
fn first_won(plies: &[Ply], lead: i32) -> Option<Position> {
    let leads = |ply: &&Ply| match ply.score {
        Score::Centipawns(hundredths) => hundredths >= lead,
        Score::Mate(moves) => moves > 0,
    };
    plies.last().filter(|last| last.score == Score::Mate(1))?;
    let (index, first) = plies.iter().rev().step_by(2).take_while(leads).enumerate().last()?;
    let is_far = index + 1 >= MOVES_LEFT && matches!(first.score, Score::Centipawns(_));
    is_far.then_some(first.position)
}
