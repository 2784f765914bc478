//! Planes, move indices and batches.

use std::collections::HashMap;

use fastrand::Rng;
use nemoroth_core::learning::{Batch, BatchError, MOVE_INDICES, Step};
use nemoroth_core::{Game, Position, Rules};

use crate::random;

fn indices(game: &Game) -> Vec<usize> {
    (0..MOVE_INDICES).zip(game.legal_mask()).filter(|it| it.1).map(|it| it.0).collect()
}

#[test]
fn the_layout_is_fixed() {
    let position = Position::default();
    let from_d4 = |way: usize| {
        (0..64).map(|step| (27 + step) % 64).find_map(|from| position.move_at(64 * way + from))
    };
    let ways = (0..MOVE_INDICES / 64).map(|way| from_d4(way).unwrap());
    let ways: Vec<_> =
        ways.map(|mv| format!("{}{}{}", mv.kind().letter(), mv.from(), mv.to())).collect();
    let mut game = Game::new("8/8/2(HHpbM)5/8/4dL3/W7/7z/8 b a1:10,a2:3".parse().unwrap());
    let marks = |game: &Game| {
        let planes = game.planes();
        let all = (0..30).flat_map(|plane| (0..64).map(move |at| (plane, at, planes[plane][at])));
        format!(
            "{:?} {} {}",
            Vec::from_iter(all.filter(|it| it.2 > 0)),
            planes[30][9],
            planes[31][9]
        )
    };
    let black = marks(&game);
    game.play_text("Zh1").unwrap();
    insta::assert_snapshot!(format!("{}\n{black}\n{}", ways.join(" "), marks(&game)));
}

#[test]
fn each_legal_move_has_an_index_of_its_own() {
    for game in (0..400).map(random::playout) {
        for game in [Game::new(*game.start()), game] {
            let mut moves: Vec<_> =
                indices(&game).iter().map(|&it| game.position().move_at(it).unwrap()).collect();
            let mut legal = game.legal_moves().to_vec();
            moves.sort();
            legal.sort();
            assert_eq!(moves, legal, "{}", game.position());
        }
    }
}

#[test]
fn planes_tell_positions_apart_and_look_the_same_to_both_sides() {
    let mut seen = HashMap::new();
    for position in random::positions(300).map(|it| it.with_rules(Rules::STANDARD)) {
        let game = Game::new(position);
        let swapped = Game::new(position.with_sides_mirrored());
        assert_eq!(*seen.entry(game.planes()).or_insert(position), position);
        assert_eq!(game.planes()[..30], swapped.planes()[..30]);
        assert_eq!(indices(&game), indices(&swapped));
    }
}

#[test]
fn a_batch_plays_as_single_games_do() {
    let start = "4M2h/4MMMM/8/8/8/MMM5/2M5/L1M5 b - 1".parse().unwrap();
    let mut batch = Batch::new(start, 5, 7).unwrap();
    let mut rng = Rng::with_seed(1);
    let mut games = vec![Game::new(start); 5];
    let mut seen = Vec::new();
    for _ in 0..300 {
        let chosen: Vec<_> = games.iter().map(|game| rng.choice(indices(game)).unwrap()).collect();
        let steps = batch.step(&chosen).unwrap();
        let results = steps.into_iter().zip(batch.final_games());
        for ((game, &index), (step, last)) in games.iter_mut().zip(&chosen).zip(results) {
            game.play(game.position().move_at(index).unwrap()).unwrap();
            assert_eq!(last, game);
            assert_eq!(game.planes()[31][0] + 1, game.occurrences(game.position()));
            assert_eq!(step == Step::Won, game.outcome().is_some());
            assert_eq!(step == Step::Continues, game.outcome().is_none() && game.moves().len() < 7);
            if step != Step::Continues {
                *game = Game::new(start);
            }
            seen.push(step);
        }
        assert!(
            batch
                .games()
                .iter()
                .zip(&games)
                .all(|(a, b)| a == b && a.planes() == b.planes() && indices(a) == indices(b))
        );
    }
    assert!(seen.contains(&Step::CutOff));
    let mut quick = Batch::new("8/8/8/8/8/8/h7/L7 w".parse().unwrap(), 1, 9).unwrap();
    let eats = quick.games()[0].position().move_index(quick.games()[0].parse_move("La2").unwrap());
    assert_eq!(quick.step(&[eats.unwrap()]), Ok(vec![Step::Won]));
}

#[test]
fn a_reset_batch_has_no_trace_of_its_games() {
    for max_plies in [1, 2] {
        let mut batch = Batch::new(Position::default(), 2, max_plies).unwrap();
        batch.step(&[132, 132]).unwrap();
        batch.reset();
        assert!(batch.games().iter().chain(batch.final_games()).all(|it| *it == Game::default()));
    }
}

#[test]
fn a_bad_step_changes_no_game() {
    let mut batch = Batch::new(Position::default(), 2, 10).unwrap();
    let refusals = [&[132][..], &[132, MOVE_INDICES], &[132, 133]];
    assert_eq!(
        refusals.map(|step| batch.step(step).unwrap_err().to_string()),
        [
            "the batch has 2 games, but got 1 moves",
            "game 1: 4224 is not the index of a move",
            "game 1: Bf1-e3 is illegal: there is no Basilisk on f1",
        ]
    );
    assert!(batch.games().iter().all(|game| game.moves().is_empty()));
    for (games, plies) in [(0, 1), (1, 0), (usize::MAX, 2), (1, 1 << 20)] {
        assert_eq!(Batch::new(Position::default(), games, plies).unwrap_err(), BatchError::Size);
    }
}
