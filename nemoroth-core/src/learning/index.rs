//! A fixed number for every move.

use super::seen_by;
use crate::geometry::{self, each};
use crate::{Color, Game, Move, PieceKind, Position, Square};

/// How many indices [`Position::move_index`] has.
pub const MOVE_INDICES: usize = 64 * WAYS;

/// The ways to move that the seven kinds have in all, the scream included.
const WAYS: usize = 66;
/// A move goes from -7 to 7 files, and ranks.
const SPAN: usize = 15;
const NO_WAY: u8 = u8::MAX;

/// The number of each way, by kind, then ranks, then files.
static NUMBERS: [[u8; SPAN * SPAN]; 8] = {
    let mut numbers = [[NO_WAY; SPAN * SPAN]; 8];
    let mut next = 0;
    each!(kind < 8, {
        each!(from < 64, {
            let from_square = Square::wrapping(from);
            let mut reach = geometry::reach(Color::White, PieceKind::ALL[kind], from_square).0;
            if kind == PieceKind::GoAway as usize {
                reach |= 1 << from;
            }
            while reach != 0 {
                numbers[kind][slot(from_square, Square::wrapping(reach.trailing_zeros()))] = 0;
                reach &= reach - 1;
            }
        });
        each!(slot < SPAN * SPAN, {
            if numbers[kind][slot] != NO_WAY {
                numbers[kind][slot] = next;
                next += 1;
            }
        });
    });
    assert!(next as usize == WAYS);
    numbers
};

/// A way of moving: the kind of piece, and the files and ranks that it gains.
#[derive(Clone, Copy)]
struct Way {
    kind: PieceKind,
    files: i8,
    ranks: i8,
}

/// Each way, by its number.
static STEPS: [Way; WAYS] = {
    let mut steps = [Way { kind: PieceKind::Mummy, files: 0, ranks: 0 }; WAYS];
    each!(kind < 8, {
        each!(slot < SPAN * SPAN, {
            if NUMBERS[kind][slot] != NO_WAY {
                let files = (slot % SPAN) as i8 - 7;
                let ranks = (slot / SPAN) as i8 - 7;
                steps[NUMBERS[kind][slot] as usize] =
                    Way { kind: PieceKind::ALL[kind], files, ranks };
            }
        });
    });
    steps
};

const fn slot(from: Square, to: Square) -> usize {
    let (files, ranks) = from.step_to(to);
    (ranks + 7) as usize * SPAN + (files + 7) as usize
}

impl Position {
    /// The index of a move of the side to move, legal or not; `None` if its piece cannot move so.
    ///
    /// It is 64 times the number of the way of moving, plus the square left. Ways are counted from
    /// 0 through the kinds `BGLAWHZ`, and within a kind by ranks gained and then by files gained,
    /// from the least. A scream gains none. So the pieces of a crowd never share an index.
    #[inline]
    pub fn move_index(&self, mv: Move) -> Option<usize> {
        let [from, to] = [mv.from(), mv.to()].map(|square| seen_by(self.turn(), square));
        let way = NUMBERS[mv.kind() as usize][slot(from, to)];
        (way != NO_WAY).then(|| 64 * usize::from(way) + from.index())
    }

    /// The move with this index, which need not be legal; `None` if it would leave the board.
    pub fn move_at(&self, index: usize) -> Option<Move> {
        let &Way { kind, files, ranks } = STEPS.get(index / 64)?;
        let from = Square::wrapping(index as u32);
        let [from, to] = [from, from.offset(files, ranks)?].map(|it| seen_by(self.turn(), it));
        Some(self.make_move(kind, from, to))
    }
}

impl Game {
    /// Which [indices](Position::move_index) are those of legal moves.
    pub fn legal_mask(&self) -> [bool; MOVE_INDICES] {
        let mut mask = [false; MOVE_INDICES];
        for index in self.legal_moves().iter().filter_map(|&mv| self.position().move_index(mv)) {
            mask[index] = true;
        }
        mask
    }
}
