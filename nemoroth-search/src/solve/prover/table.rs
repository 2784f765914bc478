//! The prover's hash table. Threads share it, even when they prove different positions.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use nemoroth_core::Move;

use super::experience::Experience;
use super::state::{Numbers, State, Status, Win};
use crate::EngineError;
use crate::slots::Slots;

// From the top, a slot has 10 bits of work, 4 of epoch, 2 of status and 12 of size. The last 36 hold
// the two numbers, each a float without its sign and its low bits; or a win's plies and its move; or
// the root for which the position was given up.
const WORK_SHIFT: u32 = 54;
const EPOCH_SHIFT: u32 = 50;
const STATUS_SHIFT: u32 = 48;
const SIZE_SHIFT: u32 = 36;
const NUMBER_BITS: u32 = 18;

const OPEN: u64 = 1;
const WON: u64 = 2;
const GIVEN_UP: u64 = 3;

const EPOCHS: u64 = 16;
const STEPS_PER_SIZE: f32 = 16.0;
/// Work is a float with five bits of mantissa, so a doubling adds this much to its bits.
const DOUBLING: u64 = 32;
/// A win is kept in preference to an open position that took up to eight times the work.
const WON_BONUS: u64 = 3 * DOUBLING;
/// So many nodes fill a MiB about once. An epoch lasts until the table has been filled.
const NODES_PER_MB: u64 = 65_000;
/// The experience gets one part in so many of the memory, but no more than a cache may hold.
const PARTS_PER_EXPERIENCE: usize = 8;
const MOST_EXPERIENCE_MB: usize = 16;

#[inline(always)]
fn field(data: u64, shift: u32, bits: u32) -> u64 {
    data >> shift & ((1 << bits) - 1)
}

#[inline(always)]
fn pack_work(work: f32) -> u64 {
    let rounded = (work + 1.0).to_bits() + (1 << 17);
    u64::from((rounded - 1_f32.to_bits()) >> 18).min((1 << 10) - 1)
}

#[inline(always)]
fn unpack_work(data: u64) -> f32 {
    f32::from_bits(((data >> WORK_SHIFT) as u32 * (1 << 18)) + 1_f32.to_bits()) - 1.0
}

/// A stored state, with the nodes that have been searched below its position.
#[derive(Clone, Copy)]
pub(super) struct Stored {
    pub(super) state: State,
    pub(super) work: f32,
}

pub(super) struct Table {
    slots: Slots,
    pub(super) experience: Experience,
    pub(super) hash_mb: usize,
    nodes: AtomicU64,
    epoch: AtomicU64,
}

impl Table {
    pub(super) fn new(hash_mb: usize) -> Result<Table, EngineError> {
        let shared_mb = hash_mb.min(PARTS_PER_EXPERIENCE * MOST_EXPERIENCE_MB);
        Ok(Table {
            slots: Slots::new(hash_mb - shared_mb / PARTS_PER_EXPERIENCE)?,
            experience: Experience::new((shared_mb << 20) / PARTS_PER_EXPERIENCE),
            hash_mb,
            nodes: AtomicU64::new(0),
            epoch: AtomicU64::new(0),
        })
    }

    /// The MiB that so many nodes leave half empty.
    pub(super) fn hash_mb_for(nodes: u64) -> usize {
        usize::try_from(nodes / (NODES_PER_MB / 2) + 1).unwrap_or(usize::MAX)
    }

    /// Takes in what a smaller table holds.
    pub(super) fn absorb(&self, old: &Table) {
        self.epoch.store(old.epoch.load(Relaxed), Relaxed);
        self.experience.absorb(&old.experience);
        for slot in old.slots.all().filter(|slot| slot.data() != 0) {
            let key = slot.key();
            if let Some(free) = self.slots.bucket(key).iter().find(|slot| slot.data() == 0) {
                free.write(key, slot.data());
            }
        }
    }

