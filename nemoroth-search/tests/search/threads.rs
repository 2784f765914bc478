//! Searches with several threads, whose results differ from run to run but keep every promise.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::thread;

use nemoroth_core::Game;
use nemoroth_search::{Analysis, Engine, Limits, Options, Score, Stop};

use crate::support::holds;

const THREADS: usize = 4;

fn engine(lines: usize) -> Engine {
    let mut options = Options::default();
    options.hash_mb = 1;
    options.threads = THREADS;
    options.lines = lines;
    Engine::new(options).unwrap()
}

fn assert_playable(game: &Game, analysis: &Analysis) {
    assert!(game.legal_moves().contains(&analysis.best.unwrap()));
    for line in &analysis.lines {
        let mut game = game.clone();
        line.pv.iter().for_each(|&mv| game.play(mv).unwrap());
    }
}

#[test]
fn every_line_of_a_game_is_legal() {
    let mut engine = engine(3);
    let mut game = Game::default();
    while game.outcome().is_none() && game.moves().len() < 40 {
        let limits = Limits::nodes(20_000);
        let check = |so_far: &Analysis| assert_playable(&game, so_far);
        let analysis = engine.analyse_with(&game, &limits, &Stop::default(), check);
        check(&analysis);
        game.play(analysis.best.unwrap()).unwrap();
    }
}

#[test]
fn known_wins_are_seen_and_never_understated() {
    for row in include_str!("../data/wins.txt").lines().take(20) {
        let (fen, length) = row.split_once(';').unwrap();
        let mut limits = Limits::nodes(20_000_000);
        limits.mate = Some(50);
        let found = engine(1).analyse(&Game::new(fen.parse().unwrap()), &limits).lines[0].score;
        assert!(matches!(found, Score::Mate(n) if n >= length.parse().unwrap()), "{row}: {found}");
    }
}

#[test]
fn mates_stay_true_under_the_repetition_ban() {
    let cage = "4M2h/4MMMM/8/8/8/MMMM4/H2M4/3M4 w - 1";
    let mut engine = engine(1);
    let mut random = fastrand::Rng::with_seed(1);
    let mut checked = 0;
    for _ in 0..20 {
        let mut game = Game::new(cage.parse().unwrap());
        while let Some(mv) = random.choice(game.legal_moves()) {
            let found = engine.analyse(&game, &Limits::depth(10)).lines[0].score;
            if let Score::Mate(moves @ -6..=6) = found {
                assert!(holds(&mut game, moves), "{found} after {:?}", game.moves());
                checked += 1;
            }
            game.play(mv).unwrap();
        }
    }
    assert!(checked > 20, "only {checked} mates were reported");
}

#[test]
fn a_node_limit_counts_the_nodes_of_all_threads() {
    for limit in [1, 1_000, 100_000] {
        let analysis = engine(1).analyse(&Game::default(), &Limits::nodes(limit));
        assert_playable(&Game::default(), &analysis);
        // Each thread reports its nodes in batches.
        let allowed = limit..=limit + 2_048 * THREADS as u64;
        assert!(allowed.contains(&analysis.nodes), "{} for {limit}", analysis.nodes);
    }
}

#[test]
fn a_stop_ends_all_threads_during_a_search_or_before_it() {
    let game = Game::default();
    let limits = Limits::default();
    let stop = Stop::default();
    let (depths, reports) = mpsc::channel();
    let report = |so_far: &Analysis| depths.send(so_far.depth).unwrap();
    let during = thread::scope(|scope| {
        let search = scope.spawn(|| engine(1).analyse_with(&game, &limits, &stop, report));
        reports.iter().find(|&depth| depth >= 4);
        stop.request();
        search.join().unwrap()
    });
    assert!((4..Limits::MAX_DEPTH).contains(&during.depth));
    assert_playable(&game, &during);
    assert_playable(&game, &engine(1).analyse_with(&game, &limits, &stop, |_| {}));
}

#[test]
fn a_callbacks_panic_reaches_the_caller_and_spares_the_engine() {
    let mut engine = engine(1);
    let game = Game::default();
    let fail = |so_far: &Analysis| assert!(so_far.depth < 4, "the callback's own panic");
    let search = || engine.analyse_with(&game, &Limits::default(), &Stop::default(), fail);
    let cause = catch_unwind(AssertUnwindSafe(search)).unwrap_err();
    assert_eq!(cause.downcast_ref(), Some(&"the callback's own panic"));
    assert_playable(&game, &engine.analyse(&game, &Limits::depth(4)));
}
