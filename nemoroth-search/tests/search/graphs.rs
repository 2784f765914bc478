//! Long wins from the prover, and proofs as graphs.

use std::collections::HashMap;

use nemoroth_core::{Color, Game, Move, Position, Proof, ProofError, ProofGraph, Record};
use nemoroth_search::{Fate, SolveLimits, Solver, Stop};

use crate::support::{self, CAGES, dense, game, holds};

/// After 1. Gb3 and a bad reply. The exhaustive search cannot reach these wins with the nodes that they are given.
const LONG_WINS: &str = include_str!("../data/long-wins.txt");

fn quick(nodes: u64) -> SolveLimits {
    let mut limits = SolveLimits::nodes(nodes);
    limits.quick = true;
    limits
}

/// The graph of a game that the solver decides, as it is read back from its text.
fn graph(solver: &mut Solver, game: &Game, limits: &SolveLimits) -> Option<ProofGraph> {
    let solution = solver.solve(game, limits);
    solution.mate_in?;
    let graph = solver.proof_graph(game, &solution, &SolveLimits::default(), &Stop::default());
    let graph: ProofGraph = graph.unwrap().to_string().parse().unwrap();
    let wins = graph.winner() == game.position().turn();
    assert_eq!(solution.result, if wins { Fate::Win } else { Fate::Loss });
    Some(graph)
}

fn gamelet() -> String {
    let game = "1. Bd3 Gb6 2. Be5".parse::<Record>().unwrap().game();
    graph(&mut Solver::new(2).unwrap(), &game, &SolveLimits::default()).unwrap().to_string()
}

#[test]
fn long_wins_are_proved_by_one_thread_and_by_several_in_little_memory() {
    for (threads, memory_mb) in [(1, 16), (3, 16), (1, 3)] {
        let mut solver = Solver::new(memory_mb).unwrap();
        solver.set_threads(threads).unwrap();
        for fen in LONG_WINS.lines() {
            let graph = graph(&mut solver, &game(fen, ""), &quick(20_000_000));
            let proof = graph.unwrap_or_else(|| panic!("{fen}")).check().unwrap();
            assert!(proof.mate_in > 7 && proof.lines > 100, "{fen}: {proof:?}");
        }
    }
}

#[test]
fn every_result_in_a_dense_position_has_a_graph() {
    let mut solver = Solver::new(4).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut long = 0;
    for rules in support::varied_rules(120) {
        let game = Game::new(dense(&mut random, rules));
        if let Some(graph) = graph(&mut solver, &game, &quick(150_000)) {
            long += usize::from(graph.check().unwrap().mate_in > 3);
        }
    }
    assert!(long >= 5, "only {long} wins were long");
}

/// Whether the winner's moves win on every line, with no position passed over.
fn wins_as_a_tree(game: &mut Game, winner: Color, moves: &HashMap<Position, Move>) -> bool {
    let mut replies = game.legal_moves();
    if game.position().turn() == winner {
        replies.retain(|mv| moves.get(game.position()) == Some(mv));
        if replies.is_empty() {
            return false;
        }
    }
    replies.into_iter().all(|mv| {
        game.play(mv).unwrap();
        let wins = wins_as_a_tree(game, winner, moves);
        game.undo();
        wins
    })
}

#[test]
fn the_checker_agrees_with_a_plain_recursion_where_lines_repeat() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut accepted = 0;
    let mut refused = 0;
    for fen in CAGES[..4].repeat(150) {
        let mut game = game(fen, "");
        for _ in 0..random.usize(..12) {
            let Some(mv) = random.choice(game.legal_moves()) else { break };
            game.play(mv).unwrap();
        }
        let winner = Color::ALL[random.usize(..2)];
        let mut moves = HashMap::new();
        let strategy = |game: &Game| {
            let any = random.choice(game.position().legal_moves())?;
            Some(*moves.entry(*game.position()).or_insert(any))
        };
        let is_proof = ProofGraph::of_strategy(&game, winner, strategy).is_ok();
        assert_eq!(is_proof, wins_as_a_tree(&mut game, winner, &moves), "{fen} {:?}", game.moves());
        *(if is_proof { &mut accepted } else { &mut refused }) += 1;
    }
    assert!(accepted > 50 && refused > 50, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_changed_graph_is_refused_or_is_still_true() {
    let text = gamelet();
    let first = text.find("Black\n").unwrap() + "Black\n".len();
    let mut refused = 0;
    for place in first..text.trim_end().len() {
        for letter in ["", "a", "c", "zz"] {
            let changed = format!("{}{letter}{}", &text[..place], &text[place + 1..]);
            match Proof::check(&changed) {
                Ok((mut game, proof)) => assert!(holds(&mut game, proof.mate_in as i32)),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 20);
    assert!(Proof::check(&text.replace("Winner: Black", "Winner: White")).is_err());
    let later = Proof::check(&text.replace("version 1", "version 2")).unwrap_err();
    assert!(
        matches!(later, ProofError::Unreadable { .. }) && later.to_string().contains("version 1")
    );
}

#[test]
fn a_graph_may_be_saved_with_other_line_ends() {
    let text = gamelet();
    for saved in [text.replace('\n', "\r\n"), format!("\u{feff}\n{}", text.replace('\n', " \n\n"))]
    {
        assert_eq!(Proof::check(&saved).unwrap().1, Proof::check(&text).unwrap().1);
    }
}

#[test]
fn a_recent_repetition_leaves_stored_results_in_use() {
    let nodes = |moves| {
        let mut limits = SolveLimits::default();
        limits.within = Some(4);
        let game = game(&Position::default().to_string(), moves);
        Solver::new(16).unwrap().solve(&game, &limits).nodes
    };
    assert!(nodes("h2h3 h7h6 h3g3 h6g6 g3h3 g6h6") < 2 * nodes("h2h3 h7h6"));
}

#[test]
fn the_lower_bound_keeps_rising_while_a_win_is_sought() {
    let game = game(&Position::default().to_string(), "");
    let mut limits = SolveLimits::default();
    limits.within = Some(4);
    let alone = Solver::new(16).unwrap().solve(&game, &limits).nodes;
    let shared = Solver::new(16).unwrap().solve(&game, &SolveLimits::nodes(8 * alone));
    assert!(shared.no_win_within >= 4, "{shared:?} after 8 times {alone} nodes");
}
