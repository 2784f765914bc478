//! Which lines the user knows, and which one comes next.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::Repertoire;

/// A missed line comes back after so many others, or sooner if there are no more.
const WAIT: u8 = 2;

/// How the lines have gone. It may serve several repertoires and both sides, and it still holds after
/// one is edited: only the lines that end differently are new.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Progress {
    seed: u32,
    known: BTreeSet<String>,
    /// Each with the number of lines still to be played before it.
    missed: BTreeMap<String, u8>,
}

/// A repertoire's lines, by how they have gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Tally {
    /// All of them.
    pub lines: usize,
    /// Those that were played with no slip.
    pub known: usize,
    /// Those that were played with a slip, and are to come back.
    pub missed: usize,
}

/// The most urgent is first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Returning,
    New,
    Waiting(u8),
}

impl Progress {
    /// No line is known yet. The seed shuffles their order.
    pub fn new(seed: u32) -> Progress {
        Progress { seed, ..Progress::default() }
    }

    /// Counts a repertoire's lines.
    pub fn tally(&self, repertoire: &Repertoire) -> Tally {
        Tally {
            lines: repertoire.line_count(),
            known: repertoire.lines.iter().filter(|line| self.known.contains(&line.key)).count(),
            missed: self.missed_lines(repertoire).len(),
        }
    }

    /// The [numbers](Repertoire::line) of the lines that are to come back.
    pub fn missed_lines(&self, repertoire: &Repertoire) -> Vec<usize> {
        let is_missed = |&line: &usize| self.missed.contains_key(&repertoire.lines[line].key);
        (0..repertoire.line_count()).filter(is_missed).collect()
    }

    /// Makes all of a repertoire's lines new again, in another order.
    pub fn restart(&mut self, repertoire: &Repertoire) {
        self.seed = self.seed.wrapping_add(1);
        for line in &repertoire.lines {
            self.known.remove(&line.key);
            self.missed.remove(&line.key);
        }
    }

    /// The most urgent of some lines, unless all are known.
    pub(super) fn first_due(&self, repertoire: &Repertoire, lines: Range<usize>) -> Option<usize> {
        let key = |line: usize| &repertoire.lines[line].key;
        lines.filter(|&line| !self.known.contains(key(line))).min_by_key(|&line| {
            let urgency = match self.missed.get(key(line)) {
                Some(0) => Urgency::Returning,
                Some(&wait) => Urgency::Waiting(wait),
                None => Urgency::New,
            };
            let lot = fastrand::Rng::with_seed(u64::from(self.seed) << 32 | line as u64).u64(..);
            (urgency, lot)
        })
    }

    pub(super) fn finish(&mut self, repertoire: &Repertoire, line: usize, has_slipped: bool) {
        self.missed.values_mut().for_each(|wait| *wait = wait.saturating_sub(1));
        let key = repertoire.lines[line].key.clone();
        if has_slipped {
            self.known.remove(&key);
            self.missed.insert(key, WAIT);
        } else {
            self.missed.remove(&key);
            self.known.insert(key);
        }
    }
}
