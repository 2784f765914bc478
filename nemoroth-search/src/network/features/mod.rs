//! What the network sees of a position.
//!
//! Each side is described by words of 64 yes-or-no features, with its own back rank at the bottom.
//! Most words are sets of squares. The rules act at a distance, so a move's features cannot be read
//! off the move; instead the words are made afresh, and only the bits that differ are applied.

mod approaches;
mod distances;
pub(super) mod moves;
mod screams;
mod tally;

use nemoroth_core::{Color, Mobility, PieceKind, Position, SquareSet};

use super::BUCKETS;
use moves::Findings;
use screams::Screams;
use tally::{Kinds, Tally};

/// The words that describe one side. A stored network fixes their meaning, so new ones go last.
pub(crate) const WORDS: usize = 25;
/// The first words say where the live pieces stand.
pub(crate) const PLACEMENT_WORDS: usize = 7;
/// The words that hold flags and counts, and no squares.
pub(crate) const TALLY_WORDS: [usize; 5] = [18, 19, 22, 23, 24];

/// White's words, then Black's.
pub(crate) type Features = [[u64; WORDS]; 2];

pub(crate) const NO_FEATURES: Features = [[0; WORDS]; 2];

#[inline(always)]
pub(crate) fn of(position: &Position) -> (Features, [Findings; 2]) {
    let white = Side::of(position, Color::White);
    let black = Side::of(position, Color::Black);
    let (whites_words, whites_findings) = white.describe(position, &black);
    let (blacks_words, blacks_findings) = black.describe(position, &white);
    ([whites_words, blacks_words], [whites_findings, blacks_findings])
}

/// Which output weights judge the position. The later ones are for more live pieces.
#[inline(always)]
pub(crate) fn bucket(position: &Position) -> usize {
    let live = position.live(Color::White) | position.live(Color::Black);
    (live.len().saturating_sub(4) * 2 / 7).min(BUCKETS - 1)
}

struct Side {
    color: Color,
    mobility: Mobility,
    /// Live or statue.
    ghast: SquareSet,
    humans: SquareSet,
    zombies: SquareSet,
    kinds: Kinds,
    /// The squares at which the Basilisk could gaze after a move.
    gazes: SquareSet,
    /// The squares on which the next move could petrify, engulf or destroy.
    strikes: SquareSet,
}

/// What the enemy Ghast does to a side, now and after its next leap.
struct Peril {
    /// Compelled pieces that have no move to save themselves.
    trapped: SquareSet,
    /// Pieces that a leap would trap.
    threatened: SquareSet,
    /// Those of them that it would trap from a square that the side cannot strike.
    safely_threatened: SquareSet,
    trapping_landings: SquareSet,
    /// The most pieces that one leap would frighten.
    most_frightened: usize,
}

impl Side {
    #[inline(always)]
    fn of(position: &Position, color: Color) -> Side {
        let mobility = Mobility::of(position, color);
        let zombies = position.live_of(color, PieceKind::Zombie);
        let gazes = mobility.targets[0].gazes(color);
        let strikes = mobility.targets[2] | mobility.targets[3] | gazes | zombies.neighbours();
        let ghast = position.squares_of(color, PieceKind::Ghast);
        let humans = position.live_of(color, PieceKind::Human);
        let [basilisk, live_ghast, leaf_1, leaf_2, away_1, away_2, fiend_1, fiend_2] =
            mobility.officers;
        let kinds =
            [basilisk, live_ghast, leaf_1 | leaf_2, away_1 | away_2, fiend_1 | fiend_2, humans];
        Side { color, mobility, ghast, humans, zombies, kinds, gazes, strikes }
    }

    /// The squares with this side's back rank at the bottom.
    #[inline(always)]
    fn upright(&self, squares: SquareSet) -> u64 {
        match self.color {
            Color::White => squares.bits(),
            Color::Black => squares.bits().swap_bytes(),
        }
    }

    #[inline(always)]
    fn peril(&self, position: &Position, enemy: &Side, immobile: SquareSet) -> Peril {
        let compelled = position.compelled_squares(self.color);
        let mut peril = Peril {
            trapped: compelled & immobile,
            threatened: SquareSet::EMPTY,
            safely_threatened: SquareSet::EMPTY,
            trapping_landings: SquareSet::EMPTY,
            most_frightened: 0,
        };
        if !compelled.is_empty()
            && let Some(ghast) = enemy.ghast.first()
        {
            peril.trapped |= self.mobility.cornered_by(ghast);
        }
        for landing in enemy.mobility.targets[1] {
            let cornered = self.mobility.cornered_by(landing);
            peril.threatened |= cornered;
            peril.trapping_landings |= if cornered.is_empty() { cornered } else { landing.into() };
            if !self.strikes.contains(landing) {
                peril.safely_threatened |= cornered;
            }
            let frightened = landing.ghast_range() & position.live(self.color) & !self.zombies;
            peril.most_frightened = peril.most_frightened.max(frightened.len());
        }
        peril
    }

