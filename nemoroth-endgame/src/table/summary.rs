//! A part's totals, and some of its won positions.

use super::outlook::{Split, Wins};
use super::part::SLOTS;
use super::{Counts, Stats};
use crate::MoveLimit;

/// About so many positions are kept of each length of mate.
pub(super) const SAMPLES: usize = 512;

/// A won position: the squares of the men in the order of their layout's slots, then those of the
/// attacker's king and of the defender's.
pub(super) type Sample = [u8; SLOTS + 2];

/// The counts are over all placements, with the attacker as White.
#[derive(Clone, Default)]
pub(super) struct Summary {
    /// By the plies of their distance.
    pub(super) wins: Vec<u64>,
    /// By the plies of their distance.
    pub(super) losses: Vec<u64>,
    pub(super) stalemates: u64,
    /// For the two sides of the part's [`Split`]. If it has none, all counts as the first. Only what is
    /// in time counts as won or lost.
    pub(super) counts: [Counts; 2],
    /// By the moves to mate.
    pub(super) samples: Vec<Vec<Sample>>,
    /// Whether the column of wins was kept.
    pub(super) has_wins: bool,
}

/// The item at an index, after lengthening the list if need be.
pub(super) fn grown_to<T: Default>(items: &mut Vec<T>, index: usize) -> &mut T {
    if items.len() <= index {
        items.resize_with(index + 1, T::default);
    }
    &mut items[index]
}

/// Keeps at most so many items, at even spaces.
pub(super) fn thin<T: Copy>(items: &mut Vec<T>, most: usize) {
    if items.len() > most {
        *items = items.iter().copied().step_by(items.len().div_ceil(most)).collect();
    }
}

impl Summary {
    /// Adds some positions, each of which stands for `weight` of them.
    pub(super) fn add(&mut self, other: &Summary, weight: u64) {
        for (all, more) in [(&mut self.wins, &other.wins), (&mut self.losses, &other.losses)] {
            for (plies, count) in more.iter().enumerate() {
                *grown_to(all, plies) += weight * count;
            }
        }
        self.stalemates += weight * other.stalemates;
        for (all, more) in self.counts.iter_mut().zip(other.counts) {
            *all = all.plus(more, weight);
        }
        for (moves, samples) in other.samples.iter().enumerate() {
            grown_to(&mut self.samples, moves).extend(samples);
        }
    }

    /// The plies of the longest distance, if any position is decided.
    pub(super) fn longest(&self) -> Option<u32> {
        let last = |counts: &Vec<u64>| counts.iter().rposition(|&count| count > 0);
        last(&self.wins).max(last(&self.losses)).map(|plies| plies as u32)
    }

    fn total(&self) -> Counts {
        self.counts[0].plus(self.counts[1], 1)
    }

    /// A file of version 1 may have all its counts on the first side.
    fn halves(&self) -> Option<[Counts; 2]> {
        (self.counts[1].black_legal > 0).then_some(self.counts)
    }

    /// Nothing if a file of version 1 has wins but no counts.
    fn wins_by(&self, split: Split) -> Option<Wins> {
        let all = Counts { white_won: self.wins.iter().sum(), ..self.total() };
        let halves = split.outlooks().zip(self.halves());
        let halves =
            halves.map(|(outlooks, counts)| [0, 1].map(|side| (outlooks[side], counts[side])));
        (all.white_legal > 0 || self.wins.is_empty()).then_some(Wins { all, halves })
    }
}

impl Stats {
    /// From the distances to mate of the parts with all the men.
    pub(super) fn of(white: &Summary, black: &Summary, splits: [Split; 2]) -> Stats {
        let pair = white.halves().filter(|_| splits[0] == Split::Pair);
        let single = white.halves().filter(|_| matches!(splits[0], Split::Single(_)));
        let wins = |part: &Summary| {
            [0].into_iter().chain(part.wins.iter().copied().skip(1).step_by(2)).collect()
        };
        let losses = |part: &Summary| part.losses.iter().copied().step_by(2).collect();
        let Counts { white_legal, black_legal, quiet_legal, quiet_won, .. } = white.total();
        let mut stats = Stats {
            white_legal,
            black_legal,
            stalemates: white.stalemates,
            wins: wins(white),
            losses: losses(white),
            black_wins: wins(black),
            white_losses: losses(black),
            quiet_legal,
            quiet_won,
            like_colors: pair.map(|[like, _]| like),
            unlike_colors: pair.map(|[_, unlike]| unlike),
            dark_squares: single.map(|[dark, _]| dark),
            light_squares: single.map(|[_, light]| light),
            blacks_wins: black.wins_by(splits[1]),
            ..Stats::default()
        };
        stats.trim();
        stats
    }

    /// Adds what a limit spoils, from the distances to zeroing of those of the two parts that have long mates.
    /// Totals may come from a file, so these are not trusted to be the greater.
    pub(super) fn under(
        &self,
        limit: MoveLimit,
        white: Option<&Summary>,
        black: Option<&Summary>,
    ) -> Stats {
        let spoilt = |all: Counts, in_time: Counts| Counts {
            white_cursed: all.white_won.saturating_sub(in_time.white_won),
            black_blessed: all.black_lost.saturating_sub(in_time.black_lost),
            quiet_cursed: all.quiet_won.saturating_sub(in_time.quiet_won),
            ..all
        };
        let mut stats = Stats { move_limit: limit.moves(), ..self.clone() };
        if let Some(white) = white {
            let counts = spoilt(self.counts(), white.total());
            stats.white_cursed = counts.white_cursed;
            stats.black_blessed = counts.black_blessed;
            stats.quiet_cursed = counts.quiet_cursed;
            stats.like_colors = self.like_colors.map(|all| spoilt(all, white.counts[0]));
            stats.unlike_colors = self.unlike_colors.map(|all| spoilt(all, white.counts[1]));
            stats.dark_squares = self.dark_squares.map(|all| spoilt(all, white.counts[0]));
            stats.light_squares = self.light_squares.map(|all| spoilt(all, white.counts[1]));
        }
        if let Some((wins, black)) = stats.blacks_wins.as_mut().zip(black) {
            wins.all = spoilt(wins.all, black.total());
            for ((_, half), in_time) in wins.halves.iter_mut().flatten().zip(black.counts) {
                *half = spoilt(*half, in_time);
            }
        }
        if let Some(in_time) = black.map(Summary::total) {
            stats.black_cursed = self.black_won().saturating_sub(in_time.white_won);
            stats.white_blessed = self.white_lost().saturating_sub(in_time.black_lost);
        }
        stats
    }
}

impl Counts {
    fn plus(self, other: Counts, weight: u64) -> Counts {
        let mut numbers = self.numbers();
        for (number, more) in numbers.iter_mut().zip(other.numbers()) {
            *number = number.saturating_add(weight * more);
        }
        Counts::from_numbers(numbers)
    }
}
