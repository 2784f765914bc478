//! What must hold in every position. The tests here, the fuzzer and the soak share these checks.

use std::collections::{BTreeMap, BTreeSet};

use nemoroth_core::{Color, Ending, Game, Position, Rules, Square};

use crate::naive;

pub fn fast_successors(position: &Position) -> BTreeMap<String, String> {
    let moves = position.legal_moves();
    let successors: BTreeMap<_, _> = moves
        .iter()
        .map(|&turn| (turn.to_string(), position.play(turn).unwrap().to_string()))
        .collect();
    assert_eq!(successors.len(), moves.len(), "a move is listed twice in {position}");
    successors
}

pub fn successors_agree(position: &Position) {
    let expected = naive::successors(position);
    assert_eq!(fast_successors(position), expected, "{position}");
    assert_eq!(position.perft(1), expected.len() as u64, "{position}");
}

pub fn compulsion_gazes_and_ending_agree(position: &Position) {
    for color in Color::ALL {
        let mut listed: Vec<_> =
            position.compelled(color).iter().map(|one| (one.square, one.piece)).collect();
        listed.sort();
        assert_eq!(listed, naive::compelled(position, color), "{position}");
    }
    let compelled = !naive::compelled(position, position.turn()).is_empty();
    assert_eq!(position.is_compelled(), compelled, "{position}");

    let setup = position.to_setup();
    let gazed = position.gazed();
    for square in Square::all() {
        assert_eq!(gazed.contains(square), naive::is_gazed(&setup, square), "{position}");
    }

    let ending = if compelled { Ending::Checkmate } else { Ending::Stalemate };
    let expected = position.legal_moves().is_empty().then_some((!position.turn(), ending));
    let outcome = Game::new(*position).outcome();
    assert_eq!(outcome.map(|outcome| (outcome.winner, outcome.ending)), expected, "{position}");
}

pub fn moves_are_read_back(game: &Game) {
    let position = game.position();
    for turn in game.legal_moves() {
        for text in [turn.to_string(), game.algebraic(turn)] {
            assert_eq!(game.parse_move(&text), Ok(turn), "{text} in {position}");
        }
    }
}

pub fn wings_and_colours_are_alike(position: &Position) {
    let successors = |position: &Position| -> Vec<Position> {
        position.legal_moves().iter().map(|&turn| position.play_unchecked(turn)).collect()
    };
    // A mirror would turn a clockwise scream the other way.
    if position.rules().contains(Rules::CLOCKWISE) {
        return;
    }
    for transform in [Position::with_files_mirrored, Position::with_sides_mirrored] {
        let after: BTreeSet<u64> =
            successors(position).iter().map(|next| transform(next).key()).collect();
        let before = successors(&transform(position)).iter().map(Position::key).collect();
        assert_eq!(after, before, "{position}");
    }
}
