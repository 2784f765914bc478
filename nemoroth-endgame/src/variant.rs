//! The rules in which an ending may differ from chess.

use std::fmt;
use std::str::FromStr;

use crate::error::quoted;
use crate::{BoardSize, Color, Error, Piece, Position};

/// How the pawn, `P`, moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pawn {
    /// With a double step, and so with en passant.
    #[default]
    Chess,
    /// With neither, as in shatranj and makruk.
    Shatranj,
    /// It moves diagonally, also by a double step, and captures straight ahead, also en passant.
    Berolina,
}

/// Reads `chess`, `shatranj` or `makruk`, or `berolina`, in any case.
impl FromStr for Pawn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Pawn, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "chess" => Ok(Pawn::Chess),
            "shatranj" | "makruk" => Ok(Pawn::Shatranj),
            "berolina" => Ok(Pawn::Berolina),
            _ => Err(Error::Option(format!(
                "a pawn is that of chess, shatranj, makruk or berolina, not {}",
                quoted(text)
            ))),
        }
    }
}

impl fmt::Display for Pawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Pawn::Chess => "chess",
            Pawn::Shatranj => "shatranj",
            Pawn::Berolina => "Berolina",
        })
    }
}

/// The royal pieces, what stalemate is worth, the pawn, and promotion. The default is chess.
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    /// How White's king moves, if not as in chess. It is `K` in a FEN all the same.
    pub white_king: Option<Piece>,
    /// The same for Black's.
    pub black_king: Option<Piece>,
    /// Whether a side that is stalemated loses. Such a win counts as a mate.
    pub stalemate_wins: bool,
    /// The pieces that a man may become, if not those of chess.
    pub promotions: Vec<Piece>,
    /// How the pawn moves.
    pub pawn: Pawn,
    /// The pieces that promote, beside the pawn.
    pub promoting: Vec<Piece>,
    /// A move promotes if it ends in the last so many ranks; 1 by default.
    pub promotion_zone: usize,
    /// Whether a man may stay as it is, unless it could then never move again.
    pub optional_promotion: bool,
}

impl Default for Variant {
    fn default() -> Variant {
        Variant {
            white_king: None,
            black_king: None,
            stalemate_wins: false,
            promotions: Vec::new(),
            pawn: Pawn::Chess,
            promoting: Vec::new(),
            promotion_zone: 1,
            optional_promotion: false,
        }
    }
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
        if self.has_chess_kings() { fen.parse() } else { Position::with_any_kings(fen) }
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

    /// A pawn needs a rank to stand on, between its back rank and the zone.
    pub(crate) fn check_zone(&self, size: BoardSize) -> Result<(), Error> {
        let most = usize::from(size.ranks()) - 2;
        match self.promotion_zone {
            ranks if (1..=most).contains(&ranks) => Ok(()),
            ranks => Err(Error::Option(format!(
                "on {size} the promotion zone has from 1 to {most} ranks, not {ranks}"
            ))),
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let is_promotion = |piece: &&Piece| !piece.is_pawn() && self.choices().contains(piece);
        if let Some(piece) = self.promoting.iter().find(is_promotion) {
            return Err(Error::Option(format!(
                "{piece} promotes, so it cannot be a promotion too; give promotions without it"
            )));
        }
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
