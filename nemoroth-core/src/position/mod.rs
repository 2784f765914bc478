//! A position: its representation, and what can be asked of it without playing.

mod army;
mod compulsion;
mod explain;
mod footprint;
mod generate;
mod ichor;
mod last_move;
mod mobility;
mod perft;
mod play;
mod scream;
mod setup;
mod trapped;
mod zobrist;

use std::fmt;
use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

pub use compulsion::Compelled;
pub use mobility::Mobility;
pub use setup::{Fault, Setup, SetupError};
pub use trapped::{Bar, Trapped};

use crate::fright::Fright;
use crate::geometry;
use crate::{Color, Piece, PieceKind, Rules, Square, SquareSet};
use army::{Army, PieceSet};
use footprint::Footprint;
use ichor::Ichor;

/// A valid position: the pieces, the ichor, the side to move, the rule options and the move number.
///
/// It is a small value with no history, so it knows nothing of the repetition ban; a
/// [`Game`](crate::Game) does. It displays as a FEN and is read from one. Equality and hashing
/// ignore the move number.
///
/// ```
/// use nemoroth_core::Position;
///
/// let position: Position = "8/8/8/8/3B4/8/8/8 w".parse()?;
/// let moves = position.legal_moves();
/// assert_eq!(moves.len(), 4);
/// assert_eq!(position.play(moves[0])?.to_string(), "8/8/8/8/8/2B5/8/8 b - 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position {
    army: Army,
    mummies: SquareSet,
    ichor: Ichor,
    footprint: Footprint,
    gazed: SquareSet,
    /// The sum of the pieces' and the options' keys: with XOR, twins on one square would cancel.
    piece_key: u64,
    move_number: u32,
    turn: Color,
    rules: Rules,
}

impl Position {
    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The move number, which rises after Black's turn.
    #[inline]
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The rule options.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same position under other rule options. Under `stone-promotes`, a Human's statue on its
    /// far rank is promoted; [`try_with_rules`](Position::try_with_rules) refuses it instead.
    #[must_use]
    pub fn with_rules(&self, rules: Rules) -> Position {
        let mut position = Position { rules, ..*self };
        position.rekey(zobrist::options(self.rules), zobrist::options(rules));
        if rules.contains(Rules::STONE_PROMOTES) {
            position.promote_statues(&mut ());
            position.transform(SquareSet::EMPTY, &mut ());
        }
        position
    }

    /// The same position under other rule options, unless it is invalid under them.
    pub fn try_with_rules(&self, rules: Rules) -> Result<Position, SetupError> {
        Position::from_setup(&Setup { rules, ..self.to_setup() })?;
        Ok(self.with_rules(rules))
    }

    /// Everything on a square, in the order of a FEN.
    pub fn occupants(&self, square: Square) -> SmallVec<[Piece; 8]> {
        let mut pieces: SmallVec<_> = self.army.on(square).map(|id| self.army.piece(id)).collect();
        pieces.extend(self.mummies.contains(square).then_some(Piece::MUMMY));
        pieces.sort_unstable();
        pieces
    }

    /// Every piece with its square, in no particular order.
    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let mummies = self.mummies.into_iter().map(|square| (square, Piece::MUMMY));
        self.army.present.map(|id| (self.army.square(id), self.army.piece(id))).chain(mummies)
    }

    /// The count of the ichor on a square: how many more turns it bars, or 0.
    #[inline]
    pub fn ichor(&self, square: Square) -> u8 {
        self.ichor.count(square)
    }

    /// The squares with ichor.
    #[inline]
    pub fn ichorous(&self) -> SquareSet {
        self.ichor.squares()
    }

    /// The squares with at least one piece.
    #[inline]
    pub fn occupied(&self) -> SquareSet {
        self.footprint.occupied
    }

    /// The squares with more than one piece.
    #[inline]
    pub fn crowded(&self) -> SquareSet {
        self.footprint.crowded
    }

    /// The squares with a live piece of this side.
    #[inline]
    pub fn live(&self, color: Color) -> SquareSet {
        self.footprint.live[color as usize]
    }

    /// The number of live pieces of both sides.
    #[inline]
    pub fn live_count(&self) -> usize {
        (self.army.present & !self.army.statues).size()
    }

    /// How many more live officers this side has than the other. An officer is any piece of a side
    /// but a Human or a Zombie.
    #[inline]
    pub fn officer_lead(&self, color: Color) -> i32 {
        let live = self.army.present & !self.army.statues;
        let officers = live & !PieceSet::numbers_for(PieceKind::Human);
        let count = |color| (officers & PieceSet::side(color)).size() as i32;
        count(color) - count(!color)
    }

    /// The squares with a live piece of this side and kind.
    #[inline(always)]
    pub fn live_of(&self, color: Color, kind: PieceKind) -> SquareSet {
        match kind {
            PieceKind::Human => self.footprint.live_humans[color as usize],
            _ => self.army.live(color, kind).map(|id| self.army.square(id)).collect(),
        }
    }

    /// The squares with a piece of this side and kind, live or statue. Mummies count for both sides.
    #[inline]
    pub fn squares_of(&self, color: Color, kind: PieceKind) -> SquareSet {
        match kind {
            PieceKind::Mummy => self.mummies,
            _ => self.army.of_kind(color, kind).map(|id| self.army.square(id)).collect(),
        }
    }

    /// The squares in the gaze of either Basilisk.
    #[inline]
    pub fn gazed(&self) -> SquareSet {
        self.gazed
    }

    /// The gaze of this side's Basilisk, live or statue; empty if it is gone.
    #[inline]
    pub fn gaze(&self, color: Color) -> SquareSet {
        geometry::gaze(color, self.army.basilisk(color))
    }

    /// The range of this side's Ghast, live or statue; empty if it is gone.
    #[inline]
    pub fn range(&self, color: Color) -> SquareSet {
        self.fright(color).range
    }

    /// A 64-bit hash, the same for equal positions. It may change between releases.
    #[inline]
    pub fn key(&self) -> u64 {
        self.piece_key ^ zobrist::state(self.turn, self.rules) ^ zobrist::ichor(&self.ichor)
    }

    #[inline(always)]
    fn fright(&self, color: Color) -> &'static Fright {
        Fright::of(self.army.ghast(color), self.rules)
    }

    fn ghast_square(&self, color: Color) -> Option<Square> {
        Square::from_index(self.army.ghast(color).into())
    }

    #[inline(always)]
    fn refresh(&mut self, square: Square) {
        self.footprint.refresh(square, &self.army, self.mummies);
    }
}

impl Default for Position {
    /// The starting position.
    fn default() -> Position {
        Position::assemble(&Setup::start())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        (self.piece_key, self.turn, self.rules, self.ichor, self.mummies)
            == (other.piece_key, other.turn, other.rules, other.ichor, other.mummies)
            // Sorting is slow, and mostly the pieces have the same numbers too.
            && (self.army == other.army || self.army.canonical() == other.army.canonical())
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
