//! Mates are found, and those reported are true.

use nemoroth_core::{Game, Position, Rules};
use nemoroth_search::{Analysis, Engine, Limits, Options, Score, Stop};

use crate::support::{dense, game, holds, wins_within};

fn score(game: &Game, limits: &Limits) -> Score {
    Engine::default().analyse(game, limits).lines[0].score
}

fn small_engine() -> Engine {
    let mut options = Options::default();
    options.hash_mb = 1;
    Engine::new(options).unwrap()
}

fn mate(moves: u32) -> Limits {
    let mut limits = Limits::default();
    limits.mate = Some(moves);
    limits
}

#[test]
fn known_wins_are_seen_and_never_understated() {
    for row in include_str!("../data/wins.txt").lines() {
        let (fen, length) = row.split_once(';').unwrap();
        let mut limits = Limits::nodes(1_500_000);
        limits.mate = Some(50);
        let found = score(&game(fen, ""), &limits);
        assert!(matches!(found, Score::Mate(n) if n >= length.parse().unwrap()), "{row}: {found}");
    }
}

#[test]
fn the_fools_mate_loses_in_three() {
    let game = game(&Position::default().to_string(), "Bd3 Gb6 Be5 Gd4");
    assert_eq!(score(&game, &Limits::default()), Score::Mate(-3));
}

#[test]
fn taking_the_last_piece_is_seen_at_the_horizon() {
    assert_eq!(score(&game("8/8/8/8/8/8/h7/L7 w", ""), &Limits::depth(1)), Score::Mate(1));
}

const SHUTTLE: &str = "8/5M1h/5MMM/8/8/MMM5/H1M5/8 w - 1";

#[test]
fn the_games_history_counts_toward_the_ban() {
    let limits = Limits::depth(12);
    assert_eq!(score(&game(SHUTTLE, ""), &limits), Score::Mate(4));
    assert_eq!(score(&game(SHUTTLE, "a2b2 h7g7 b2a2 g7h7"), &limits), Score::Mate(2));
    assert_eq!(score(&game(SHUTTLE, "a2b2 h7g7 b2a2 g7h7 a2b2"), &limits), Score::Mate(-1));
}

#[test]
fn mates_stay_true_when_one_table_serves_many_histories() {
    let cages = [
        "5M1h/5M2/5MMM/8/8/MMM5/2M5/A1M5 w - 1",
        "4M2l/4MMMM/8/8/8/8/MMMM4/H2M4 w - 1",
        "4M2h/4MMMM/8/8/8/MMM5/2M5/L1M5 b - 1",
        "4M2h/4MMMM/8/8/8/MMMM4/H2M4/3M4 w - 1",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut checked = 0;
    for fen in cages {
        let mut engine = small_engine();
        for _ in 0..40 {
            let mut game = game(fen, "");
            while let Some(mv) = random.choice(game.legal_moves()) {
                let found = engine.analyse(&game, &Limits::nodes(3_000)).lines[0].score;
                if let Score::Mate(moves @ -6..=6) = found {
                    let place = format!("after {:?} from {fen}", game.moves());
                    assert!(holds(&mut game, moves), "{found} {place}");
                    checked += 1;
                }
                game.play(mv).unwrap();
            }
        }
    }
    assert!(checked > 100, "only {checked} mates were reported");
}

#[test]
fn a_mate_that_a_ban_puts_in_doubt_does_not_become_an_estimate() {
    let mut engine = small_engine();
    let mut game = game("7a/8/8/8/8/8/8/LG6 w", "");
    let check = |so_far: &Analysis| {
        let score = so_far.lines[0].score;
        assert!(!matches!(score, Score::Centipawns(lead) if lead.abs() > 29_000), "{score}");
    };
    while let Some(mv) =
        engine.analyse_with(&game, &Limits::depth(14), &Stop::default(), check).best
        && game.moves().len() < 40
    {
        game.play(mv).unwrap();
    }
}

#[test]
fn the_smallest_search_sees_a_move_that_ends_the_game() {
    let mut engine = small_engine();
    let mut random = fastrand::Rng::with_seed(6);
    // Any move stalemates four Humans, which are too many for the horizon to look for that.
    let mut games = vec![game("hhhhM3/MMMMM3/8/8/8/8/8/7L w", "")];
    games.extend((0..1_000).map(|_| Game::new(dense(&mut random, Rules::STANDARD))));
    let mut wins = 0;
    for game in &mut games {
        let can_win = wins_within(game, 1);
        for limits in [Limits::nodes(1), Limits::depth(1)] {
            let found = engine.analyse(game, &limits).lines.first().map(|line| line.score);
            assert_eq!(found == Some(Score::Mate(1)), can_win, "{}", game.position());
        }
        wins += usize::from(can_win);
    }
    assert!(wins_within(&mut games[0], 1) && wins > 50, "{wins}");
}

#[test]
fn a_search_for_a_mate_ends_when_there_is_none() {
    for moves in 1..=3 {
        let analysis = small_engine().analyse(&Game::default(), &mate(moves));
        assert!(matches!(analysis.lines[0].score, Score::Centipawns(_)));
        assert!((2 * moves - 1..20).contains(&analysis.depth), "{}", analysis.depth);
    }
    // The win begins with a move that is not to be searched.
    let game = game("8/8/8/8/8/8/h7/L7 w", "");
    let mut limits = mate(1);
    limits.root_moves = vec![game.parse_move("a1b1").unwrap()];
    assert_eq!(small_engine().analyse(&game, &limits).depth, 1);
}

#[test]
fn another_limit_keeps_a_search_for_a_mate_going() {
    let mut limits = mate(1);
    limits.depth = Some(5);
    assert_eq!(small_engine().analyse(&Game::default(), &limits).depth, 5);
}

#[test]
fn a_search_for_a_mate_finds_just_those_that_the_rules_allow() {
    let mut engine = small_engine();
    let mut random = fastrand::Rng::with_seed(3);
    let mut differences = 0;
    for other in Rules::all().cycle().take(1_500) {
        let position = dense(&mut random, other);
        let [standard, varied] = [Rules::STANDARD, other].map(|rules| {
            let mut game = Game::new(position.with_rules(rules));
            let found = engine.analyse(&game, &mate(2)).lines.first().map(|line| line.score);
            let wins = wins_within(&mut game, 2);
            assert_eq!(matches!(found, Some(Score::Mate(1..=2))), wins, "{}", game.position());
            wins
        });
        differences += usize::from(standard != varied);
    }
    assert!(differences >= 3, "the rule mattered in only {differences} positions");
}
