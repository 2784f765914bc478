//! Finding won positions to start from.

use super::Table;
use super::family::ROOT;
use crate::castling::Rights;
use crate::position::cell_of;
use crate::{Color, Error, Position};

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
        let samples = self.summary(ROOT)?.samples.get(moves as usize).filter(|all| !all.is_empty());
        let samples = samples.ok_or_else(|| {
            none(format!("there is no mate in exactly {moves}; the longest is in {longest}"))
        })?;
        let root = &self.plan.family.parts[ROOT];
        let roster = &self.referee().roster;
        let transform = any(&root.layout.symmetry.transforms, &mut random);
        let &[men @ .., white_king, black_king] = any(samples, &mut random);
        let letters = root.layout.slots().map(|slot| {
            let man = root.lineup.men[slot];
            cell_of(roster.letter(man.kind) as u8, man.role.color())
        });
        let mut cells = [0; 256];
        for (cell, square) in letters.zip(men).chain([(b'K', white_king), (b'k', black_king)]) {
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
