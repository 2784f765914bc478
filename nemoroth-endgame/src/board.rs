//! Boards of any size, their squares, and the two sides.

use std::fmt;
use std::ops::{Not, Range};
use std::str::FromStr;

use crate::error::{Error, quoted};

/// Files to the right and ranks forward. For a piece's moves, that is from its owner's side.
pub(crate) type Offset = (i8, i8);

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Upper case in a FEN.
    White,
    /// Lower case in a FEN.
    Black,
}

impl Color {
    pub(crate) const ALL: [Color; 2] = [Color::White, Color::Black];
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        if self == Color::White { Color::Black } else { Color::White }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Color::White { "White" } else { "Black" })
    }
}

/// A board from 4×4 to 16×16. As text it is files by ranks: `10x8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardSize {
    files: u8,
    ranks: u8,
}

impl BoardSize {
    /// 8×8.
    pub const CHESS: BoardSize = BoardSize { files: 8, ranks: 8 };
    /// The fewest files or ranks.
    pub const MIN_SIDE: u8 = 4;
    /// The most files or ranks.
    pub const MAX_SIDE: u8 = 16;

    /// The board with so many files and ranks.
    pub fn new(files: usize, ranks: usize) -> Result<BoardSize, Error> {
        let fits = |side| (BoardSize::MIN_SIDE.into()..=BoardSize::MAX_SIDE.into()).contains(&side);
        if fits(files) && fits(ranks) {
            Ok(BoardSize { files: files as u8, ranks: ranks as u8 })
        } else {
            Err(Error::Board(format!("a board is from 4x4 to 16x16, not {files}x{ranks}")))
        }
    }

    /// The width.
    pub fn files(self) -> u8 {
        self.files
    }

    /// The height.
    pub fn ranks(self) -> u8 {
        self.ranks
    }

    /// Every square, rank by rank from a1.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.area()).map(move |index| self.square(index))
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.files) * usize::from(self.ranks)
    }

    pub(crate) fn square(self, index: usize) -> Square {
        let files = usize::from(self.files);
        Square { file: (index % files) as u8, rank: (index / files) as u8 }
    }

    pub(crate) fn index(self, square: Square) -> Option<usize> {
        (square.file < self.files && square.rank < self.ranks)
            .then(|| usize::from(square.rank) * usize::from(self.files) + usize::from(square.file))
    }

    /// The squares of a rank, counted from 0 for this side's back rank.
    pub(crate) fn rank_of(self, color: Color, rank: u8) -> Range<usize> {
        self.ranks_of(color, rank..rank + 1)
    }

    /// The squares of several ranks, counted likewise.
    pub(crate) fn ranks_of(self, color: Color, ranks: Range<u8>) -> Range<usize> {
        let ranks = match color {
            Color::White => ranks,
            Color::Black => self.ranks - ranks.end..self.ranks - ranks.start,
        };
        let files = usize::from(self.files);
        usize::from(ranks.start) * files..usize::from(ranks.end) * files
    }

    /// The squares from which a pawn can be taken en passant, if it passed a square `slant` files from its own.
    pub(crate) fn takers_of(self, pawn: usize, slant: i8) -> impl Iterator<Item = usize> {
        let sides = [-1, 1].into_iter().filter(move |&side| slant == 0 || side == slant);
        sides.filter_map(move |side| self.offset(pawn, (side, 0)))
    }

    /// The square so many files and ranks from another, if it is on the board.
    pub(crate) fn offset(self, index: usize, by: Offset) -> Option<usize> {
        let (files, ranks) = by;
        let Square { file, rank } = self.square(index);
        self.index(Square {
            file: file.checked_add_signed(files)?,
            rank: rank.checked_add_signed(ranks)?,
        })
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}

/// Reads `10x8`, or `10` for a square board.
impl FromStr for BoardSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<BoardSize, Error> {
        let (files, ranks) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (files.trim().parse(), ranks.trim().parse()) {
            (Ok(files), Ok(ranks)) => BoardSize::new(files, ranks),
            _ => Err(Error::Board(format!("{} is not a board size such as 10x8", quoted(text)))),
        }
    }
}

/// A square, such as `a1` or `p16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// From 0 for the a-file.
    pub file: u8,
    /// From 0 for White's back rank.
    pub rank: u8,
}

impl Square {
    pub(crate) fn is_dark(self) -> bool {
        self.file % 2 == self.rank % 2
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = ('a'..='z').nth(self.file.into()).unwrap_or('?');
        write!(f, "{file}{}", u32::from(self.rank) + 1)
    }
}

/// A move. It displays in coordinate form: `h1h8`, `a9a10`, `e7e8q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it goes.
    pub to: Square,
    /// The upper-case letter of the piece that the man becomes.
    pub promotion: Option<char>,
}

impl Move {
    /// The move between two squares, legal or not.
    pub fn new(from: Square, to: Square) -> Move {
        Move { from, to, promotion: None }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |letter| write!(f, "{}", letter.to_ascii_lowercase()))
    }
}
