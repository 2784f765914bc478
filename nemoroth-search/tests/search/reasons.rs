//! Reasons for moves, and danger. Each fact is checked by playing its line again.

use std::collections::HashSet;

use nemoroth_core::{Color, Game, Move, Piece, PieceKind, Position, Record, Square, SquareSet};
use nemoroth_search::{Branch, Danger, Engine, Fact, FactKind, Judgement, Level, Limits};
use nemoroth_search::{Options, Reason, Score, Stop};

fn game(moves: &str) -> Game {
    moves.parse::<Record>().unwrap().game()
}

fn explain(game: &Game, mv: &str) -> Reason {
    let mv = game.parse_move(mv).unwrap();
    Engine::default().reason(game, mv, &Limits::nodes(50_000), &Stop::default()).unwrap()
}

fn play(game: &mut Game, moves: &[Move]) {
    moves.iter().for_each(|&mv| game.play(mv).unwrap());
}

/// Every position of a game of a weak level, with the move played there.
fn weak_game(seed: u64, plies: usize) -> Vec<(Game, Move)> {
    let mut options = Options::default();
    options.level = Level::new(2).unwrap();
    options.seed = Some(seed);
    let mut engine = Engine::new(options).unwrap();
    let mut game = Game::default();
    let mut places = Vec::new();
    while places.len() < plies
        && let Some(mv) = engine.analyse(&game, &Limits::default()).best
    {
        places.push((game.clone(), mv));
        game.play(mv).unwrap();
    }
    places
}

fn count(position: &Position, piece: Piece) -> usize {
    let is_alike = |one: Piece| one == piece || one == piece.digesting();
    position.pieces().filter(|&(_, one)| is_alike(one)).count()
}

fn is_trapped(game: &Game, square: Square) -> bool {
    let position = game.position();
    position.compelled_squares(position.turn()).contains(square)
        && game.legal_moves().iter().all(|&mv| !position.saves(mv, square))
}

fn flights(game: &Game, square: Square) -> SquareSet {
    let moves = game.legal_moves().into_iter().filter(|mv| mv.from() == square && !mv.is_scream());
    moves.filter(|&mv| game.position().saves(mv, square)).map(Move::to).collect()
}

/// Compares the boards before and after the last move, and so relies on no list of effects.
fn holds(start: &Game, reason: &Reason, fact: &Fact) -> bool {
    let line = &reason.moves(fact.branch)[..fact.ply];
    let mut game = start.clone();
    play(&mut game, line);
    if !fact.threat.is_empty() {
        assert!(!game.position().is_compelled(), "a compelled side cannot pass");
        game = game.after_pass();
        play(&mut game, &fact.threat);
    }
    let now = *game.position();
    let (Some(piece), Some(square)) = (fact.piece, fact.square) else {
        return match fact.kind {
            FactKind::Stalemated => game.legal_moves().is_empty() && !now.is_compelled(),
            FactKind::OnlyMove => game.legal_moves().len() == 1,
            _ => false,
        };
    };
    let last = *game.moves().last().unwrap();
    let before = game.positions()[game.moves().len() - 1];
    let has = |position: &Position, square, piece: Piece| {
        position.occupants(square).iter().any(|&one| one == piece || one == piece.digesting())
    };
    let holds_kind = |kind| now.occupants(square).iter().any(|one| one.kind() == kind);
    let is_gone = count(&now, piece) < count(&before, piece);
    let plain = Piece::new(piece.color().unwrap(), piece.kind());
    let other = fact.squares.first();
    match fact.kind {
        FactKind::Trapped => has(&now, square, piece) && is_trapped(&game, square),
        FactKind::Engulfed => {
            let lost_one = count(&now, plain) < count(&before, plain) || is_gone;
            lost_one && holds_kind(PieceKind::LeafPile)
        }
        FactKind::Destroyed => last.kind() == PieceKind::Zombie && last.to() == square,
        FactKind::Petrified => has(&now, square, piece.petrified()) && now.gazed().contains(square),
        FactKind::PushedOff => {
            last.is_scream() && has(&before, square, piece) && !has(&now, square, piece)
        }
        FactKind::Dissolved => is_gone && !holds_kind(PieceKind::Zombie),
        FactKind::Promoted => is_gone && holds_kind(PieceKind::Zombie),
        FactKind::GhastPushed => {
            last.is_scream() && has(&before, other.unwrap(), piece) && holds_kind(PieceKind::Ghast)
        }
        FactKind::Frightens => {
            let must_flee = now.compelled_squares(now.turn()) & now.range(!now.turn());
            holds_kind(PieceKind::Ghast) && (fact.squares & !must_flee).is_empty()
        }
        FactKind::FlightTaken => {
            let mut without = start.after_pass();
            play(&mut without, &line[1..]);
            is_trapped(&game, square) && flights(&without, square) == fact.squares
        }
        FactKind::Stopped => {
            let is_it = |mv: &Move| {
                mv.from() == square && Some(mv.to()) == other && mv.kind() == piece.kind()
            };
            has(&now, square, piece) && !game.legal_moves().iter().any(is_it)
        }
        _ => false,
    }
}

