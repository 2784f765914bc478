//! Finding won positions to start from.

use super::Table;
use super::batch::Batch;
use super::family::ROOT;
use super::part::{KING, Squares};
use crate::castling::Rights;
use crate::position::cell_of;
use crate::{Color, Error, Position};

/// About so many positions are kept of each length of mate.
const SAMPLES: usize = 512;

/// A won position with all the men.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) squares: Squares,
    pub(super) black_king: u8,
}

/// Which won position to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// Any, with each length of mate as likely as it is common.
    Random,
    /// One with a mate in exactly so many moves.
    MateIn(u32),
    /// One with the longest mate.
    Longest,
}

/// Picks positions at even spaces from the batches of some slices.
pub(super) fn samples_of<const W: usize>(lists: &[Vec<Batch<W>>]) -> Vec<Sample> {
    let spacing = lists.iter().map(Vec::len).sum::<usize>().div_ceil(SAMPLES).max(1);
    let mut samples = Vec::new();
    for (index, batch) in lists.iter().flatten().step_by(spacing).enumerate() {
        if let Some(king) = batch.kings.squares().nth(index % batch.kings.len() as usize) {
            samples.push(Sample { squares: batch.squares, black_king: king as u8 });
        }
    }
    samples
}

impl Table {
    /// A position that White, to move, wins. The same seed gives the same position.
    pub fn won_position(&self, start: Start, seed: u64) -> Result<Position, Error> {
        let mut random = fastrand::Rng::with_seed(seed);
        let stats = self.stats();
        let none = |cause: String| Error::NoSuchPosition(cause);
        let longest = stats
            .longest_mate()
            .ok_or_else(|| none("White never forces mate with these pieces".to_owned()))?;
        let moves = match start {
            Start::MateIn(moves) => moves,
            Start::Longest => longest,
            Start::Random => length_of_win(&stats.wins, random.u64(..stats.white_won())),
        };
        let samples = self.contents.samples.get(moves as usize).filter(|all| !all.is_empty());
        let samples = samples.ok_or_else(|| {
            none(format!("there is no mate in exactly {moves}; the longest is in {longest}"))
        })?;
        let root = &self.plan.family.parts[ROOT];
        let roster = &self.referee().roster;
        let transform = any(&self.plan.family.symmetry(root).transforms, &mut random);
        let &Sample { squares, black_king } = any(samples, &mut random);
        let men = root
            .lineup
            .men
            .iter()
            .map(|man| cell_of(roster.letter(man.kind) as u8, man.role.color()));
        let mut cells = [0; 256];
        for (cell, square) in men.zip(squares).chain([(b'K', squares[KING]), (b'k', black_king)]) {
            cells[usize::from(transform.forward[usize::from(square)])] = cell;
        }
        Ok(Position {
            size: self.size(),
            cells,
            turn: Color::White,
            passant: None,
            castling: Rights::NONE,
            halfmove_clock: 0,
            move_number: 1,
        })
    }
}

/// The moves to mate of the win with this index, if the histogram's wins are put in a row.
fn length_of_win(wins: &[u64], mut index: u64) -> u32 {
    let mut moves = 0;
    for &count in wins {
        if index < count {
            break;
        }
        index -= count;
        moves += 1;
    }
    moves
}

/// A draw of `usize` would make a seed's position depend on the width of the machine's words.
fn any<'a, T>(items: &'a [T], random: &mut fastrand::Rng) -> &'a T {
    &items[random.u64(..items.len() as u64) as usize]
}
