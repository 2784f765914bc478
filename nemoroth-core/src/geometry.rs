//! Tables of where pieces reach.

use crate::{Color, PieceKind, Square, SquareSet};

/// Where a numbered piece is: a square's index, or [`GONE`]. Tables have an empty row for that.
pub(crate) type Place = u8;
pub(crate) const GONE: Place = 64;
pub(crate) const PLACES: usize = 65;

#[inline(always)]
pub(crate) fn row(place: Place) -> usize {
    usize::from(place.min(GONE))
}

/// One of the eight king steps, as an index into [`STEPS`].
pub(crate) type Direction = usize;
/// Up, right, down, left, then the diagonals.
const STEPS: [(i8, i8); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (-1, 1), (1, 1), (1, -1), (-1, -1)];
pub(crate) const SLIDES: [Direction; 4] = [0, 1, 2, 3];
pub(crate) const HUMAN_STEPS: [[Direction; 5]; 2] = [[0, 4, 5, 1, 3], [2, 7, 6, 1, 3]];
const GAZE_STEPS: [[(i8, i8); 4]; 2] =
    [[(-1, 2), (1, 2), (-1, -1), (1, -1)], [(-1, -2), (1, -2), (-1, 1), (1, 1)]];
const GHAST_STEPS: [(i8, i8); 4] = [(2, 2), (2, -2), (-2, 2), (-2, -2)];
pub(crate) const FAR_RANK: [SquareSet; 2] = [SquareSet(0xff << 56), SquareSet(0xff)];

const A_FILE: u64 = 0x0101_0101_0101_0101;

/// How a step changes a square's index.
#[inline(always)]
const fn stride(direction: Direction) -> i32 {
    STEPS[direction].0 as i32 + 8 * STEPS[direction].1 as i32
}

#[inline(always)]
pub(crate) const fn opposite(direction: Direction) -> Direction {
    direction ^ 2
}

/// The square from which a step in this direction came.
#[inline(always)]
pub(crate) const fn step_back(to: Square, direction: Direction) -> Square {
    Square::wrapping((to.index() as i32 - stride(direction)) as u32)
}

/// Every square of the set moved one step.
#[inline(always)]
pub(crate) const fn shifted(squares: SquareSet, direction: Direction) -> SquareSet {
    squares.offset(STEPS[direction].0, STEPS[direction].1)
}

impl SquareSet {
    /// Every square moved by so many files and ranks, without those that leave the board.
    #[inline(always)]
    pub const fn offset(self, files: i8, ranks: i8) -> SquareSet {
        if files.unsigned_abs() > 7 || ranks.unsigned_abs() > 7 {
            return SquareSet::EMPTY;
        }
        let staying_files = if files < 0 { 0xff_u8 << -files } else { 0xff >> files };
        let staying = self.0 & (A_FILE * staying_files as u64);
        let stride = files + 8 * ranks;
        SquareSet(if stride > 0 { staying << stride } else { staying >> -stride })
    }

    /// The squares that are next to any of these.
    #[inline(always)]
    pub fn neighbours(self) -> SquareSet {
        let beside = self.offset(-1, 0) | self.offset(1, 0);
        beside | (beside | self).offset(0, -1) | (beside | self).offset(0, 1)
    }

    /// The squares at which a Basilisk of this side would gaze from any of these.
    #[inline(always)]
    pub fn gazes(self, color: Color) -> SquareSet {
        self.leapt(GAZE_STEPS[color as usize])
    }

    /// The squares to which a Ghast could leap from any of these, on an empty board.
    #[inline(always)]
    pub fn ghast_leaps(self) -> SquareSet {
        self.leapt(GHAST_STEPS)
    }

    #[inline(always)]
    fn leapt(self, steps: [(i8, i8); 4]) -> SquareSet {
        let mut reached = SquareSet::EMPTY;
        for (files, ranks) in steps {
            reached |= self.offset(files, ranks);
        }
        reached
    }
}

/// `for` over a range, which constant evaluation lacks.
macro_rules! each {
    ($index:ident < $end:expr, $body:block) => {
        let mut $index = 0;
        while $index < $end {
            $body
            $index += 1;
        }
    };
}
pub(crate) use each;