#[test]
fn every_fact_holds_on_its_line() {
    let engine = Engine::default();
    let mut kinds = HashSet::new();
    for (game, mv) in (0..8).flat_map(|seed| weak_game(seed, 60)).step_by(9) {
        let reason = engine.reason(&game, mv, &Limits::depth(4), &Stop::default()).unwrap();
        assert_eq!(reason.line[0], mv);
        for branch in [Branch::Line, Branch::Alternative] {
            play(&mut game.clone(), reason.moves(branch));
        }
        for fact in &reason.facts {
            assert!(holds(&game, &reason, fact), "{fact:?} of {reason:?} in {}", game.position());
            kinds.insert(fact.kind);
        }
        let words = reason.sentences.join(" ");
        let admits = words.contains("No plain reason") || words.contains("was lost before");
        assert_eq!(admits, reason.facts.is_empty(), "{words}");
        let is_estimate = matches!(reason.score, Score::Centipawns(_));
        assert!(!is_estimate || reason.sentences[0].contains("estimated"), "{words}");
    }
    assert!(kinds.len() >= 4, "{kinds:?}");
}

#[test]
fn the_gamelets_blunder_is_punished_by_a_trap() {
    let game = game("1. Bd3 Gb6");
    let reason = explain(&game, "Be5");
    assert_eq!(reason.judgement, Some(Judgement::Blunder));
    assert_eq!(game.algebraic_line(&reason.line), "2. Be5 Gd4+");
    assert!(reason.facts.iter().all(|fact| holds(&game, &reason, fact)));
    assert!(reason.sentences[1].contains("Human on d2 must flee the Ghast on d4"), "{reason:?}");
    let drawn =
        |ply| reason.arrows(Branch::Line, ply).iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(drawn(0)[0], "Yd3e5");
    assert_eq!(drawn(1), ["Rb6d4"]);
    assert_eq!(drawn(2)[0], "Rd2");
    assert_eq!(reason, explain(&game, "Be5"));
}

#[test]
fn a_move_that_meets_a_threat_is_said_to() {
    let game = game("1. Gb3");
    let reason = explain(&game, "Gb6");
    assert!(reason.facts.iter().all(|fact| holds(&game, &reason, fact)));
    assert!(reason.facts.iter().any(|fact| fact.kind == FactKind::Stopped), "{reason:?}");
    assert!(reason.sentences[1].contains("threat of Gd5+"), "{reason:?}");
}

#[test]
fn what_happens_after_every_move_is_no_reason() {
    let lost = game("1. Bd3 Gb6 2. Be5 Gd4");
    for mv in lost.legal_moves() {
        let reason = explain(&lost, &mv.to_string());
        assert_eq!((reason.facts.len(), reason.judgement), (0, None), "{reason:?}");
    }
}

#[test]
fn the_only_move_and_the_last_move_are_explained() {
    let hint = |fen: &str| {
        let game = Game::new(fen.parse().unwrap());
        let reason = Engine::default().hint(&game, &Limits::nodes(1_000), &Stop::default())?;
        assert!(holds(&game, &reason, &reason.facts[0]));
        Some(reason.facts[0].kind)
    };
    assert_eq!(hint("8/7h/8/8/8/8/1M6/HM6 w"), Some(FactKind::OnlyMove));
    assert_eq!(hint("8/8/8/8/8/8/h7/1L6 w"), Some(FactKind::Stalemated));
    assert_eq!(hint("8/7h/8/8/8/8/MM6/HM6 w"), None);
}

#[test]
fn an_illegal_move_is_refused_and_a_stopped_search_still_answers() {
    let start = Game::default();
    let later = game("1. Gb3");
    let stop = Stop::default();
    let engine = Engine::default();
    assert!(
        engine.reason(&start, later.parse_move("Gb6").unwrap(), &Limits::default(), &stop).is_err()
    );
    stop.request();
    let hint = engine.hint(&later, &Limits::default(), &stop).unwrap();
    assert!(hint.facts.iter().all(|fact| holds(&later, &hint, fact)));
}

#[test]
fn danger_is_what_each_leap_would_do() {
    let mut traps = 0;
    for (game, _) in (0..6).flat_map(|seed| weak_game(seed, 60)) {
        for side in Color::ALL {
            let attacker =
                if game.position().turn() == side { game.after_pass() } else { game.clone() };
            let dangers = Danger::to(side, &game);
            for leap in
                attacker.legal_moves().into_iter().filter(|mv| mv.kind() == PieceKind::Ghast)
            {
                let mut after = attacker.clone();
                after.play(leap).unwrap();
                let position = after.position();
                let fearless = position.live_of(side, PieceKind::Zombie) & !position.crowded();
                let frightened = position.live(side) & position.range(!side) & !fearless;
                let Some(danger) = dangers.iter().find(|danger| danger.leap == leap) else {
                    assert!(frightened.is_empty(), "{leap} in {}", game.position());
                    continue;
                };
                let trapped = frightened.into_iter().filter(|&square| is_trapped(&after, square));
                assert_eq!(danger.trapped, trapped.collect());
                assert!(danger.flights.iter().all(|&(square, to)| to == flights(&after, square)));
                traps += danger.trapped.len();
            }
        }
    }
    assert!(traps > 0);
}
