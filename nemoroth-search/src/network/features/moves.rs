//! What the policy sees of a move.
//!
//! Each feature has a number of cases, and each case a row of weights for every kind of move.

use nemoroth_core::{Color, Move, Piece, PieceKind, Position, Square, SquareSet};

use crate::forcing::{Force, officers};

/// The places up to four steps each way from a Ghast, and one case for no Ghast.
const OFFSETS: usize = 9 * 9 + 1;
/// The combinations of eight [`Marks`].
const MARKINGS: usize = 256;

pub(crate) const MOVE_FEATURES: usize = 11;
/// The cases of each feature, in the order of [`MoveSight::rows`]. A stored network fixes them.
const CASES: [usize; MOVE_FEATURES] =
    [64, OFFSETS, OFFSETS, MARKINGS, 64, OFFSETS, OFFSETS, MARKINGS, 25, 3 * 64, 16];

/// The first row of each feature, and last the number of rows.
const FIRST_ROWS: [usize; MOVE_FEATURES + 1] = {
    let mut rows = [0; MOVE_FEATURES + 1];
    let mut feature = 0;
    while feature < MOVE_FEATURES {
        rows[feature + 1] = rows[feature] + CASES[feature];
        feature += 1;
    }
    rows
};
const ROWS_PER_KIND: usize = FIRST_ROWS[MOVE_FEATURES];
/// No Mummy moves, so its number is free to stand for a scream.
const SCREAM: usize = PieceKind::Mummy as usize;
pub(crate) const MOVE_ROWS: usize = PieceKind::ALL.len() * ROWS_PER_KIND;

/// A difference of files or ranks, held within `reach` and counted from `-reach`.
const fn clamped(to: usize, from: usize, reach: usize) -> usize {
    let shifted = (to + reach).saturating_sub(from);
    if shifted > 2 * reach { 2 * reach } else { shifted }
}

/// The case of a step between two squares, among those up to `reach` each way.
const fn step(from: usize, to: usize, reach: usize) -> usize {
    (2 * reach + 1) * clamped(to / 8, from / 8, reach) + clamped(to % 8, from % 8, reach)
}

/// Each square's case, seen from each square. The last row is for no Ghast.
const fn steps(reach: usize) -> [[u8; 64]; 65] {
    let mut table = [[OFFSETS as u8 - 1; 64]; 65];
    let mut index = 0;
    while index < 64 * 64 {
        table[index / 64][index % 64] = step(index / 64, index % 64, reach) as u8;
        index += 1;
    }
    table
}

static FROM_GHAST: [[u8; 64]; 65] = steps(4);
static FROM_ORIGIN: [[u8; 64]; 65] = steps(2);

/// What making a side's features has found, and the policy uses again.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Findings {
    pub(super) strikes: SquareSet,
    /// The pieces that are trapped, or one leap of the enemy Ghast from it.
    pub(super) in_peril: SquareSet,
    pub(super) immobile: SquareSet,
    /// Where the side's Ghast can land.
    pub(super) landings: SquareSet,
    /// The enemy Ghast's landings that would trap a piece.
    pub(super) dreaded_landings: SquareSet,
    /// The pieces that an enemy scream would push off the board, and into harm.
    pub(super) ejected: SquareSet,
    pub(super) harmed: SquareSet,
    /// The pieces that the enemy Ghast would trap from where a scream pushes it.
    pub(super) cornered_by_scream: SquareSet,
}

/// Eight sets of squares, rank by rank, so that one multiplication gathers a square's bits.
struct Marks([u64; 8]);

impl Marks {
    #[inline(always)]
    fn new(sets: [SquareSet; 8]) -> Marks {
        let bytes = sets.map(|set| set.bits().to_le_bytes());
        let mut ranks = [[0; 8]; 8];
        for (rank, row) in ranks.iter_mut().enumerate() {
            for (byte, set) in row.iter_mut().zip(&bytes) {
                *byte = set[rank];
            }
        }
        Marks(ranks.map(u64::from_le_bytes))
    }

