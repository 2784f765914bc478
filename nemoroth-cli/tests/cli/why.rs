//! `why`: the reason for a move.

use crate::support::{json, refusal, run, text};

const BLUNDER: [&str; 8] = ["why", "--moves", "Bd3", "Gb6", "--move", "Be5", "--nodes", "200000"];

#[test]
fn a_move_is_explained_in_words_and_in_json() {
    let words = text(&BLUNDER, "");
    assert!(words.contains("After 2. Be5 Gd4+, White's Human on d2 must flee"), "{words}");
    let answer = json(&BLUNDER, "");
    let reason = &answer["move"];
    assert_eq!(reason["line"], serde_json::json!(["d3e5", "b6d4"]));
    assert_eq!(reason["facts"][0]["kind"], "trapped");
    assert_ne!(reason["best"], "d3e5");
    assert_eq!(answer["result"], "unknown");
}

#[test]
fn an_illegal_move_is_refused_with_its_rule() {
    let output = run(&["why", "--moves", "Gb3", "Gb6", "--move", "Gd5"], "");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("closer to the Ghast on b6"));
}

#[test]
fn a_move_may_be_named_as_a_review_names_it() {
    let ask = |named| ["why", "--moves", "Bd3", "--move", named, "--nodes", "1000"];
    assert_eq!(json(&ask("1... Lxc7??"), "")["move"]["line"][0], "c8c7");
    assert!(refusal(1, &ask("2... Lxc7"), "").contains("Black's move 1 is due"));
}
