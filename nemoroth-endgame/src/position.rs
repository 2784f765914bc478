//! A board with lettered pieces on it.

use std::fmt;

use crate::bits::Bits;
use crate::castling::Rights;
use crate::roster::DOUBLE_STEP_RANK;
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
    /// Only if an enemy pawn stands ready to capture.
    pub(crate) passant: Option<Passant>,
    pub(crate) castling: Rights,
    pub(crate) halfmove_clock: u32,
    pub(crate) move_number: u32,
}

/// A double step that has just been made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Passant {
    /// The cell that the pawn passed over.
    pub(crate) passed: u8,
    /// The pawn's cell, which for a Berolina pawn is on the next file.
    pub(crate) pawn: u8,
}

impl Passant {
    /// The cell that the pawn came from.
    pub(crate) fn origin(self) -> usize {
        2 * usize::from(self.passed) - usize::from(self.pawn)
    }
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

    /// Notes a double step over `passed` to `pawn`, if it can have been made and a pawn of the side to move
    /// attacks that square.
    pub(crate) fn note_double_step(&mut self, passed: Square, pawn: Square) {
        let cells = self.size.index(passed).zip(self.size.index(pawn));
        let passant =
            cells.map(|(passed, pawn)| Passant { passed: passed as u8, pawn: pawn as u8 });
        self.passant = passant.filter(|&passant| self.allows_en_passant(passant));
    }

    fn allows_en_passant(&self, passant: Passant) -> bool {
        let mover = self.turn;
        let passed = usize::from(passant.passed);
        let pawn = usize::from(passant.pawn);
        let slant = self.size.square(passed).file as i8 - self.size.square(pawn).file as i8;
        let is_double_step = self.size.rank_of(!mover, 2).contains(&passed)
            && self.size.rank_of(!mover, DOUBLE_STEP_RANK).contains(&pawn)
            && slant.abs() <= 1
            && self.size.offset(passed, (slant, 0)).is_some();
        if !is_double_step {
            return false;
        }
        let way_is_empty = self.cells[passed] == 0 && self.cells[passant.origin()] == 0;
        let has_victim = self.cells[pawn] == cell_of(b'P', !mover);
        let mut takers = self.size.takers_of(pawn, slant);
        way_is_empty
            && has_victim
            && takers.any(|square| self.cells[square] == cell_of(b'P', mover))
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
