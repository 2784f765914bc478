//! The puzzles: their list, the choice of the next, and the feedback on a move.

use nemoroth_core::{Game, Move};
use nemoroth_search::{
    Level, ListedPuzzle, Puzzle, PuzzleError, PuzzleFilter, PuzzleKind, PuzzleLog, PuzzleResult,
    Response, Theme,
};
use serde::{Deserialize, Serialize};

use super::request::{Fields, Request};
use super::{ApiError, Task, game};

#[derive(Serialize)]
pub struct Collection {
    puzzles: Vec<ListedPuzzle>,
}

/// Which puzzles are wanted.
pub struct Filter {
    wanted: PuzzleFilter,
    names_kind: bool,
}

impl Request for Filter {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let kind_name = fields.optional::<String>("kind")?;
        let level = fields.within("level", Level::MIN.get()..=Level::MAX.get())?;
        let mut wanted = PuzzleFilter::default();
        wanted.number = fields.within("number", 1..=ListedPuzzle::count())?;
        wanted.kind = kind_name.as_deref().map_or(Ok(None), kind)?;
        wanted.mate_in = fields.within("mate_in", 1..=Puzzle::MAX_MOVES)?;
        wanted.theme = fields.optional::<String>("theme")?.as_deref().map(theme).transpose()?;
        wanted.level = level.map(Level::new).transpose().map_err(ApiError::bad_request)?;
        Ok(Self { wanted, names_kind: kind_name.is_some() })
    }
}

fn kind(name: &str) -> Result<Option<PuzzleKind>, ApiError> {
    let kind = PuzzleKind::from_name(name);
    if kind.is_none() && !name.eq_ignore_ascii_case("any") {
        return Err(no_such("kind", PuzzleKind::ALL.iter().map(|kind| kind.name()).chain(["any"])));
    }
    Ok(kind)
}

fn theme(name: &str) -> Result<Theme, ApiError> {
    let names = Theme::ALL.iter().map(|theme| theme.name());
    Theme::from_name(name).ok_or_else(|| no_such("theme", names))
}

fn result(name: &str) -> Result<PuzzleResult, ApiError> {
    let names = PuzzleResult::ALL.iter().map(|result| result.name());
    PuzzleResult::from_name(name).ok_or_else(|| no_such("result", names))
}

fn no_such(what: &str, names: impl Iterator<Item = &'static str>) -> ApiError {
    let names = Vec::from_iter(names).join(", ");
    ApiError::bad_request(format!("there is no such {what}; there are {names}"))
}

pub fn list(filter: Filter, _: &mut Task) -> Result<Collection, ApiError> {
    let wanted = if filter.names_kind { filter.wanted } else { filter.wanted.or_wins() };
    Ok(Collection { puzzles: wanted.puzzles() })
}

/// A solver's attempts so far, and the puzzles to choose among.
pub struct Wish {
    log: PuzzleLog,
    filter: Filter,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Logged {
    number: usize,
    result: String,
}

impl Request for Wish {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let mut log = PuzzleLog::default();
        for logged in fields.or_default::<Vec<Logged>>("attempts")? {
            log.add(logged.number, result(&logged.result)?);
        }
        Ok(Self { log, filter: fields.part()? })
    }
}

#[derive(Serialize)]
pub struct Next {
    /// Null if no puzzle fits.
    puzzle: Option<ListedPuzzle>,
    level: u8,
    failed: Vec<usize>,
}

pub fn next(Wish { log, filter }: Wish, _: &mut Task) -> Result<Next, ApiError> {
    let puzzle = log.next(&filter.wanted.puzzles()).cloned();
    Ok(Next { puzzle, level: log.level().get(), failed: log.failed() })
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
        ListedPuzzle::numbered(self.number).map(|listed| listed.puzzle).ok_or_else(|| {
            let last = ListedPuzzle::count();
            ApiError::bad_request(format!("the puzzles are numbered 1 to {last}"))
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
