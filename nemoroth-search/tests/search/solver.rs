//! The solver's answers are exact, and its proofs pass the checker.

use nemoroth_core::{Game, NodeId, Position, ProofError, Record, Rules};
use nemoroth_search::{Fate, ProveError, Solution, SolveLimits, Solver, Stop};

use crate::support::{CAGES, after, dense, game, loses_within, varied_rules, wins_within};

const SHUTTLE: &str = "8/5M1h/5MMM/8/8/MMM5/H1M5/8 w - 1";

fn fools_mate() -> Game {
    "1. Bd3 Gb6 2. Be5 Gd4".parse::<Record>().unwrap().game()
}

fn solve(solver: &mut Solver, game: &Game, limits: &SolveLimits) -> Solution {
    solver.solve(game, limits)
}

/// The proof as it is read back from its PGN.
fn proof(solver: &mut Solver, game: &Game, solution: &Solution) -> Record {
    let record = solver.proof(game, solution, &SolveLimits::default());
    record.unwrap().to_string().parse().unwrap()
}

/// Compares the result, the length and the first moves with the rules. True if there is a result.
fn agrees_with_the_rules(solver: &mut Solver, game: &mut Game, moves: u32) -> bool {
    let mut limits = SolveLimits::default();
    limits.within = Some(moves);
    limits.first_moves = true;
    let found = solve(solver, game, &limits);
    let expected = (0..=moves).find_map(|length| {
        let won = wins_within(game, length).then_some((Fate::Win, Some(length)));
        won.or(loses_within(game, length).then_some((Fate::Loss, Some(length))))
    });
    let place = format!("{} after {:?}", game.start(), game.moves());
    assert_eq!((found.result, found.mate_in), expected.unwrap_or_default(), "{place}");
    if let Some(mut list) = found.first_moves {
        let mut winning = game.legal_moves().to_vec();
        winning.retain(|&mv| after(game, mv, moves - 1, loses_within));
        winning.sort();
        list.winning.sort();
        assert_eq!((list.winning, list.undecided), (winning, Vec::new()), "{place}");
    }
    expected.is_some()
}

#[test]
fn known_wins_get_their_exact_length_a_whole_line_and_a_proof() {
    let mut solver = Solver::new(8).unwrap();
    for row in include_str!("../data/wins.txt").lines() {
        let (fen, length) = row.split_once(';').unwrap();
        let mut game = game(fen, "");
        let length = length.parse::<u32>().unwrap();
        let found = solve(&mut solver, &game, &SolveLimits::default());
        assert_eq!(
            (found.result, found.mate_in, found.shortest),
            (Fate::Win, Some(length), true),
            "{row}"
        );
        assert_eq!(
            proof(&mut solver, &game, &found).check_proof().unwrap().mate_in,
            length,
            "{row}"
        );
        assert_eq!(found.pv.len() as u32, 2 * length - 1, "{row}");
        found.pv.iter().for_each(|&mv| game.play(mv).unwrap());
        assert!(game.outcome().is_some(), "{row}");
    }
}

#[test]
fn one_solver_stays_exact_over_many_histories_in_cages() {
    let mut solver = Solver::new(2).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut decided = 0;
    for fen in CAGES {
        for _ in 0..12 {
            let mut game = game(fen, "");
            while let Some(mv) =
                random.choice(game.legal_moves()).filter(|_| game.moves().len() < 24)
            {
                let moves = if game.legal_moves().len() > 2 { 3 } else { 5 };
                decided += usize::from(agrees_with_the_rules(&mut solver, &mut game, moves));
                game.play(mv).unwrap();
            }
        }
    }
    assert!(decided > 100, "only {decided} positions were decided");
}

#[test]
fn no_last_move_is_overlooked_in_random_games() {
    let mut solver = Solver::new(2).unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    let mut decided = 0;
    for rules in varied_rules(60) {
        let mut game = Game::new(Position::default().with_rules(rules));
        while let Some(mv) = random.choice(game.legal_moves()).filter(|_| game.moves().len() < 600)
        {
            decided += usize::from(agrees_with_the_rules(&mut solver, &mut game, 1));
            game.play(mv).unwrap();
        }
    }
    assert!(decided > 100, "only {decided} positions were decided");
}

