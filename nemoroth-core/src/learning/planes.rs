//! A position as planes.

use super::seen_by;
use crate::{Color, Game, PieceKind};

/// The number of planes in [`Game::planes`].
pub const PLANES: usize = 32;

/// Where each group of a side's planes begins.
const STATUES: usize = 7;
const DIGESTING: usize = 13;
const PER_SIDE: usize = 14;

const MUMMIES: usize = 28;
const ICHOR: usize = 29;
const BLACK_MOVES: usize = 30;
const REPEATED: usize = 31;

impl Game {
    /// The current position from the side to move, as planes of 64 squares. They hold all of it but
    /// its rule options and its move number.
    ///
    /// | Planes | Each square has |
    /// |---|---|
    /// | 0 to 6 | The number of the mover's live `BGLAWHZ` |
    /// | 7 to 12 | The number of the mover's statues of `BGLAWH` |
    /// | 13 | 1 for the mover's digesting Leaf Pile, which is in plane 2 as well |
    /// | 14 to 27 | The same for the opponent |
    /// | 28 | 1 for a Mummy |
    /// | 29 | The count of the ichor |
    /// | 30 | 1 if Black is to move |
    /// | 31 | 1 if the game has had the position before |
    pub fn planes(&self) -> [[u8; 64]; PLANES] {
        self.planes_for(self.position().turn())
    }

    /// As [`planes`](Self::planes), with `viewer` in the mover's place. Plane 30 still tells whether
    /// Black is to move.
    pub fn planes_for(&self, viewer: Color) -> [[u8; 64]; PLANES] {
        let position = self.position();
        let mut planes = [[0; 64]; PLANES];
        for (square, piece) in position.pieces() {
            let at = seen_by(viewer, square).index();
            let side = if piece.color() == Some(viewer) { 0 } else { PER_SIDE };
            let plane = match piece.kind() {
                PieceKind::Mummy => MUMMIES,
                kind if piece.is_statue() => side + STATUES + kind as usize,
                kind => side + kind as usize,
            };
            planes[plane][at] += 1;
            if piece.is_digesting() {
                planes[side + DIGESTING][at] = 1;
            }
        }
        for square in position.ichorous() {
            planes[ICHOR][seen_by(viewer, square).index()] = position.ichor(square);
        }
        planes[BLACK_MOVES].fill(u8::from(position.turn() == Color::Black));
        planes[REPEATED].fill(u8::from(self.is_repeated()));
        planes
    }
}
