//! Threats and doomed pieces.

use nemoroth_core::{Game, Record};
use nemoroth_search::{Fate, Puzzle, SolveLimits, Solver, Stop, Why};

fn why(moves: &str) -> Why {
    let game = moves.parse::<Record>().unwrap().game();
    Solver::new(4).unwrap().why(&game, &SolveLimits::nodes(300_000), &Stop::default())
}

#[test]
fn a_threat_is_named_and_a_quiet_position_has_none() {
    let threatened = why("1. Gb3");
    assert_eq!(threatened.threat.unwrap().pv[0].to_string(), "b3d5");
    assert!(threatened.sentences[1].starts_with("White threatens Gd5+"));
    assert_eq!(why("1. Bd3 Bd6").threat, None);
}

#[test]
fn a_move_that_the_ban_forbids_is_no_threat() {
    let fen = "7w/2bph1a2/2pa4h/3phphh2/3BpHM1M/1A3g1M/3z2L1/W2pH3M w";
    let mut game = Game::new(fen.parse().unwrap());
    for mv in "g2f1 f3h5 f1g2 h5f3 g2f1 f3h5 f1g1 d2c1 g1g2 c1d2".split(' ') {
        game.play_text(mv).unwrap();
    }
    let threat = |game: &Game| {
        let why = Solver::default().why(game, &SolveLimits::nodes(20_000), &Stop::default());
        assert_eq!(why.solution.result, Fate::Unknown);
        why.threat.map(|line| line.pv[0].to_string())
    };
    assert_eq!(threat(&Game::new(*game.position())).as_deref(), Some("h5f3"));
    assert_ne!(threat(&game).as_deref(), Some("h5f3"));
}

#[test]
fn a_side_that_wins_is_told_of_no_threat() {
    let won = why("1. Bd3 Gb6 2. Be5");
    assert_eq!((won.solution.result, won.threat, won.doomed.len()), (Fate::Win, None, 0));
    assert!(won.sentences[1].starts_with("After 2... Gd4+, the Human on d2"));
}

#[test]
fn the_gamelet_is_lost_for_the_human_on_d2() {
    let lost = why("1. Bd3 Gb6 2. Be5 Gd4");
    assert_eq!(lost.doomed.into_iter().collect::<Vec<_>>(), ["d2".parse().unwrap()]);
    let words = lost.sentences.join(" ");
    for part in ["can never be saved", "It is barred from", "3 moves", "only put it off"] {
        assert!(words.contains(part), "{words}");
    }
}

#[test]
fn at_the_end_of_a_puzzle_every_compelled_piece_is_doomed() {
    let mut solver = Solver::new(2).unwrap();
    for puzzle in Puzzle::built_in() {
        let mut game = Game::new(*puzzle.position());
        puzzle.pv().iter().for_each(|&mv| game.play(mv).unwrap());
        let why = solver.why(&game, &SolveLimits::default(), &Stop::default());
        let position = game.position();
        assert_eq!(why.doomed, position.compelled_squares(position.turn()), "{position}");
    }
}
