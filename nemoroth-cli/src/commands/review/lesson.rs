//! `--learn`: poses a game's turning points again.

use anyhow::{Context, Result};
use nemoroth_core::Color;
use nemoroth_search::{Engine, Limits, Retry, Review, Stop, TurningPoint};

use super::report;
use crate::commands::moves;
use crate::output::{self, STRONG, say};
use crate::prompt::{self, Prompt};

const HELP: &str = "Type a move, or moves, hint, solution, skip, board or quit.";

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
    let mut prompt = Prompt::new()?;
    for (number, exercise) in (1..).zip(&exercises) {
        say!("\n{STRONG}Position {number} of {}{STRONG:#}", exercises.len())?;
        exercise.pose()?;
        loop {
            let Some(line) = prompt.line_or_quit("Your move> ")? else { return Ok(()) };
            match exercise.answer(&line) {
                Ok(Sequel::SamePosition) => {}
                Ok(Sequel::NextPosition) => break,
                Err(refusal) => prompt::refuse(&refusal)?,
            }
        }
    }
    Ok(say!("\nThat was the last position.")?)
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
            "skip" | "next" => return Ok(Sequel::NextPosition),
            "solution" => {
                report::print_turning_point(self.review, self.point)?;
                return Ok(Sequel::NextPosition);
            }
            "help" | "?" => say!("{HELP}")?,
            "board" => self.pose()?,
            "hint" => self.hint()?,
            "moves" => {
                let game = self.review.game_after(self.point.ply - 1);
                moves::print_table(&game, &moves::in_order(&game.legal_moves()))?;
            }
            _ => return self.judge(line),
        }
        Ok(Sequel::SamePosition)
    }

    fn hint(&self) -> Result<()> {
        let mistake = self.review.mistake_at(self.point.ply);
        let better =
            mistake.and_then(|mistake| mistake.better.first()).context("there is no hint")?;
        Ok(say!("Look at the {} on {}.", better.kind(), better.from())?)
    }

    fn judge(&self, text: &str) -> Result<Sequel> {
        let ply = self.point.ply;
        let game = self.review.game_after(ply - 1);
        let tried = prompt::parse_move(&game, text)?;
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
