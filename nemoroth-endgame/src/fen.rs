//! FEN on a board of any size.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::str::FromStr;

use crate::castling::Rights;
use crate::error::{Error, quoted};
use crate::{BoardSize, Color, Position, Square, epd};

/// What messages call the two counters.
const HALFMOVE_CLOCK: &str = "halfmove clock";
const MOVE_NUMBER: &str = "move number";

fn bad(cause: impl fmt::Display) -> Error {
    Error::Position(format!("bad FEN: {cause}"))
}

/// The FEN's own shape gives the board. The fields after the side to move may be left out, and EPD
/// operations may follow, of which `hmvc` and `fmvn` count. It may be spelt as in a web address.
impl FromStr for Position {
    type Err = Error;

    fn from_str(fen: &str) -> Result<Position, Error> {
        let position = Position::with_any_kings(fen)?;
        let [white, black] = Color::ALL.map(|color| position.size.square(position.king(color)));
        if white.file.abs_diff(black.file) <= 1 && white.rank.abs_diff(black.rank) <= 1 {
            return Err(bad(format_args!("the kings on {white} and {black} are adjacent")));
        }
        Ok(position)
    }
}

impl Position {
    /// Reads a FEN whose kings may stand side by side, as royal pieces other than those of chess can.
    pub fn with_any_kings(fen: &str) -> Result<Position, Error> {
        read_as_given(fen).map(|reading| reading.position)
    }

    /// The en passant square of a FEN, if reading drops it because no pawn could capture there.
    pub fn dropped_en_passant(fen: &str) -> Option<Square> {
        let reading = read_as_given(fen).ok()?;
        reading.given_en_passant.filter(|_| reading.position.passant.is_none())
    }

    /// The letters of a FEN's castling field that reading drops, if any, because their king or rook is
    /// not at home.
    pub fn dropped_castling(fen: &str) -> Option<String> {
        let dropped = read_as_given(fen).ok()?.dropped_castling;
        (!dropped.is_empty()).then(|| dropped.to_string())
    }
}

/// A web address has no spaces, so chess sites write those of a FEN as `_`, `+` or `%20`.
fn respaced(fen: &str) -> Cow<'_, str> {
    let fen = fen.trim_start_matches('\u{feff}').trim();
    if fen.contains(char::is_whitespace) {
        return fen.into();
    }
    fen.replace(['_', '+'], " ").replace("%20", " ").replace("%2F", "/").replace("%2f", "/").into()
}

struct Reading {
    position: Position,
    /// The en passant square as it was written, which the position may have dropped.
    given_en_passant: Option<Square>,
    dropped_castling: Rights,
}

fn read_as_given(fen: &str) -> Result<Reading, Error> {
    let fen = respaced(fen);
    let mut fields = Fields(&fen);
    let Board { size, cells } = read_board(fields.next().ok_or_else(|| bad("the text is empty"))?)?;
    fields.skip_empty_hand()?;
    let turn = match fields.next() {
        Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(other) => {
            return Err(bad(format_args!("the side to move is w or b, not {}", quoted(other))));
        }
        None => return Err(bad("the side to move, w or b, must follow the board")),
    };
    let no_field = |field, name| bad(format_args!("{} is no {name} field", quoted(field)));
    let castling = fields.next().filter(|&field| field != "-").unwrap_or("");
    if !castling.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Err(no_field(castling, "castling"));
    }
    let double_step = match fields.next() {
        None | Some("-") => None,
        Some(field) => {
            Some(read_double_step(field, !turn).ok_or_else(|| no_field(field, "en passant"))?)
        }
    };
    let mut halfmove_clock = fields.counter(HALFMOVE_CLOCK)?.unwrap_or(0);
    let mut move_number = fields.counter(MOVE_NUMBER)?.unwrap_or(1);
    for operation in epd::operations(fields.rest()) {
        let operation = operation.map_err(|text| {
            bad(format_args!("{} follows the last field, and is no EPD operation", quoted(text)))
        })?;
        match operation.opcode {
            "hmvc" => halfmove_clock = read_number(operation.operands, HALFMOVE_CLOCK)?,
            "fmvn" => move_number = read_number(operation.operands, MOVE_NUMBER)?,
            _ => {}
        }
    }
    let mut position = Position {
        size,
        cells,
        turn,
        passant: None,
        castling: Rights::NONE,
        halfmove_clock,
        move_number: move_number.max(1),
    };
    if let Some([passed, pawn]) = double_step {
        position.note_double_step(passed, pawn);
    }
    position.castling = Rights::read(castling, &position);
    check_kings(&position)?;
    let dropped_castling = Rights::dropped(castling, &position);
    Ok(Reading {
        position,
        given_en_passant: double_step.map(|[passed, _]| passed),
        dropped_castling,
    })
}

