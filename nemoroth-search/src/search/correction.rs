//! Correction history: how far searches have ended from the evaluation in like positions.
//!
//! Statues stay for good, so the network tends to misjudge a whole stretch of a game in one way.

use nemoroth_core::{Move, Position};

use super::Tuning;
use super::tallies::Tallies;
use crate::forcing::officers;
use crate::value::Value;

const TABLES: usize = 4;
/// Each table has an entry for each side to move and hash of so many bits.
const BITS: u32 = 12;
/// Errors are kept in this many parts of a hundredth.
const GRAIN: i32 = 32;
/// No entry grows past this many hundredths, and no error counts for more.
const LIMIT: Value = 200;

pub(super) struct Corrections(Tallies);

/// A position's entry in each table: for its statues and Ghasts, for each side's officers, and for
/// the last two moves.
#[derive(Clone, Copy)]
pub(super) struct Likeness([u16; TABLES]);

impl Likeness {
    #[inline(always)]
    pub(super) fn of(position: &Position, last_moves: [Option<Move>; 2]) -> Likeness {
        let own = position.turn();
        let enemy = !position.turn();
        let inert = position.occupied() & !(position.live(own) | position.live(enemy));
        let range = |color| position.range(color).bits();
        let ghasts = range(own) ^ range(enemy).rotate_left(1);
        let bits = |mv: Option<Move>| u64::from(mv.map_or(0, Move::to_bits));
        let keys = [
            inert.bits() ^ ghasts,
            officers(position, own).bits(),
            officers(position, enemy).bits(),
            bits(last_moves[0]) << 16 | bits(last_moves[1]),
        ];
        let mut entries = [0; TABLES];
        for (table, (entry, key)) in (0..).zip(entries.iter_mut().zip(keys)) {
            let hash = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS);
            *entry = (2 * table + own as u16) << BITS | hash as u16;
        }
        Likeness(entries)
    }
}

impl Default for Corrections {
    fn default() -> Corrections {
        Corrections(Tallies::new((2 * TABLES) << BITS))
    }
}

impl Corrections {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// What to add to the network's value.
    #[inline(always)]
    pub(super) fn of(&self, Likeness(entries): Likeness, tuning: &Tuning) -> Value {
        let error = |table: usize| self.0.get(entries[table].into());
        let weighed = tuning.correction_statues * error(0)
            + tuning.correction_officers * (error(1) + error(2))
            + tuning.correction_moves * error(3);
        weighed / (100 * GRAIN)
    }

    /// Takes in what remained of the error after a search. A deeper one counts for more.
    #[inline(always)]
    pub(super) fn learn(&self, like: Likeness, error: Value, depth: i32, tuning: &Tuning) {
        let share = (tuning.correction_rate * (depth + 1).min(16)).min(1024);
        let step = error.clamp(-LIMIT, LIMIT) * GRAIN * share / 1024;
        for entry in like.0 {
            self.0.nudge(entry.into(), step, LIMIT * GRAIN);
        }
    }
}
