//! The built-in puzzles are sound, and attempts at them are judged fairly.

use std::collections::HashSet;

use nemoroth_core::{Game, Move, PieceKind, Position};
use nemoroth_search::{
    Fate, ListedPuzzle, Puzzle, PuzzleError, PuzzleKind, Response, SolveLimits, Solver, Stop, Theme,
};

fn of_kind(kind: PuzzleKind) -> impl Iterator<Item = Puzzle> {
    let puzzles = ListedPuzzle::all().into_iter().map(|listed| listed.puzzle);
    puzzles.filter(move |puzzle| puzzle.kind() == kind)
}

#[test]
fn the_list_is_whole_and_keeps_its_numbers() {
    let all = ListedPuzzle::all();
    let rows: Vec<String> = all.iter().map(ListedPuzzle::to_string).collect();
    assert_eq!(rows, include_str!("../../src/puzzle/puzzles.txt").lines().collect::<Vec<_>>());
    assert!(all.iter().map(|listed| listed.number).eq(1..=ListedPuzzle::count()));
    let positions: HashSet<_> = all.iter().map(|listed| listed.puzzle.position()).collect();
    assert_eq!(positions.len(), all.len());

    // Addresses and stored progress name puzzles by number. Add a checksum, and change none.
    let checksum = |count: usize| {
        let fens = all[..count].iter().map(|listed| format!("{}\n", listed.puzzle.position()));
        crc32fast::hash(fens.collect::<String>().as_bytes())
    };
    assert_eq!(checksum(200), 0x69c7_5edb);
    assert_eq!(checksum(1000), 0x61d0_6cb0);

    let wins = Puzzle::built_in();
    assert!(wins.iter().all(|puzzle| puzzle.mate_in() > 0));
    assert!(wins.iter().zip(&all).take(500).all(|(win, listed)| *win == listed.puzzle));
    for theme in Theme::ALL {
        let count = wins.iter().filter(|puzzle| puzzle.themes().contains(theme)).count();
        assert!(count >= 15, "{theme}");
    }
}

#[test]
fn a_sample_of_the_puzzles_is_proved_again() {
    let is_sampled = |listed: &ListedPuzzle| listed.number <= 200 || listed.number % 20 == 1;
    prove_again(ListedPuzzle::all().into_iter().filter(is_sampled));
}

#[test]
#[ignore = "slow; the sample above stands for it"]
fn every_puzzle_is_proved_again() {
    prove_again(ListedPuzzle::all().into_iter());
}

fn prove_again(puzzles: impl Iterator<Item = ListedPuzzle>) {
    let mut solver = Solver::default();
    for ListedPuzzle { puzzle, .. } in puzzles {
        let position = puzzle.position();
        let proved = match puzzle.kind() {
            PuzzleKind::Win => Puzzle::prove(position, &mut solver, u64::MAX),
            PuzzleKind::Defence => Puzzle::prove_defence(position, puzzle.within(), u64::MAX),
            _ => Puzzle::prove_officer(position, puzzle.within(), u64::MAX),
        };
        let proved = proved.unwrap_or_else(|| panic!("no single solution: {puzzle}"));
        assert_eq!(
            (proved.within(), proved.pv()[0]),
            (puzzle.within(), puzzle.pv()[0]),
            "{puzzle}"
        );
        match puzzle.kind() {
            PuzzleKind::Win => check_winning_line(&puzzle, &mut solver),
            PuzzleKind::Defence => check_defences(&puzzle, &mut solver),
            _ => check_officer_line(&puzzle),
        }
    }
}

/// The built-in line, too, is best play: each of its replies leaves just one move fewer.
fn check_winning_line(puzzle: &Puzzle, solver: &mut Solver) {
    let mut game = puzzle.game();
    for pair in puzzle.pv().chunks(2) {
        let left = solver.solve(&game, &SolveLimits::default()).mate_in;
        assert_eq!(left, puzzle.moves_left(&game).ok(), "{puzzle}");
        pair.iter().for_each(|&mv| game.play(mv).unwrap());
    }
    assert!(game.outcome().is_some(), "{puzzle}");
}

/// Only the solution is accepted, and every other move loses to its refutation.
fn check_defences(puzzle: &Puzzle, solver: &mut Solver) {
    let mut limits = SolveLimits::default();
    limits.within = Some(puzzle.within());
    for mv in puzzle.game().legal_moves() {
        let mut game = puzzle.game();
        let response = puzzle.judge(&game, mv).unwrap();
        assert_eq!(response == Response::Solved, mv == puzzle.pv()[0], "{mv} in {puzzle}");
        if let Response::Wrong { refutation } = response {
            game.play(mv).unwrap();
            game.play(refutation).unwrap();
            let loss = solver.solve(&game, &limits);
            assert_eq!(loss.result, Fate::Loss, "{mv} in {puzzle}");
            assert!(loss.mate_in.unwrap() < puzzle.within(), "{mv} in {puzzle}");
        }
    }
}

