//! The clock that long work reads, and the signal that ends it. Neither needs threads.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// In a browser, asking for the time panics. So there no time passes without a [`Host`], and only
/// its other limits end a search.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Stands in for the system's clock and for a second thread, where there are neither, as in
/// WebAssembly.
///
/// ```
/// use std::time::Duration;
///
/// use nemoroth_search::job::{Host, Stop};
///
/// // A page would call its JavaScript for both.
/// let stop = Stop::hosted(Host { now: || Duration::ZERO, is_stopped: || true });
/// assert!(stop.is_requested());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Host {
    /// The time since some fixed moment.
    pub now: fn() -> Duration,
    /// Whether the work should end. It is asked thousands of times a second.
    pub is_stopped: fn() -> bool,
}

/// Stops a search from any thread. Clones share one flag, and a request is never taken back: use a
/// new one for each search.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Signal>);

#[derive(Debug, Default)]
struct Signal {
    is_requested: AtomicBool,
    timer: OnceLock<Timer>,
    superior: Option<Stop>,
    host: Option<Host>,
}

#[derive(Debug)]
struct Timer {
    stopwatch: Stopwatch,
    time: Duration,
}

impl Timer {
    fn has_run_out(&self) -> bool {
        self.stopwatch.elapsed() >= self.time
    }
}

impl Stop {
    /// Asks the search to return its best so far.
    pub fn request(&self) {
        self.0.is_requested.store(true, Ordering::Relaxed);
    }

    /// Whether the work should end: by a [`request`](Stop::request), a timer or the host.
    pub fn is_requested(&self) -> bool {
        let Signal { is_requested, timer, superior, host } = &*self.0;
        is_requested.load(Ordering::Relaxed)
            || timer.get().is_some_and(Timer::has_run_out)
            || superior.as_ref().is_some_and(Stop::is_requested)
            || host.is_some_and(|host| (host.is_stopped)())
    }

    /// A stop that also follows the host's signal. Work that is given it reads the host's clock.
    pub fn hosted(host: Host) -> Stop {
        Stop(Arc::new(Signal { host: Some(host), ..Signal::default() }))
    }

    /// Requests the stop once this time has passed. Only the first call counts.
    ///
    /// ```
    /// let stop = nemoroth_search::Stop::default();
    /// stop.request_after(std::time::Duration::ZERO);
    /// assert!(stop.is_requested());
    /// ```
    pub fn request_after(&self, time: Duration) {
        self.0.timer.get_or_init(|| Timer { stopwatch: self.stopwatch(), time });
    }

    /// A guard that requests the stop when it is dropped, as in a panic.
    ///
    /// ```
    /// let stop = nemoroth_search::Stop::default();
    /// let guard = stop.on_drop();
    /// assert!(!stop.is_requested());
    /// drop(guard);
    /// assert!(stop.is_requested());
    /// ```
    pub fn on_drop(&self) -> StopOnDrop {
        StopOnDrop(self.clone())
    }

    /// A stop for one part of a task: it follows this one, and can also be requested alone.
    #[cfg(any(feature = "book-store", feature = "matches"))]
    pub(crate) fn subordinate(&self) -> Stop {
        Stop(Arc::new(Signal { superior: Some(self.clone()), ..Signal::default() }))
    }

    pub(crate) fn stopwatch(&self) -> Stopwatch {
        match self.host_time() {
            Some(now) => Stopwatch::Hosted { now, started: now() },
            None if !HAS_CLOCK => {
                Stopwatch::Hosted { now: || Duration::ZERO, started: Duration::ZERO }
            }
            None => Stopwatch::System(Instant::now()),
        }
    }

    pub(crate) fn host_time(&self) -> Option<fn() -> Duration> {
        self.0.host.map(|host| host.now).or_else(|| self.0.superior.as_ref()?.host_time())
    }
}

/// Requests a stop when it is dropped. [`Stop::on_drop`] makes it.
#[derive(Debug)]
#[must_use]
pub struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stopwatch {
    System(Instant),
    Hosted { now: fn() -> Duration, started: Duration },
}

impl Stopwatch {
    pub(crate) fn elapsed(&self) -> Duration {
        match self {
            Stopwatch::System(started) => started.elapsed(),
            Stopwatch::Hosted { now, started } => now().saturating_sub(*started),
        }
    }
}
