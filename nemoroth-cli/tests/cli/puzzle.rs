//! `puzzle`, as a user runs it.

use serde_json::Value;

use crate::support::folder::Folder;
use crate::support::{json, refusal, text};

const TITLE: &str = "Nemoroth puzzle progress, version 1\n";

fn listed(args: &[&str]) -> Vec<Value> {
    json(&[&["puzzle"], args].concat(), "")["puzzles"].as_array().unwrap().clone()
}

/// The numbers of the puzzles that a run has posed.
fn posed(shown: &str) -> Vec<&str> {
    shown.split("Puzzle ").skip(1).map(|rest| rest.split(',').next().unwrap()).collect()
}

#[test]
fn a_puzzle_refutes_a_wrong_move_and_defends_against_the_right_ones() {
    let puzzle = &json(&["puzzle", "--mate-in", "2"], "")["puzzles"][0];
    let number = puzzle["number"].to_string();
    let line = &puzzle["pv"];
    let legal = json(&["moves", "--fen", puzzle["fen"].as_str().unwrap()], "");
    let wrong = legal["moves"].as_array().unwrap().iter().find(|&mv| *mv != line[0]).unwrap();
    let typed = [wrong, &line[0], &line[2]].map(|mv| mv.as_str().unwrap()).join("\n");
    let shown = text(&["puzzle", &number], format!("hint\n{typed}\n"));
    let places = ["Look at the", "Try again", "The defence is", "Solved, with help."]
        .map(|words| shown.find(words).expect(words));
    assert!(places.is_sorted(), "{shown}");
    assert!(refusal(1, &["puzzle", "9999"], "").contains("numbered 1 to 1000"));
}

#[test]
fn json_has_only_wins_unless_it_is_asked_for_more() {
    assert!(listed(&[]).iter().all(|puzzle| puzzle["mate_in"].as_u64() > Some(0)));
    assert_eq!(listed(&["--kind", "any"]).len(), 1000);
    assert_eq!(text(&["puzzle", "--list"], "").lines().count(), 1000);
    assert!(refusal(1, &["puzzle", "--kind", "defence", "-m", "1"], "").contains("no puzzle fits"));
}

#[test]
fn a_defence_and_an_officer_are_refuted_and_solved() {
    for (kind, refuted) in [("defence", "That loses: "), ("officer", "That wins no officer")] {
        let puzzle = &listed(&["--kind", kind])[0];
        assert!(puzzle["mate_in"].is_null());
        let line = puzzle["pv"].as_array().unwrap();
        let legal = json(&["moves", "--fen", puzzle["fen"].as_str().unwrap()], "");
        let wrong = legal["moves"].as_array().unwrap().iter().find(|&mv| *mv != line[0]);
        let moves = wrong.into_iter().chain(line.iter().step_by(2));
        let typed: String = moves.map(|mv| format!("{}\n", mv.as_str().unwrap())).collect();
        let shown = text(&["puzzle", &puzzle["number"].to_string()], typed);
        assert!(shown.contains(refuted) && shown.contains("Solved, with help."), "{shown}");
    }
}

#[test]
fn a_failed_puzzle_comes_back_within_a_run() {
    let shown = text(&["puzzle"], format!("solution\n\n{}", "skip\n".repeat(5)));
    let numbers = posed(&shown);
    assert_eq!((numbers.len(), numbers[6]), (7, numbers[0]), "{shown}");
    assert!(shown.contains("which you failed before"));
}

#[test]
fn progress_lasts_from_run_to_run() {
    let folder = Folder::with(&[]);
    folder.text("puzzle 1 --progress mine.txt", "g6h7\n");
    folder.text("puzzle 2 --progress mine.txt", "hint\nquit\n");
    assert_eq!(folder.read("mine.txt"), format!("{TITLE}1 solved\n2 failed\n"));
    folder.text("puzzle --progress mine.txt", &"skip\n".repeat(5));
    assert_eq!(posed(&folder.text("puzzle --progress mine.txt", "")), ["2"]);
}

#[test]
fn a_file_that_is_no_progress_is_refused_and_kept() {
    let damaged = format!("{TITLE}1 solved\n2 fai");
    for (content, cause) in [("1. Bd3 Gb6", "no progress file"), (&damaged, "line 3")] {
        let folder = Folder::with(&[("file.txt", content)]);
        assert!(folder.refusal("puzzle --progress file.txt").contains(cause));
        assert_eq!(folder.read("file.txt"), content);
    }
}

#[test]
fn progress_is_read_with_any_line_ends() {
    for end in ["\r", "\r\n"] {
        let saved = format!("{TITLE}1 solved\n").replace('\n', end);
        let damaged = format!("{saved}2 fai");
        let folder = Folder::with(&[("mine.txt", &saved), ("damaged.txt", &damaged)]);
        folder.text("puzzle 2 --progress mine.txt", "hint\n");
        assert_eq!(folder.read("mine.txt"), format!("{TITLE}1 solved\n2 failed\n"));
        assert!(folder.refusal("puzzle --progress damaged.txt").contains("line 3"));
    }
}

#[test]
fn progress_does_not_take_the_name_of_another_format() {
    let folder = Folder::with(&[]);
    assert!(folder.refusal("puzzle --progress games.pgn").contains("end the name in .txt"));
    assert!(!folder.path("games.pgn").exists());
}

#[test]
fn defence_has_both_spellings() {
    assert_eq!(listed(&["--kind", "Defense"]), listed(&["--kind", "defence"]));
}
