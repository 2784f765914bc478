//! The engine as an opponent: its ratings, its offer to resign and the level that it suggests.

use nemoroth_core::{Color, Game, Position};
use nemoroth_search::{Engine, Level, Limits, Options, PastGame};

use crate::support::game;

/// Each side has one Human in a corridor, and Black's runs out of steps first.
const RUNNING_OUT: &str = "1M4Mh/1M4M1/1M4M1/1M4M1/1M4M1/1M4M1/1M4M1/HM4MM b - 1";
const MOVES: &str = "h8h7 a1a2 h7h6 a2a3 h6h5 a3a4 h5h4 a4a5 h4h3 a5a6 h3h2 a6a7";

fn rated(elo: u32) -> Level {
    Level::from_elo(elo).unwrap()
}

fn player(level: Level, seed: u64) -> Engine {
    let mut options = Options::default();
    options.hash_mb = 1;
    options.level = level;
    options.seed = Some(seed);
    Engine::new(options).unwrap()
}

#[test]
fn levels_are_points_of_one_scale() {
    for number in 1..=10 {
        let level = Level::new(number).unwrap();
        assert_eq!(level, rated(300 * u32::from(number)));
        assert_eq!(level.to_string(), number.to_string());
    }
    let between = rated(1050);
    assert!(rated(900) < between && between < rated(1200) && !between.is_numbered());
    assert_eq!((between.get(), between.to_string().as_str()), (3, "1050 Elo"));
    for elo in [0, 299, 3001, 65_536 + 900] {
        assert!(Level::from_elo(elo).unwrap_err().to_string().contains("from 300 to 3000"));
    }
}

#[test]
fn every_rating_moves_legally_within_its_nodes() {
    let game = Game::default();
    for elo in (300..3000).step_by(100).chain([2999]) {
        for nodes in [1, 700] {
            let analysis = player(rated(elo), 1).analyse(&game, &Limits::nodes(nodes));
            assert!(game.legal_moves().contains(&analysis.best.unwrap()), "{elo}");
            assert!(analysis.nodes <= nodes, "{elo}: {} nodes", analysis.nodes);
        }
    }
}

#[test]
fn only_a_side_that_has_long_been_lost_offers_to_resign() {
    let engine = Engine::default();
    let mut game = game(RUNNING_OUT, "");
    let mut offers = Vec::new();
    for text in MOVES.split(' ') {
        game.play_text(text).unwrap();
        offers.push(engine.offers_to_resign(&game));
    }
    let first = offers.iter().position(|&offer| offer);
    assert_eq!(first, Some(10), "Black's sixth move");
    assert!(!offers[11], "the game is over");
    assert!(!engine.offers_to_resign(&Game::default()));
}

/// The player is White, and has won or lost by resignation.
fn past(elo: u32, has_won: bool) -> PastGame {
    let game = game(&Position::default().to_string(), "Gb3 Gb6 Hhh3 Hhh6");
    let mut past = PastGame::new(game, Color::White, rated(elo));
    past.forfeited = Some(if has_won { Color::Black } else { Color::White });
    past
}

fn suggested(games: &[PastGame]) -> Option<u32> {
    player(Level::MAX, 0).suggest_level(games).map(|it| it.level.elo())
}

#[test]
fn a_suggestion_follows_the_latest_results_and_stays_on_the_scale() {
    assert_eq!(suggested(&[]), None);
    // A win and the imagined even game are 75%, which is a lead of 191.
    assert_eq!(suggested(&[past(900, true)]), Some(1100));
    assert_eq!(suggested(&[past(900, false)]), Some(700));
    assert!(suggested(&vec![past(900, true); 3]) > Some(1100));
    let improving = [past(900, true), past(900, true), past(900, false), past(900, false)];
    assert!(suggested(&improving) > Some(900));
    assert_eq!(suggested(&[past(300, false)]), Some(300));
    assert_eq!(suggested(&[past(3000, true)]), Some(3000));
    assert_eq!(Engine::default().suggest_level(&vec![past(900, true); 20]).unwrap().games, 12);
}

#[test]
fn help_halves_a_win_and_only_a_lost_game_counts_unfinished() {
    let helped = |has_won| {
        let mut past = past(900, has_won);
        past.helped = true;
        past
    };
    assert_eq!(suggested(&[helped(true)]), Some(900));
    assert_eq!(suggested(&[helped(false)]), Some(700));

    // White is mated in three.
    let doomed = game(&Position::default().to_string(), "Bd3 Gb6 Be5 Gd4");
    assert_eq!(suggested(&[PastGame::new(doomed.clone(), Color::White, rated(900))]), Some(700));
    assert_eq!(suggested(&[PastGame::new(doomed, Color::Black, rated(900))]), None);

    let mut false_start = past(900, false);
    false_start.game.undo();
    let mut set_up = past(900, true);
    set_up.game = game(RUNNING_OUT, MOVES);
    assert_eq!(suggested(&[false_start, set_up]), None);
}
