//! Sharing work out among threads, with progress and a way to cancel.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::Error;

/// How far the solving of one stage has come. The default says only that work goes on.
#[derive(Clone, Copy, Default)]
pub(in crate::table) struct Headway {
    /// The distance of the wins being sought.
    pub(super) plies: u32,
    /// The share of its legal positions with the attacker to move that are won so far.
    pub(super) won: f64,
}

/// Called many times a second. It fails once the work has been cancelled.
pub(in crate::table) type Pulse<'a> = &'a mut dyn FnMut(Headway) -> Result<(), Error>;

/// Runs a job for each item, and returns the results in order. This thread works too, and it alone is heard.
pub(super) fn each<T: Send, R: Send>(
    threads: usize,
    items: impl IntoIterator<Item = T>,
    pulse: Pulse<'_>,
    job: &(dyn Fn(T, Pulse<'_>) -> Result<R, Error> + Sync),
) -> Result<Vec<R>, Error> {
    let items: Vec<T> = items.into_iter().collect();
    let helpers = threads.min(items.len()).saturating_sub(1);
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.into_iter().zip(&mut results));
    let failure = Mutex::new(None);
    let has_failed = AtomicBool::new(false);
    let go_on = || if has_failed.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) };
    let work = |pulse: Pulse<'_>| {
        loop {
            let next = queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            let Some((item, result)) = next else { break };
            match pulse(Headway::default()).and_then(|()| job(item, pulse)) {
                Ok(done) => *result = Some(done),
                Err(error) => {
                    failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
                    has_failed.store(true, Ordering::Relaxed);
                    break;
                }
            }
        }
    };
    if helpers == 0 {
        work(pulse);
    } else {
        std::thread::scope(|scope| {
            for _ in 0..helpers {
                // A thread that cannot start leaves its share to the rest.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || work(&mut |_| go_on()));
            }
            work(&mut |headway| go_on().and_then(|()| pulse(headway)));
        });
    }
    match failure.into_inner().unwrap_or_else(PoisonError::into_inner) {
        Some(error) => Err(error),
        None => Ok(results.into_iter().flatten().collect()),
    }
}
