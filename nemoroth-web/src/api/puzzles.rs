//! The puzzles: their list, and the feedback on a move.

use nemoroth_core::{Game, Move};
use nemoroth_search::{Puzzle, PuzzleError, Response, Theme};
use serde::Serialize;

use super::request::{Fields, Request};
use super::{ApiError, Task, game};

#[derive(Serialize)]
pub struct Collection {
    puzzles: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    number: usize,
    #[serde(flatten)]
    puzzle: Puzzle,
}

/// Which puzzles to list.
pub struct Filter {
    number: Option<usize>,
    mate_in: Option<u32>,
    theme: Option<Theme>,
}

impl Request for Filter {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self {
            number: fields.within("number", 1..=Puzzle::built_in().len())?,
            mate_in: fields.within("mate_in", 1..=Puzzle::MAX_MOVES)?,
            theme: fields.optional::<String>("theme")?.as_deref().map(theme).transpose()?,
        })
    }
}

fn theme(name: &str) -> Result<Theme, ApiError> {
    Theme::from_name(name).ok_or_else(|| {
        let names: Vec<_> = Theme::ALL.iter().map(|theme| theme.name()).collect();
        ApiError::bad_request(format!("there is no such theme; there are {}", names.join(", ")))
    })
}

pub fn list(filter: Filter, _: &mut Task) -> Result<Collection, ApiError> {
    let all = (1..).zip(Puzzle::built_in()).map(|(number, puzzle)| Listed { number, puzzle });
    let fitting = all
        .filter(|listed| filter.number.is_none_or(|number| number == listed.number))
        .filter(|listed| filter.mate_in.is_none_or(|moves| moves == listed.puzzle.mate_in()))
        .filter(|listed| filter.theme.is_none_or(|theme| listed.puzzle.themes().contains(&theme)));
    Ok(Collection { puzzles: fitting.collect() })
}

/// A puzzle, with the right moves and their replies so far.
pub struct Attempt {
    number: usize,
    moves: Vec<String>,
}

impl Request for Attempt {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self { number: fields.required("number")?, moves: fields.or_default("moves")? })
    }
}

impl Attempt {
    fn puzzle(&self) -> Result<Puzzle, ApiError> {
        let built_in = Puzzle::built_in();
        let puzzle = self.number.checked_sub(1).and_then(|index| built_in.get(index));
        puzzle.cloned().ok_or_else(|| {
            ApiError::bad_request(format!("the puzzles are numbered 1 to {}", built_in.len()))
        })
    }

    fn game(&self, puzzle: &Puzzle) -> Result<Game, ApiError> {
        game::replay(*puzzle.position(), &self.moves)
    }
}

pub struct Try {
    attempt: Attempt,
    text: String,
}

impl Request for Try {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self { attempt: fields.part()?, text: fields.required("move")? })
    }
}

#[derive(Serialize)]
pub struct Feedback {
    /// `solved`, `right` or `wrong`.
    verdict: &'static str,
    /// The best defence, which refutes a wrong move.
    reply: Option<Move>,
}

pub fn judge(request: Try, task: &mut Task) -> Result<Feedback, ApiError> {
    let puzzle = request.attempt.puzzle()?;
    let game = request.attempt.game(&puzzle)?;
    let tried = game.parse_move(&request.text)?;
    Ok(match puzzle.judge_with(&game, tried, task.stop)? {
        Response::Solved => Feedback { verdict: "solved", reply: None },
        Response::Right { reply } => Feedback { verdict: "right", reply: Some(reply) },
        Response::Wrong { refutation } => Feedback { verdict: "wrong", reply: Some(refutation) },
    })
}

#[derive(Serialize)]
pub struct Hint {
    best: Move,
}

pub fn hint(request: Attempt, task: &mut Task) -> Result<Hint, ApiError> {
    let puzzle = request.puzzle()?;
    let game = request.game(&puzzle)?;
    Ok(Hint { best: puzzle.hint_with(&game, task.stop)? })
}

impl From<PuzzleError> for ApiError {
    fn from(error: PuzzleError) -> Self {
        match error {
            PuzzleError::Cancelled => Self::cancelled(),
            _ => Self::bad_request(error),
        }
    }
}
