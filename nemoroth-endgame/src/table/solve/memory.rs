//! How much memory the solving of a part takes.

use super::Job;
use super::groups::LANES;
use crate::Error;
use crate::table::layout::Layout;
use crate::table::part::Role;
use crate::table::sheet::MAX_PLANES;
use crate::table::store::Store;

/// A part is taken to pack into one byte for so many.
pub(super) const PACKING: u64 = 4;
/// The waves whose sheets are at hand: one is being solved, and a double step reaches back two.
const WAVES_AT_HAND: u64 = 3;
/// The bytes of events for each entry of a stage with one-way men, most of whose positions have exits.
const EVENT_BYTES: u64 = 6;

impl Job<'_> {
    /// The bytes of what is stored of a part, before it is packed.
    pub(super) fn plain_bytes(&self, part: usize) -> u64 {
        let layout = &self.plan.family.parts[part].layout;
        layout.stage_estimate() * layout.plane_bytes() * (1 + u64::from(self.keeps_wins(part)))
    }

    /// About the most that solving a part holds at a time, with so many bytes to an entry.
    pub(super) fn working_bytes(&self, part: usize, planes: u64) -> u64 {
        let parts = &self.plan.family.parts;
        let lineup = &parts[part].lineup;
        let layout = &parts[part].layout;
        let is_staged = !layout.fixed.is_empty();
        let pawn_squares =
            layout.fixed.first().map_or(layout.size.area(), |&slot| layout.ranges[slot].len());
        let pawn_ranks = pawn_squares as u64 / u64::from(layout.size.files());
        let wave = layout.stage_estimate().div_ceil(pawn_ranks);
        let columns = 1 + u64::from(self.records_wins(part));
        let plane = layout.plane_bytes();

        // An array has its closed and its pending squares, and is at most once in each of two lists of losses.
        let set_bytes = 8 * Layout::words(layout.size) as u64;
        let lanes = layout.kings.len() as u64 * layout.slice_rows.max(LANES) as u64;
        let has_many_captures = lineup.has_men(Role::Defender) || lineup.men.len() > 2;
        let event_bytes = if is_staged { EVENT_BYTES } else { has_many_captures.into() };
        let threads = self.options.threads as u64;
        let stage = lanes * 5 * set_bytes + plane * event_bytes;
        let scratch = threads.min(layout.kings.len() as u64) * layout.slice_rows as u64 * set_bytes;

        // Of the sheets that promotions lead to, one is unpacked at a time and only crops are kept.
        let mut captures = 0;
        let mut promotion = 0;
        let mut crops = 0;
        for need in &parts[part].needs {
            let target = &parts[need.part].layout;
            if target.free.len() > layout.free.len() {
                promotion = promotion.max(target.plane_bytes());
                crops += 1;
            } else {
                captures += target.plane_bytes() * target.stage_estimate().min(wave);
            }
        }
        let sheets_per_stage =
            if is_staged { (WAVES_AT_HAND * columns).max(crops) + 1 } else { columns };
        let sheets = wave * sheets_per_stage * plane + captures + promotion;
        threads.min(wave) * stage + scratch + planes * sheets + self.plain_bytes(part) / PACKING
    }

    /// The bytes that one more finished part may take in memory, with these parts still to come.
    pub(super) fn room(&self, later: &[usize]) -> u64 {
        let reserve = if Store::CAN_SPILL {
            // A question under a move limit may yet need any part to be solved again.
            self.plan.family.hosts().map(|part| self.working_bytes(part, MAX_PLANES as u64)).max()
        } else {
            later.iter().map(|&part| self.working_bytes(part, 1)).max()
        };
        let taken = self.held_by_others() + self.store.memory() + reserve.unwrap_or(0);
        self.options.memory_limit().saturating_sub(taken)
    }

    /// Refuses a part that cannot be solved within the limit.
    pub(super) fn check_memory(&self, part: usize, planes: u64) -> Result<(), Error> {
        self.options.check_memory(self.held_by_others() + self.working_bytes(part, planes))
    }
}
