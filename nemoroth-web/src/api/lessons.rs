//! The lessons on the rules. Each step states a goal, and the rules say which moves meet it.

use std::collections::BTreeMap;

use nemoroth_core::{Game, Move};
use serde::{Deserialize, Serialize};

use super::request::Empty;
use super::{ApiError, Task, strategy};

#[derive(Serialize)]
pub struct Courses {
    lessons: Vec<Lesson<Step>>,
    strategy: Vec<Lesson<strategy::Step>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson<Step> {
    pub id: String,
    title: String,
    summary: String,
    /// A piece, as in a FEN.
    emblem: Option<String>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    fen: String,
    text: String,
    task: String,
    done: String,
    /// A square to mark with a star.
    star: Option<String>,
    /// `gazes` or `ranges`.
    overlay: Option<String>,
    #[serde(skip_serializing)]
    goal: Goal,
    /// Moves that the text says are illegal, each with the rule that it breaks.
    #[serde(default, skip_serializing)]
    #[cfg_attr(not(test), allow(dead_code, reason = "a test holds the text to the rules"))]
    refused: BTreeMap<String, String>,
    #[serde(skip_deserializing)]
    solutions: Vec<Move>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Goal {
    /// Any legal turn, where finding one is the task.
    Any,
    /// A move to this square.
    Reach(String),
    /// A move from this square.
    Move(String),
    /// A turn with exactly so many effects of this kind.
    Effect(String, usize),
    Compel,
    Win,
}

impl Goal {
    fn is_met(&self, game: &Game, mv: Move) -> bool {
        let next = game.position().play_unchecked(mv);
        match self {
            Goal::Any => true,
            Goal::Reach(square) => mv.to().to_string() == *square,
            Goal::Move(square) => mv.from().to_string() == *square,
            Goal::Effect(kind, count) => {
                let effects = game.position().effects(mv).unwrap_or_default();
                effects.iter().filter(|effect| effect.kind.name() == kind).count() == *count
            }
            Goal::Compel => next.is_compelled(),
            Goal::Win => next.legal_moves().is_empty(),
        }
    }
}

pub fn lessons(_: Empty, _: &mut Task) -> Result<Courses, ApiError> {
    Ok(Courses { lessons: load()?, strategy: strategy::load()? })
}

pub fn load() -> Result<Vec<Lesson<Step>>, ApiError> {
    let mut lessons: Vec<Lesson<Step>> = serde_json::from_str(include_str!("lessons.json"))
        .map_err(|cause| ApiError::new("internal", cause))?;
    for step in lessons.iter_mut().flat_map(|lesson| &mut lesson.steps) {
        let game = Game::new(step.fen.parse()?);
        step.solutions =
            game.legal_moves().into_iter().filter(|&mv| step.goal.is_met(&game, mv)).collect();
    }
    Ok(lessons)
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;

    /// The snapshot sets each step's words beside what the rules make of its moves.
    #[test]
    fn every_step_does_what_it_says() {
        let mut told = String::new();
        for lesson in load().unwrap() {
            for (number, step) in (1..).zip(&lesson.steps) {
                let game = Game::new(step.fen.parse().unwrap());
                writeln!(told, "{} {number}: {} => {}", lesson.id, step.task, step.done).unwrap();
                assert!(!step.solutions.is_empty(), "{}", step.task);
                for &mv in &step.solutions {
                    let next = game.position().play_unchecked(mv);
                    let wins = next.legal_moves().is_empty();
                    assert_eq!(wins, matches!(step.goal, Goal::Win), "{mv}: {}", step.task);
                    assert!(step.star.as_ref().is_none_or(|star| *star == mv.to().to_string()));
                    let effects = game.position().effects(mv).unwrap();
                    let effects: Vec<_> = effects.iter().map(ToString::to_string).collect();
                    writeln!(told, "  {}: {}", game.algebraic(mv), effects.join("; ")).unwrap();
                }
                for (text, rule) in &step.refused {
                    match game.parse_move(text) {
                        Err(nemoroth_core::MoveError::Illegal(why)) => {
                            assert_eq!(why.reason().name(), rule, "{text}: {}", step.task);
                        }
                        other => panic!("{text} gives {other:?}: {}", step.task),
                    }
                }
            }
        }
        insta::assert_snapshot!(told);
    }
}
