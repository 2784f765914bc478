//! The next puzzle suits the solver, and failed ones come back.

use std::collections::HashSet;

use nemoroth_search::PuzzleResult::{Failed, Skipped, Solved};
use nemoroth_search::{Level, ListedPuzzle, PuzzleKind, PuzzleLog, PuzzleLogError, PuzzleResult};

/// The puzzles that are posed in so many attempts, each with the result that `solver` gives it.
fn posed(
    puzzles: &[ListedPuzzle],
    attempts: usize,
    mut solver: impl FnMut(&ListedPuzzle) -> PuzzleResult,
) -> Vec<&ListedPuzzle> {
    let mut log = PuzzleLog::default();
    let pose = |_| {
        let listed = log.next(puzzles).unwrap();
        log.add(listed.number, solver(listed));
        listed
    };
    (0..attempts).map(pose).collect()
}

fn places_of(wanted: &ListedPuzzle, posed: &[&ListedPuzzle]) -> Vec<usize> {
    (0..posed.len()).filter(|&place| posed[place] == wanted).collect()
}

#[test]
fn new_puzzles_start_easy_and_stay_near_the_solvers_limit() {
    let all = ListedPuzzle::all();
    let posed = posed(&all, 30, |listed| if listed.level.get() <= 4 { Solved } else { Failed });
    assert_eq!(Some(posed[0].level), all.iter().map(|listed| listed.level).min());
    assert!(posed[4..].iter().all(|listed| (4..=5).contains(&listed.level.get())));
    let kinds: HashSet<_> = posed.iter().map(|listed| listed.puzzle.kind()).collect();
    assert_eq!(kinds.len(), PuzzleKind::ALL.len());
}

#[test]
fn a_failed_puzzle_comes_back_ever_later_until_it_is_solved() {
    let all = ListedPuzzle::all();
    let first = PuzzleLog::default().next(&all).unwrap();
    let mut results = [Failed, Failed, Solved].into_iter();
    let posed =
        posed(&all, 50, |listed| if listed == first { results.next().unwrap() } else { Solved });
    assert_eq!(places_of(first, &posed), [0, 6, 17]);
    assert_eq!(posed.iter().map(|listed| listed.number).collect::<HashSet<_>>().len(), 48);
}

#[test]
fn a_solver_who_fails_everything_still_gets_new_puzzles() {
    let all = ListedPuzzle::all();
    let numbers: Vec<_> = posed(&all, 30, |_| Failed).iter().map(|listed| listed.number).collect();
    let is_new = |place: usize| !numbers[..place].contains(&numbers[place]);
    assert!((1..30).all(|place| is_new(place) || is_new(place - 1)), "{numbers:?}");
    assert!(!(1..30).all(is_new));
}

#[test]
fn a_short_list_goes_round_and_an_empty_one_has_no_next() {
    let three = &ListedPuzzle::all()[..3];
    for result in [Solved, Failed, Skipped] {
        let posed = posed(three, 6, |_| result);
        assert!(three.iter().all(|listed| places_of(listed, &posed).len() == 2), "{result:?}");
    }
    assert_eq!(posed(&three[..1], 2, |_| Solved).len(), 2);
    assert_eq!(PuzzleLog::default().next(&[]), None);
}

#[test]
fn only_a_first_try_moves_the_level_and_a_retry_is_no_success() {
    let mut log = PuzzleLog::default();
    log.add(1, Failed);
    log.add(1, Solved);
    assert_eq!(log.failed(), [1]);
    log.add(2, Skipped);
    log.add(1, Solved);
    assert_eq!((log.level(), log.failed()), (Level::MIN, vec![]));
}

#[test]
fn a_log_is_read_as_it_is_saved_and_keeps_unknown_puzzles() {
    let clean = "Nemoroth puzzle progress, version 1\n7 failed\n99999 solved\n0 skipped\n";
    let typed =
        "\r\nNEMOROTH puzzle  progress, Version 1 \r\n\r\n 7\tFailed\r\n99999 solved\r\n0 skipped";
    let log: PuzzleLog = typed.parse().unwrap();
    assert_eq!((log.to_string().as_str(), log.failed()), (clean, vec![7]));

    let error = |text: &str| text.parse::<PuzzleLog>().unwrap_err();
    assert_eq!(error("1. Bd3 Gb6"), PuzzleLogError::Untitled);
    assert_eq!(error(&clean.replace("version 1", "version 2")), PuzzleLogError::Newer);
    assert_eq!(error(&clean.replace("solved", "won")), PuzzleLogError::Unreadable { line: 3 });
}