    pub(super) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// For a new root. Once the table has filled, what earlier roots have left is worth half as much.
    pub(super) fn age(&self) {
        if self.nodes.load(Relaxed) >= self.hash_mb as u64 * NODES_PER_MB {
            self.nodes.store(0, Relaxed);
            self.epoch.fetch_add(1, Relaxed);
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        self.slots.prefetch(key);
    }

    /// What was given up for one `root` is unknown for another, since a line may not return to it.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, root: u32) -> Option<Stored> {
        let data = self.slots.read(key)?;
        let number = |shift| f32::from_bits((field(data, shift, NUMBER_BITS) as u32) << 13);
        let status = match field(data, STATUS_SHIFT, 2) {
            OPEN => Status::Open(Numbers { proof: number(NUMBER_BITS), disproof: number(0) }),
            WON => {
                Status::Won(Win { plies: (data >> 16) as u8, best: Move::from_bits(data as u16) })
            }
            GIVEN_UP if data as u32 == root => Status::GivenUp,
            _ => return None,
        };
        let size = field(data, SIZE_SHIFT, 12) as f32 / STEPS_PER_SIZE;
        Some(Stored { state: State { status, size }, work: unpack_work(data) })
    }

    /// Stores what so many more nodes of `work` found. Only a shorter win replaces a win.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, root: u32, state: State, work: u64) {
        let bucket = self.slots.bucket(key);
        let mut work = work as f32;
        let own = bucket.iter().find_map(|slot| Some((slot, slot.read(key)?)));
        if let Some((_, old)) = own {
            let is_shorter = state.win().is_some_and(|win| win.plies < (old >> 16) as u8);
            if field(old, STATUS_SHIFT, 2) == WON && !is_shorter {
                return;
            }
            work += unpack_work(old);
        }
        let number = |number: f32| u64::from(number.to_bits() >> 13);
        let (status, details) = match state.status {
            Status::Open(Numbers { proof, disproof }) => {
                (OPEN, number(proof) << NUMBER_BITS | number(disproof))
            }
            Status::Won(Win { plies, best }) => {
                (WON, u64::from(plies) << 16 | u64::from(best.map_or(0, Move::to_bits)))
            }
            Status::GivenUp => (GIVEN_UP, root.into()),
        };
        let epoch = self.epoch.load(Relaxed) % EPOCHS;
        let size = (state.size * STEPS_PER_SIZE + 0.5) as u64;
        let data = pack_work(work) << WORK_SHIFT
            | epoch << EPOCH_SHIFT
            | status << STATUS_SHIFT
            | size << SIZE_SHIFT
            | details;
        let cheapest = || bucket.iter().min_by_key(|slot| worth(slot.data(), epoch));
        if let Some(slot) = own.map(|(slot, _)| slot).or_else(cheapest) {
            slot.write(key, data);
        }
    }
}

/// 0 for a slot that is empty.
#[inline(always)]
fn worth(data: u64, epoch: u64) -> u64 {
    let work = data >> WORK_SHIFT;
    let youth = (field(data, EPOCH_SHIFT, 4) + 2 * EPOCHS - 1 - epoch) % EPOCHS;
    let kept = work + DOUBLING * youth + 1;
    match field(data, STATUS_SHIFT, 2) {
        0 => 0,
        // A win that took no work is found again at a glance.
        WON if work > 0 => kept + WON_BONUS,
        _ => kept,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn won(plies: u8) -> State {
        State { status: Status::Won(Win { plies, best: None }), size: 7.5 }
    }

    #[test]
    fn work_adds_up_and_only_a_shorter_win_replaces_a_win() {
        let table = Table::new(1).unwrap();
        let open = Status::Open(Numbers { proof: 1536.0, disproof: 0.25 });
        table.store(9, 0, State { status: open, size: 30.25 }, 0);
        let stored = table.probe(9, 1).unwrap();
        assert!(matches!(
            stored.state.status,
            Status::Open(Numbers { proof: 1536.0, disproof: 0.25 })
        ));
        assert_eq!((stored.state.size, stored.work), (30.25, 0.0));

        for state in [won(9), State::GIVEN_UP, won(11), won(7)] {
            table.store(9, 0, state, 20);
        }
        let larger = Table::new(2).unwrap();
        larger.absorb(&table);
        let stored = larger.probe(9, 0).unwrap();
        assert_eq!((stored.state.win().unwrap().plies, stored.work), (7, 40.0));
    }

    #[test]
    fn a_position_is_given_up_for_one_root_only() {
        let table = Table::new(1).unwrap();
        table.store(9, 1, State::GIVEN_UP, 5);
        assert!(matches!(table.probe(9, 1).unwrap().state.status, Status::GivenUp));
        assert!(table.probe(9, 2).is_none());
    }
}
