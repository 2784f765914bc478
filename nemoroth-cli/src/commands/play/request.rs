//! What the player can type at the prompt.

use std::path::PathBuf;

pub const HELP: &str = "\
Type a move, such as Bd3, e1d3 or e2-e3. A scream names the Go Away's own square: Ab1.
  moves [SQUARE]  list the legal moves and what they do, or only those from one square
  hint            ask for a good move
  why             say what is threatened, or why the game is lost
  why MOVE        say how a move would be punished, or what it gains; it is not played
  undo            take back your last move, and the reply to it
  board           draw the board again
  rules           summarise the pieces and the rules
  save [FILE]     write the game as PGN, by default where it was last saved or read;
                  `nemoroth play FILE` resumes it
  resign          give up the game
  accept          take the win, once the engine has offered to resign
  quit            leave";

/// One line from the player.
pub enum Request<'a> {
    Nothing,
    Move(&'a str),
    Moves(Option<&'a str>),
    Hint,
    Why,
    WhyMove(&'a str),
    Undo,
    Board,
    Rules,
    Help,
    Save(Option<PathBuf>),
    Resign,
    Accept,
    Quit,
}

impl<'a> Request<'a> {
    /// Whatever is not a command is taken for a move.
    pub fn read(line: &'a str) -> Self {
        let line = line.trim();
        let word = line.split_whitespace().next().unwrap_or_default();
        let rest = line[word.len()..].trim_start();
        let argument = (!rest.is_empty()).then_some(rest);
        match (word.to_lowercase().as_str(), argument) {
            ("", _) => Self::Nothing,
            ("moves", square) => Self::Moves(square),
            ("hint", None) => Self::Hint,
            ("why" | "why?" | "threat" | "threats", None) => Self::Why,
            ("why", Some(text)) => Self::WhyMove(text.strip_prefix("not ").unwrap_or(text)),
            ("undo", None) => Self::Undo,
            ("board", None) => Self::Board,
            ("rules", None) => Self::Rules,
            ("help" | "?", _) => Self::Help,
            ("save", file) => Self::Save(file.map(typed_path)),
            ("resign", None) => Self::Resign,
            ("accept", None) => Self::Accept,
            ("quit" | "exit" | "q", None) => Self::Quit,
            _ => Self::Move(line),
        }
    }
}

/// No shell stands between the player and this prompt to remove quotes and expand `~`.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim_matches(['"', '\'']);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(text),
    }
}
