//! A board with lettered pieces on it.

use std::fmt;

use crate::bits::Bits;
use crate::castling::Rights;
use crate::{BoardSize, Color, Square};

/// Any position with one king on each side, on a board of any size. It is read from a FEN and
/// displays as one. What its letters mean is up to a [`Legend`](crate::Legend).
///
/// A right to castle whose king or rook is not at home is dropped, and so is an en passant square
/// that no pawn could capture on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) size: BoardSize,
    /// A letter for each square, or 0.
    pub(crate) cells: [u8; 256],
    pub(crate) turn: Color,
    /// The cell that a pawn has just passed over, beside an enemy pawn.
    pub(crate) passant: Option<u8>,
    pub(crate) castling: Rights,
    pub(crate) halfmove_clock: u32,
    pub(crate) move_number: u32,
}

impl Position {
    /// The board.
    pub fn size(&self) -> BoardSize {
        self.size
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The move number, which rises after Black's turn.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The letter on a square: upper case for White, lower for Black.
    pub fn letter(&self, square: Square) -> Option<char> {
        Some(self.cells[self.size.index(square)?]).filter(|&cell| cell != 0).map(char::from)
    }

    /// Every piece's square and letter, kings included.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, char)> + Clone {
        self.size.squares().filter_map(|square| Some((square, self.letter(square)?)))
    }

    /// One side's pieces other than its king, with their letters in upper case.
    pub(crate) fn army(&self, color: Color) -> impl Iterator<Item = (Square, char)> + Clone {
        let own = self.pieces().filter(move |&(_, letter)| color_of(letter as u8) == color);
        own.map(|(square, letter)| (square, letter.to_ascii_uppercase()))
            .filter(|&(_, letter)| letter != 'K')
    }

    /// The side that has pieces, if the other has a bare king; White if both have.
    pub(crate) fn strong_side_if_any(&self) -> Option<Color> {
        [Color::White, Color::Black].into_iter().find(|&side| self.army(!side).next().is_none())
    }

    /// The squares of White's men, and of Black's.
    pub(crate) fn men(&self) -> [Bits; 2] {
        let mut men = [Bits::NONE; 2];
        for (square, &cell) in self.cells[..self.size.area()].iter().enumerate() {
            if cell != 0 {
                men[color_of(cell) as usize].0[square / 64] |= 1 << (square % 64);
            }
        }
        men
    }

    pub(crate) fn king(&self, color: Color) -> usize {
        self.cells.iter().position(|&cell| cell == cell_of(b'K', color)).unwrap_or(0)
    }

    /// Keeps the square that a pawn has just passed over, if a pawn of the side to move attacks it.
    pub(crate) fn set_passant(&mut self, passed: Option<usize>) {
        self.passant =
            passed.filter(|&square| self.allows_en_passant(square)).map(|square| square as u8);
    }

    fn allows_en_passant(&self, passed: usize) -> bool {
        let mover = self.turn;
        if !self.size.rank_of(!mover, 2).contains(&passed) {
            return false;
        }
        let back = if mover == Color::White { -1 } else { 1 };
        let cell = |files, ranks| {
            self.size.offset(passed, (files, ranks)).map(|square| self.cells[square])
        };
        let has_pawn = |files, color| cell(files, back) == Some(cell_of(b'P', color));
        let way_is_empty = cell(0, 0) == Some(0) && cell(0, -back) == Some(0);
        let has_victim = has_pawn(0, !mover);
        let has_taker = has_pawn(-1, mover) || has_pawn(1, mover);
        way_is_empty && has_victim && has_taker
    }
}

/// The side of the man in a cell that is not empty.
pub(crate) fn color_of(cell: u8) -> Color {
    if cell.is_ascii_uppercase() { Color::White } else { Color::Black }
}

/// The cell that holds a side's man of an upper-case letter.
pub(crate) fn cell_of(letter: u8, color: Color) -> u8 {
    if color == Color::White { letter } else { letter.to_ascii_lowercase() }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
