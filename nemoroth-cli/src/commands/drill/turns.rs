//! The conversation during one line.

use std::io;

use anyhow::Result;
use nemoroth_core::Color;
use nemoroth_search::drill::{Drill, Step, Verdict};

use crate::commands::moves;
use crate::output::{self, ERROR, STRONG, say};
use crate::prompt::{self, Prompt};
use crate::wording;

pub const HELP: &str = "Type a move, or hint, moves, board or quit.";

pub struct Turns<'a> {
    pub drill: Drill<'a>,
    pub side: Color,
}

impl Turns<'_> {
    /// Returns false if the user leaves first.
    pub fn play_to_end(&mut self, prompt: &mut Prompt) -> Result<bool> {
        print_comment(self.drill.introduction())?;
        self.tell_from(0)?;
        while !self.drill.is_over() {
            let number = self.drill.game().position().move_number();
            let question = format!("{}, move {number}> ", self.side);
            let Some(typed) = prompt.line_or_quit(&question)? else { return Ok(false) };
            let game = self.drill.game();
            match typed.to_lowercase().as_str() {
                "" => {}
                "help" | "?" => say!("{HELP}")?,
                "board" => self.draw()?,
                "moves" => moves::print_table(game, &moves::in_order(&game.legal_moves()))?,
                "hint" | "solution" => print_choices(&self.drill.hint())?,
                _ => {
                    if let Err(refusal) = self.take_move(&typed) {
                        prompt::refuse(&refusal)?;
                    }
                }
            }
        }
        Ok(true)
    }

    fn take_move(&mut self, text: &str) -> Result<()> {
        let tried = prompt::parse_move(self.drill.game(), text)?;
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
