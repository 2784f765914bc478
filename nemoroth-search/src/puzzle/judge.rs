//! Judging an attempt at a puzzle, and defending against it.

use nemoroth_core::{Game, IllegalMove, Move};
use thiserror::Error;

use super::Puzzle;
use crate::solve::{Exhaustive, Meter};
use crate::{SolveLimits, Stop};

const HASH_MB: usize = 4;
const STOPPED: Result<Option<Move>, PuzzleError> = Err(PuzzleError::Cancelled);

/// What a move does in an attempt at a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// It wins the game.
    Solved,
    /// It wins as fast as any move.
    Right {
        /// The defence that holds out longest.
        reply: Move,
    },
    /// It does not win in the moves that are left, though it may win later.
    Wrong {
        /// A defence that outlasts them.
        refutation: Move,
    },
}

/// Why an attempt cannot be judged.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The move is illegal.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The game is no attempt at this puzzle that is still on its way, with the winner to move.
    #[error("the game is not on the way to this puzzle's solution")]
    Astray,
    /// A stop was requested before the answer was known.
    #[error("stopped before the answer was known")]
    Cancelled,
}

impl Puzzle {
    /// Judges the next move of `attempt`, a [game](Puzzle::game) with the right moves and their
    /// replies so far. Any move that wins as fast as the solution is right.
    pub fn judge(&self, attempt: &Game, mv: Move) -> Result<Response, PuzzleError> {
        self.judge_with(attempt, mv, &Stop::default())
    }

    /// As [`judge`](Puzzle::judge), giving up when `stop` is requested.
    pub fn judge_with(
        &self,
        attempt: &Game,
        mv: Move,
        stop: &Stop,
    ) -> Result<Response, PuzzleError> {
        let left = self.moves_left(attempt)? - 1;
        let mut game = attempt.clone();
        game.play(mv)?;
        let mut search = Exhaustive::new(HASH_MB);
        let meter = &mut until(stop);
        if let Some(refutation) = search.defence(&game, left, meter).or(STOPPED)? {
            return Ok(Response::Wrong { refutation });
        }
        let reply = match self.line_after(&game) {
            Some(reply) => Some(reply),
            None => search.most_stubborn(&game, left, meter).or(STOPPED)?,
        };
        Ok(reply.map_or(Response::Solved, |reply| Response::Right { reply }))
    }

    /// A right move for `attempt`.
    pub fn hint(&self, attempt: &Game) -> Result<Move, PuzzleError> {
        self.hint_with(attempt, &Stop::default())
    }

    /// As [`hint`](Puzzle::hint), giving up when `stop` is requested.
    pub fn hint_with(&self, attempt: &Game, stop: &Stop) -> Result<Move, PuzzleError> {
        let left = self.moves_left(attempt)?;
        if let Some(next) = self.line_after(attempt) {
            return Ok(next);
        }
        let found = Exhaustive::new(HASH_MB).attack(attempt, left, &mut until(stop));
        found.or(STOPPED)?.ok_or(PuzzleError::Astray)
    }

    /// The moves that `attempt` has left to win in; at least 1.
    pub fn moves_left(&self, attempt: &Game) -> Result<u32, PuzzleError> {
        let plies = attempt.moves().len();
        if *attempt.start() == self.position && plies.is_multiple_of(2) && plies < self.line.len() {
            Ok(self.mate_in() - plies as u32 / 2)
        } else {
            Err(PuzzleError::Astray)
        }
    }

    /// Keeping to the line shows the themes that the puzzle is tagged with.
    fn line_after(&self, game: &Game) -> Option<Move> {
        self.line.strip_prefix(game.moves())?.first().copied()
    }
}

fn until(stop: &Stop) -> Meter {
    Meter::new(&SolveLimits::default(), stop)
}
