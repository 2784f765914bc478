//! Engines, and searches in the foreground or the background.

use std::mem::MaybeUninit;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use libc::c_void;
use nemoroth_search::job::{Exclusive, lock};
use nemoroth_search::{Analysis, Engine, Options, Stop};

use crate::analysis::{nemoroth_analysis, nemoroth_score};
use crate::boundary::{Outcome, copy_of, guard, hand_over, need, reporting, write_struct};
use crate::callback::Callback;
use crate::error::{nemoroth_error, nemoroth_status};
use crate::game::nemoroth_game;
use crate::settings::{nemoroth_limits, nemoroth_options, read_limits, read_options};

/// A search engine with its hash table. It runs one search at a time; while it does, starting
/// another, setting options, loading a file and clearing give NEMOROTH_STATUS_BUSY.
#[derive(Clone, Debug)]
pub struct nemoroth_engine(pub(crate) Arc<SharedEngine>);

/// An engine, and what may be asked of it while it searches.
#[derive(Debug)]
pub(crate) struct SharedEngine {
    pub(crate) engine: Exclusive<Engine>,
    pub(crate) options: Mutex<Options>,
    findings: Mutex<Findings>,
}

/// What the running or the last search has found.
#[derive(Debug, Default)]
struct Findings {
    depths: Vec<Analysis>,
    result: Option<Analysis>,
}

/// Called after each depth, on the thread that leads the search; returns a nemoroth_reply.
/// `analysis` is borrowed for the call. It may call any function, but must not throw or jump out.
pub type nemoroth_progress =
    Option<unsafe extern "C" fn(analysis: *const nemoroth_analysis, user_data: *mut c_void) -> i32>;

/// The timeout that never runs out.
pub const NEMOROTH_FOREVER: u32 = 0xffff_ffff;

impl nemoroth_engine {
    /// A search that owns all it needs, so that the caller's game may change meanwhile.
    ///
    /// # Safety
    /// `game` is NULL or a handle, `limits` is NULL or has its stated size, and `progress` may be
    /// called with `user_data` until the search ends.
    unsafe fn search(
        &self,
        game: *const nemoroth_game,
        limits: *const nemoroth_limits,
        progress: nemoroth_progress,
        user_data: *mut c_void,
    ) -> Outcome<impl FnOnce(&mut Engine, &Stop) -> Analysis + Send + use<>> {
        // SAFETY: by this function's contract.
        let limits = unsafe { read_limits(limits) }?;
        // SAFETY: as above.
        let game = unsafe { copy_of(game) }?.0;
        // SAFETY: as above.
        let callback = unsafe { Callback::new(progress, user_data) };
        let shared = self.0.clone();
        Ok(move |engine: &mut Engine, stop: &Stop| {
            *lock(&shared.findings) = Findings::default();
            let analysis = engine.analyse_with(&game, &limits, stop, |so_far| {
                lock(&shared.findings).depths.push(so_far.clone());
                callback.tell(&nemoroth_analysis(so_far.clone()), stop);
            });
            lock(&shared.findings).result = Some(analysis.clone());
            analysis
        })
    }
}

/// The time of a C timeout.
fn timeout(milliseconds: u32) -> Duration {
    match milliseconds {
        NEMOROTH_FOREVER => Duration::MAX,
        _ => Duration::from_millis(milliseconds.into()),
    }
}

/// Makes an engine; NULL `options` are the defaults. A hash size past the limit gives
/// NEMOROTH_STATUS_OUT_OF_RANGE, and one that the system refuses NEMOROTH_STATUS_OUT_OF_MEMORY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_new(
    options: *const nemoroth_options,
    engine: Option<&mut MaybeUninit<*mut nemoroth_engine>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's struct has its stated size.
        let options = unsafe { read_options(options) }?;
        let shared = SharedEngine {
            engine: Exclusive::new(Engine::new(options.clone())?),
            options: Mutex::new(options),
            findings: Mutex::default(),
        };
        hand_over(engine, nemoroth_engine(Arc::new(shared)))
    })
}

/// Releases an engine. A search is stopped and waited for first, so no callback runs afterwards.
/// Called from the engine's own callback, it returns at once and that callback is the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_free(engine: *mut nemoroth_engine) {
    guard(|| {
        // SAFETY: the handle is the caller's to give up. It is taken only after the search has
        // ended, since a callback may use it until then.
        unsafe {
            copy_of(engine)?.0.engine.job().inspect(|job| job.finish());
            drop(Box::from_raw(engine));
        }
        Ok(())
    });
}

/// The engine's settings, with the defaults filled in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_options(
    engine: Option<&nemoroth_engine>,
    options: *mut nemoroth_options,
) -> nemoroth_status {
    // SAFETY: the caller's struct has its stated size.
    guard(|| unsafe { write_struct(options, (&*lock(&need(engine)?.0.options)).into()) })
}

