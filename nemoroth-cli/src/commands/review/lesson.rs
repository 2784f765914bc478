//! `--learn`: poses a game's turning points again.

use anyhow::{Context, Result, bail};
use nemoroth_core::{Color, MoveError};
use nemoroth_search::{Engine, Limits, Retry, Review, Stop, TurningPoint};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::report;
use crate::commands::moves;
use crate::output::{self, ERROR, STRONG, say};
use crate::wording;

const HELP: &str = "Type a move, or moves, solution, skip or quit.";

/// Whose turning points are posed.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Learner {
    White,
    Black,
    Both,
}

impl Learner {
    fn made(self, point: &TurningPoint) -> bool {
        match self {
            Learner::White => point.color == Color::White,
            Learner::Black => point.color == Color::Black,
            Learner::Both => true,
        }
    }
}

/// What follows an answer.
enum Sequel {
    SamePosition,
    NextPosition,
    End,
}

struct Exercise<'a> {
    engine: &'a Engine,
    limits: &'a Limits,
    review: &'a Review,
    point: &'a TurningPoint,
}

pub fn run(engine: &Engine, limits: &Limits, reviews: &[Review], learner: Learner) -> Result<()> {
    let mut exercises = Vec::new();
    for review in reviews {
        let points = review.turning_points.iter().filter(|point| learner.made(point));
        exercises.extend(points.map(|point| Exercise { engine, limits, review, point }));
    }
    if exercises.is_empty() {
        return Ok(say!("There is no turning point to pose again.")?);
    }
    let mut editor = DefaultEditor::with_config(Config::builder().auto_add_history(true).build())?;
    for (number, exercise) in (1..).zip(&exercises) {
        say!("\n{STRONG}Position {number} of {}{STRONG:#}", exercises.len())?;
        exercise.pose()?;
        loop {
            let line = match editor.readline("Your move> ") {
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
                line => line.context("cannot read your move")?,
            };
            match exercise.answer(line.trim()) {
                Ok(Sequel::SamePosition) => {}
                Ok(Sequel::NextPosition) => break,
                Ok(Sequel::End) => return Ok(()),
                Err(refusal) => {
                    say!("{ERROR}{}{ERROR:#}", wording::sentence(format!("{refusal:#}")))?;
                }
            }
        }
    }
    Ok(())
}

impl Exercise<'_> {
    fn pose(&self) -> Result<()> {
        let TurningPoint { ply, color, .. } = *self.point;
        output::board(&self.review.game_after(ply - 1), color == Color::Black)?;
        let played = report::marked_move(self.review, ply);
        Ok(say!("{color} played {played} here. Find a better move.\n{HELP}")?)
    }

    fn answer(&self, line: &str) -> Result<Sequel> {
        match line.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" | "q" => return Ok(Sequel::End),
            "skip" => return Ok(Sequel::NextPosition),
            "solution" => {
                report::print_turning_point(self.review, self.point)?;
                return Ok(Sequel::NextPosition);
            }
            "help" | "?" => say!("{HELP}")?,
            "moves" => {
                let game = self.review.game_after(self.point.ply - 1);
                moves::print_table(&game, &moves::in_order(&game.legal_moves()))?;
            }
            _ => return self.judge(line),
        }
        Ok(Sequel::SamePosition)
    }

    fn judge(&self, text: &str) -> Result<Sequel> {
        let ply = self.point.ply;
        let game = self.review.game_after(ply - 1);
        let tried = match game.parse_move(text) {
            Ok(legal) => legal,
            Err(error @ MoveError::Unreadable { .. }) => bail!("{error}; type moves or help"),
            Err(error) => bail!("not played: {error}"),
        };
        let name = game.algebraic(tried);
        match self.engine.retry(self.review, ply, tried, self.limits, &Stop::default())? {
            Retry::Right => {
                say!("{STRONG}{name} is right.{STRONG:#}")?;
                report::print_turning_point(self.review, self.point)?;
                return Ok(Sequel::NextPosition);
            }
            Retry::Played => say!("{name} is the move of the game. Try another.")?,
            Retry::Wrong(reason) => {
                reason.sentences.iter().try_for_each(|sentence| say!("{sentence}"))?;
                say!("The line is {}. Try again.", game.algebraic_line(&reason.line))?;
            }
        }
        Ok(Sequel::SamePosition)
    }
}
