//! The conversation between the player and the table.

use anyhow::{Context, Result, ensure};
use nemoroth_endgame::{Color, Ending, Judgement, Move, Practice, Question};

use super::resources::Resources;
use super::{diagram, limit, picture, probe};
use crate::output::{STRONG, say};
use crate::prompt::{self, Prompt};

const HELP: &str = "\
Type a move, such as Kb2 or a1b2.
  hint     show a best move
  moves    list the legal moves, each with its distance to mate
  undo     take back your last move, and the reply to it
  restart  go back to the first position
  board    draw the board again
  fen      print the position
  quit     leave";

pub struct Session {
    pub game: Practice,
    pub human: Color,
}

impl Session {
    /// Plays until the player leaves. A finished game can still be taken back.
    pub fn run(mut self) -> Result<()> {
        let mut prompt = Prompt::new()?;
        picture::of_table(self.game.table())?;
        say!("{}, from {}", self.game.table().title(), self.game.start())?;
        say!("You play {}. Type a move, or help.", self.human)?;
        self.reply_and_draw()?;
        loop {
            let Some(line) = prompt.line_or_quit(&self.prompt())? else { return Ok(()) };
            let answer = match line.trim().to_lowercase().as_str() {
                "" => Ok(()),
                "resign" => return Ok(()),
                "help" | "?" => Ok(say!("{HELP}")?),
                "fen" => Ok(say!("{}", self.game.position())?),
                "hint" => self.hint(),
                "moves" => self.list_moves(),
                "undo" | "takeback" => self.undo(),
                "restart" => self.restart(),
                "board" => self.draw(),
                _ => self.take_move(&line),
            };
            if let Err(refusal) = answer {
                prompt::refuse(&refusal)?;
            }
        }
    }

    fn prompt(&self) -> String {
        match self.game.endings() {
            [] => format!("{}, move {}> ", self.human, self.game.position().move_number()),
            _ => "Game over (undo, restart or quit)> ".to_owned(),
        }
    }

    /// A perfect move, of which there is one until the game is over.
    fn best(&self) -> Result<Move> {
        self.game.hint().context("the game is over")
    }

    fn name(&self, legal: Move) -> Result<String> {
        Ok(self.game.table().algebraic(self.game.position(), legal)?)
    }

    fn hint(&self) -> Result<()> {
        let best = self.best()?;
        Ok(say!("Try {} ({best}).", self.name(best)?)?)
    }

    fn list_moves(&self) -> Result<()> {
        self.best()?;
        Resources::prepare(self.game.clocked(), Question::Moves(self.game.position()))?;
        probe::moves_by_value(self.game.clocked(), self.game.position())
    }

    /// Plays a legal move, showing the progress of any work that the clock now calls for.
    fn play(&mut self, legal: Move) -> Result<Judgement> {
        let next = self.game.table().play(self.game.position(), legal)?;
        Resources::prepare(self.game.clocked(), Question::Probe(&next))?;
        Ok(self.game.play(legal)?)
    }

    fn take_move(&mut self, text: &str) -> Result<()> {
        let best = self.name(self.best()?)?;
        let chosen = self.game.table().parse_move(self.game.position(), text)?;
        let name = self.name(chosen)?;
        match self.play(chosen)? {
            Judgement::Best => say!("You play {name}: {}.", Judgement::Best)?,
            fault => say!("You play {name}: {STRONG}{fault}{STRONG:#}. {best} was best.")?,
        }
        self.reply_and_draw()
    }

    fn undo(&mut self) -> Result<()> {
        let plies = if self.game.position().turn() == self.human { 2 } else { 1 };
        ensure!(self.game.moves().len() >= plies, "you have no move to take back");
        for _ in 0..plies {
            self.game.undo();
        }
        self.draw()
    }

    fn restart(&mut self) -> Result<()> {
        while self.game.undo().is_some() {}
        self.reply_and_draw()
    }

    fn reply_and_draw(&mut self) -> Result<()> {
        if self.game.position().turn() != self.human
            && let Some(reply) = self.game.hint()
        {
            say!("{} plays {}.", !self.human, self.name(reply)?)?;
            self.play(reply)?;
        }
        self.draw()
    }

    fn draw(&self) -> Result<()> {
        let position = self.game.position();
        let turn = position.turn();
        say!()?;
        diagram::board(position, self.human, self.game.moves().last().copied())?;
        say!()?;
        match self.game.endings() {
            [] => {
                let check = if self.game.table().is_check(position)? { ", in check" } else { "" };
                let result = limit::result(self.game.ruling(), turn, self.game.clocked().limit());
                say!("{turn} to move{check}. {result}")?;
            }
            [Ending::Checkmate] => say!("{STRONG}{} wins by checkmate.{STRONG:#}", !turn)?,
            [Ending::WinningStalemate] => say!("{STRONG}{} wins by stalemate.{STRONG:#}", !turn)?,
            draws => {
                let reasons: Vec<_> = draws.iter().map(Ending::to_string).collect();
                say!("{STRONG}Draw by {}.{STRONG:#}", reasons.join(" and by "))?;
            }
        }
        Ok(())
    }
}