/// Replaces all the settings; NULL `options` are the defaults. A new hash size empties the table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_set_options(
    engine: Option<&nemoroth_engine>,
    options: *const nemoroth_options,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's struct has its stated size.
        let options = unsafe { read_options(options) }?;
        let shared = &need(engine)?.0;
        shared.engine.run(|engine, _| {
            engine.set_options(options.clone())?;
            *lock(&shared.options) = options;
            Ok(())
        })?
    })
}

/// Forgets what earlier searches learned, as before a new game. With one thread and a depth or
/// node limit, a cleared engine gives the same result on every run.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_engine_clear(engine: Option<&nemoroth_engine>) -> nemoroth_status {
    guard(|| Ok(need(engine)?.0.engine.run(|engine, _| engine.clear())?))
}

/// The network's estimate for the side to move, with no search. It means little where that side is
/// compelled or has lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_evaluate(
    engine: Option<&nemoroth_engine>,
    game: Option<&nemoroth_game>,
    score: *mut nemoroth_score,
) -> nemoroth_status {
    guard(|| {
        let position = need(game)?.0.position();
        let value = need(engine)?.0.engine.run(|engine, _| engine.evaluate(position))?;
        // SAFETY: the caller's struct has its stated size.
        unsafe { write_struct(score, value.into()) }
    })
}

/// Searches on this thread, which needs 1 MiB of stack, until a limit is reached or the search is
/// stopped. `limits` and `progress` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_analyse(
    engine: *const nemoroth_engine,
    game: *const nemoroth_game,
    limits: *const nemoroth_limits,
    progress: nemoroth_progress,
    user_data: *mut c_void,
    analysis: Option<&mut MaybeUninit<*mut nemoroth_analysis>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's handles and struct are as the header asks.
        let engine = unsafe { copy_of(engine) }?;
        // SAFETY: as above.
        let search = unsafe { engine.search(game, limits, progress, user_data) }?;
        let analysis = need(analysis)?;
        hand_over(Some(analysis), nemoroth_analysis(engine.0.engine.run(search)?))
    })
}

/// Starts a search on a thread of the library's, and returns at once. The game and the limits are
/// copied; `user_data` is borrowed until the search ends. `limits` and `progress` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_start(
    engine: *const nemoroth_engine,
    game: *const nemoroth_game,
    limits: *const nemoroth_limits,
    progress: nemoroth_progress,
    user_data: *mut c_void,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's handles and struct are as the header asks.
        let engine = unsafe { copy_of(engine) }?;
        // SAFETY: as above.
        let search = unsafe { engine.search(game, limits, progress, user_data) }?;
        // The last search's findings must be gone on return, even if the thread has yet to run.
        let mut findings = lock(&engine.0.findings);
        engine.0.engine.spawn(search, drop)?;
        *findings = Findings::default();
        Ok(())
    })
}

/// Asks the running search, if there is one, to end with its best so far. It does not wait.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_engine_stop(engine: Option<&nemoroth_engine>) -> nemoroth_status {
    guard(|| need(engine).map(|engine| engine.0.engine.stop()))
}

/// Waits until the engine is not searching, or gives NEMOROTH_STATUS_TIMEOUT. A timeout of 0 only
/// asks, as a GUI does once a frame; NEMOROTH_FOREVER never runs out. From the engine's own callback
/// it gives NEMOROTH_STATUS_BUSY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_wait(
    engine: *const nemoroth_engine,
    timeout_ms: u32,
) -> nemoroth_status {
    guard(|| {
        // SAFETY: the handle is valid when the call begins.
        let job = unsafe { copy_of(engine) }?.0.engine.job();
        Ok(job.map_or(Ok(()), |job| job.wait(timeout(timeout_ms)))?)
    })
}

/// The result of the last search or, while one runs, its last finished depth. Before there is
/// either, the status is NEMOROTH_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_engine_analysis(
    engine: Option<&nemoroth_engine>,
    analysis: Option<&mut MaybeUninit<*mut nemoroth_analysis>>,
) -> nemoroth_status {
    guard(|| {
        let findings = lock(&need(engine)?.0.findings);
        let latest = findings.result.as_ref().or(findings.depths.last());
        hand_over(analysis, nemoroth_analysis(latest.ok_or(nemoroth_status::NotFound)?.clone()))
    })
}

/// What a progress callback gets, for callers that would rather poll: the finished depths of the
/// running or the last search, counted from 0. Past the last, the status is
/// NEMOROTH_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_engine_report(
    engine: Option<&nemoroth_engine>,
    index: usize,
    analysis: Option<&mut MaybeUninit<*mut nemoroth_analysis>>,
) -> nemoroth_status {
    guard(|| {
        let report = lock(&need(engine)?.0.findings).depths.get(index).cloned();
        hand_over(analysis, nemoroth_analysis(report.ok_or(nemoroth_status::NotFound)?))
    })
}