const fn leaps(steps: &[(i8, i8)]) -> [SquareSet; PLACES] {
    let mut table = [SquareSet::EMPTY; PLACES];
    each!(from < 64, {
        each!(step < steps.len(), {
            if let Some(to) = Square::wrapping(from as u32).offset(steps[step].0, steps[step].1) {
                table[from].0 |= to.bit().0;
            }
        });
    });
    table
}

const fn human_leaps(side: usize) -> [SquareSet; PLACES] {
    let [a, b, c, d, e] = HUMAN_STEPS[side];
    leaps(&[STEPS[a], STEPS[b], STEPS[c], STEPS[d], STEPS[e]])
}

static ADJACENT: [SquareSet; PLACES] = leaps(&STEPS);
static GAZE: [[SquareSet; PLACES]; 2] = [leaps(&GAZE_STEPS[0]), leaps(&GAZE_STEPS[1])];
static HUMAN_LEAPS: [[SquareSet; PLACES]; 2] = [human_leaps(0), human_leaps(1)];
static GHAST_LEAPS: [SquareSet; PLACES] = leaps(&GHAST_STEPS);
static GO_AWAY_LEAPS: [SquareSet; PLACES] =
    leaps(&[(1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2)]);

static RAYS: [[SquareSet; 4]; 64] = {
    let mut table = [[SquareSet::EMPTY; 4]; 64];
    each!(from < 64, {
        each!(direction < 4, {
            let mut front = SquareSet(1 << from);
            while !front.is_empty() {
                front = shifted(front, direction);
                table[from][direction].0 |= front.0;
            }
        });
    });
    table
};

#[inline(always)]
pub(crate) const fn adjacent(square: Square) -> SquareSet {
    ADJACENT[square.index()]
}

#[inline(always)]
pub(crate) fn gaze(color: Color, basilisk: Place) -> SquareSet {
    GAZE[color as usize][row(basilisk)]
}

/// The squares that a piece could move to on an empty board.
#[inline(always)]
pub(crate) const fn reach(color: Color, kind: PieceKind, from: Square) -> SquareSet {
    match kind {
        PieceKind::Basilisk => GAZE[color as usize][from.index()],
        PieceKind::Ghast => GHAST_LEAPS[from.index()],
        PieceKind::LeafPile | PieceKind::Zombie => adjacent(from),
        PieceKind::GoAway => GO_AWAY_LEAPS[from.index()],
        PieceKind::Fiend => SquareSet((A_FILE << from.file()) ^ (0xff << (8 * from.rank()))),
        PieceKind::Human => HUMAN_LEAPS[color as usize][from.index()],
        PieceKind::Mummy => SquareSet::EMPTY,
    }
}

/// The squares along a slide that come before the first of `barred`.
#[inline(always)]
pub(crate) fn slide(from: Square, direction: Direction, barred: SquareSet) -> SquareSet {
    let ray = RAYS[from.index()][direction].0;
    let stops = ray & barred.0;
    SquareSet(if stride(direction) > 0 {
        ray & !stops & stops.wrapping_sub(1)
    } else {
        ray & !0 << (stops | 1).ilog2() & !stops
    })
}

/// The start of a slide and the squares that it crosses.
#[inline]
pub(crate) fn trail(from: Square, to: Square) -> SquareSet {
    let (files, ranks) = from.step_to(to);
    let direction = usize::from(files != 0) + 2 * usize::from(files + ranks < 0);
    (RAYS[from.index()][direction] & !RAYS[to.index()][direction] & !to.bit()) | from.bit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_moves_as_each_of_its_squares_does() {
        for square in Square::all() {
            let set = square.bit();
            assert_eq!(set.neighbours(), adjacent(square));
            assert_eq!(set.ghast_leaps(), reach(Color::White, PieceKind::Ghast, square));
            for color in Color::ALL {
                assert_eq!(set.gazes(color), reach(color, PieceKind::Basilisk, square));
            }
            for (files, ranks) in [(7, 7), (-7, -7), (-3, 5), (0, 0), (8, 0), (1, -128)] {
                let moved = SquareSet::from_iter(square.offset(files, ranks));
                assert_eq!(set.offset(files, ranks), moved, "{square} by {files}, {ranks}");
            }
        }
    }
}
