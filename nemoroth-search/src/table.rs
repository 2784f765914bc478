//! The hash table of search results.

use nemoroth_core::Move;

use crate::EngineError;
use crate::slots::{Slot, Slots};
use crate::value::{self, Value};

/// What a stored value says of the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    /// Nothing: the entry holds only a move.
    None,
    AtLeast,
    AtMost,
    Exact,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) best: Option<Move>,
    /// Mates count their plies from this position.
    pub(crate) value: Value,
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
}

impl Entry {
    /// Whether the value settles a search with this window.
    pub(crate) fn settles(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::AtLeast => self.value >= beta,
            Bound::AtMost => self.value <= alpha,
            Bound::Exact => true,
        }
    }

    /// Whether it shows a mate at least so near. That holds at any depth.
    #[inline]
    pub(crate) fn is_proof(&self) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::AtLeast => value::is_win(self.value),
            Bound::AtMost => value::is_loss(self.value),
            Bound::Exact => value::is_decisive(self.value),
        }
    }

    /// Whether it proves a mate that is outside the window.
    #[inline]
    pub(crate) fn proves(&self, alpha: Value, beta: Value) -> bool {
        self.is_proof() && if self.value > 0 { self.value >= beta } else { self.value <= alpha }
    }

    fn pack(&self, generation: u8) -> u64 {
        u64::from(self.best.map_or(0, Move::to_bits))
            | u64::from(self.value as u16) << 16
            | u64::from(self.depth as u8) << 48
            | (self.bound as u64) << 56
            | u64::from(generation) << 58
    }

    fn unpack(data: u64) -> Entry {
        Entry {
            best: Move::from_bits(data as u16),
            value: ((data >> 16) as i16).into(),
            depth: ((data >> 48) as u8).into(),
            bound: [Bound::None, Bound::AtLeast, Bound::AtMost, Bound::Exact]
                [(data >> 56 & 3) as usize],
        }
    }
}

const GENERATIONS: u8 = 64;

pub(crate) struct Table {
    slots: Slots,
    generation: u8,
}

impl Table {
    pub(crate) fn new(hash_mb: usize) -> Result<Table, EngineError> {
        Ok(Table { slots: Slots::new(hash_mb)?, generation: 0 })
    }

    /// A table small enough to be allocated like any other value.
    pub(crate) fn small(hash_mb: usize) -> Table {
        Table { slots: Slots::small(hash_mb), generation: 0 }
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.generation = 0;
    }

    /// Marks what is stored as belonging to earlier searches, so that it is replaced first.
    pub(crate) fn age(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline]
    pub(crate) fn prefetch(&self, key: u64) {
        self.slots.prefetch(key);
    }

    #[inline]
    pub(crate) fn probe(&self, key: u64) -> Option<Entry> {
        self.slots.read(key).map(Entry::unpack)
    }

    #[inline]
    pub(crate) fn store(&self, key: u64, mut entry: Entry) {
        let slots = self.slots.bucket(key);
        let mut victim = &slots[0];
        let mut least_worth = i32::MAX;
        for slot in slots {
            if let Some(data) = slot.read(key) {
                let old = Entry::unpack(data);
                let is_firm = entry.bound == Bound::Exact || entry.is_proof();
                if !is_firm && self.worth(data) > entry.depth + 3 {
                    return;
                }
                entry.best = entry.best.or(old.best);
                victim = slot;
                break;
            }
            let worth = self.worth(slot.data());
            if worth < least_worth {
                victim = slot;
                least_worth = worth;
            }
        }
        victim.write(key, entry.pack(self.generation));
    }

    fn searches_since(&self, data: u64) -> u8 {
        self.generation.wrapping_sub((data >> 58) as u8) % GENERATIONS
    }

    fn worth(&self, data: u64) -> i32 {
        Entry::unpack(data).depth - 4 * i32::from(self.searches_since(data))
    }

    /// The thousandths of the table that the current search has written, from a sample.
    pub(crate) fn permille(&self) -> u32 {
        let data = self.slots.all().take(1000).map(Slot::data);
        data.filter(|&data| data != 0 && self.searches_since(data) == 0).count() as u32
    }
}
