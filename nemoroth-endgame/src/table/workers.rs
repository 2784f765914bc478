//! Sharing slices out among threads, with progress and a way to cancel.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use super::losses::zeros;
use super::rules::PartRules;
use super::{Listener, Progress};
use crate::Error;
use crate::bits::Bits;

/// The positions of one part that have the attacker's king on one square.
#[derive(Clone, Copy)]
pub(super) struct Slice<'a, const W: usize> {
    pub(super) rules: &'a PartRules<'a, W>,
    /// The square of the attacker's king.
    pub(super) king: usize,
}

pub(super) struct Workers<'a, 'b, const W: usize> {
    slices: Vec<Slice<'a, W>>,
    /// For each thread, a set of squares for each array. They are empty between steps.
    scratch: Vec<Vec<Bits<W>>>,
    listener: Listener<'b>,
    pub(super) progress: Progress,
}

impl<'a, 'b, const W: usize> Workers<'a, 'b, W> {
    /// `parts` has the rules of each of the family's parts, in order.
    pub(super) fn new(
        parts: &'a [PartRules<'a, W>],
        threads: usize,
        listener: Listener<'b>,
    ) -> Result<Self, Error> {
        let mut slices = Vec::new();
        for rules in parts {
            let orbits = &rules.common.family.symmetry(rules.part).orbits;
            slices.extend(orbits.iter().map(|orbit| Slice { rules, king: orbit.king }));
        }
        let arrays = parts.iter().map(|rules| rules.part.arrays).max().unwrap_or(0);
        let scratch = (0..threads).map(|_| zeros(arrays)).collect::<Result<_, _>>()?;
        Ok(Workers { slices, scratch, listener, progress: Progress::default() })
    }

    /// Runs a step on as many slices as there are items, from the first. It is given the slice, that
    /// slice's item and the thread's scratch. This thread works too, and reports between its slices.
    pub(super) fn each<T: Send, R: Send>(
        &mut self,
        items: &mut [T],
        step: impl Fn(Slice<'_, W>, &mut T, &mut [Bits<W>]) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let mut results: Vec<_> = items.iter().map(|_| Err(Error::Cancelled)).collect();
        let queue = Mutex::new(self.slices.iter().zip(items).zip(&mut results));
        let cancelled = AtomicBool::new(false);
        // Returns whether there was a slice left to work on.
        let work_once = |scratch: &mut [Bits<W>]| {
            let job = queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            match job {
                Some(((&slice, item), result)) if !cancelled.load(Ordering::Relaxed) => {
                    *result = step(slice, item, &mut scratch[..slice.rules.part.arrays]);
                    true
                }
                _ => false,
            }
        };
        std::thread::scope(|scope| {
            let (own, others) = self.scratch.split_at_mut(1);
            for scratch in others {
                // A thread that cannot start leaves its share to the rest.
                let _ =
                    std::thread::Builder::new().spawn_scoped(scope, || while work_once(scratch) {});
            }
            loop {
                cancelled.store((self.listener)(&self.progress).is_break(), Ordering::Relaxed);
                if !work_once(&mut own[0]) {
                    break;
                }
            }
        });
        if cancelled.into_inner() { Err(Error::Cancelled) } else { results.into_iter().collect() }
    }
}
