//! The built-in puzzles are sound, and attempts at them are judged fairly.

use std::collections::HashSet;

use nemoroth_search::{Puzzle, PuzzleError, Response, SolveLimits, Solver, Stop, Theme};

#[test]
fn every_built_in_puzzle_is_proved_again() {
    let built_in = Puzzle::built_in();
    let mut solver = Solver::default();
    let rows: Vec<String> = built_in.iter().map(Puzzle::to_string).collect();
    assert_eq!(rows, include_str!("../../src/puzzle/puzzles.txt").lines().collect::<Vec<_>>());
    assert_eq!(built_in.iter().map(Puzzle::position).collect::<HashSet<_>>().len(), 200);
    for puzzle in &built_in {
        let proved =
            Puzzle::prove(puzzle.position(), &mut solver, u64::MAX).expect("a single solution");
        assert_eq!(
            (proved.mate_in(), proved.pv()[0]),
            (puzzle.mate_in(), puzzle.pv()[0]),
            "{puzzle}"
        );
        // The built-in line, too, is best play: each of its replies leaves just one move fewer.
        let mut game = puzzle.game();
        for pair in puzzle.pv().chunks(2) {
            let left = solver.solve(&game, &SolveLimits::default()).mate_in;
            assert_eq!(left, puzzle.moves_left(&game).ok(), "{puzzle}");
            pair.iter().for_each(|&mv| game.play(mv).unwrap());
        }
        assert!(game.outcome().is_some(), "{puzzle}");
    }
    for theme in Theme::ALL {
        assert!(
            built_in.iter().filter(|puzzle| puzzle.themes().contains(theme)).count() >= 15,
            "{theme}"
        );
    }
}

#[test]
fn exactly_the_moves_that_win_as_fast_are_accepted() {
    let mut solver = Solver::default();
    let mut limits = SolveLimits::default();
    limits.first_moves = true;
    let mut alternatives = 0;
    for puzzle in Puzzle::built_in().iter().filter(|puzzle| puzzle.mate_in() == 3) {
        let mut game = puzzle.game();
        while game.outcome().is_none() {
            let solution = solver.solve(&game, &limits);
            assert_eq!(solution.mate_in, puzzle.moves_left(&game).ok(), "{puzzle}");
            let winning = solution.first_moves.unwrap().winning;
            for mv in game.legal_moves() {
                let is_wrong = matches!(puzzle.judge(&game, mv).unwrap(), Response::Wrong { .. });
                assert_eq!(is_wrong, !winning.contains(&mv), "{mv} in {puzzle}");
            }
            let hint = puzzle.hint(&game).unwrap();
            assert!(winning.contains(&hint), "{puzzle}");
            let chosen = winning.into_iter().find(|&mv| mv != hint).unwrap_or(hint);
            alternatives += usize::from(chosen != hint);
            let response = puzzle.judge(&game, chosen).unwrap();
            game.play(chosen).unwrap();
            assert_eq!(response == Response::Solved, game.outcome().is_some());
            if let Response::Right { reply } = response {
                assert_eq!(puzzle.hint(&game), Err(PuzzleError::Astray));
                game.play(reply).unwrap();
            }
        }
    }
    assert!(alternatives > 0);
}

#[test]
fn a_stopped_judge_gives_no_false_verdict() {
    let stop = Stop::default();
    let mut stopped = 0;
    stop.request();
    for puzzle in Puzzle::built_in().iter().filter(|puzzle| puzzle.mate_in() == 5) {
        match puzzle.judge_with(&puzzle.game(), puzzle.pv()[0], &stop) {
            Err(PuzzleError::Cancelled) => stopped += 1,
            response => assert_eq!(response, Ok(Response::Right { reply: puzzle.pv()[1] })),
        }
    }
    assert!(stopped > 0);
}
