//! Pictures of a position: plain text, coloured text and SVG.

mod svg;
mod text;

use smallvec::SmallVec;

use crate::{Color, Compelled, Move, Piece, Position, Square, SquareSet};

/// A picture of a position, for a terminal or a page.
///
/// Every form shows statues, digesting Leaf Piles, each occupant of a crowd, ichor counts and the
/// compelled pieces of both sides, and none of them by colour alone.
///
/// ```
/// use nemoroth_core::{Diagram, Position};
///
/// let position = Position::default();
/// assert!(Diagram::new(&position).text().starts_with("8   w"));
/// assert!(Diagram::new(&position).flipped(true).svg().starts_with("<svg"));
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    position: Position,
    flipped: bool,
    last_move: Option<Move>,
    doomed: SquareSet,
}

impl Diagram {
    /// The width of the frame in [`svg`](Self::svg), in its own units, for drawing on top of it.
    pub const SVG_MARGIN: usize = svg::MARGIN;
    /// The width of a square in the same units.
    pub const SVG_SQUARE: usize = svg::SQUARE;

    /// A diagram seen from White's side, with no move marked.
    pub fn new(position: &Position) -> Self {
        Self { position: *position, flipped: false, last_move: None, doomed: SquareSet::EMPTY }
    }

    /// Shows the board from Black's side.
    #[must_use]
    pub fn flipped(self, flipped: bool) -> Self {
        Self { flipped, ..self }
    }

    /// Marks the move that led to the position.
    #[must_use]
    pub fn last_move(self, last_move: Option<Move>) -> Self {
        Self { last_move, ..self }
    }

    /// Marks the squares of pieces that can never be saved.
    #[must_use]
    pub fn doomed(self, doomed: SquareSet) -> Self {
        Self { doomed, ..self }
    }

    /// The board in ASCII, with pieces written as in FEN.
    ///
    /// Lines below it list the occupants of each crowd, give the count of ichor that lies under a
    /// piece, and explain the signs in use. Every line ends in a newline.
    pub fn text(&self) -> String {
        text::draw(&self.cells(), text::Ink::Plain)
    }

    /// The same as [`text`](Self::text), coloured for a 256-colour terminal.
    pub fn ansi(&self) -> String {
        text::draw(&self.cells(), text::Ink::Ansi)
    }

    /// A self-contained SVG image, which may be saved as a file or set into an HTML page.
    ///
    /// A crowd of more than four is spelled out below the board, which makes the image taller.
    pub fn svg(&self) -> String {
        svg::draw(&self.cells(), &self.position)
    }

    /// An SVG that draws nothing, but defines the pictures for a page's own board: each piece as
    /// `nemoroth-piece-` and its FEN form, `nemoroth-ichor` and `nemoroth-compelled`, all 45 by 45.
    pub fn artwork() -> String {
        svg::artwork()
    }

    /// The 64 squares in reading order.
    fn cells(&self) -> Vec<Cell> {
        let compelled: Vec<Compelled> =
            Color::ALL.into_iter().flat_map(|color| self.position.compelled(color)).collect();
        let mut cells: Vec<Cell> =
            Square::all().map(|square| self.cell(square, &compelled)).collect();
        cells.sort_by_key(|cell| (7 - cell.square.rank(), cell.square.file()));
        if self.flipped {
            cells.reverse();
        }
        cells
    }

    fn cell(&self, square: Square, compelled: &[Compelled]) -> Cell {
        let occupant = |piece: Piece| Occupant {
            piece,
            compelled: compelled.iter().any(|one| one.square == square && one.piece == piece),
        };
        Cell {
            square,
            occupants: self.position.occupants(square).into_iter().map(occupant).collect(),
            ichor: self.position.ichor(square),
            is_doomed: self.doomed.contains(square),
            moved_from: self.last_move.is_some_and(|last| last.from() == square),
            moved_to: self.last_move.is_some_and(|last| last.to() == square),
        }
    }
}

/// All that a diagram shows of one square.
struct Cell {
    square: Square,
    occupants: SmallVec<[Occupant; 4]>,
    ichor: u8,
    is_doomed: bool,
    moved_from: bool,
    moved_to: bool,
}

#[derive(Clone, Copy)]
struct Occupant {
    piece: Piece,
    compelled: bool,
}

impl Cell {
    fn is_light(&self) -> bool {
        (self.square.file() + self.square.rank()) % 2 == 1
    }

    fn is_crowded(&self) -> bool {
        self.occupants.len() > 1
    }

    fn has_compelled(&self) -> bool {
        self.occupants.iter().any(|occupant| occupant.compelled)
    }

    fn in_last_move(&self) -> bool {
        self.moved_from || self.moved_to
    }

    fn file_label(&self) -> char {
        char::from(b'a' + self.square.file())
    }

    fn rank_label(&self) -> u8 {
        self.square.rank() + 1
    }
}
