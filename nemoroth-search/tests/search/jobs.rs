//! Starting, stopping and waiting, with threads and without.

use std::cell::Cell;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use nemoroth_core::Game;
use nemoroth_search::job::{Exclusive, Host, Job, JobError};
use nemoroth_search::{Engine, Limits, SolveLimits, Solver, Stop};

fn endless(engine: &mut Engine, stop: &Stop) -> bool {
    engine.analyse_with(&Game::default(), &Limits::default(), stop, |_| {}).best.is_some()
}

#[test]
fn a_value_serves_one_job_at_a_time() {
    let engine = Exclusive::<Engine>::default();
    let (sender, results) = mpsc::channel();
    let job = engine.spawn(endless, move |result| sender.send(result).unwrap()).unwrap();
    assert!(matches!(engine.run(|_, _| ()), Err(JobError::Busy)));
    assert!(matches!(job.wait(Duration::from_millis(5)), Err(JobError::Timeout)));
    job.finish();
    assert!(results.try_recv().unwrap().unwrap());
    assert!(!engine.run(|_, stop| stop.is_requested()).unwrap());
}

#[test]
fn a_job_cannot_wait_for_itself() {
    let value = Arc::new(Exclusive::new(()));
    let waited = value.run(|(), _| value.job().unwrap().wait(Duration::MAX)).unwrap();
    assert!(matches!(waited, Err(JobError::Busy)));
    assert!(value.job().unwrap().wait(Duration::ZERO).is_ok());
}

#[test]
fn a_panic_ends_only_its_job() {
    let value = Exclusive::new(7);
    let (sender, results) = mpsc::channel::<Result<(), _>>();
    let job = value.spawn(|_, _| panic!("a bug"), move |end| sender.send(end).unwrap()).unwrap();
    assert!(matches!(job.wait(Duration::MAX), Err(JobError::Panicked)));
    assert!(matches!(results.recv(), Ok(Err(JobError::Panicked))));
    assert_eq!(value.run(|value, _| *value).unwrap(), 7);
}

#[test]
fn a_timer_or_a_dropped_guard_stops_a_job() {
    let start = || Job::spawn(|stop| endless(&mut Engine::default(), stop), drop).unwrap();
    let timed = start();
    let guarded = start();
    timed.stop().request_after(Duration::from_millis(10));
    drop(guarded.stop().on_drop());
    assert!(timed.wait(Duration::MAX).is_ok() && guarded.wait(Duration::MAX).is_ok());
}

thread_local!(static HOURS: Cell<u64> = const { Cell::new(0) });

/// A clock that gains an hour at each look.
fn racing() -> Duration {
    Duration::from_secs(3600 * HOURS.replace(HOURS.get() + 1))
}

#[test]
fn a_host_gives_the_time_and_the_signal() {
    let game = Game::default();
    let day = Duration::from_secs(24 * 3600);
    let stop = Stop::hosted(Host { now: racing, is_stopped: || false });
    assert!(
        Engine::default().analyse_with(&game, &Limits::time(day), &stop, |_| {}).elapsed >= day
    );
    let solution = Solver::default().solve_with(&game, &SolveLimits::time(day), &stop, |_| {});
    assert!(solution.elapsed >= day);
    assert!(endless(
        &mut Engine::default(),
        &Stop::hosted(Host { now: racing, is_stopped: || true })
    ));
}
