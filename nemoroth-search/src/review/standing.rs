//! Who stands how in one position of a game.

use std::fmt;

use nemoroth_core::Color;

use crate::Score;

/// The verdict on a position. It displays as `White 62%`, `Black wins in 3` or `Black has won`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The side to move.
    pub turn: Color,
    /// Its score; `Mate(0)` if the game is over.
    pub score: Score,
}

impl Standing {
    /// White's chance of winning, from 0 to 1.
    pub fn white_chance(self) -> f64 {
        let chance = self.score.winning_chance();
        if self.turn == Color::White { chance } else { 1.0 - chance }
    }

    /// The side that is proved to win, or has won.
    pub fn proved_winner(self) -> Option<Color> {
        match self.score {
            Score::Mate(moves) => Some(if moves > 0 { self.turn } else { !self.turn }),
            Score::Centipawns(_) => None,
        }
    }

    /// The most moves that the proved winner needs.
    pub fn mate_in(self) -> Option<u32> {
        match self.score {
            Score::Mate(moves) => Some(moves.unsigned_abs()),
            Score::Centipawns(_) => None,
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.proved_winner().zip(self.mate_in()) {
            Some((winner, 0)) => format!("{winner} has won"),
            Some((winner, moves)) => format!("{winner} wins in {moves}"),
            None if self.turn == Color::White => format!("White {}%", self.score.winning_percent()),
            None => format!("White {}%", 100 - self.score.winning_percent()),
        })
    }
}
