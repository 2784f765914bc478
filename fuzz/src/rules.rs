//! The fast rules against the naive ones, along whole games.

use std::collections::HashMap;

use fastrand::Rng;
use nemoroth_core::{Game, Move, Position, Record, Rules};

use crate::input::Input;
use crate::{follower, invariants, random};

/// The first line is a FEN, or else a seed for a dense position. Each later byte chooses a move.
pub(crate) fn choices(bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let first = parts.next().unwrap_or(&[]);
    let input = Input::new(parts.next().unwrap_or(&[]));
    let start = String::from_utf8_lossy(first)
        .parse()
        .unwrap_or_else(|_| random::dense(&mut Rng::with_seed(crc32fast::hash(first).into())));
    let mut game = play(start, |moves| if input.is_empty() { None } else { input.pick(moves) });
    check_position(&game);
    check_record(&game);
    retrace(&mut game, 0);
    check_position(&game);
}

/// Plays a random game to its end or to the limit, and returns its plies. Games take turns in having
/// rule options, and in starting from the usual position or a dense one.
///
/// Every ply gets the quick checks, and one position, chosen at random, gets them all.
pub fn random_game(seed: u64) -> usize {
    let mut rng = Rng::with_seed(seed);
    let start = if seed & 2 == 0 { Position::default() } else { random::dense(&mut rng) };
    let rules = if seed & 1 == 0 { Rules::STANDARD } else { random::rules(&mut rng) };
    let mut game = play(start.with_rules(rules), |moves| rng.choice(moves).copied());
    let plies = game.moves().len();
    let winner = game.outcome().map(|outcome| outcome.winner);
    assert!(winner == Some(!game.position().turn()) || plies == Game::MAX_PLIES);
    if seed.is_multiple_of(101) {
        check_record(&game);
    }
    retrace(&mut game, rng.usize(..=plies));
    check_position(&game);
    plies
}

/// Plays while `choose` gives a move, with the checks that are quick enough for every ply.
fn play(start: Position, mut choose: impl FnMut(&[Move]) -> Option<Move>) -> Game {
    let mut game = Game::new(start);
    let mut seen = HashMap::new();
    let mut any_repeated = false;
    loop {
        let position = *game.position();
        let rebuilt = Position::from_setup(&position.to_setup()).expect("play keeps it valid");
        assert_eq!((rebuilt, rebuilt.key()), (position, position.key()), "{position}");
        let times: &mut u8 = seen.entry(position.key()).or_default();
        *times += 1;
        any_repeated |= *times > 1;

        let mut legal = position.legal_moves();
        assert_eq!(position.perft(1), legal.len() as u64, "{position}");
        if any_repeated {
            legal.retain(|turn| seen.get(&position.play_unchecked(*turn).key()) != Some(&2));
        }
        assert_eq!(game.legal_moves(), legal, "the repetition ban in {position}");

        let Some(turn) = choose(&legal) else { return game };
        if game.moves().len() == Game::MAX_PLIES {
            assert_eq!(game.play(turn).unwrap_err().reason(), &nemoroth_core::Reason::GameTooLong);
            return game;
        }
        follower::effects_lead_to_the_successor(&position, turn);
        game.play(turn).expect("a listed move is legal");
    }
}

/// Takes moves back until so many are left.
fn retrace(game: &mut Game, plies: usize) {
    while let Some(&last) = game.moves().get(plies..).and_then(<[Move]>::last) {
        let after = *game.position();
        assert_eq!(game.undo(), Some(last));
        assert_eq!(game.position().play_unchecked(last), after);
    }
}

/// Every invariant of the game's current position.
pub(crate) fn check_position(game: &Game) {
    let position = game.position();
    let reread: Position = position.to_string().parse().expect("a written FEN is read");
    assert_eq!((reread, reread.key()), (*position, position.key()));
    assert_eq!(reread.to_string(), position.to_string());
    invariants::successors_agree(position);
    invariants::compulsion_gazes_and_ending_agree(position);
    invariants::wings_and_colours_are_alike(position);
    invariants::moves_are_read_back(game);
    for turn in position.legal_moves() {
        follower::effects_lead_to_the_successor(position, turn);
    }
}

fn check_record(game: &Game) {
    let pgn = Record::from_game(game).to_string();
    assert_eq!(pgn.parse().ok().map(|record: Record| record.game()).as_ref(), Some(game), "{pgn}");
}
