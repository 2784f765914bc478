//! The hidden layers along the search's path, each made only when its position is evaluated.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use nemoroth_core::Position;

use crate::Network;
use crate::network::Accumulator;
use crate::slots::bucket_index;
use crate::value::{MAX_PLY, Value};

const ENTRIES_PER_THREAD: usize = 1 << 16;

/// Values, each in place of the low 16 bits of its position's key. Moves often commute, and this is
/// small enough to answer at once, which the hash table is not. Threads share it, since they visit
/// many of the same positions.
pub(crate) struct EvalCache(Box<[AtomicU64]>);

impl EvalCache {
    pub(crate) fn new(threads: usize) -> EvalCache {
        EvalCache((0..threads * ENTRIES_PER_THREAD).map(|_| AtomicU64::new(0)).collect())
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill_with(AtomicU64::default);
    }
}

pub(super) struct Evaluations<'a> {
    network: &'a Network,
    /// For each ply, the layer of the last position evaluated there.
    layers: Vec<Accumulator>,
    /// Whether each layer belongs to the current path.
    on_path: [bool; MAX_PLY + 2],
    recent: &'a [AtomicU64],
}

impl<'a> Evaluations<'a> {
    pub(super) fn new(network: &'a Network, cache: &'a EvalCache) -> Evaluations<'a> {
        Evaluations {
            network,
            layers: vec![network.blank(); MAX_PLY + 2],
            on_path: [false; MAX_PLY + 2],
            recent: &cache.0,
        }
    }

    /// Notes that the path has a new position at this ply.
    #[inline(always)]
    pub(super) fn arrive(&mut self, ply: usize) {
        self.on_path[ply] = false;
    }

    /// The worth for the mover of the path's position at this ply.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &Position, ply: usize) -> Value {
        let key = position.key();
        let slot = &self.recent[bucket_index(key.rotate_right(16), self.recent.len())];
        let recent = slot.load(Relaxed);
        if recent >> 16 == key >> 16 {
            return (recent as i16).into();
        }
        // Without the parent's layer, the most alike is usually a sibling's, which is still here.
        let (above, here) = self.layers.split_at_mut(ply);
        let parent = above.last().filter(|_| self.on_path[ply - 1]);
        let value = self.network.evaluate(position, parent, &mut here[0]);
        self.on_path[ply] = true;
        slot.store(key & !0xffff | u64::from(value as u16), Relaxed);
        value
    }
}
