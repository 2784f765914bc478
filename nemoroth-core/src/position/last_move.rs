//! How far a move's effects reach, and so which moves could end the game.

use super::{Mobility, Position};
use crate::geometry::each;
use crate::{Move, MoveList, PieceKind, SquareSet};

/// The squares within four of each square.
static WITHIN_FOUR: [SquareSet; 64] = {
    let mut table = [SquareSet::EMPTY; 64];
    each!(a < 64_usize, {
        each!(b < 64_usize, {
            let is_near = (a % 8).abs_diff(b % 8) <= 4 && (a / 8).abs_diff(b / 8) <= 4;
            table[a].0 |= (is_near as u64) << b;
        });
    });
    table
};

impl Position {
    /// The legal moves that may leave the opponent no turn, without the repetition ban. A search
    /// for a win in one need try no others.
    ///
    /// A move that is left out compels nothing, and there is an opposing piece that can move now and
    /// is too far off for it to change that. No scream is left out.
    pub fn possible_last_moves(&self) -> MoveList {
        let live = self.live(!self.turn);
        let free = match self.compelled_squares(!self.turn).is_empty() {
            true => live & !Mobility::of(self, !self.turn).immobile(),
            false => SquareSet::EMPTY,
        };
        let mut moves = MoveList::new();
        self.for_each_legal_move(
            #[inline(always)]
            |mv| {
                if (free & !disturbed(mv, live)).is_empty() {
                    moves.push(mv);
                }
            },
        );
        moves
    }
}

/// The squares on which an opposing piece may lose a move. If one may be compelled, that is all.
#[inline(always)]
fn disturbed(mv: Move, opponents: SquareSet) -> SquareSet {
    let from = mv.from();
    let to = mv.to();
    let length = from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank());
    match mv.kind() {
        // Its range reaches two squares, and so bars the leaps of pieces two further off.
        PieceKind::Ghast if (to.ghast_range() & opponents).is_empty() => WITHIN_FOUR[to.index()],
        PieceKind::Ghast => !SquareSet::EMPTY,
        // A scream can do anything, and the blocks around the ends of a long slide leave a gap.
        _ if length == 0 || length > 5 => !SquareSet::EMPTY,
        // Any other move blocks, petrifies or removes within two squares of where it passes.
        _ => from.ghast_range() | to.ghast_range(),
    }
}
