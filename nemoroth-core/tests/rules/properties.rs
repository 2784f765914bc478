//! What must hold in every position, checked on seeded random ones.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;
use nemoroth_core::{Game, Position};

use crate::{follower, invariants, random};

#[test]
fn the_fast_generator_agrees_with_the_naive_one() {
    random::positions(3000).for_each(|position| invariants::successors_agree(&position));
}

#[test]
fn compulsion_gazes_and_endings_agree_with_the_naive_rules() {
    let mut endings = HashSet::new();
    for position in random::positions(600) {
        invariants::compulsion_gazes_and_ending_agree(&position);
        endings.extend(Game::new(position).outcome().map(|outcome| outcome.ending));
    }
    assert_eq!(endings.len(), 2, "both endings occur in the sample");
}

#[test]
fn a_position_is_the_same_however_it_was_reached_or_ordered() {
    let mut rng = Rng::with_seed(1);
    let hasher = RandomState::new();
    for position in random::positions(300) {
        for played in position.legal_moves().iter().map(|&turn| position.play_unchecked(turn)) {
            let mut setup = played.to_setup();
            rng.shuffle(&mut setup.pieces);
            rng.shuffle(&mut setup.ichor);
            for same in [played.to_string().parse().unwrap(), Position::from_setup(&setup).unwrap()]
            {
                assert_eq!(same, played);
                assert_eq!(same.to_string(), played.to_string());
                assert_eq!(same.key(), played.key(), "{played}");
                assert_eq!(hasher.hash_one(same), hasher.hash_one(played), "{played}");
            }
        }
    }
}

#[test]
fn different_positions_have_different_keys() {
    let mut seen = HashMap::new();
    for position in random::positions(1000) {
        for played in position.legal_moves().iter().map(|&turn| position.play_unchecked(turn)) {
            assert_eq!(*seen.entry(played.key()).or_insert(played), played);
        }
    }
}

#[test]
fn twins_and_every_other_detail_count_in_the_key() {
    let positions = [
        "8 w",
        "8 b",
        "H7 w",
        "pH7 w",
        "ph7 w",
        "Z7 w",
        "M7 w",
        "L7 w",
        "dL7 w",
        "pL7 w",
        "(HH)7 w",
        "(HHH)7 w",
        "(HHHH)7 w",
        "(HpH)7 w",
        "(pHpH)7 w",
        "(AA)7 w",
        "1(HH)6 w",
        "(HH)H6 w",
        "H(HH)6 w",
        "8 w a1:1",
        "8 w a1:2",
        "8 w a1:10",
        "8 w b1:1",
        "8 w a1:1,b1:2",
        "8 w a1:2,b1:1",
    ]
    .map(|rest| format!("8/8/8/8/8/8/8/{rest}").parse::<Position>().unwrap());
    for (index, one) in positions.iter().enumerate() {
        for other in &positions[..index] {
            assert_ne!(one, other);
            assert_ne!(one.key(), other.key(), "{one} and {other}");
        }
    }
    let later: Position = "8/8/8/8/8/8/8/8 w - 40".parse().unwrap();
    assert_eq!((later, later.key()), (positions[0], positions[0].key()));
}

#[test]
fn moves_are_read_back_from_coordinate_and_algebraic_text() {
    random::positions(300).for_each(|start| invariants::moves_are_read_back(&Game::new(start)));
}

#[test]
fn undo_retraces_a_game() {
    for mut game in (0..200).map(random::playout) {
        let mut positions = game.positions().to_vec();
        let mut moves = game.moves().to_vec();
        while let Some(position) = positions.pop() {
            assert_eq!(game.position().to_string(), position.to_string());
            assert_eq!(game.undo(), moves.pop());
        }
    }
}

#[test]
fn a_move_from_another_position_is_played_only_where_it_is_legal() {
    for game in (0..500).map(random::playout) {
        let moves: Vec<_> =
            game.positions().iter().take(7).flat_map(Position::legal_moves).collect();
        let position = game.position();
        let legal = position.legal_moves();
        for turn in moves {
            assert_eq!(position.play(turn).is_ok(), legal.contains(&turn), "{turn} in {position}");
        }
    }
}

#[test]
fn the_rules_favour_neither_wing_nor_colour() {
    random::positions(400).for_each(|position| invariants::wings_and_colours_are_alike(&position));
}

#[test]
fn effects_replay_to_the_successor() {
    let mut kinds_seen = HashSet::new();
    for position in random::positions(1500) {
        for turn in position.legal_moves() {
            follower::effects_lead_to_the_successor(&position, turn);
            kinds_seen.extend(position.effects(turn).unwrap().iter().map(|one| one.kind.name()));
        }
    }
    assert_eq!(kinds_seen.len(), 13, "the sample has every kind of effect: {kinds_seen:?}");
}
