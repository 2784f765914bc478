//! How near the hunters are to their prey, which a network learns poorly from squares alone.

use nemoroth_core::{Position, SquareSet};

use super::Side;
use super::tally::Tally;

/// The greatest distance that is told from those beyond it.
const FARTHEST: usize = 6;
/// The same for the pieces around a side's Ghast.
const NEAR_GHAST: usize = 4;

/// For each square, the squares within one king step of it, within two, and so on. The last row
/// stands for no square.
static WITHIN: [[u64; FARTHEST]; 65] = {
    let mut table = [[0; FARTHEST]; 65];
    let mut square = 0;
    while square < 64 {
        let mut near = 1_u64 << square;
        let mut steps = 0;
        while steps < FARTHEST {
            near |= (near & !0x0101_0101_0101_0101) >> 1 | (near & !0x8080_8080_8080_8080) << 1;
            near |= near << 8 | near >> 8;
            table[square][steps] = near;
            steps += 1;
        }
        square += 1;
    }
    table
};

/// The closeness of each two squares. The last row and column stand for no square.
static CLOSENESS: [[u8; 65]; 65] = {
    let mut table = [[0; 65]; 65];
    let mut index = 0;
    while index < 64 * 64 * FARTHEST {
        let from = index % 64;
        let to = index / 64 % 64;
        let steps = index / (64 * 64);
        table[from][to] += (WITHIN[from][steps] >> to & 1) as u8;
        index += 1;
    }
    table
};

/// A piece's row in the tables. It is given as the set of its square, which is empty if it is gone.
#[inline(always)]
fn place(piece: SquareSet) -> usize {
    piece.bits().trailing_zeros() as usize
}

/// [`FARTHEST`] if one of `others` is adjacent to the piece, and one less for each further step.
#[inline(always)]
fn closeness(piece: SquareSet, others: SquareSet) -> usize {
    WITHIN[place(piece)].iter().map(|near| usize::from(near & others.bits() != 0)).sum()
}

/// The same for two pieces.
#[inline(always)]
fn closeness_of_two(a: SquareSet, b: SquareSet) -> usize {
    CLOSENESS[place(a)][place(b)].into()
}

/// The closeness of the hunter that is nearest to its prey.
#[inline(always)]
fn nearest(hunters: SquareSet, prey: SquareSet) -> usize {
    hunters.into_iter().fold(0, |most, hunter| most.max(closeness(hunter.into(), prey)))
}

#[inline(always)]
pub(super) fn word(side: &Side, enemy: &Side, position: &Position) -> u64 {
    let own = &side.mobility.officers;
    let hostile = &enemy.mobility.officers;
    let live = position.live(side.color);
    let to_ghast = |piece| closeness_of_two(side.ghast, piece);
    let mut tally = Tally::default();
    for closeness in [
        to_ghast(hostile[0]),
        to_ghast(hostile[2]).max(to_ghast(hostile[3])),
        to_ghast(hostile[4]).max(to_ghast(hostile[5])),
        nearest(enemy.zombies, side.ghast),
        to_ghast(own[2]).max(to_ghast(own[3])),
        to_ghast(own[4]).max(to_ghast(own[5])),
    ] {
        tally.count(closeness.saturating_sub(FARTHEST - NEAR_GHAST), NEAR_GHAST);
    }
    for closeness in [
        nearest(enemy.zombies, live),
        nearest(enemy.zombies, live & !side.humans),
        closeness(hostile[2], live).max(closeness(hostile[3], live)),
        closeness(enemy.ghast, live),
        to_ghast(enemy.ghast),
    ] {
        tally.count(closeness, FARTHEST);
    }
    tally.bits
}

#[cfg(test)]
mod tests {
    use nemoroth_core::Square;

    use super::*;

    #[test]
    fn closeness_falls_with_each_king_step() {
        for (from, to) in Square::all().flat_map(|from| Square::all().map(move |to| (from, to))) {
            let steps = from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank()));
            let expected = (FARTHEST + 1).saturating_sub(steps.max(1).into());
            assert_eq!(closeness(from.into(), to.into()), expected, "{from} to {to}");
            assert_eq!(closeness_of_two(from.into(), to.into()), expected, "{from} to {to}");
        }
    }
}
