//! Results on standard output, progress on standard error, and colour only on a terminal.

use std::io::{self, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;
use nemoroth_core::{Diagram, Game, SquareSet};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{progress, wording};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();

/// Like `println!`, but drops colour off a terminal and returns an error for a closed pipe.
macro_rules! say {
    ($($format:tt)*) => {{
        use std::io::Write as _;
        writeln!(anstream::stdout(), $($format)*)
    }};
}
pub(crate) use say;

/// Reports why the program ends, and returns its exit status. A reader that went away is no fault.
pub fn failure(error: &anyhow::Error) -> u8 {
    let kind = error.downcast_ref().map(io::Error::kind);
    if kind == Some(io::ErrorKind::BrokenPipe) {
        return 0;
    }
    let message = wording::printable(&format!("{error:#}"));
    // If standard error is closed too, the status is all that can be reported.
    let _ = writeln!(anstream::stderr(), "{ERROR}error:{ERROR:#} {message}");
    1
}

/// Prints an aside on standard error.
pub fn note(text: &str) {
    // An aside that cannot be shown is no reason to withhold the result.
    let _ = writeln!(io::stderr(), "note: {}", wording::printable(text));
}

/// A result's JSON object, with one key more.
pub fn json_with(key: &str, value: impl Serialize, result: impl Serialize) -> Value {
    let mut object = json!(result);
    object[key] = json!(value);
    object
}

/// The diagram of the game's present position.
pub fn diagram(game: &Game, flipped: bool) -> Diagram {
    Diagram::new(game.position()).flipped(flipped).last_move(game.moves().last().copied())
}

/// Prints the board with the status beneath it.
pub fn board(game: &Game, flipped: bool) -> io::Result<()> {
    marked_board(game, flipped, SquareSet::EMPTY)
}

/// Prints the board and the status, with the pieces marked that can never be saved.
pub fn marked_board(game: &Game, flipped: bool, doomed: SquareSet) -> io::Result<()> {
    let diagram = diagram(game, flipped).doomed(doomed);
    let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    say!("{}", if coloured { diagram.ansi() } else { diagram.text() }.trim_end())?;
    say!()?;
    status(game)
}

/// Prints whose turn it is or who has won, and what compels the side to move.
pub fn status(game: &Game) -> io::Result<()> {
    let turn = game.position().turn();
    let compelled = game.position().compelled(turn);
    match (game.outcome(), compelled.len()) {
        (Some(outcome), 0) => say!("{STRONG}{outcome}.{STRONG:#} {turn} has no legal move."),
        (Some(outcome), _) => say!("{STRONG}{outcome}.{STRONG:#} {turn} can save no piece:"),
        (None, 0) => say!("{turn} to move."),
        (None, 1) => say!("{turn} to move, and must save the compelled piece:"),
        (None, _) => say!("{turn} to move, and must save one of these compelled pieces:"),
    }?;
    compelled.iter().try_for_each(|piece| say!("  {}", wording::sentence(piece)))
}

/// A sign of life on standard error, if that is a terminal. It vanishes when dropped.
pub fn spinner(message: &'static str) -> ProgressBar {
    let spinner = progress::line("{spinner} {wide_msg}").with_message(message);
    spinner.enable_steady_tick(Duration::from_millis(120));
    spinner
}