    /// The pieces that a friend could save: by a push, or by putting them out of their misery.
    #[inline(always)]
    fn within_help(&self) -> SquareSet {
        let go_aways = self.mobility.officers[4] | self.mobility.officers[5];
        self.strikes | go_aways.neighbours()
    }

    #[inline(always)]
    fn describe(&self, position: &Position, enemy: &Side) -> ([u64; WORDS], Findings) {
        let color = self.color;
        let mobility = &self.mobility;
        let humans = self.humans;
        let kinds = &self.kinds;
        let compelled = position.compelled_squares(color);
        let immobile = mobility.immobile();
        let peril = self.peril(position, enemy, immobile);
        let struck = enemy.strikes & position.live(color);

        let mut tally = Tally::default();
        for squares in [struck, peril.trapped, peril.threatened] {
            tally.flag_each(squares, kinds);
        }
        let in_peril = peril.trapped | peril.threatened;
        let helpless = !self.within_help();
        tally.count((peril.trapped & helpless).len(), 2);
        tally.count((peril.threatened & helpless).len(), 3);
        tally.count(peril.trapping_landings.len(), 3);
        tally.count((compelled & !peril.trapped).len(), 6);
        tally.count(humans.len(), 8);
        tally.count(self.zombies.len(), 3);
        tally.count((position.live(color) & !immobile).len(), 15);
        tally.flag(position.rules().strict_flight);

        let screams = Screams::against(self, enemy, position);
        let mut threats = Tally::default();
        for squares in [screams.pushed, screams.ejected, screams.harmed, screams.cornered] {
            threats.flag_each(squares, kinds);
        }
        threats.flag(!(screams.ejected & self.ghast).is_empty());
        threats.flag_each(peril.safely_threatened, kinds);
        threats.count(peril.most_frightened, 8);
        threats.count((enemy.mobility.targets[1] & !self.strikes & !position.gazed()).len(), 4);

        let upright = |squares| self.upright(squares);
        // What belongs to nobody is told by the side on whose half it lies.
        let home_halves = |low, high| upright(low) & 0xffff_ffff | upright(high) << 32;
        let words = [
            upright(kinds[0]),
            upright(kinds[1]),
            upright(kinds[2]),
            upright(kinds[3]),
            upright(kinds[4]),
            upright(humans),
            upright(self.zombies),
            upright(mobility.digesting),
            upright(position.squares_of(color, PieceKind::Basilisk) & !kinds[0]),
            upright(self.ghast & !kinds[1]),
            upright(compelled),
            upright(peril.trapped),
            upright(peril.threatened),
            upright(immobile),
            upright(struck),
            upright(mobility.targets[1]),
            home_halves(mobility.inert, position.crowded()),
            home_halves(position.ichorous(), mobility.old_ichor),
            move_counts(mobility),
            tally.bits,
            home_halves(mobility.stone_leaf_piles, mobility.stone_fiends),
            upright(screams.ejected | screams.harmed | screams.cornered),
            threats.bits,
            distances::word(self, enemy, position),
            approaches::word(self, enemy, position),
        ];
        let findings = Findings {
            strikes: self.strikes,
            in_peril,
            immobile,
            landings: mobility.targets[1],
            dreaded_landings: peril.trapping_landings,
            ejected: screams.ejected,
            harmed: screams.harmed,
            cornered_by_scream: screams.cornered,
        };
        (words, findings)
    }
}

/// A byte for each officer, in which the bit set says how many moves it has.
#[inline(always)]
fn move_counts(mobility: &Mobility) -> u64 {
    let mut bytes = [0; 8];
    for (slot, byte) in bytes.iter_mut().enumerate() {
        let live = u8::from(!mobility.officers[slot].is_empty());
        *byte = live << mobility.targets[slot].len().min(7);
    }
    // Twins are sorted, so that their numbering does not show.
    for first in [2, 4, 6] {
        let a = bytes[first];
        let b = bytes[first + 1];
        bytes[first] = a.max(b);
        bytes[first + 1] = a.min(b);
    }
    u64::from_le_bytes(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statues_that_still_act_are_told_from_mummies() {
        let features = |piece| of(&format!("7h/8/8/8/3{piece}4/8/8/H7 w").parse().unwrap()).0;
        let [mummy, human, leaf_pile, fiend] = ["M", "pH", "pL", "pw"].map(features);
        assert_eq!(mummy, human);
        assert!(mummy != leaf_pile && mummy != fiend && leaf_pile != fiend);
    }
}
