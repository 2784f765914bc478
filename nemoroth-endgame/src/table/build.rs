//! Making a table: the memory limit, and the order of the steps.
//!
//! All parts advance together, one length of mate at a time, so a capture or a promotion is a move
//! like any other.

use super::batch::Batch;
use super::family::ROOT;
use super::losses::{Losses, planes_for};
use super::rules::FamilyRules;
use super::start::samples_of;
use super::workers::Workers;
use super::{Contents, Listener, Plan, Progress, Stats, TableOptions, census};
use crate::Error;

/// The memory that some work on all the slices takes.
pub(super) struct Footprint {
    /// The bytes that are in use already.
    pub(super) held: u64,
    /// The bytes to an entry.
    pub(super) planes: usize,
    /// The sets of squares to an array.
    pub(super) sets: u64,
    /// The lists of findings that are in hand at a time. Each has at most one batch for an array.
    pub(super) lists: u64,
}

impl Plan {
    /// Refuses a table that would pass the limit with so many bytes to an entry.
    pub(super) fn check_memory(&self, options: &TableOptions, planes: usize) -> Result<(), Error> {
        // An array has its losses and its closed squares, and two steps' findings are in hand.
        self.check_footprint(options, Footprint { held: 0, planes, sets: 1, lists: 2 })
    }

    pub(super) fn check_footprint(
        &self,
        options: &TableOptions,
        footprint: Footprint,
    ) -> Result<(), Error> {
        let Footprint { held, planes, sets, lists } = footprint;
        let area = self.family.size.area() as u64;
        let set_bytes = 8 * area.div_ceil(64);
        let batch_bytes = set_bytes + 8;
        let array_bytes = area * planes as u64 + sets * set_bytes + lists * batch_bytes;
        let arrays = || self.family.slice_parts().map(|part| part.arrays as u64);
        let scratch = self.threads(options) as u64 * set_bytes * arrays().max().unwrap_or(0);
        let needed = held + array_bytes * arrays().sum::<u64>() + scratch;
        let limit = (options.memory_mb as u64).saturating_mul(1 << 20);
        if needed <= limit { Ok(()) } else { Err(Error::TooLarge { needed, limit }) }
    }

    pub(super) fn threads(&self, options: &TableOptions) -> usize {
        options.threads.clamp(1, TableOptions::MAX_THREADS).min(self.family.slice_parts().count())
    }

    pub(super) fn build(
        &self,
        options: &TableOptions,
        listener: Listener<'_>,
    ) -> Result<Contents, Error> {
        if !(1..=TableOptions::MAX_THREADS).contains(&options.threads) {
            let most = TableOptions::MAX_THREADS;
            let given = options.threads;
            return Err(Error::Option(format!(
                "the number of threads must be from 1 to {most}, not {given}"
            )));
        }
        self.check_memory(options, 1)?;
        match self.family.size.area().div_ceil(64) {
            1 => self.build_in::<1>(options, listener),
            2 => self.build_in::<2>(options, listener),
            3 => self.build_in::<3>(options, listener),
            _ => self.build_in::<4>(options, listener),
        }
    }

    /// `W` is the number of words in a set of squares.
    fn build_in<const W: usize>(
        &self,
        options: &TableOptions,
        listener: Listener<'_>,
    ) -> Result<Contents, Error> {
        let family = &self.family;
        let stalemate_wins = self.variant.stalemate_wins;
        let rules = FamilyRules::<W>::new(family, &self.referee.roster);
        let parts: Vec<_> = family.parts.iter().map(|part| rules.of_part(part)).collect();
        let mut workers = Workers::new(&parts, self.threads(options), listener)?;
        let mut closed = vec![Vec::new(); family.slice_parts().count()];
        let mut losses: Vec<Losses> = closed.iter().map(|_| Losses::default()).collect();

        // The positions that are illegal, and those in which the game is over.
        let legal = workers.each(&mut closed, |slice, closed, _| slice.close_illegal(closed))?;
        let ends = workers.each(&mut losses, |slice, losses, _| {
            slice.find_ends(&closed, stalemate_wins, losses)
        })?;
        let white_legal = family.total(ROOT, |slice| legal[slice]);
        let stalemates = family.total(ROOT, |slice| ends[slice].stalemates);
        let mut stats = Stats { stalemates, stalemate_wins, ..Stats::default() };

        // Each round finds the wins and the losses that are one move longer than the last.
        let mut lost: Vec<_> = ends.into_iter().map(|ends| ends.lost).collect();
        let mut won = vec![Vec::new(); lost.len()];
        let mut samples = Vec::new();
        for moves in 1.. {
            self.add_to_histograms(&won, &lost, &mut stats);
            samples.push(samples_of(&won[family.parts[ROOT].slices.clone()]));
            // The memory limit allows for two lists, so each is freed before the next is made.
            won.clear();
            if lost.iter().all(Vec::is_empty) {
                break;
            }
            workers.progress = Progress {
                mate_in: moves,
                won: stats.white_won() as f64 / white_legal.max(1) as f64,
            };
            self.check_memory(options, planes_for(moves))?;
            won = workers.each(&mut closed, |slice, closed, reached| {
                Ok(slice.find_wins(&lost, closed, reached))
            })?;
            lost.clear();
            lost = workers.each(&mut losses, |slice, losses, reached| {
                slice.find_losses(moves, &won, &closed, losses, reached)
            })?;
        }

        census::count(self, &mut workers, &closed, &losses, &mut stats)?;
        stats.trim();
        Ok(Contents { closed, losses, stats, samples })
    }

    /// Counts one round's findings, which are listed by slice.
    fn add_to_histograms<const W: usize>(
        &self,
        won: &[Vec<Batch<W>>],
        lost: &[Vec<Batch<W>>],
        stats: &mut Stats,
    ) {
        let count = |part: usize, found: &[Vec<Batch<W>>]| {
            self.family
                .total(part, |slice| found[slice].iter().map(|batch| batch.kings.len()).sum())
        };
        stats.wins.push(count(ROOT, won));
        stats.losses.push(count(ROOT, lost));
        let blacks_part = self.blacks_part();
        stats.black_wins.push(blacks_part.map_or(0, |part| count(part, won)));
        stats.white_losses.push(blacks_part.map_or(0, |part| count(part, lost)));
    }
}
