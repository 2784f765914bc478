use std::ffi::CStr;
use std::ptr::{from_ref, null, null_mut};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc;

use libc::c_void;
use nemoroth::analysis::*;
use nemoroth::engine::*;
use nemoroth::game::{nemoroth_game, nemoroth_game_free};
use nemoroth::network::*;
use nemoroth::settings::*;

use crate::{Out, Status, failure, handle, new_game};

fn options() -> nemoroth_options {
    nemoroth_options { size: size_of::<nemoroth_options>(), hash_mb: 1, ..Default::default() }
}

fn new_engine() -> Box<nemoroth_engine> {
    handle(|engine| unsafe { nemoroth_engine_new(&options(), engine, None) })
}

fn depth_limit(depth: u32) -> nemoroth_limits {
    nemoroth_limits { size: size_of::<nemoroth_limits>(), depth, ..unsafe { std::mem::zeroed() } }
}

fn summary(analysis: &nemoroth_analysis) -> nemoroth_summary {
    let mut summary =
        nemoroth_summary { size: size_of::<nemoroth_summary>(), ..Default::default() };
    assert_eq!(unsafe { nemoroth_analysis_summary(Some(analysis), &mut summary) }, Status::Ok);
    summary
}

fn start<T>(engine: &nemoroth_engine, progress: nemoroth_progress, data: &T) -> Status {
    let data = from_ref(data).cast_mut().cast();
    unsafe { nemoroth_engine_start(engine, &*new_game(), null(), progress, data, None) }
}

fn wait(engine: &nemoroth_engine, timeout_ms: u32) -> Status {
    unsafe { nemoroth_engine_wait(engine, timeout_ms) }
}

unsafe extern "C" fn count_to_three(_: *const nemoroth_analysis, calls: *mut c_void) -> i32 {
    i32::from(unsafe { &*calls.cast::<AtomicU32>() }.fetch_add(1, SeqCst) == 2)
}

#[test]
fn two_engines_search_side_by_side_and_agree() {
    let first = new_engine();
    let second = new_engine();
    let game = new_game();
    let limits = depth_limit(6);
    let started =
        unsafe { nemoroth_engine_start(&*first, &*game, &limits, None, null_mut(), None) };
    assert_eq!(started, Status::Ok);
    let here = handle(|out| unsafe {
        nemoroth_engine_analyse(&*second, &*game, &limits, None, null_mut(), out, None)
    });
    assert_eq!(wait(&first, NEMOROTH_FOREVER), Status::Ok);
    let here = summary(&here);
    let there = summary(&handle(|out| nemoroth_engine_analysis(Some(&first), out)));
    assert_eq!((here.best, here.nodes, 6), (there.best, there.nodes, there.depth));
}

#[test]
fn a_callback_gets_its_data_and_can_stop_the_search() {
    let engine = new_engine();
    let calls = AtomicU32::new(0);
    assert_eq!(nemoroth_engine_analysis(Some(&engine), None), Status::NotFound);
    assert_eq!(start(&engine, Some(count_to_three), &calls), Status::Ok);
    assert_eq!(wait(&engine, NEMOROTH_FOREVER), Status::Ok);
    let analysis = handle(|out| nemoroth_engine_analysis(Some(&engine), out));
    assert_eq!((calls.load(SeqCst), summary(&analysis).depth), (3, 3));
    assert_eq!(
        unsafe { nemoroth_analysis_score(Some(&analysis), 1, null_mut()) },
        Status::OutOfRange
    );
}

#[test]
fn a_searching_engine_is_busy_until_any_thread_stops_it() {
    let engine = new_engine();
    assert_eq!(start(&engine, None, &()), Status::Ok);
    assert_eq!(start(&engine, None, &()), Status::Busy);
    assert_eq!(nemoroth_engine_clear(Some(&engine)), Status::Busy);
    assert_eq!(unsafe { nemoroth_engine_set_options(Some(&engine), null(), None) }, Status::Busy);
    assert_eq!(unsafe { nemoroth_engine_load_network(Some(&engine), null(), None) }, Status::Busy);
    assert_eq!(wait(&engine, 0), Status::Timeout);
    std::thread::scope(|scope| drop(scope.spawn(|| nemoroth_engine_stop(Some(&engine)))));
    assert_eq!(wait(&engine, NEMOROTH_FOREVER), Status::Ok);
    assert_ne!(summary(&handle(|out| nemoroth_engine_analysis(Some(&engine), out))).best, 0);
    assert_eq!(nemoroth_engine_clear(Some(&engine)), Status::Ok);
}

