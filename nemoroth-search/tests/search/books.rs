//! What an engine plays from a book that it is given.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use nemoroth_core::{Game, Move, Position};
use nemoroth_search::book::{Assessment, Lookup};
use nemoroth_search::{Analysis, Engine, Level, Limits, Options, Score};

use crate::support::{after, wins_within};

#[derive(Default)]
struct Notebook {
    own: HashSet<Position>,
    scores: HashMap<Position, Score>,
}

impl Lookup for Notebook {
    fn stored(&self, position: &Position) -> Option<Assessment> {
        Some(Assessment { score: *self.scores.get(position)?, pv: Vec::new() })
    }

    fn is_own(&self, position: &Position) -> bool {
        self.own.contains(position)
    }
}

fn game(moves: &str) -> Game {
    crate::support::game(&Position::default().to_string(), moves)
}

impl Notebook {
    fn of(lines: &[&str]) -> Notebook {
        let own = lines.iter().flat_map(|line| game(line).positions().to_vec()).collect();
        Notebook { own, ..Notebook::default() }
    }

    fn judged(mut self, moves: &str, score: Score) -> Notebook {
        self.scores.insert(*game(moves).position(), score);
        self
    }

    /// Every first move loses 3.00.
    fn with_all_judged(mut self) -> Notebook {
        let start = Position::default();
        let firsts = start.legal_moves().into_iter().map(|mv| start.play_unchecked(mv));
        self.scores.extend(firsts.map(|position| (position, Score::Centipawns(300))));
        self
    }

    fn analysis(self, game: &Game, level: Level) -> Analysis {
        let mut options = Options::default();
        options.level = level;
        options.lines = Options::MAX_LINES;
        options.hash_mb = 1;
        let mut engine = Engine::new(options).unwrap();
        engine.set_book(Some(Arc::new(self)));
        engine.analyse(game, &Limits::depth(3))
    }

    /// The moves that the engine chooses among.
    fn candidates(self, moves: &str) -> Vec<String> {
        let game = game(moves);
        let lines = self.analysis(&game, Level::MAX).lines;
        let mut names: Vec<_> = lines.iter().map(|line| game.algebraic(line.pv[0])).collect();
        names.sort();
        names
    }
}

#[test]
fn own_lines_are_searched_and_the_rest_is_free() {
    let book = || Notebook::of(&["Haa3 Gb6", "Hhh3"]);
    assert_eq!(book().candidates(""), ["Haa3", "Hhh3"]);
    assert_eq!(book().candidates("Haa3"), ["Gb6"]);
    assert_eq!(book().candidates("Hhh3").len(), game("Hhh3").legal_moves().len());
    assert!(book().analysis(&game(""), Level::MIN).nodes > 0, "a score comes from a search");
}

#[test]
fn own_moves_give_way_to_what_the_book_knows() {
    let book = || Notebook::of(&["Haa3", "Hhh3"]);
    assert_eq!(book().judged("Haa3", Score::Mate(9)).candidates(""), ["Hhh3"]);
    let grown = || book().with_all_judged().judged("Bd3", Score::Centipawns(0));
    assert_eq!(grown().judged("Haa3", Score::Centipawns(20)).candidates(""), ["Haa3"]);
    let weakest = grown().analysis(&game(""), Level::MIN);
    assert_eq!((weakest.best, weakest.nodes), (Some(game("Bd3").moves()[0]), 0));
}

#[test]
fn own_moves_that_are_seen_to_lose_by_force_are_not_played() {
    let mut game = Game::default();
    let mut random = fastrand::Rng::with_seed(1);
    let loser = loop {
        let moves = game.legal_moves();
        let (losing, holding): (Vec<Move>, Vec<Move>) =
            moves.into_iter().partition(|&mv| after(&mut game, mv, 1, wins_within));
        match (losing.first(), random.choice(holding)) {
            (Some(&loser), Some(_)) => break loser,
            (None, Some(mv)) => game.play(mv).unwrap(),
            (_, None) => game = Game::default(),
        }
    };
    let own = HashSet::from([*game.position(), game.position().play_unchecked(loser)]);
    let analysis = Notebook { own, ..Notebook::default() }.analysis(&game, Level::MAX);
    assert_eq!(analysis.lines.len(), game.legal_moves().len());
}