    /// A bit for each set that has the square.
    #[inline(always)]
    fn of(&self, square: Square) -> usize {
        let bits = self.0[usize::from(square.rank()) % 8] >> square.file() & 0x0101_0101_0101_0101;
        (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize
    }
}

/// A position as the policy sees it: from the mover's side, and mirrored as the mover's view is.
pub(crate) struct MoveSight {
    turn: Color,
    is_compelled: bool,
    /// Turns a square's index into the one that is seen.
    flip: usize,
    from_enemy_ghast: &'static [u8; 64],
    from_own_ghast: &'static [u8; 64],
    origins: Marks,
    destinations: Marks,
    /// What a piece may find in its reach when it has moved.
    enemy_officers: SquareSet,
    sights: [SquareSet; 6],
    enemy: Findings,
}

impl MoveSight {
    #[inline(always)]
    pub(crate) fn new(position: &Position, findings: &[Findings; 2], mirrored: bool) -> MoveSight {
        let turn = position.turn();
        let own = findings[turn as usize];
        let enemy = findings[!turn as usize];
        let flip = 56 * turn as usize + 7 * usize::from(mirrored);
        let own_ghast = position.squares_of(turn, PieceKind::Ghast);
        let enemy_ghast = position.squares_of(!turn, PieceKind::Ghast);
        let seen_from = |ghast: SquareSet| {
            &FROM_GHAST[ghast.first().map_or(64, |square| square.index() ^ flip)]
        };
        let compelled = position.compelled_squares(turn);
        let near_peril = own.in_peril.neighbours();
        let soon_in_range = enemy.landings.neighbours().neighbours();
        MoveSight {
            turn,
            is_compelled: !compelled.is_empty(),
            flip,
            from_enemy_ghast: seen_from(enemy_ghast),
            from_own_ghast: seen_from(own_ghast),
            origins: Marks::new([
                enemy.strikes,
                near_peril,
                soon_in_range,
                compelled,
                own.in_peril,
                own.immobile.neighbours(),
                own.ejected | own.harmed,
                own_ghast.ghast_leaps() | enemy_ghast.ghast_leaps(),
            ]),
            destinations: Marks::new([
                enemy.strikes,
                near_peril,
                soon_in_range,
                position.gazed(),
                position.occupied(),
                enemy.landings,
                own.landings,
                own.dreaded_landings | enemy.dreaded_landings,
            ]),
            enemy_officers: officers(position, !turn),
            sights: [
                position.live_of(!turn, PieceKind::Human),
                enemy_ghast,
                officers(position, turn),
                own_ghast,
                enemy.landings,
                enemy.immobile,
            ],
            enemy,
        }
    }

    /// The row of each of a move's features.
    #[inline(always)]
    pub(crate) fn rows(&self, mv: Move, force: Force) -> [usize; MOVE_FEATURES] {
        let from = (mv.from().index() ^ self.flip) % 64;
        let to = (mv.to().index() ^ self.flip) % 64;
        let reach = self.reach_after(mv);
        let (kind, course) = match mv.is_scream() {
            true => (SCREAM, self.effect_of_scream(reach)),
            false => (mv.kind() as usize, FROM_ORIGIN[from][to].into()),
        };
        let force = match force {
            Force::Quiet => 0,
            Force::Frightens(pieces) => pieces.min(3),
            Force::Gains(pieces) => 3 + pieces.min(4),
        };
        let mut rows = [
            from,
            self.from_enemy_ghast[from].into(),
            self.from_own_ghast[from].into(),
            self.origins.of(mv.from()),
            to,
            self.from_enemy_ghast[to].into(),
            self.from_own_ghast[to].into(),
            self.destinations.of(mv.to()),
            course,
            64 * (reach & self.enemy_officers).len().min(2) + flags(self.sights, reach),
            2 * force as usize + usize::from(self.is_compelled),
        ];
        for (row, first) in rows.iter_mut().zip(FIRST_ROWS) {
            *row += kind * ROWS_PER_KIND + first;
        }
        rows
    }

    /// The squares on which the piece acts from its destination; for most kinds, those around it.
    #[inline(always)]
    fn reach_after(&self, mv: Move) -> SquareSet {
        let reach = match mv.kind() {
            PieceKind::Ghast => mv.to().ghast_range(),
            PieceKind::Basilisk => Piece::new(self.turn, PieceKind::Basilisk).reach(mv.to()),
            _ => Piece::new(self.turn, PieceKind::Zombie).reach(mv.to()),
        };
        reach & !SquareSet::from(mv.from())
    }

    #[inline(always)]
    fn effect_of_scream(&self, pushed: SquareSet) -> usize {
        let corners = !self.enemy.cornered_by_scream.is_empty();
        2 * flags([self.enemy.ejected, self.enemy.harmed], pushed) + usize::from(corners)
    }
}

/// A bit for each set that has one of the squares.
#[inline(always)]
fn flags<const N: usize>(sets: [SquareSet; N], squares: SquareSet) -> usize {
    sets.iter().fold(0, |flags, &set| 2 * flags + usize::from(!(set & squares).is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_squares_marks_are_the_sets_that_have_it() {
        let sets =
            [1_u64, 2, 3, 4, 5, 6, 7, 8].map(|seed| 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(seed));
        let marks = Marks::new(sets.map(SquareSet::from_bits));
        for square in Square::all() {
            let bit = |set: usize| (sets[set] as usize >> square.index() & 1) << set;
            assert_eq!(marks.of(square), (0..8).map(bit).sum(), "{square}");
        }
    }
}