/// The line is accepted, and ends with an officer won.
fn check_officer_line(puzzle: &Puzzle) {
    let mut game = puzzle.game();
    for pair in puzzle.pv().chunks(2) {
        let expected = pair.get(1).map_or(Response::Solved, |&reply| Response::Right { reply });
        assert_eq!(puzzle.judge(&game, pair[0]), Ok(expected), "{puzzle}");
        pair.iter().for_each(|&mv| game.play(mv).unwrap());
    }
    let last = game.undo().unwrap();
    assert!(wins_officer(&mut game, last, 1), "{puzzle}");
}

/// The definition of winning an officer in so many moves, with nothing but a game and its pieces.
fn wins_officer(game: &mut Game, mv: Move, moves: u32) -> bool {
    let solver = game.start().turn();
    let lead = |position: &Position| -> i32 {
        let pieces = position.pieces().map(|(_, piece)| piece).filter(|piece| piece.is_live());
        pieces
            .filter(|piece| ![PieceKind::Human, PieceKind::Zombie].contains(&piece.kind()))
            .map(|piece| if piece.color() == Some(solver) { 1 } else { -1 })
            .sum()
    };
    let is_ahead = |game: &Game| lead(game.position()) > lead(game.start());
    game.play(mv).unwrap();
    let was_ahead = is_ahead(game);
    let wins = game.legal_moves().iter().all(|&reply| {
        game.play(reply).unwrap();
        let is_won = was_ahead && is_ahead(game) && game.outcome().is_none();
        let wins = is_won
            || moves > 1 && game.legal_moves().iter().any(|&mv| wins_officer(game, mv, moves - 1));
        game.undo();
        wins
    });
    game.undo();
    wins
}

#[test]
fn exactly_the_moves_that_win_an_officer_as_fast_are_accepted() {
    let mut alternatives = 0;
    for puzzle in of_kind(PuzzleKind::Officer).filter(|puzzle| puzzle.within() <= 2).step_by(4) {
        let mut game = puzzle.game();
        while let Ok(left) = puzzle.moves_left(&game) {
            let mut right = game.legal_moves().to_vec();
            right.retain(|&mv| wins_officer(&mut game, mv, left));
            for mv in game.legal_moves() {
                let is_wrong = matches!(puzzle.judge(&game, mv).unwrap(), Response::Wrong { .. });
                assert_eq!(is_wrong, !right.contains(&mv), "{mv} in {puzzle}");
            }
            let hint = puzzle.hint(&game).unwrap();
            assert!(right.contains(&hint), "{puzzle}");
            let chosen = right.into_iter().find(|&mv| mv != hint).unwrap_or(hint);
            alternatives += usize::from(chosen != hint);
            let response = puzzle.judge(&game, chosen).unwrap();
            assert_eq!(response == Response::Solved, left == 1, "{puzzle}");
            game.play(chosen).unwrap();
            if let Response::Right { reply } = response {
                game.play(reply).unwrap();
            }
        }
    }
    assert!(alternatives > 0);
}

#[test]
fn a_position_of_one_kind_is_not_proved_as_another() {
    let start = Position::default();
    assert_eq!(Puzzle::prove_defence(&start, 2, u64::MAX), None);
    assert_eq!(Puzzle::prove_officer(&start, 1, u64::MAX), None);
    for puzzle in of_kind(PuzzleKind::Officer).filter(|puzzle| puzzle.within() == 2).take(10) {
        assert_eq!(Puzzle::prove_officer(puzzle.position(), 1, u64::MAX), None);
        assert_eq!(puzzle.mate_in(), 0);
    }
}

#[test]
fn exactly_the_moves_that_win_as_fast_are_accepted() {
    let mut solver = Solver::default();
    let mut limits = SolveLimits::default();
    limits.first_moves = true;
    let mut alternatives = 0;
    for puzzle in Puzzle::built_in().iter().filter(|puzzle| puzzle.mate_in() == 3).take(40) {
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
    for puzzle in Puzzle::built_in().iter().filter(|puzzle| puzzle.mate_in() == 5).take(40) {
        match puzzle.judge_with(&puzzle.game(), puzzle.pv()[0], &stop) {
            Err(PuzzleError::Cancelled) => stopped += 1,
            response => assert_eq!(response, Ok(Response::Right { reply: puzzle.pv()[1] })),
        }
    }
    assert!(stopped > 0);
}