#[test]
fn freeing_a_searching_engine_waits_for_its_callback() {
    unsafe extern "C" fn linger(_: *const nemoroth_analysis, stage: *mut c_void) -> i32 {
        let stage = unsafe { &*stage.cast::<AtomicU32>() };
        stage.store(1, SeqCst);
        std::thread::sleep(std::time::Duration::from_millis(20));
        stage.store(2, SeqCst);
        0
    }
    let engine = new_engine();
    let stage = AtomicU32::new(0);
    assert_eq!(start(&engine, Some(linger), &stage), Status::Ok);
    while stage.load(SeqCst) == 0 {
        std::thread::yield_now();
    }
    unsafe { nemoroth_engine_free(Box::into_raw(engine)) };
    assert_eq!(stage.load(SeqCst), 2);
}

#[test]
fn a_callback_may_free_its_engine_but_not_wait_for_it() {
    struct Data {
        engines: mpsc::Receiver<Box<nemoroth_engine>>,
        statuses: mpsc::Sender<Status>,
    }
    unsafe extern "C" fn wait_then_free(_: *const nemoroth_analysis, data: *mut c_void) -> i32 {
        let Data { engines, statuses } = *unsafe { Box::from_raw(data.cast::<Data>()) };
        let engine = engines.recv().unwrap();
        let waited = wait(&engine, NEMOROTH_FOREVER);
        unsafe { nemoroth_engine_free(Box::into_raw(engine)) };
        statuses.send(waited).unwrap();
        0
    }
    let (give, engines) = mpsc::channel();
    let (statuses, waited) = mpsc::channel();
    let engine = new_engine();
    let data = Box::into_raw(Box::new(Data { engines, statuses }));
    let started = unsafe {
        nemoroth_engine_start(
            &*engine,
            &*new_game(),
            null(),
            Some(wait_then_free),
            data.cast(),
            None,
        )
    };
    give.send(engine).unwrap();
    assert_eq!((started, waited.recv().unwrap()), (Status::Ok, Status::Busy));
}

#[test]
fn a_callback_may_free_the_engine_and_the_game_of_a_blocking_search() {
    struct Handles {
        engine: *mut nemoroth_engine,
        game: *mut nemoroth_game,
    }
    unsafe extern "C" fn free_both(_: *const nemoroth_analysis, data: *mut c_void) -> i32 {
        let Handles { engine, game } = *unsafe { Box::from_raw(data.cast::<Handles>()) };
        nemoroth_game_free(Some(unsafe { Box::from_raw(game) }));
        unsafe { nemoroth_engine_free(engine) };
        0
    }
    let engine = Box::into_raw(new_engine());
    let game = Box::into_raw(new_game());
    let data = Box::into_raw(Box::new(Handles { engine, game })).cast();
    let analysis = handle(|out| unsafe {
        nemoroth_engine_analyse(engine, game, null(), Some(free_both), data, out, None)
    });
    assert_eq!(summary(&analysis).depth, 1);
}

#[test]
fn impossible_settings_are_refused() {
    let engine = new_engine();
    for (wrong, words) in [
        (nemoroth_options { hash_mb: u32::MAX, ..options() }, "hash size"),
        (nemoroth_options { level: 11, ..options() }, "level"),
        (nemoroth_options { level: 257, ..options() }, "level"),
        (nemoroth_options { elo: 299, ..options() }, "elo"),
        (nemoroth_options { elo: 1 << 32, ..options() }, "elo"),
        (nemoroth_options { lines: 1000, ..options() }, "lines"),
        (nemoroth_options { threads: 1 << 32, ..options() }, "threads"),
    ] {
        failure(Status::OutOfRange, words, |error| unsafe {
            nemoroth_engine_new(&wrong, None, error)
        });
        failure(Status::OutOfRange, words, |error| unsafe {
            nemoroth_engine_set_options(Some(&engine), &wrong, error)
        });
    }
    let mut kept = options();
    assert_eq!(unsafe { nemoroth_engine_options(Some(&engine), &mut kept) }, Status::Ok);
    assert_eq!((kept.hash_mb, kept.lines, kept.level, kept.threads), (1, 1, 10, 1));
    failure(Status::OutOfRange, "depth", |error| unsafe {
        nemoroth_engine_start(&*engine, &*new_game(), &depth_limit(101), None, null_mut(), error)
    });
}

