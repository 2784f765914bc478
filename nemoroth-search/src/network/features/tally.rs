//! Packing flags and counts into a word of features.

use nemoroth_core::SquareSet;

/// The squares of a side's live pieces of each kind but the Zombies.
pub(super) type Kinds = [SquareSet; 6];

/// A word of flags and counts, filled from the lowest bit up.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) bits: u64,
    used: usize,
}

impl Tally {
    #[inline(always)]
    pub(super) fn flag(&mut self, set: bool) {
        self.count(set.into(), 1);
    }

    /// Takes a bit for each kind, and sets those of the kinds on `squares`.
    #[inline(always)]
    pub(super) fn flag_each(&mut self, squares: SquareSet, kinds: &Kinds) {
        // Most of these sets have no piece in most positions.
        if !(squares & kinds.iter().fold(SquareSet::EMPTY, |all, &kind| all | kind)).is_empty() {
            let flag = |flags, &kind| 2 * flags + u64::from(!(squares & kind).is_empty());
            self.bits |= kinds.iter().rev().fold(0, flag) << self.used;
        }
        self.used += kinds.len();
    }

    /// Takes `most` bits, and sets the one for `number` unless that is 0.
    #[inline(always)]
    pub(super) fn count(&mut self, number: usize, most: usize) {
        self.bits |= 1 << number.min(most) >> 1 << self.used;
        self.used += most;
    }
}
