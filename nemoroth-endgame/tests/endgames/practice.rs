//! Games against a table.

use nemoroth_endgame::Ending::{
    Checkmate, FiftyMoves, InsufficientMaterial, Stalemate, ThreefoldRepetition,
};
use nemoroth_endgame::{DrawRule, Judgement, Material, Practice, PracticeOptions, Start};

use crate::{assert_refused, position, table, table_for};

fn game(fen: &str, fifty_move_rule: bool, draw_rule: DrawRule) -> Practice {
    let mut options = PracticeOptions::default();
    options.fifty_move_rule = fifty_move_rule;
    options.draw_rule = draw_rule;
    Practice::new(table_for(fen, "").unwrap(), position(fen), options).unwrap()
}

/// Returns the judgement of the last move.
fn play(game: &mut Practice, moves: &str) -> Option<Judgement> {
    moves.split_whitespace().fold(None, |_, text| {
        Some(game.play(game.table().parse_move(game.position(), text).unwrap()).unwrap())
    })
}

const SHUFFLE: &str = "Rb1 Kg8 Ra1 Kh8 Rb1 Kg8 Ra1 Kh8";

#[test]
fn every_ending_is_named_alone_and_with_others() {
    for (fen, moves, expected) in [
        ("k7/8/1K6/8/8/8/8/7R w", "Rh8", &[Checkmate][..]),
        ("K7/8/1k6/8/8/8/8/7r b - - 99 80", "Rh8", &[Checkmate]),
        ("k7/8/1K6/8/8/8/8/2Q5 w", "Qc7", &[Stalemate]),
        ("kR6/8/8/8/8/1K6/8/8 b - - 99 80", "Kxb8", &[InsufficientMaterial]),
        ("kB6/8/8/8/8/1K6/8/7N b", "Kxb8", &[InsufficientMaterial]),
        ("k7/3N4/K1N5/8/8/8/8/8 w", "Nc5", &[Stalemate, InsufficientMaterial]),
        ("k7/3N4/K1N5/8/8/8/8/8 w", "Nb6", &[Checkmate]),
        ("7k/8/8/8/8/2K5/8/R7 w", SHUFFLE, &[ThreefoldRepetition]),
        ("7k/8/8/8/8/2K5/8/R7 w - - 98 80", "Rb1 Kg8", &[FiftyMoves]),
        ("7k/8/8/8/8/2K5/8/R7 w - - 92 80", SHUFFLE, &[ThreefoldRepetition, FiftyMoves]),
        ("k7/8/1K6/8/8/8/8/4B3 w - - 100 80", "", &[InsufficientMaterial, FiftyMoves]),
        ("k7/1R6/2K5/8/8/8/8/8 b - - 100 80", "", &[Stalemate, FiftyMoves]),
    ] {
        let mut game = game(fen, true, DrawRule::default());
        play(&mut game, moves);
        assert_eq!((game.endings(), game.hint()), (expected, None), "{fen}");
    }
}

#[test]
fn only_a_legal_en_passant_capture_makes_a_position_differ() {
    let shuffle = "Ka5 Kc1 Ka4 Kd1 Ka5 Kc1 Ka4 Kd1";
    let mut pinned = game("4/kp1R/4/2P1/3K w", true, DrawRule::default());
    play(&mut pinned, "c4");
    let from_fen = game("4/kpPR/4/4/3K b - c3", true, DrawRule::default());
    for mut game in [pinned, from_fen] {
        play(&mut game, shuffle);
        assert_eq!(game.endings(), [ThreefoldRepetition]);
    }

    let mut free = game("4/kp2/4/2P1/3K w", true, DrawRule::default());
    play(&mut free, &format!("c4 {shuffle}"));
    assert_eq!(free.endings(), []);
    play(&mut free, "Ka5");
    assert_eq!(free.endings(), [ThreefoldRepetition]);
}

#[test]
fn the_options_let_a_game_go_on() {
    let mut long = game("7k/8/8/8/8/2K5/8/R7 w - - 99 80", false, DrawRule::default());
    play(&mut long, "Rb1 Kg8");
    assert_eq!(long.endings(), []);

    let mut knights = game("1k6/8/1KN5/3N4/8/8/8/8 b", true, DrawRule::Fide);
    assert_eq!(play(&mut knights, "Ka8"), Some(Judgement::ThrewDraw));
    assert_eq!(play(&mut knights, "Nc7"), Some(Judgement::Best));
    assert_eq!(knights.endings(), [Checkmate]);
}

