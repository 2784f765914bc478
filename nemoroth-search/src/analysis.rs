//! What a search found.

use std::fmt;
use std::time::Duration;

use nemoroth_core::Move;

/// How a forced win begins, and how long it takes.
#[derive(Clone, Copy)]
pub(crate) struct WinningMove {
    pub(crate) mv: Move,
    /// In moves of the winner, this one included.
    pub(crate) mate_in: u32,
}

/// The state of a search, or its result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play; `None` only if the game is over. Below full strength, or with
    /// [`variety`](crate::Options::variety), it need not start the first line.
    pub best: Option<Move>,
    /// The line that starts with [`best`](Analysis::best), if a level or variety chose that move.
    /// Only a search's result has one, and it need not be among the `lines`.
    pub chosen: Option<Line>,
    /// The best lines, best first.
    pub lines: Vec<Line>,
    /// The last depth searched in full, in plies.
    pub depth: u32,
    /// The furthest that any line was followed, in plies.
    pub selective_depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// How much of the hash table this search has filled, in thousandths.
    pub hash_permille: u32,
}

impl Analysis {
    /// The speed of the search.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// A move with its expected continuation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The score for the side to move.
    pub score: Score,
    /// At least one move; all are legal when played in order.
    pub pv: Vec<Move>,
}

/// How well the side to move stands. It displays as `+0.12`, `#3` or `#-3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An estimate, in hundredths.
    Centipawns(i32),
    /// A forced win within so many moves or, if negative, a forced loss. It is always true, under
    /// the repetition ban too, but a deeper search may find a shorter one.
    Mate(i32),
}

/// The lead, in hundredths, that multiplies the odds of winning by e.
const LOGISTIC_SCALE: f64 = 115.0;

impl Score {
    /// The estimate that has this [`winning_chance`](Self::winning_chance).
    pub(crate) fn with_chance(chance: f64) -> Score {
        Score::Centipawns((LOGISTIC_SCALE * (chance / (1.0 - chance)).ln()).round() as i32)
    }

    /// The score of the move that led to a position with this one, for its player.
    pub(crate) fn for_last_mover(self) -> Score {
        match self {
            Score::Mate(moves @ 1..) => Score::Mate(-moves),
            Score::Mate(moves) => Score::Mate(1 - moves),
            Score::Centipawns(lead) => Score::Centipawns(-lead),
        }
    }

    /// Orders scores from the quickest loss to the quickest win.
    pub(crate) fn rank(self) -> (i32, i32) {
        match self {
            Score::Mate(moves) => (if moves > 0 { 1 } else { -1 }, -moves),
            Score::Centipawns(lead) => (0, lead),
        }
    }

    /// The chance, from 0 to 1, that the side to move wins against an equal opponent. The curve is
    /// fitted to the results of self-play.
    pub fn winning_chance(self) -> f64 {
        match self {
            Score::Centipawns(hundredths) => {
                1.0 / (1.0 + (-f64::from(hundredths) / LOGISTIC_SCALE).exp())
            }
            Score::Mate(moves) => f64::from(moves > 0),
        }
    }

    /// The [`winning_chance`](Self::winning_chance) as a whole percentage, to show to people. Only a
    /// proof is certain, so an estimate stays between 1 and 99.
    pub fn winning_percent(self) -> u8 {
        let percent = (100.0 * self.winning_chance()).round() as u8;
        match self {
            Score::Centipawns(_) => percent.clamp(1, 99),
            Score::Mate(_) => percent,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Centipawns(hundredths) => format!("{:+.2}", f64::from(hundredths) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
        })
    }
}
