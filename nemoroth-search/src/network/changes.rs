//! The inputs in which two positions differ.

use super::features::{Features, WORDS};
use super::stance::ROWS_PER_WORD;

/// More inputs than any position has: 32 pieces, each in a few words, 64 squares in three more, and
/// the tallies.
const CAPACITY: usize = 1024;
/// The inputs of a word that are written before looking whether it has so many.
const BLIND: usize = 4;

/// Each word's first input: White's words, then Black's.
const FIRST_INPUTS: [u16; 64] = {
    let mut inputs = [0; 64];
    let mut word = 0;
    while word < 2 * WORDS {
        inputs[word] = (word % WORDS * ROWS_PER_WORD + word / WORDS) as u16;
        word += 1;
    }
    inputs
};

/// Room for a list of inputs, as White's view numbers them.
#[derive(Clone)]
pub(crate) struct Changes([u16; CAPACITY + BLIND]);

impl Default for Changes {
    fn default() -> Changes {
        Changes([0; CAPACITY + BLIND])
    }
}

impl Changes {
    /// The inputs that `new` has and `old` lacks, and then those that it has lost.
    #[inline(always)]
    pub(super) fn between(&mut self, old: &Features, new: &Features) -> (&[u16], &[u16]) {
        let gained = self.list_gained(0, old, new);
        let end = self.list_gained(gained, new, old);
        self.0[..end].split_at(gained)
    }

    #[inline(always)]
    fn list_gained(&mut self, mut end: usize, old: &Features, new: &Features) -> usize {
        let old = old.as_flattened();
        let new = new.as_flattened();
        let mut pending = 0_u64;
        for word in 0..2 * WORDS {
            pending |= if new[word] & !old[word] == 0 { 0 } else { 1 << word };
        }
        while pending != 0 {
            let word = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            let mut bits = new[word] & !old[word];
            // Few words have more, so there is seldom a loop's exit to mispredict.
            while bits != 0 {
                let start = end % CAPACITY;
                end = start + (bits.count_ones() as usize).min(BLIND);
                for input in &mut self.0[start..start + BLIND] {
                    *input = FIRST_INPUTS[word] + 2 * bits.trailing_zeros() as u16;
                    bits &= bits.wrapping_sub(1);
                }
            }
        }
        end
    }
}
