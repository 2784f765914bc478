//! Boards, pieces and values as text.

use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use nemoroth_endgame::{Color, Move, Position, Square, Value};

use crate::output::say;

const LIGHT_SQUARE: Ansi256Color = Ansi256Color(137);
const DARK_SQUARE: Ansi256Color = Ansi256Color(94);
const LAST_MOVE: Ansi256Color = Ansi256Color(65);
const WHITE_PIECE: Ansi256Color = Ansi256Color(231);
const BLACK_PIECE: Ansi256Color = Ansi256Color(16);

/// Prints the board with `near` at the bottom.
pub fn board(position: &Position, near: Color, last: Option<Move>) -> io::Result<()> {
    let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let mut files: Vec<u8> = (0..position.size().files()).collect();
    let mut ranks: Vec<u8> = (0..position.size().ranks()).collect();
    if near == Color::White {
        ranks.reverse()
    } else {
        files.reverse()
    }
    for rank in ranks {
        let cell = |&file| {
            let square = Square { file, rank };
            let letter = position.letter(square);
            let style = style(square, letter, last);
            format!("{style} {} {style:#}", letter.unwrap_or(if coloured { ' ' } else { '.' }))
        };
        let row = files.iter().map(cell).collect::<String>();
        let row = if coloured { row } else { anstream::adapter::strip_str(&row).to_string() };
        say!("{:>2} {}", rank + 1, row.trim_end())?;
    }
    say!(
        "  {}",
        files.iter().map(|file| format!("  {}", char::from(b'a' + file))).collect::<String>()
    )
}

fn style(square: Square, letter: Option<char>, last: Option<Move>) -> Style {
    let ground = match last {
        Some(last) if [last.from, last.to].contains(&square) => LAST_MOVE,
        _ if square.file % 2 == square.rank % 2 => DARK_SQUARE,
        _ => LIGHT_SQUARE,
    };
    let ink = if letter.is_some_and(char::is_lowercase) { BLACK_PIECE } else { WHITE_PIECE };
    ink.on(ground).bold()
}

/// What perfect play brings: "White mates in 3".
pub fn outlook(value: Value, turn: Color) -> String {
    let winner = if matches!(value, Value::Win { .. }) { turn } else { !turn };
    match value.mate_in() {
        Some(0) => format!("{turn} is checkmated"),
        Some(moves) => format!("{winner} mates in {moves}"),
        None => "No mate can be forced".to_owned(),
    }
}
