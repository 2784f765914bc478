//! What the commands that hold a conversation share: reading a line, and a move in it.

use std::io;

use anyhow::{Context, Error, Result, bail};
use nemoroth_core::{Game, Move, MoveError};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::output::{ERROR, say};
use crate::{input, wording};

pub struct Prompt(DefaultEditor);

impl Prompt {
    pub fn new() -> Result<Prompt> {
        Ok(Prompt(DefaultEditor::with_config(Config::builder().auto_add_history(true).build())?))
    }

    /// The next line, trimmed; `None` after Ctrl-C or the end of input.
    pub fn line(&mut self, prompt: &str) -> Result<Option<String>> {
        match self.0.readline(prompt) {
            Ok(line) => Ok(Some(line.trim().to_owned())),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(error).context("cannot read your move"),
        }
    }

    /// As `line`, and also `None` if the user types `quit`.
    pub fn line_or_quit(&mut self, prompt: &str) -> Result<Option<String>> {
        let is_quit = |line: &str| matches!(line.to_lowercase().as_str(), "quit" | "exit" | "q");
        Ok(self.line(prompt)?.filter(|line| !is_quit(line)))
    }
}

/// Reads a move, which may have its number before it.
pub fn parse_move(game: &Game, text: &str) -> Result<Move> {
    match game.parse_move(input::without_number(game, text)?) {
        Ok(legal) => Ok(legal),
        Err(error @ MoveError::Unreadable { .. }) => bail!("{error}; type moves or help"),
        // The prefix keeps `a3` from being capitalised into another move.
        Err(error) => bail!("not played: {error}"),
    }
}

/// Says why a line was not obeyed.
pub fn refuse(refusal: &Error) -> io::Result<()> {
    say!("{ERROR}{}{ERROR:#}", wording::sentence(format!("{refusal:#}")))
}
