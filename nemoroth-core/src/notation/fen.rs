//! Reading and writing FEN.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::str::FromStr;

use thiserror::Error;

use super::ParseError;
use crate::{Color, Position, Rules, Setup, SetupError, Square};

/// Why a text is not the FEN of a position.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum FenError {
    /// The text has no meaning.
    #[error("bad FEN, {place}: {cause}")]
    #[non_exhaustive]
    Syntax {
        /// The field or rank at fault.
        place: String,
        /// What is wrong there.
        cause: String,
    },
    /// The text is a FEN of orthodox chess.
    #[error(
        "this is an orthodox chess position, not Nemoroth, whose pieces are B, G, L, A, W, H, Z and M"
    )]
    OrthodoxChess,
    /// The text describes something that is no valid position.
    #[error("impossible position: {0}")]
    Invalid(SetupError),
}

fn syntax(place: impl ToString, cause: impl ToString) -> FenError {
    FenError::Syntax { place: place.to_string(), cause: cause.to_string() }
}

/// A FEN that has no space comes from a web address, which spells spaces and some signs otherwise.
fn unescaped(fen: &str) -> Cow<'_, str> {
    if fen.trim().contains(char::is_whitespace) {
        return fen.into();
    }
    let mut plain = fen.replace(['_', '+'], " ");
    for sign in [" ", "/", "(", ")", ",", ":"] {
        let escape = format!("%{:X}", sign.as_bytes()[0]);
        plain = plain.replace(&escape, sign).replace(&escape.to_lowercase(), sign);
    }
    plain.into()
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Position, FenError> {
        Position::from_setup(&fen.parse()?).map_err(FenError::Invalid)
    }
}

/// Reads a FEN without validating the position.
impl FromStr for Setup {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Setup, FenError> {
        let mut setup = Setup::default();
        let fen = unescaped(fen);
        let mut fields = fen.split_whitespace().peekable();
        read_board(fields.next().ok_or_else(|| syntax("board", "the text is empty"))?, &mut setup)?;
        setup.turn = match fields.next() {
            Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            Some(other) => return Err(syntax("side to move", ParseError::new(other, "w or b"))),
            None => return Err(syntax("side to move", "w or b must follow the board")),
        };
        // A field that is left out shows in the shape of the next one.
        let is_number = |field: &&str| field.starts_with(|c: char| c.is_ascii_digit());
        let is_rules =
            |field: &&str| field.starts_with(char::is_alphabetic) && field.parse::<Rules>().is_ok();
        if let Some(ichor) = fields.next_if(|field| !is_number(field) && !is_rules(field)) {
            read_ichor(ichor, &mut setup).map_err(|cause| syntax("ichor", cause))?;
        }
        if let Some(number) = fields.next_if(|field| !is_rules(field)) {
            let unreadable = |_| syntax("move number", ParseError::new(number, "a move number"));
            // Some programs write 0 where they keep no count.
            setup.move_number = number.parse::<u32>().map_err(unreadable)?.max(1);
        }
        // People put a space after a comma.
        let mut expects_options = true;
        while let Some(options) = fields.next_if(|field| expects_options || is_rules(field)) {
            let named: Rules = options.parse().map_err(|cause| syntax("rule options", cause))?;
            setup.rules = setup.rules | named;
            expects_options = options.ends_with(',');
        }
        match fields.next() {
            Some(extra) => {
                Err(syntax("end", ParseError::new(extra, "expected after the last field")))
            }
            None => Ok(setup),
        }
    }
}

fn read_board(board: &str, setup: &mut Setup) -> Result<(), FenError> {
    let orthodox = |c: char| "kqrbnp12345678/".contains(c.to_ascii_lowercase());
    if board.chars().all(orthodox) && board.contains(['k', 'K']) && board.contains('/') {
        return Err(FenError::OrthodoxChess);
    }
    let ranks = board.split('/').count();
    if ranks != 8 {
        return Err(syntax("board", format!("it needs 8 ranks separated by /, and has {ranks}")));
    }
    for (rank, text) in (0..8).rev().zip(board.split('/')) {
        read_rank(text, rank, setup)
            .map_err(|cause| syntax(format!("rank {}", rank + 1), cause))?;
    }
    Ok(())
}

