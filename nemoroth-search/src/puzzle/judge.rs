//! Judging an attempt at a puzzle, and defending against it.

use nemoroth_core::{Game, IllegalMove, Move};
use thiserror::Error;

use super::officer::OfficerSearch;
use super::prove::HASH_MB;
use super::{Puzzle, PuzzleKind};
use crate::solve::{Answer, Exhaustive, Meter, Spent};
use crate::{SolveLimits, Stop};

/// What a move does in an attempt at a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// It wins the game or the officer, or is the defence.
    Solved,
    /// It wins as fast as any move.
    Right {
        /// The defence that holds out longest.
        reply: Move,
    },
    /// It does not win in the moves that are left, though it may win later. In a defence, it loses.
    Wrong {
        /// A reply that outlasts them. In a defence, it begins the fastest win.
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
    /// The game is no attempt at this puzzle that is still on its way, with the solver to move.
    #[error("the game is not on the way to this puzzle's solution")]
    Astray,
    /// A stop was requested before the answer was known.
    #[error("stopped before the answer was known")]
    Cancelled,
}

impl Puzzle {
    /// Judges the next move of `attempt`, a [game](Puzzle::game) with the right moves and their
    /// replies so far. Any move that does what is asked as fast as the solution is right.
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
        let meter = &mut until(stop);
        let response = match self.kind {
            PuzzleKind::Win => self.judge_win(&game, left, meter),
            PuzzleKind::Defence => self.judge_defence(&game, meter),
            PuzzleKind::Officer => self.judge_officer(&game, left, meter),
        };
        response.or(Err(PuzzleError::Cancelled))
    }

    fn judge_win(&self, game: &Game, left: u32, meter: &mut Meter) -> Result<Response, Spent> {
        let mut search = Exhaustive::new(HASH_MB);
        if let Some(refutation) = search.defence(game, left, meter)? {
            return Ok(Response::Wrong { refutation });
        }
        self.go_on(game, || search.most_stubborn(game, left, meter))
    }

    fn judge_defence(&self, game: &Game, meter: &mut Meter) -> Result<Response, Spent> {
        let win = Exhaustive::new(HASH_MB).fastest_win(game, self.within, meter)?;
        Ok(win.map_or(Response::Solved, |win| Response::Wrong { refutation: win.mv }))
    }

    fn judge_officer(&self, game: &Game, left: u32, meter: &mut Meter) -> Result<Response, Spent> {
        let mut search = OfficerSearch::new(game, meter);
        if let Some(refutation) = search.defence(left)? {
            return Ok(Response::Wrong { refutation });
        }
        self.go_on(game, || search.most_stubborn(left))
    }

    /// The response to a right move.
    fn go_on(&self, game: &Game, stubborn: impl FnOnce() -> Answer) -> Result<Response, Spent> {
        let reply = match self.line_after(game) {
            Some(reply) => Some(reply),
            None => stubborn()?,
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
        let meter = &mut until(stop);
        // A defence has one move, and so never leaves its line.
        let found = match self.kind {
            PuzzleKind::Officer => OfficerSearch::new(attempt, meter).attack(left),
            _ => Exhaustive::new(HASH_MB).attack(attempt, left, meter),
        };
        found.or(Err(PuzzleError::Cancelled))?.ok_or(PuzzleError::Astray)
    }

    /// The moves that the solver has left in `attempt`; at least 1.
    pub fn moves_left(&self, attempt: &Game) -> Result<u32, PuzzleError> {
        let plies = attempt.moves().len();
        if *attempt.start() == self.position && plies.is_multiple_of(2) && plies < self.line.len() {
            Ok((self.line.len() - plies).div_ceil(2) as u32)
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
