//! The course on strategy. A task states a feat to force or to prevent, and the rules say which
//! moves do that.

mod attempt;
mod chase;
#[cfg(test)]
mod tests;
mod words;

use nemoroth_core::{Game, Move, Square};
use serde::{Deserialize, Serialize};

use super::lessons::Lesson;
use super::request::{Fields, Request};
use super::{ApiError, Task};
use attempt::{Attempt, Verdict};
use chase::Feat;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    fen: String,
    text: String,
    task: String,
    done: String,
    /// What to think about after a wrong first move.
    #[serde(skip_serializing)]
    nudge: String,
    /// The squares that the text points at.
    #[serde(default)]
    marks: Vec<String>,
    /// `gazes` or `ranges`.
    overlay: Option<String>,
    /// The moves that the learner has.
    moves: u32,
    #[serde(skip_serializing)]
    goal: Goal,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Goal {
    Force(Feat),
    /// The other side must not force it, not even in `beyond` moves after the learner's last.
    Prevent {
        feat: Feat,
        beyond: u32,
    },
}

impl Step {
    /// With the learner to move.
    fn moves_left(&self, game: &Game) -> u32 {
        self.moves - game.moves().len() as u32 / 2
    }

    fn is_right(&self, game: &mut Game, mv: Move) -> bool {
        let left = self.moves_left(game);
        match self.goal {
            Goal::Force(feat) => feat.forces(game, mv, left),
            Goal::Prevent { feat, beyond } => feat.escapes(game, mv, left - 1 + beyond),
        }
    }

    fn right_moves(&self, game: &mut Game) -> Vec<Move> {
        chase::choices(game).into_iter().filter(|&mv| self.is_right(game, mv)).collect()
    }
}

pub fn load() -> Result<Vec<Lesson<Step>>, ApiError> {
    serde_json::from_str(include_str!("lessons.json"))
        .map_err(|cause| ApiError::new("internal", cause))
}

/// A step of a lesson, and the learner's own moves in it.
pub struct Tries {
    lesson: String,
    step: usize,
    moves: Vec<String>,
}

impl Request for Tries {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self {
            lesson: fields.required("lesson")?,
            step: fields.required("step")?,
            moves: fields.or_default("moves")?,
        })
    }
}

#[derive(Serialize)]
pub struct Standing {
    verdict: Verdict,
    /// Both sides' moves.
    line: Vec<Move>,
    reason: Option<String>,
    /// The pieces that no turn saves at the end of the line.
    trapped: Vec<Square>,
    /// A right move, while the task is open.
    best: Option<Move>,
}

pub fn judge(tries: Tries, _: &mut Task) -> Result<Standing, ApiError> {
    let lessons = load()?;
    let lesson = lessons.iter().find(|lesson| lesson.id == tries.lesson);
    let step = lesson.and_then(|lesson| lesson.steps.get(tries.step.checked_sub(1)?));
    let step = step.ok_or_else(|| ApiError::bad_request("the strategy course has no such step"))?;
    let mut attempt = Attempt::new(step)?;
    for text in &tries.moves {
        attempt.play(text)?;
    }
    let best = attempt.hint();
    let reason = match attempt.reason {
        Some(reason) if tries.moves.len() == 1 => Some(format!("{reason} {}", step.nudge)),
        reason => reason,
    };
    Ok(Standing {
        verdict: attempt.verdict,
        line: attempt.game.moves().to_vec(),
        reason,
        trapped: attempt.game.trapped().iter().map(|one| one.compelled.square).collect(),
        best,
    })
}
