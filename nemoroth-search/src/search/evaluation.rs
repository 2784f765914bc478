//! The hidden layers along the search's path, each made only when its position is evaluated.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use nemoroth_core::Position;

use crate::Network;
use crate::network::{Accumulator, Candidate, Evaluation, Evaluator};
use crate::slots::{bucket_index, prefetch};
use crate::value::MAX_PLY;

const ENTRIES_PER_THREAD: usize = 1 << 16;

/// Evaluations, each under the low half of its position's key. Moves often commute, and this is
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
    evaluator: Evaluator,
    /// For each ply, the layer of the last position evaluated there.
    layers: Vec<Accumulator>,
    /// Whether each layer belongs to the current path.
    on_path: [bool; MAX_PLY + 2],
    recent: &'a [AtomicU64],
}

impl<'a> Evaluations<'a> {
    pub(super) fn new(network: &'a Network, cache: &'a EvalCache) -> Evaluations<'a> {
        let evaluator = Evaluator::new(network);
        Evaluations {
            layers: vec![evaluator.blank(); MAX_PLY + 2],
            evaluator,
            on_path: [false; MAX_PLY + 2],
            recent: &cache.0,
        }
    }

    /// Notes that the path has a new position at this ply.
    #[inline(always)]
    pub(super) fn arrive(&mut self, position: &Position, ply: usize) {
        self.on_path[ply] = false;
        prefetch(self.slot(position.key()));
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &'a AtomicU64 {
        &self.recent[bucket_index(key, self.recent.len())]
    }

    /// The network's opinion of the path's position at this ply.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &Position, ply: usize) -> Evaluation {
        let key = position.key();
        let slot = self.slot(key);
        let recent = slot.load(Relaxed);
        if recent >> 32 == key & 0xffff_ffff {
            return Evaluation::from_bits(recent as u32);
        }
        let found = self.work_out(position, ply);
        slot.store(key << 32 | u64::from(found.to_bits()), Relaxed);
        found
    }

    #[inline(always)]
    fn work_out(&mut self, position: &Position, ply: usize) -> Evaluation {
        // Without the parent's layer, the most alike is usually a sibling's, which is still here.
        let (above, here) = self.layers.split_at_mut(ply);
        let parent = above.last().filter(|_| self.on_path[ply - 1]);
        let found = self.evaluator.evaluate(position, parent, &mut here[0]);
        self.on_path[ply] = true;
        found
    }

    #[inline(always)]
    pub(super) fn has_policy(&self) -> bool {
        self.evaluator.has_policy()
    }

    /// Has the policy judge moves of the path's position at this ply.
    #[inline(always)]
    pub(super) fn judge(&mut self, position: &Position, ply: usize, moves: &mut [Candidate]) {
        if !self.on_path[ply] {
            self.work_out(position, ply);
        }
        self.evaluator.judge(position, &self.layers[ply], moves);
    }
}
