//! Engines that several threads start, stop and free through the C interface. `SOAK_ROUNDS` says how
//! many. This is the only test in its file, since it watches the memory of the whole process.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "this plays the C caller")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, mpsc};
use std::time::Duration;
use std::{env, fs, ptr, thread};

use fastrand::Rng;
use nemoroth::analysis::*;
use nemoroth::engine::*;
use nemoroth::error::nemoroth_status as Status;
use nemoroth::game::*;
use nemoroth::settings::*;

const CALLERS: usize = 4;
/// A round takes milliseconds, so one that takes this long hangs.
const PATIENCE: Duration = Duration::from_secs(120);
/// For what the test itself allocates. Over 10,000 rounds, a leak of 7 bytes in each is more.
const SPARE_BYTES: usize = 64 << 10;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;
static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);
/// The number of the round whose engine is not yet freed.
static OPEN_ROUND: AtomicUsize = AtomicUsize::new(0);
static CALLBACKS: AtomicUsize = AtomicUsize::new(0);

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.fetch_add(layout.size(), SeqCst);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), SeqCst);
        unsafe { System.dealloc(start, layout) }
    }
}

extern "C" fn report(_: *const nemoroth_analysis, round: *mut c_void) -> i32 {
    assert_eq!(round.addr(), OPEN_ROUND.load(SeqCst), "a callback came after the free");
    CALLBACKS.fetch_add(1, SeqCst);
    0
}

fn handle<T>(call: impl FnOnce(Option<&mut MaybeUninit<*mut T>>) -> Status) -> Option<Box<T>> {
    let mut out = MaybeUninit::uninit();
    (call(Some(&mut out)) == Status::Ok).then(|| unsafe { Box::from_raw(out.assume_init()) })
}

fn options(rng: &mut Rng) -> nemoroth_options {
    let size = size_of::<nemoroth_options>();
    nemoroth_options { size, hash_mb: 1, threads: rng.u64(1..=3), ..Default::default() }
}

/// Starts a search that only a stop or a free will end.
fn start(engine: &nemoroth_engine, round: usize) -> Status {
    let game = handle(|out| unsafe { nemoroth_game_new(ptr::null(), 0, out, None) });
    let game = game.as_deref().unwrap();
    let data = ptr::without_provenance_mut(round);
    unsafe { nemoroth_engine_start(engine, game, ptr::null(), Some(report), data, None) }
}

fn meddle(engine: &nemoroth_engine, round: usize, rng: &mut Rng) {
    let shared = Some(engine);
    let (status, excuse) = match rng.u8(..10) {
        0..3 => (start(engine, round), Status::Busy),
        3..6 => (nemoroth_engine_stop(shared), Status::Ok),
        6 | 7 => (unsafe { nemoroth_engine_wait(engine, rng.u32(..3)) }, Status::Timeout),
        8 => (unsafe { nemoroth_engine_set_options(shared, &options(rng), None) }, Status::Busy),
        _ => return nemoroth_analysis_free(handle(|out| nemoroth_engine_analysis(shared, out))),
    };
    assert!(status == Status::Ok || status == excuse, "{status:?}");
}

/// Frees the engine as the others left it, or after one more search, running or stopped.
fn finish(engine: Box<nemoroth_engine>, round: usize, rng: &mut Rng) {
    let halt = || {
        assert_eq!(nemoroth_engine_stop(Some(&engine)), Status::Ok);
        assert_eq!(unsafe { nemoroth_engine_wait(&*engine, NEMOROTH_FOREVER) }, Status::Ok);
    };
    if rng.bool() {
        halt();
        assert_eq!(start(&engine, round), Status::Ok);
        if rng.bool() {
            halt();
            let analysis = handle(|out| nemoroth_engine_analysis(Some(&engine), out));
            let size = size_of::<nemoroth_summary>();
            let mut summary = nemoroth_summary { size, ..Default::default() };
            unsafe { nemoroth_analysis_summary(analysis.as_deref(), &mut summary) };
            assert_ne!(summary.best, 0, "a stopped search has a move");
        }
    }
    unsafe { nemoroth_engine_free(Box::into_raw(engine)) };
    OPEN_ROUND.store(0, SeqCst);
}

fn play(round: usize) {
    let mut rng = Rng::with_seed(round as u64);
    OPEN_ROUND.store(round, SeqCst);
    let engine = handle(|out| unsafe { nemoroth_engine_new(&options(&mut rng), out, None) });
    let together = Arc::new(Barrier::new(CALLERS));
    let callers = vec![(Arc::new(engine.unwrap()), together); CALLERS].into_iter();
    let callers: Vec<_> = callers
        .map(|(engine, together)| {
            let mut rng = rng.fork();
            thread::spawn(move || {
                together.wait();
                (0..8).for_each(|_| meddle(&engine, round, &mut rng));
                if let Some(engine) = Arc::into_inner(engine) {
                    finish(engine, round, &mut rng);
                }
            })
        })
        .collect();
    callers.into_iter().for_each(|caller| caller.join().unwrap());
}

/// What the system says of the process's memory and threads; only Linux has this file.
fn footprint() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let wanted = |line: &&str| ["VmSize", "VmRSS", "Threads"].iter().any(|it| line.starts_with(it));
    status.lines().filter(wanted).flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn engines_neither_hang_nor_leak() {
    let rounds: usize = env::var("SOAK_ROUNDS").map_or(30, |text| text.parse().unwrap());
    let (finished, news) = mpsc::sync_channel(0);
    thread::spawn(move || {
        (1..=rounds).try_for_each(|round| {
            play(round);
            finished.send(LIVE_BYTES.load(SeqCst))
        })
    });
    let mut first = None;
    for round in 1..=rounds {
        let live = news.recv_timeout(PATIENCE).unwrap_or_else(|why| panic!("round {round}: {why}"));
        let first = *first.get_or_insert(live);
        assert!(live <= first + SPARE_BYTES, "round {round} left {live} bytes, the first {first}");
        if round % rounds.div_ceil(5) == 0 {
            println!("round {round}: {live} bytes in use; {}", footprint());
        }
    }
    assert_ne!(CALLBACKS.load(SeqCst), 0, "some searches got under way");
}