#[test]
fn no_last_move_is_overlooked_in_dense_positions() {
    let mut solver = Solver::new(2).unwrap();
    let mut random = fastrand::Rng::with_seed(3);
    let mut decided = 0;
    for rules in varied_rules(60_000) {
        let mut game = Game::new(dense(&mut random, rules));
        if game.outcome().is_none() {
            decided += usize::from(agrees_with_the_rules(&mut solver, &mut game, 1));
        }
    }
    assert!(decided > 5_000, "only {decided} positions were decided");
}

#[test]
fn one_solver_keeps_the_rules_apart() {
    let mut solver = Solver::new(2).unwrap();
    let mut random = fastrand::Rng::with_seed(4);
    let mut differences = 0;
    for other in Rules::all().cycle().take(2_000) {
        let position = dense(&mut random, other);
        let [standard, varied] = [Rules::STANDARD, other].map(|rules| {
            let mut game = Game::new(position.with_rules(rules));
            if game.outcome().is_some() || !agrees_with_the_rules(&mut solver, &mut game, 2) {
                return None;
            }
            let found = solve(&mut solver, &game, &SolveLimits::default());
            let checked = proof(&mut solver, &game, &found).check_proof().unwrap();
            assert_eq!(Some(checked.mate_in), found.mate_in, "{}", game.position());
            Some((found.result, found.mate_in))
        });
        differences += usize::from(standard != varied);
    }
    assert!(differences >= 3, "the rule mattered in only {differences} positions");
}

#[test]
fn the_bans_of_a_long_reversible_game_count() {
    let mut solver = Solver::new(2).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    // Behind the wall no piece can be lost, and a walk ends only when the ban has closed every way.
    let mut game = game("a6l/8/8/MMMMMMMM/MMMMMMMM/8/8/L7 w", "");
    let is_quiet = |mv: &nemoroth_core::Move, game: &Game| {
        mv.from() != mv.to() && game.position().pieces().all(|(square, _)| square != mv.to())
    };
    while let Some(mv) = {
        let mut moves = game.legal_moves();
        moves.retain(|mv| is_quiet(mv, &game));
        random.choice(moves)
    } {
        game.play(mv).unwrap();
    }
    assert!(game.moves().len() > 4_200, "only {} plies", game.moves().len());
    let decided = (0..20).filter(|_| {
        let is_decided = agrees_with_the_rules(&mut solver, &mut game, 2);
        game.undo();
        is_decided
    });
    assert!(decided.count() > 0);
}

#[test]
fn a_proof_carries_the_history_that_it_rests_on() {
    let mut solver = Solver::new(2).unwrap();
    let game = game(SHUTTLE, "a2b2 h7g7 b2a2 g7h7");
    let found = solve(&mut solver, &game, &SolveLimits::default());
    let checked = proof(&mut solver, &game, &found).check_proof().unwrap();
    assert_eq!((found.mate_in, checked.mate_in, checked.ply), (Some(2), 2, 4));
}

#[test]
fn a_proof_with_any_move_left_out_is_rejected() {
    let mut solver = Solver::new(2).unwrap();
    let game = fools_mate();
    let found = solve(&mut solver, &game, &SolveLimits::default());
    let whole = proof(&mut solver, &game, &found);
    let ids = (5..).map(NodeId::from_index).take_while(|&id| whole.node(id).is_some());
    assert!(ids.clone().count() > 10);
    for id in ids {
        let mut holed = whole.clone();
        holed.remove(id).unwrap();
        let by_loser = whole.game_at(id).unwrap().moves().len() % 2 == 1;
        match holed.check_proof() {
            Err(ProofError::DefenceLeftOut { .. }) => assert!(by_loser),
            Err(ProofError::Unfinished { .. }) => assert!(!by_loser),
            other => panic!("{other:?}"),
        }
    }
    let mut reversed = whole.clone();
    reversed.set_winner(whole.winner().map(|winner| !winner));
    assert!(reversed.check_proof().is_err());
}

#[test]
fn a_limit_or_a_stop_leaves_the_result_unknown() {
    let mut solver = Solver::new(2).unwrap();
    let game = Game::default();
    let stop = Stop::default();
    let limited = solve(&mut solver, &game, &SolveLimits::nodes(20_000));
    assert_eq!((limited.result, limited.mate_in), (Fate::Unknown, None));
    assert!(limited.nodes < 22_000);
    let stopped = solver.solve_with(&game, &SolveLimits::default(), &stop, |_| stop.request());
    assert_eq!(stopped.result, Fate::Unknown);
    let refusal = solver.proof(&game, &stopped, &SolveLimits::default());
    assert_eq!(refusal.unwrap_err(), ProveError::Unsolved);
}
