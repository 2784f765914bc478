//! Sharing out a node's moves (ABDADA): a thread puts off a move that another is searching. By the
//! time it comes back, the hash table usually has the result.
//!
//! A claim only changes the order of moves, so a lost or false one costs time and nothing else.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::slots::bucket_index;

/// Claims cost shallower nodes more than they save.
pub(super) const LEAST_DEPTH: i32 = 3;
const SLOTS_PER_THREAD: usize = 512;

/// The positions that threads are searching, each as the low half of its key.
pub(super) struct Claims(Box<[AtomicU32]>);

/// Holds a position until it is dropped.
pub(super) struct Claim<'a>(&'a AtomicU32);

impl Claims {
    pub(super) fn new(threads: usize) -> Claims {
        Claims((0..threads * SLOTS_PER_THREAD).map(|_| AtomicU32::new(0)).collect())
    }

    /// Claims a position, unless it is claimed already.
    #[inline(always)]
    pub(super) fn take(&self, key: u64) -> Option<Claim<'_>> {
        let slot = &self.0[bucket_index(key, self.0.len())];
        (slot.load(Relaxed) != key as u32).then(|| {
            slot.store(key as u32, Relaxed);
            Claim(slot)
        })
    }
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_refused_only_while_it_is_held() {
        let claims = Claims::new(2);
        let key = 0x1234_5678_9abc_def0;
        let held = claims.take(key).unwrap();
        assert!(claims.take(key).is_none() && claims.take(!key).is_some());
        drop(held);
        assert!(claims.take(key).is_some());
    }
}
