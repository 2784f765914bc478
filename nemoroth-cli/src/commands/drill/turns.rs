//! The conversation during one line.

use std::io;

use anyhow::{Context, Result, bail};
use nemoroth_core::{Color, MoveError};
use nemoroth_search::drill::{Drill, Step, Verdict};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::commands::moves;
use crate::output::{self, ERROR, STRONG, say};
use crate::wording;

pub const HELP: &str = "Type a move, or hint, moves, board or quit.";

pub struct Turns<'a> {
    pub drill: Drill<'a>,
    pub side: Color,
}

impl Turns<'_> {
    /// Returns false if the user leaves first.
    pub fn play_to_end(&mut self, editor: &mut DefaultEditor) -> Result<bool> {
        print_comment(self.drill.introduction())?;
        self.tell_from(0)?;
        while !self.drill.is_over() {
            let prompt =
                format!("{}, move {}> ", self.side, self.drill.game().position().move_number());
            let typed = match editor.readline(&prompt) {
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(false),
                typed => typed.context("cannot read your move")?,
            };
            let game = self.drill.game();
            match typed.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(false),
                "help" | "?" => say!("{HELP}")?,
                "board" => self.draw()?,
                "moves" => moves::print_table(game, &moves::in_order(&game.legal_moves()))?,
                "hint" => print_choices(&self.drill.hint())?,
                _ => {
                    if let Err(refusal) = self.take_move(typed.trim()) {
                        say!("{ERROR}{}{ERROR:#}", wording::sentence(format!("{refusal:#}")))?;
                    }
                }
            }
        }
        Ok(true)
    }

    fn take_move(&mut self, text: &str) -> Result<()> {
        let tried = self.drill.game().parse_move(text).or_else(|error| match error {
            MoveError::Unreadable { .. } => bail!("{error}; type moves or help"),
            _ => bail!("not played: {error}"),
        })?;
        let before = self.drill.steps().len();
        let reply = self.drill.play(tried)?;
        let style = if reply.verdict == Verdict::Left { ERROR } else { STRONG };
        say!("{style}{}{style:#}", reply.text)?;
        print_comments(&reply.tried)?;
        match reply.verdict {
            Verdict::Right => self.tell_from(before + 1),
            Verdict::Left => Ok(print_choices(&reply.expected)?),
            Verdict::Another => Ok(()),
        }
    }

    /// Tells the other side's move if it has one at this ply, and draws the board.
    fn tell_from(&self, ply: usize) -> Result<()> {
        if let Some(step) = self.drill.steps().get(ply) {
            say!("{} plays {STRONG}{}{STRONG:#}", !self.side, step.name)?;
            print_comments(step)?;
        }
        Ok(self.draw()?)
    }

    fn draw(&self) -> io::Result<()> {
        say!()?;
        output::board(self.drill.game(), self.side == Color::Black)
    }
}

fn print_choices(steps: &[Step]) -> io::Result<()> {
    for (index, step) in steps.iter().enumerate() {
        let lead = if index == 0 { "Your repertoire has" } else { "It also has" };
        say!("{lead} {STRONG}{}{STRONG:#}", step.name)?;
        print_comments(step)?;
    }
    Ok(())
}

fn print_comments(step: &Step) -> io::Result<()> {
    step.comments.iter().try_for_each(|comment| print_comment(comment))
}

fn print_comment(comment: &str) -> io::Result<()> {
    wording::printable(comment).lines().try_for_each(|line| say!("  {line}"))
}