/// The square that a pawn has passed, and its own. That is written only if it is on another file, as in `d3e4`.
fn read_double_step(field: &str, mover: Color) -> Option<[Square; 2]> {
    match field.rfind(char::is_alphabetic)? {
        0 => {
            let passed = read_square(field)?;
            let forward = if mover == Color::White { 1 } else { -1 };
            Some([passed, Square { rank: passed.rank.wrapping_add_signed(forward), ..passed }])
        }
        second => Some([read_square(&field[..second])?, read_square(&field[second..])?]),
    }
}

fn read_square(field: &str) -> Option<Square> {
    let rank = field.strip_prefix(|file| ('a'..='p').contains(&file))?.parse::<u8>().ok()?;
    Some(Square { file: field.as_bytes()[0] - b'a', rank: rank.wrapping_sub(1) })
}

/// The text that is still unread. Its fields end at the first semicolon.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn rest(&self) -> &'a str {
        self.0.trim_start()
    }

    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest();
        let end = text.find(|letter: char| letter.is_whitespace() || ";[".contains(letter));
        let (field, rest) = text.split_at(end.unwrap_or(text.len()));
        self.0 = rest;
        Some(field).filter(|field| !field.is_empty())
    }

    /// The next field as a number, unless the fields have ended or an EPD operation comes next.
    fn counter(&mut self, name: &str) -> Result<Option<u32>, Error> {
        if self.rest().starts_with(char::is_alphabetic) {
            return Ok(None);
        }
        self.next().map(|field| read_number(field, name)).transpose()
    }

    /// Programs for variants with drops write the pieces in hand after the board, in brackets.
    fn skip_empty_hand(&mut self) -> Result<(), Error> {
        match self.rest().strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some(("" | "-", rest)) => self.0 = rest,
            Some((hand, _)) => {
                return Err(bad(format_args!(
                    "pieces in hand, {}, are not supported",
                    quoted(hand)
                )));
            }
            None => {}
        }
        Ok(())
    }
}

fn read_number(field: &str, name: &str) -> Result<u32, Error> {
    field.parse().map_err(|_| bad(format_args!("{} is no {name}", quoted(field))))
}

/// The first field of a FEN.
struct Board {
    size: BoardSize,
    cells: [u8; 256],
}

fn read_board(board: &str) -> Result<Board, Error> {
    let ranks = board.split('/').count();
    let files = read_rank(board.split('/').next().unwrap_or(""), ranks, |_, _| ())?;
    let size = BoardSize::new(files, ranks)?;
    let mut cells = [0; 256];
    for (rank, text) in (0..ranks).rev().zip(board.split('/')) {
        let width = read_rank(text, rank + 1, |file, letter| {
            if file < files {
                cells[rank * files + file] = letter;
            }
        })?;
        if width != files {
            return Err(bad(format_args!(
                "rank {} has {width} squares, but rank {ranks} has {files}",
                rank + 1
            )));
        }
    }
    Ok(Board { size, cells })
}

/// Hands each letter with its file to `put`, and returns the rank's width.
fn read_rank(
    mut text: &str,
    number: usize,
    mut put: impl FnMut(usize, u8),
) -> Result<usize, Error> {
    let mut file = 0;
    while let Some(first) = text.chars().next() {
        let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let digits = &text[..text.len() - rest.len()];
        match digits.parse::<u8>() {
            Ok(run) if first != '0' => {
                file += usize::from(run);
                text = rest;
            }
            _ if first.is_ascii_alphabetic() => {
                put(file, first as u8);
                file += 1;
                text = &text[1..];
            }
            _ => {
                return Err(bad(format_args!(
                    "in rank {number}, {} starts with no piece or run of empty squares",
                    quoted(text)
                )));
            }
        }
    }
    Ok(file)
}

fn check_kings(position: &Position) -> Result<(), Error> {
    for (letter, color) in ['K', 'k'].into_iter().zip(Color::ALL) {
        match position.pieces().filter(|&(_, found)| found == letter).count() {
            0 => return Err(bad(format_args!("{color} has no king"))),
            1 => {}
            _ => return Err(bad(format_args!("{color} has more than one king"))),
        }
    }
    Ok(())
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..self.size.ranks()).rev() {
            let mut empty = 0;
            // One square past the edge ends the last run.
            for file in 0..=self.size.files() {
                let edge = (file == self.size.files()).then_some(if rank > 0 { '/' } else { ' ' });
                let Some(letter) = edge.or(self.letter(Square { file, rank })) else {
                    empty += 1;
                    continue;
                };
                if empty > 0 {
                    write!(f, "{}", std::mem::take(&mut empty))?;
                }
                f.write_char(letter)?;
            }
        }
        let turn = if self.turn == Color::White { 'w' } else { 'b' };
        let squares =
            self.passant.map(|it| [it.passed, it.pawn].map(|cell| self.size.square(cell.into())));
        let passed = match squares {
            None => "-".to_owned(),
            Some([passed, pawn]) if passed.file == pawn.file => passed.to_string(),
            Some([passed, pawn]) => format!("{passed}{pawn}"),
        };
        write!(f, "{turn} {} {passed} {} {}", self.castling, self.halfmove_clock, self.move_number)
    }
}
