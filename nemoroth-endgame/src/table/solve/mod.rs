//! The solver. It takes the parts in the order of their needs, each part in waves of stages, and each
//! stage by retrograde analysis. It finds the distances to mate and those to zeroing in the same way.

mod attack;
mod defence;
mod exits;
mod groups;
mod memory;
mod scribe;
mod slice;
mod stage;
mod times;
mod waves;
mod workers;

use std::sync::Arc;

use super::family::ROOT;
use super::layout::{Layout, Stage};
use super::part::Role;
use super::rules::FamilyRules;
use super::sheet::{Goal, Sheet};
use super::store::Store;
use super::store::blocks::Codec;
use super::{Listener, Plan, Progress, TableOptions};
use crate::Error;
use stage::Brief;
use workers::Headway;

/// Up to so many bytes of a store stay unpacked, so that a small table is quick to make and to probe.
const PLAIN_BYTES: u64 = 48 << 20;

/// The filling of a store.
pub(super) struct Job<'a> {
    pub(super) plan: &'a Plan,
    pub(super) options: &'a TableOptions,
    pub(super) store: &'a Store,
    /// The table's distances to mate, if it has them already. They stand in for any needed part that the `store` lacks.
    pub(super) to_mate: Option<&'a Store>,
    pub(super) inspector: Option<Inspector<'a>>,
}

/// Is shown each finished stage, with the number of its part and all its sheets, the wins among them.
type Inspector<'a> = &'a (dyn Fn(usize, &Stage, &[Arc<Sheet>; 3]) -> Result<(), Error> + Sync);

impl Job<'_> {
    /// Solves those of some parts that are missing. Each must come after those that it needs.
    pub(super) fn run(&self, parts: &[usize], listener: Listener<'_>) -> Result<(), Error> {
        self.options.validate()?;
        let missing: Vec<usize> =
            parts.iter().copied().filter(|&part| !self.store.has(self.plan, part)).collect();
        let Some(&largest) = missing.iter().max_by_key(|&&part| self.working_bytes(part, 1)) else {
            return Ok(());
        };
        self.to_mate.into_iter().chain([self.store]).for_each(Store::clear_cache);
        self.check_memory(largest, 1)?;
        match Layout::words(self.plan.family.size) {
            1 => self.run_in::<1>(&missing, listener),
            2 => self.run_in::<2>(&missing, listener),
            _ => self.run_in::<4>(&missing, listener),
        }
    }

    /// `W` is the number of words in a set of squares.
    fn run_in<const W: usize>(&self, parts: &[usize], listener: Listener<'_>) -> Result<(), Error> {
        let plan = self.plan;
        let rules = FamilyRules::<W>::new(plan);
        let all_bytes: u64 = parts.iter().map(|&part| self.plain_bytes(part)).sum();
        let mut progress = Progress::default();
        let mut report = |progress: &Progress| match listener(progress).is_break() {
            true => Err(Error::Cancelled),
            false => Ok(()),
        };
        for (place, &part) in parts.iter().enumerate() {
            let start = progress.done;
            let share = self.plain_bytes(part) as f64 / all_bytes as f64;
            let is_watched = part == ROOT && self.store.goal == Goal::Mate;
            let Some(claim) = self.store.claim(plan, part, &mut || report(&progress))? else {
                progress.done = start + share;
                continue;
            };

            let room = self.room(&parts[place + 1..]);
            let plain_room = PLAIN_BYTES.saturating_sub(self.store.memory()).min(room);
            let codec = match self.plain_bytes(part) {
                _ if self.store.has_folder() => Some(Codec::Deflate),
                bytes if bytes <= plain_room => None,
                _ if all_bytes / memory::PACKING <= self.options.memory_limit() / 2 => {
                    Some(Codec::Lz4)
                }
                _ => Some(Codec::Deflate),
            };
            let mut pulse = |[before, within]: [f64; 2], Headway { plies, won }| {
                progress.done = start + share * before;
                if is_watched {
                    progress.mate_in = progress.mate_in.max(plies.div_ceil(2));
                    progress.won = progress.won.max(won * (before + within).min(1.0));
                }
                report(&progress)
            };
            let record = waves::solve(self, &rules, part, codec, &mut pulse)?;
            self.store.keep(plan, claim, record, room)?;
            progress.done = (start + share).min(1.0);
        }
        Ok(())
    }

    /// The store that a finished part is read from.
    fn source(&self, part: usize) -> &Store {
        self.to_mate.filter(|_| self.store.opened(part).is_none()).unwrap_or(self.store)
    }

    fn held_by_others(&self) -> u64 {
        self.to_mate.map_or(0, Store::memory)
    }

    fn brief(&self, part: usize) -> Brief {
        Brief {
            goal: self.store.goal,
            with_wins: self.records_wins(part),
            with_closed: self.plan.keeps_closed(part) && self.store.goal == Goal::Mate,
            // In a folder, any part may come to be the root of a table.
            with_quiet: part == ROOT
                || Some(part) == self.plan.blacks_part()
                || self.store.has_folder(),
            split: self.plan.split(part),
            room_for_long_entries: self.check_memory(part, 2),
        }
    }

    /// Whether a move of the defender's in another part can lead to this one. In a folder, that other
    /// part may belong to a later table.
    fn keeps_wins(&self, part: usize) -> bool {
        let parts = &self.plan.family.parts;
        if self.store.has_folder() {
            let men = &parts[part].lineup.men;
            let may_be_promoted = |&slot: &usize| men[slot].role == Role::Defender;
            return men.len() < super::Table::MAX_PIECES
                || parts[part].layout.free.iter().any(may_be_promoted);
        }
        let mut needs = parts.iter().flat_map(|other| &other.needs);
        needs.any(|need| need.part == part && need.role == Role::Defender)
    }

    /// Whether the wins are inspected or kept, or are needed by the part's own later stages.
    fn records_wins(&self, part: usize) -> bool {
        let own = &self.plan.family.parts[part];
        let is_defenders = |&slot: &usize| own.lineup.men[slot].role == Role::Defender;
        self.inspector.is_some()
            || self.keeps_wins(part)
            || own.layout.fixed.iter().any(is_defenders)
    }
}
