//! The tables of the histories, which threads share without locks.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

/// Running scores. Of two updates at once, one may be lost, which costs a little knowledge and never
/// takes a score past its limit.
pub(super) struct Tallies(Box<[AtomicI16]>);

impl Tallies {
    pub(super) fn new(count: usize) -> Tallies {
        Tallies((0..count).map(|_| AtomicI16::new(0)).collect())
    }

    pub(super) fn clear(&mut self) {
        self.0.fill_with(AtomicI16::default);
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> i32 {
        self.0[index].load(Relaxed).into()
    }

    /// Adds a step, of which less counts the nearer the score is to `limit` (history gravity).
    #[inline(always)]
    pub(super) fn nudge(&self, index: usize, step: i32, limit: i32) {
        let old = self.get(index);
        self.0[index].store((old + step - old * step.abs() / limit) as i16, Relaxed);
    }
}
