//! Limits, lines, levels and stopping.

use std::collections::HashSet;
use std::sync::mpsc;
use std::time::Duration;

use nemoroth_core::{Color, Game};
use nemoroth_search::{Analysis, Clock, Engine, Level, Limits, Options, Score, Stop};

fn engine(change: impl FnOnce(&mut Options)) -> Engine {
    let mut options = Options::default();
    options.hash_mb = 1;
    change(&mut options);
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
fn depth_and_node_limits_repeat_exactly() {
    for limits in [Limits::depth(6), Limits::nodes(20_000)] {
        let mut engine = engine(|_| {});
        let first = engine.analyse(&Game::default(), &limits);
        engine.clear();
        let second = engine.analyse(&Game::default(), &limits);
        assert_eq!((&first.lines, first.nodes), (&second.lines, second.nodes));
        assert!(limits.depth == Some(first.depth) || limits.nodes == Some(first.nodes));
    }
}

#[test]
fn the_smallest_limits_still_give_a_move() {
    let mut flagged = Limits::default();
    flagged.clock = Some(Clock::new(Duration::ZERO, Duration::MAX));
    for limits in [Limits::depth(0), Limits::nodes(0), Limits::time(Duration::ZERO), flagged] {
        let game = Game::default();
        assert_playable(&game, &engine(|_| {}).analyse(&game, &limits));
    }
}

#[test]
fn an_ordinary_move_takes_at_most_half_the_clock() {
    for millis in [1, 15, 100, 60_000] {
        let mut clock = Clock::new(Duration::from_millis(millis), Duration::from_secs(5));
        clock.moves_to_go = Some(1);
        assert!(clock.allowance() <= clock.remaining / 2);
    }
}

#[test]
fn a_finished_game_has_no_best_move() {
    let game = Game::new("8/7h/8/8/8/3pH4/8/8 w".parse().unwrap());
    let analysis = engine(|_| {}).analyse(&game, &Limits::default());
    assert_eq!((analysis.best, analysis.lines.len()), (None, 0));
}

#[test]
fn several_lines_are_distinct_and_ordered_wherever_the_search_ends() {
    let game = Game::default();
    for nodes in [10, 3_000, 11_111, 40_000] {
        let analysis = engine(|options| options.lines = 5).analyse(&game, &Limits::nodes(nodes));
        assert_playable(&game, &analysis);
        assert_eq!(analysis.lines.iter().map(|line| line.pv[0]).collect::<HashSet<_>>().len(), 5);
        assert!(analysis.lines.is_sorted_by_key(|line| match line.score {
            Score::Centipawns(hundredths) => -hundredths,
            Score::Mate(_) => panic!("a mate from the start"),
        }));
    }
}

#[test]
fn root_moves_narrow_the_search() {
    let game = Game::default();
    let mut limits = Limits::depth(3);
    limits.root_moves = vec![game.parse_move("Lxb2").unwrap()];
    assert_eq!(engine(|_| {}).analyse(&game, &limits).best, Some(limits.root_moves[0]));
}

#[test]
fn another_thread_stops_an_unlimited_search() {
    let stop = Stop::default();
    let game = Game::default();
    let (sender, depths) = mpsc::channel();
    let analysis = std::thread::scope(|scope| {
        let search = scope.spawn(|| {
            let report = |so_far: &Analysis| sender.send(so_far.depth).unwrap();
            engine(|_| {}).analyse_with(&game, &Limits::default(), &stop, report)
        });
        assert_eq!(depths.iter().take(3).collect::<Vec<_>>(), [1, 2, 3]);
        stop.request();
        search.join().unwrap()
    });
    assert_playable(&game, &analysis);
}

#[test]
fn refused_options_change_nothing() {
    let mut engine = engine(|_| {});
    let before = engine.options().clone();
    for (hash_mb, lines) in [(0, 2), (usize::MAX, 2), (2, 0)] {
        let mut options = before.clone();
        options.hash_mb = hash_mb;
        options.lines = lines;
        assert!(engine.set_options(options).is_err());
        assert_eq!(engine.options(), &before);
    }
    assert!(Level::new(0).is_err() && Level::new(11).is_err());
}

#[test]
fn levels_vary_their_games_unless_seeded() {
    for level in [1, 5, 10] {
        let opening = |seed| {
            let mut engine = engine(|options| {
                options.level = Level::new(level).unwrap();
                options.variety = true;
                options.seed = Some(seed);
            });
            let mut game = Game::default();
            for _ in 0..4 {
                game.play(engine.analyse(&game, &Limits::depth(3)).best.unwrap()).unwrap();
            }
            game.moves().to_vec()
        };
        assert_eq!(opening(1), opening(1));
        assert!((0..8).map(opening).collect::<HashSet<_>>().len() > 1, "level {level}");
    }
}

#[test]
fn variety_spreads_its_first_moves_and_keeps_an_only_move() {
    let choices = |game: &Game| {
        let choose = |seed| {
            let mut engine = engine(|options| (options.variety, options.seed) = (true, Some(seed)));
            engine.analyse(game, &Limits::depth(7)).best.unwrap().to_string()
        };
        (0..12).map(choose).collect::<HashSet<_>>()
    };
    let mut game = Game::default();
    assert!(choices(&game).len() >= 4, "{:?}", choices(&game));
    game.play_text("Gb3").unwrap();
    assert_eq!(choices(&game), HashSet::from(["d8b6".to_owned()]));
}

#[test]
fn a_level_gives_the_line_of_the_move_that_it_chose() {
    let game = Game::default();
    let limits = Limits::depth(3);
    assert_eq!(engine(|_| {}).analyse(&game, &limits).chosen, None);
    let departures = (0..10).filter(|&seed| {
        let weak = |options: &mut Options| {
            options.level = Level::new(3).unwrap();
            options.seed = Some(seed);
        };
        let analysis = engine(weak).analyse(&game, &limits);
        let chosen = analysis.chosen.unwrap();
        assert_eq!(analysis.best, Some(chosen.pv[0]));
        chosen != analysis.lines[0]
    });
    assert!(departures.count() > 0);
}

#[test]
fn a_middle_level_beats_the_lowest() {
    let wins = (0..10).filter(|&seed| {
        let strong = Color::ALL[seed as usize % 2];
        let mut players = Color::ALL.map(|color| {
            engine(|options| {
                options.level = Level::new(if color == strong { 4 } else { 1 }).unwrap();
                options.seed = Some(seed);
            })
        });
        let mut game = Game::default();
        while let Some(mv) =
            players[game.position().turn() as usize].analyse(&game, &Limits::default()).best
        {
            game.play(mv).unwrap();
        }
        game.outcome().unwrap().winner == strong
    });
    assert!(wins.count() >= 9);
}
