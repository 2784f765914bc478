//! A piece's moves one direction at a time, as a diagram shows them.

use std::collections::{BTreeMap, BTreeSet};

use super::Leap;
use super::offset::{Offset, length, sum};
use crate::BoardSize;

/// One way of moving or of capturing: a leap, which may be repeated until it is blocked. A rook has
/// eight: one that moves and one that captures, in each of four directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Stride {
    /// Files to the right and ranks forward, from the owner's side: at most 15 of each.
    pub step: (i8, i8),
    /// The most steps: 1 for a plain leap, up to [`UNLIMITED`](Stride::UNLIMITED).
    pub range: u8,
    /// Whether it captures; otherwise it moves to an empty square.
    pub captures: bool,
    /// Whether a piece that a step passes blocks it, as with the mao.
    pub lame: bool,
}

impl Stride {
    /// A range that no board limits.
    pub const UNLIMITED: u8 = BoardSize::MAX_SIDE - 1;

    /// A stride that is not lame.
    pub fn new(step: (i8, i8), range: u8, captures: bool) -> Stride {
        Stride { step, range, captures, lame: false }
    }

    /// Where it can end on the largest board, nearest first.
    pub fn landings(&self) -> impl Iterator<Item = (i8, i8)> + use<> {
        let (files, ranks) = self.step;

        let steps = self.range.min(Stride::UNLIMITED.checked_div(length(self.step)).unwrap_or(0));
        (1..=steps as i8).map(move |steps| (steps * files, steps * ranks))
    }

    /// Each landing, with all that must be empty before it.
    pub(super) fn leaps(&self) -> Vec<Leap> {
        let crossed = if self.lame { crossed_by(self.step) } else { Vec::new() };
        let mut here = (0, 0);
        let mut path = Vec::new();
        let mut leaps = Vec::new();
        for to in self.landings() {
            path.extend(crossed.iter().map(|&square| sum(here, square)));
            leaps.push(Leap { to, path: path.clone(), screen: None, captures: self.captures });
            path.push(to);
            here = to;
        }
        leaps
    }
}

/// Keeps only the longest of the strides that differ in nothing but their range.
pub(super) fn longest_strides(strides: impl Iterator<Item = Stride>) -> BTreeSet<Stride> {
    let mut longest = BTreeMap::new();
    for stride in strides {
        let kept = longest.entry((stride.step, stride.captures, stride.lame)).or_insert(stride);
        kept.range = kept.range.max(stride.range);
    }
    longest.into_values().collect()
}

/// The squares on which a lame leap is blocked. It goes straight and then diagonally, as the mao and
/// the elephant of janggi do.
fn crossed_by(step: Offset) -> Vec<Offset> {
    let (files, ranks) = step;
    let long = length(step) as i8;
    let after = |steps: i8, way: i8| way.signum() * (way.abs() - (long - steps)).max(0);
    (1..long).map(|steps| (after(steps, files), after(steps, ranks))).collect()
}
