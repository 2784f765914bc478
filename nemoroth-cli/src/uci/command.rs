//! Lines of input, read as commands.

use std::io::{BufRead, Read};
use std::iter;

use anyhow::{Result, ensure};

/// Room for a `position` with the longest game.
const MAX_LINE_BYTES: usize = 1 << 20;

/// A command's first word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    /// `uci`
    Uci,
    /// `isready`
    IsReady,
    /// `ucinewgame`
    NewGame,
    /// `setoption`
    SetOption,
    /// `position`
    Position,
    /// `go`
    Go,
    /// `stop`
    Stop,
    /// `ponderhit`
    PonderHit,
    /// `quit`
    Quit,
    /// `d`
    Display,
    /// Part of the protocol, but of no concern to this engine.
    Ignored,
    /// No word of the protocol.
    Unknown,
}

impl Verb {
    fn of(word: &str) -> Self {
        match word.to_ascii_lowercase().as_str() {
            "uci" => Self::Uci,
            "isready" => Self::IsReady,
            "ucinewgame" => Self::NewGame,
            "setoption" => Self::SetOption,
            "position" => Self::Position,
            "go" => Self::Go,
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "quit" => Self::Quit,
            "d" => Self::Display,
            "debug" | "register" => Self::Ignored,
            _ => Self::Unknown,
        }
    }
}

/// A verb and its arguments.
pub struct Command {
    /// What is asked for.
    pub verb: Verb,
    /// The rest of the line, or the first word of an unknown command.
    arguments: String,
    is_cut: bool,
}

impl Command {
    /// The text after the verb, unless the line was too long to be read whole.
    pub fn arguments(&self) -> Result<&str> {
        ensure!(!self.is_cut, "the line is over the limit of {} MiB", MAX_LINE_BYTES >> 20);
        Ok(&self.arguments)
    }

    /// The protocol skips unknown words before a command. They come first, as a command of their
    /// own, so that they are reported.
    pub fn parse(bytes: &[u8]) -> Vec<Self> {
        let line = String::from_utf8_lossy(bytes);
        let mut rest = line.trim_start_matches('\u{feff}').trim();
        // A command that a script has commented out must not be obeyed.
        let is_comment = rest.starts_with('#');
        let mut commands = Vec::new();
        while !rest.is_empty() {
            let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            let verb = if is_comment { Verb::Unknown } else { Verb::of(word) };
            let command =
                |text: &str| Self { verb, arguments: text.to_owned(), is_cut: is_cut(bytes) };
            if verb != Verb::Unknown {
                commands.push(command(after));
                break;
            }
            if commands.is_empty() {
                commands.push(command(word));
            }
            rest = after.trim_start();
        }
        commands
    }
}

/// The lines of `input`; of one that is too long, only enough to show that.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = Vec<u8>> {
    let mut was_cut = false;
    iter::from_fn(move || {
        if was_cut {
            input.skip_until(b'\n').ok()?;
        }
        let mut line = Vec::new();
        input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line).ok()?;
        was_cut = is_cut(&line);
        (!line.is_empty()).then_some(line)
    })
}

fn is_cut(line: &[u8]) -> bool {
    line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n")
}
