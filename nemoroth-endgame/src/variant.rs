//! The rules in which an ending may differ from chess.

use crate::{Color, Error, Piece, Position, fen};

/// The royal pieces, what stalemate is worth, and what pawns become. The default is chess.
///
/// ```
/// use nemoroth_endgame::{BoardSize, Table, TableOptions};
///
/// let mut options = TableOptions::default();
/// options.variant.black_king = Some("knight".parse()?);
/// let table = Table::new(BoardSize::CHESS, &["rook".parse()?], &options)?;
/// assert_eq!(table.stats().longest_mate(), Some(14));
/// # Ok::<(), nemoroth_endgame::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    /// How White's king moves, if not as in chess. It is `K` in a FEN all the same.
    pub white_king: Option<Piece>,
    /// The same for Black's.
    pub black_king: Option<Piece>,
    /// Whether a side that is stalemated loses. Such a win counts as a mate.
    pub stalemate_wins: bool,
    /// The pieces that a pawn may become, if not those of chess.
    pub promotions: Vec<Piece>,
}

impl Variant {
    /// The most pieces that a pawn may choose from.
    pub const MAX_PROMOTIONS: usize = 8;

    /// Makes a side's king move as the piece of this name or notation.
    pub fn set_king(&mut self, color: Color, piece: &str) -> Result<(), Error> {
        let piece = if piece.eq_ignore_ascii_case("king") { "K" } else { piece };
        let king = if color == Color::White { &mut self.white_king } else { &mut self.black_king };
        *king = Some(piece.parse()?);
        Ok(())
    }

    /// Reads a FEN. Unlike chess kings, other royal pieces may stand side by side.
    pub fn position(&self, fen: &str) -> Result<Position, Error> {
        if self.has_chess_kings() { fen.parse() } else { fen::read(fen) }
    }

    pub(crate) fn king(&self, color: Color) -> Piece {
        let given = if color == Color::White { &self.white_king } else { &self.black_king };
        given.clone().unwrap_or_else(|| Piece::orthodox('K'))
    }

    pub(crate) fn choices(&self) -> Vec<Piece> {
        match self.promotions[..] {
            [] => ['Q', 'R', 'B', 'N'].map(Piece::orthodox).into(),
            _ => self.promotions.clone(),
        }
    }

    fn given_kings(&self) -> impl Iterator<Item = &Piece> {
        self.white_king.iter().chain(&self.black_king)
    }

    fn has_chess_kings(&self) -> bool {
        self.given_kings().all(|king| *king == Piece::orthodox('K'))
    }

    /// Whether a game is won as in chess.
    pub(crate) fn has_chess_mates(&self) -> bool {
        self.has_chess_kings() && !self.stalemate_wins
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let most = Variant::MAX_PROMOTIONS;
        let given = self.promotions.len();
        if given > most {
            return Err(Error::Option(format!(
                "a pawn promotes to at most {most} pieces, not {given}"
            )));
        }
        match self.given_kings().chain(&self.promotions).any(Piece::is_pawn) {
            true => Err(Error::Piece("a pawn can be neither a king nor a promotion".to_owned())),
            false => Ok(()),
        }
    }
}