fn read_rank(mut text: &str, rank: u8, setup: &mut Setup) -> Result<(), String> {
    let too_long = || "it has more than 8 files".to_owned();
    let mut file = 0;
    while let Some(first) = text.chars().next() {
        let square = Square::new(file, rank).ok_or_else(too_long)?;
        if let Some(run @ 1..) = first.to_digit(10) {
            file += run as u8;
            text = &text[1..];
            continue;
        }
        if let Some(rest) = text.strip_prefix('(') {
            let (mut crowd, rest) = rest
                .split_once(')')
                .ok_or_else(|| format!("the crowd on {square} is not closed"))?;
            if crowd.is_empty() {
                return Err(format!("the crowd on {square} is empty"));
            }
            while !crowd.is_empty() {
                crowd = read_piece(crowd, square, setup)?;
            }
            text = rest;
        } else {
            text = read_piece(text, square, setup)?;
        }
        file += 1;
    }
    match file {
        8 => Ok(()),
        9.. => Err(too_long()),
        _ => Err(format!("it needs 8 files, and has {file}")),
    }
}

/// Reads one piece, and returns the text after it.
fn read_piece<'a>(text: &'a str, square: Square, setup: &mut Setup) -> Result<&'a str, String> {
    let length = if text.starts_with(['p', 'd']) { 2 } else { 1 };
    let end = text.char_indices().nth(length).map_or(text.len(), |(index, _)| index);
    setup
        .pieces
        .push((square, text[..end].parse().map_err(|cause| format!("on {square}, {cause}"))?));
    Ok(&text[end..])
}

fn read_ichor(text: &str, setup: &mut Setup) -> Result<(), ParseError> {
    if text == "-" {
        return Ok(());
    }
    for item in text.split(',') {
        let (square, count) =
            item.split_once(':').ok_or_else(|| ParseError::new(item, "- or square:count"))?;
        let count = count.parse().map_err(|_| ParseError::new(count, "a count from 1 to 10"))?;
        setup.ichor.push((square.parse()?, count));
    }
    Ok(())
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_setup().fmt(f)
    }
}

/// Writes a FEN, also of a setup that is no valid position.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pieces = self.pieces.clone();
        let mut ichor = self.ichor.clone();
        pieces.sort_unstable();
        ichor.sort_unstable();
        for rank in (0..8).rev() {
            let mut empty = 0;
            for square in (0..8).filter_map(|file| Square::new(file, rank)) {
                let rest = &pieces[pieces.partition_point(|&(at, _)| at < square)..];
                let occupants = &rest[..rest.partition_point(|&(at, _)| at == square)];
                empty += usize::from(occupants.is_empty());
                if empty > 0 && (!occupants.is_empty() || square.file() == 7) {
                    write!(f, "{}", std::mem::take(&mut empty))?;
                }
                let (open, close) = if occupants.len() > 1 { ("(", ")") } else { ("", "") };
                f.write_str(open)?;
                occupants.iter().try_for_each(|(_, piece)| write!(f, "{piece}"))?;
                f.write_str(close)?;
            }
            f.write_char(if rank > 0 { '/' } else { ' ' })?;
        }
        f.write_char(if self.turn == Color::White { 'w' } else { 'b' })?;
        for (index, (square, count)) in ichor.iter().enumerate() {
            write!(f, "{}{square}:{count}", if index == 0 { ' ' } else { ',' })?;
        }
        if ichor.is_empty() {
            f.write_str(" -")?;
        }
        write!(f, " {}", self.move_number)?;
        if self.rules != Rules::STANDARD {
            write!(f, " {}", self.rules)?;
        }
        Ok(())
    }
}