#[test]
fn a_rating_takes_the_place_of_the_level() {
    let engine = new_engine();
    for (elo, read_back) in [(1050, (3, 1050)), (1200, (4, 0))] {
        let mut kept = nemoroth_options { level: 9, elo, ..options() };
        assert_eq!(unsafe { nemoroth_engine_set_options(Some(&engine), &kept, None) }, Status::Ok);
        assert_eq!(unsafe { nemoroth_engine_options(Some(&engine), &mut kept) }, Status::Ok);
        assert_eq!((kept.level, kept.elo), read_back);
    }
}

#[test]
fn a_network_is_loaded_or_refused_with_its_cause() {
    let engine = new_engine();
    let load = |path: &CStr, error: Out<_>| unsafe {
        nemoroth_engine_load_network(Some(&engine), path.as_ptr(), error)
    };
    assert_eq!(load(c"../nemoroth-search/src/network/built-in.nnue", None), Status::Ok);
    failure(Status::InvalidNetwork, "Cargo.toml: this is not", |error| load(c"Cargo.toml", error));
    failure(Status::UnreadableFile, "cannot read absent", |error| load(c"absent", error));
    assert_eq!(unsafe { nemoroth_engine_load_network(Some(&engine), null(), None) }, Status::Ok);
    assert_eq!(unsafe { nemoroth_engine_load_network(None, null(), None) }, Status::NullPointer);
}

#[test]
fn a_book_is_loaded_or_refused_with_its_cause() {
    use nemoroth::book::nemoroth_engine_load_book;

    let engine = new_engine();
    let load =
        |path, error: Out<_>| unsafe { nemoroth_engine_load_book(Some(&engine), path, error) };
    let uses_book = || {
        let mut held = options();
        assert_eq!(unsafe { nemoroth_engine_options(Some(&engine), &mut held) }, Status::Ok);
        held.book != 0
    };
    failure(Status::InvalidBook, "it is no book", |error| load(c"Cargo.toml".as_ptr(), error));
    failure(Status::UnreadableFile, "the book absent", |error| load(c"absent".as_ptr(), error));
    assert!(!uses_book());
    let sample = c"../nemoroth-cli/tests/compatibility/samples/book-2.book";
    assert_eq!(load(sample.as_ptr(), None), Status::Ok);
    assert!(uses_book());
    assert_eq!(load(null(), None), Status::Ok);
    assert!(!uses_book());
}

#[test]
fn options_of_older_and_newer_programs_are_read() {
    #[repr(C)]
    struct Newer(nemoroth_options, u64);
    let engine = new_engine();
    let set = |given: *const nemoroth_options| unsafe {
        nemoroth_engine_set_options(Some(&engine), given, None)
    };
    assert_eq!(
        set(&nemoroth_options { size: size_of::<usize>() + 8, level: 99, ..options() }),
        Status::Ok
    );
    let known = nemoroth_options { size: size_of::<Newer>(), ..options() };
    assert_eq!(set(from_ref(&Newer(known, 0)).cast()), Status::Ok);
    assert_eq!(set(from_ref(&Newer(known, 1)).cast()), Status::BadStruct);
}

#[test]
fn each_finished_depth_of_the_last_search_is_reported() {
    let engine = new_engine();
    let game = new_game();
    assert_eq!(nemoroth_engine_report(Some(&engine), 0, None), Status::NotFound);
    for depth in [4, 2] {
        let limits = depth_limit(depth);
        let result = handle(|out| unsafe {
            nemoroth_engine_analyse(&*engine, &*game, &limits, None, null_mut(), out, None)
        });
        let reports: Vec<_> = (0..depth as usize)
            .map(|index| summary(&handle(|out| nemoroth_engine_report(Some(&engine), index, out))))
            .collect();
        assert!(reports.iter().map(|report| report.depth).eq(1..=depth));
        assert_eq!(reports.last().unwrap().best, summary(&result).best);
        assert_eq!(nemoroth_engine_report(Some(&engine), depth as usize, None), Status::NotFound);
    }
    assert_eq!(nemoroth_engine_report(Some(&engine), 0, None), Status::NullPointer);
    assert_eq!(nemoroth_engine_report(None, 0, None), Status::NullPointer);
}
