//! Games against the engine, typed on standard input.

use std::fs;

use insta::assert_snapshot;

use crate::support::{FOOLS_MATE, json, refusal, text};

fn play(args: &[&str], typed: &str) -> String {
    text(&[&["play", "--depth", "2", "--seed", "1"], args].concat(), typed)
}

#[test]
fn refusals_and_lists_teach_the_rules() {
    assert_snapshot!(play(&[FOOLS_MATE], "Hhh3\nBg6\nhello\nmoves\nmoves h2\nquit\n"));
}

#[test]
fn a_move_is_explained_answered_and_taken_back() {
    let talk = play(&[], "undo\nBd3\nundo\nhint\n");
    assert!(talk.contains("You have no move to take back."), "{talk}");
    assert!(talk.contains("You play Bd3 (e1d3).\n  The white Human on c2 is petrified."), "{talk}");
    assert_eq!(talk.matches("The engine plays").count(), 1);
    let (_, after) = talk.split_once("Taken back: 1. Bd3").unwrap();
    assert!(after.contains(text(&["show"], "").split_once("FEN:").unwrap().0), "{talk}");
    assert!(after.contains("Try ") && after.contains("is the best move found"), "{talk}");
}

#[test]
fn the_player_can_win_and_take_the_win_back() {
    let talk = play(&["--fen", "7ph/8/8/8/8/8/8/H7 w - 1"], "Ha2\nHa3\nundo\n");
    let (_, after) = talk.split_once("White wins by stalemate").unwrap();
    assert!(after.contains("The game is over") && after.contains("Taken back: 1. Ha2#"), "{talk}");
}

#[test]
fn a_saved_game_resumes_with_its_side_and_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.pgn");
    let path = path.to_str().unwrap();
    let talk = play(&["--side", "black", "--level", "2"], &format!("save {path}\n"));
    assert!(talk.contains("The engine plays") && !talk.contains("not saved"), "{talk}");
    assert_eq!(json(&["show", path], "")["turn"], "black");

    let talk = play(&[path], &format!("resign\nsave {path}\n"));
    assert!(talk.starts_with("You play Black against level 2."), "{talk}");
    assert!(fs::read_to_string(path).unwrap().contains("[Result \"1-0\"]"));
}

#[test]
fn a_resumed_record_keeps_its_comments_and_variations() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    fs::write(path, "[Event \"Club\"]\n\n1. Bd3 {bold} (1. Ab1) 1... Gb6 *").unwrap();
    play(&[path, "--side", "white", "--level", "1"], &format!("Hhh3\nsave {path}\n"));
    let saved = fs::read_to_string(path).unwrap();
    assert!(
        saved.contains("Club") && saved.contains("{bold} (1. Ab1) 1... Gb6 2. Hhh3"),
        "{saved}"
    );
}

#[test]
fn a_file_is_not_replaced_unasked_and_the_game_is_not_lost() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "notes").unwrap();
    let talk = play(&[], &format!("Bd3\nsave {}\nno\n", file.path().display()));
    assert_eq!(fs::read_to_string(&file).unwrap(), "notes");
    assert!(talk.split_once("Its record:").unwrap().1.contains("1. Bd3"), "{talk}");
}

#[test]
fn a_new_game_needs_a_name_to_be_saved() {
    assert!(play(&[], "save\n").contains("Name a file: save game.pgn."));
}

#[test]
fn the_game_cannot_come_from_standard_input() {
    assert!(refusal(2, &["play", "-"], "1. Bd3").contains("must be in a file"));
}

#[test]
fn the_engine_offers_once_to_resign_and_a_rating_is_saved() {
    // Each side has one Human in a corridor, and Black's runs out of steps first.
    let fen = "1M4Mh/1M4M1/1M4M1/1M4M1/1M4M1/1M4M1/1M4M1/HM4MM b - 1";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let path = path.to_str().unwrap();
    let typed = format!("accept\na1a2\na2a3\na3a4\na4a5\na5a6\nundo\na5a6\naccept\nsave {path}\n");
    let talk = play(&["--fen", fen, "--side", "white", "--elo", "1050"], &typed);
    assert!(talk.contains("The engine does not offer to resign here."), "{talk}");
    assert_eq!(talk.matches("The engine offers to resign.").count(), 1, "{talk}");
    assert!(talk.contains("The engine resigns. White wins."), "{talk}");
    let saved = fs::read_to_string(path).unwrap();
    for tag in ["Nemoroth 1050 Elo", "1-0", "White wins by resignation"] {
        assert!(saved.contains(&format!(" \"{tag}\"]")), "{saved}");
    }

    let talk = play(&[path], "a6a7\nsave\n");
    assert!(talk.starts_with("You play White against 1050 Elo."), "{talk}");
    assert!(!fs::read_to_string(path).unwrap().contains("resignation"));
}

#[test]
fn a_move_is_explained_without_being_played() {
    let typed = "why not Be5\nwhy Be6\n";
    let talk = text(&["play", "--nodes", "20000", "--moves", "Bd3", "Gb6"], typed);
    assert!(talk.contains("2. Be5 is a blunder") && talk.contains("Human on d2"), "{talk}");
    assert!(talk.contains("Be6 is illegal") && !talk.contains("The engine plays"), "{talk}");
}
