//! The one way to run long work: a search, a solution, a review or a table.
//!
//! Work is a function that takes a [`Stop`], which is both its clock and its signal to end, and
//! reports through a callback. That is all it needs where there are no threads. With threads, a
//! [`Job`] is work that others can stop and wait for, and an [`Exclusive`] is a value, such as an
//! engine, that one job uses at a time.
//!
//! This searches in the background, as a GUI or a UCI engine does:
//!
//! ```
//! use std::sync::mpsc;
//!
//! use nemoroth_core::Game;
//! use nemoroth_search::job::{Exclusive, JobError};
//! use nemoroth_search::{Engine, Limits};
//!
//! let engine = Exclusive::new(Engine::default());
//! let (sender, results) = mpsc::channel();
//! let job = engine.spawn(
//!     |engine, stop| engine.analyse_with(&Game::default(), &Limits::default(), stop, |_| {}),
//!     move |result| drop(sender.send(result)),
//! )?;
//!
//! // With no limit the search goes on, and keeps the engine, until it is stopped.
//! assert!(matches!(engine.run(|engine, _| engine.clear()), Err(JobError::Busy)));
//! job.finish();
//! let analysis = results.recv()??;
//! assert!(analysis.best.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exclusive;
mod stop;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use thiserror::Error;

pub use exclusive::Exclusive;
pub(crate) use stop::Stopwatch;
pub use stop::{Host, Stop, StopOnDrop};

/// Ample for the deepest search of a debug build. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 16 << 20;

/// Why a job did not start, or a wait failed.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum JobError {
    /// Another job has the value, or a job waited for itself.
    #[error("other work is still running")]
    Busy,
    /// The system refused a thread.
    #[error("cannot start a thread: {0}")]
    NoThread(io::Error),
    /// The job had not ended in the time given.
    #[error("the work is still running")]
    Timeout,
    /// The job ended in a panic.
    #[error("the work failed, through a fault in the engine")]
    Panicked,
}

/// A handle on work that has begun. Dropping it leaves the work running.
#[derive(Clone, Debug)]
pub struct Job(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    stop: Stop,
    state: Mutex<State>,
    ended: Condvar,
}

#[derive(Debug, Default)]
struct State {
    /// The thread that does the work, and so runs its callbacks.
    runner: Option<usize>,
    /// The job's own thread, if it has one that is not yet joined.
    thread: Option<JoinHandle<()>>,
    has_ended: bool,
    has_panicked: bool,
}

/// Ends a job when dropped, so also in a panic, or when its thread cannot start.
struct Ending(Job);

impl Drop for Ending {
    fn drop(&mut self) {
        self.0.state().has_ended = true;
        self.0.0.ended.notify_all();
    }
}

impl Ending {
    fn work_here<T>(&self, work: impl FnOnce(&Stop) -> T) -> T {
        self.0.state().runner = Some(this_thread());
        work(self.0.stop())
    }

    fn work_aside<T>(
        self,
        work: impl FnOnce(&Stop) -> T + Send + 'static,
        deliver: impl FnOnce(Result<T, JobError>) + Send + 'static,
    ) -> Result<Job, JobError> {
        let job = self.0.clone();
        // The work waits until its thread is on record, so that whoever sees it end can join it.
        let (go, gate) = std::sync::mpsc::channel::<()>();
        let builder = thread::Builder::new().name("nemoroth".to_owned()).stack_size(STACK_BYTES);
        let thread = builder.spawn(move || {
            let _ = gate.recv();
            let result = catch_unwind(AssertUnwindSafe(|| self.work_here(work)));
            self.0.state().has_panicked = result.is_err();
            deliver(result.map_err(|_| JobError::Panicked));
        });
        job.state().thread = Some(thread.map_err(JobError::NoThread)?);
        drop(go);
        Ok(job)
    }
}

impl Job {
    fn begin() -> Ending {
        Ending(Job(Arc::default()))
    }

    /// Runs `work` on a new thread. Its result goes to `deliver`, on that thread, before anyone who
    /// waits is woken.
    pub fn spawn<T>(
        work: impl FnOnce(&Stop) -> T + Send + 'static,
        deliver: impl FnOnce(Result<T, JobError>) + Send + 'static,
    ) -> Result<Job, JobError> {
        Job::begin().work_aside(work, deliver)
    }

    /// The signal that the work was given.
    pub fn stop(&self) -> &Stop {
        &self.0.stop
    }

    /// Waits until the job has ended, or gives [`JobError::Timeout`]. A timeout of zero only asks.
    /// The job's own thread would wait for ever, and is refused as [`JobError::Busy`].
    pub fn wait(&self, timeout: Duration) -> Result<(), JobError> {
        let state = self.state();
        if !state.has_ended && state.runner == Some(this_thread()) {
            return Err(JobError::Busy);
        }
        let waited = self.0.ended.wait_timeout_while(state, timeout, |state| !state.has_ended);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if !state.has_ended {
            return Err(JobError::Timeout);
        }
        let thread = state.thread.take();
        let has_panicked = state.has_panicked;
        drop(state);
        // It is joined now, since a child that the program forks later could not join it.
        let _ = thread.map(JoinHandle::join);
        if has_panicked { Err(JobError::Panicked) } else { Ok(()) }
    }

    /// Stops the job, and waits for its end unless this is its own thread.
    pub fn finish(&self) {
        self.stop().request();
        let _ = self.wait(Duration::MAX);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.0.state)
    }
}

/// Locks a mutex, even if a panic has poisoned it. A job's panic is caught and reported, so what
/// the job shared must stay usable.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tells running threads apart. `thread::current` would allocate a handle that a C program's main
/// thread never frees, which valgrind reports.
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}
