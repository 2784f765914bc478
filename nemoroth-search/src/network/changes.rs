//! The rows of weights by which the hidden layers of two positions differ.

use arrayvec::ArrayVec;

use super::INPUTS;
use super::features::{Features, WORDS};

/// Rows for White's view. The row for Black's view is the other one of each pair.
pub(super) type Rows = ArrayVec<u16, { 2 * INPUTS }>;

/// The pair of rows after the last feature's, which hold zeros.
const NO_ROW: u16 = 2 * INPUTS as u16;

/// The first row of each word's features: White's words, then Black's.
const FIRST_ROWS: [u16; 2 * WORDS] = {
    let mut rows = [0; 2 * WORDS];
    let mut word = 0;
    while word < rows.len() {
        rows[word] = (word % WORDS * 128 + word / WORDS) as u16;
        word += 1;
    }
    rows
};

/// Lists the rows of the features that `new` has and `old` lacks.
#[inline(always)]
pub(super) fn list_gained(old: &Features, new: &Features, rows: &mut Rows) {
    let old = old.as_flattened();
    let new = new.as_flattened();
    let mut gained = [0; 2 * WORDS];
    let mut pending = 0_u64;
    for (word, bits) in gained.iter_mut().enumerate() {
        *bits = new[word] & !old[word];
        pending |= u64::from(*bits != 0) << word;
    }
    // One flat loop has one exit to mispredict, where a loop for each word would have many.
    while pending != 0 {
        let word = pending.trailing_zeros() as usize;
        rows.push(FIRST_ROWS[word] + 2 * gained[word].trailing_zeros() as u16);
        gained[word] &= gained[word] - 1;
        pending &= pending - u64::from(gained[word] == 0);
    }
}

/// A row to add with a row to take away, so that one loop does both.
#[inline(always)]
pub(super) fn pairs(added: &Rows, removed: &Rows) -> impl Iterator<Item = (usize, usize)> {
    let row = |rows: &Rows, index: usize| usize::from(*rows.get(index).unwrap_or(&NO_ROW));
    (0..added.len().max(removed.len())).map(move |index| (row(added, index), row(removed, index)))
}