#[test]
fn moves_are_judged_against_perfect_play() {
    for (fen, text, remark) in [
        ("k7/8/1K6/8/8/8/8/7R w", "Rh8", "no move was better"),
        ("k7/8/1K6/8/8/8/8/7R w", "Rh2", "that lost 1 move"),
        ("k7/8/1K6/8/8/8/8/7R w", "Rc1", "that lost 2 moves"),
        ("k7/8/1K6/8/8/8/8/2Q5 w", "Qc7", "that threw the win away"),
        ("1k6/8/1K6/8/8/8/8/2Q5 b", "Ka8", "no move was better"),
        ("kR6/8/8/8/8/1K6/8/8 b", "Ka7", "that threw the draw away"),
    ] {
        let judgement = play(&mut game(fen, true, DrawRule::default()), text);
        assert_eq!(judgement.unwrap().to_string(), remark, "{fen}");
    }
    let mut game = game("1k6/8/1K6/8/8/8/8/7R b", true, DrawRule::default());
    let longest = game.value().mate_in().unwrap();
    assert_eq!(play(&mut game, "Ka8"), Some(Judgement::HastenedMate(longest - 1)));
}

#[test]
fn a_take_back_reopens_the_game_and_forgets_the_repetition() {
    let mut game = game("7k/8/8/8/8/2K5/8/R7 w", true, DrawRule::default());
    let value = game.value();
    play(&mut game, SHUFFLE);
    assert_refused(game.play(game.moves()[0]), "the game is over, by threefold repetition");
    assert_eq!(game.undo().unwrap().to_string(), "g8h8");
    assert_refused(game.play(game.moves()[0]), "Black has no piece on a1");
    assert_eq!((game.endings(), game.moves().len()), (&[][..], 7));
    while game.undo().is_some() {}
    assert_eq!((game.position(), game.value()), (game.start(), value));
    play(&mut game, "Rb1 Kg8 Ra1 Kh8");
    assert_eq!(game.endings(), []);
}

#[test]
fn hints_mate_on_time_from_every_kind_of_start() {
    let table = std::sync::Arc::new(table("8x8", "R"));
    for (start, moves) in
        [(Start::Random, 1..=16), (Start::MateIn(5), 5..=5), (Start::Longest, 16..=16)]
    {
        let position = table.won_position(start, 7).unwrap();
        let mut game = Practice::new(table.clone(), position, Default::default()).unwrap();
        let value = game.value();
        while let Some(hint) = game.hint() {
            assert_eq!(game.play(hint), Ok(Judgement::Best));
        }
        assert!(moves.contains(&value.mate_in().unwrap()));
        assert_eq!(
            (game.endings(), Some(game.moves().len() as u32)),
            (&[Checkmate][..], value.plies())
        );
    }
    assert_refused(table.won_position(Start::MateIn(17), 1), "the longest is in 16");
    assert_refused(table.won_position(Start::MateIn(0), 1), "no mate in exactly 0");
    assert_refused(crate::table("8x8", "N").won_position(Start::Random, 1), "never forces mate");
}

/// A lance cannot retreat, so its material changes without a capture.
#[test]
fn insufficient_material_is_true_after_every_move() {
    let mut random = fastrand::Rng::with_seed(1);
    for names in ["lance W", "B N", "N N", "fF fhN", "R B"] {
        let table = std::sync::Arc::new(table("5x5", names));
        for seed in 0..6 {
            let start = table.won_position(Start::Random, seed).unwrap();
            let mut game = Practice::new(table.clone(), start, Default::default()).unwrap();
            while game.endings().is_empty() && game.moves().len() < 20 {
                game.play(random.choice(table.moves(game.position()).unwrap()).unwrap().0).unwrap();
                let material = Material::of(game.position(), table.legend()).unwrap();
                let drawn = game.endings().contains(&InsufficientMaterial);
                assert_eq!(drawn, material.is_draw(DrawRule::default()), "{}", game.position());
            }
        }
    }
}
