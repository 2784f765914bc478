//! `solve`, as a user runs it.

use serde_json::json;

use crate::support::{FOOLS_MATE, json, refusal, text};

#[test]
fn solve_gives_the_verdict_and_the_first_moves() {
    let loss = json(&["solve", FOOLS_MATE], "");
    assert_eq!(
        [&loss["result"], &loss["mate_in"], &loss["shortest"]],
        [&json!("loss"), &json!(3), &json!(true)]
    );
    assert_eq!(loss["pv"].as_array().unwrap().len(), 6);
    let win = json(&["solve", FOOLS_MATE, "--ply", "3", "--first-moves"], "");
    assert_eq!(win["result"], "win");
    assert!(win["first_moves"]["winning"].as_array().unwrap().contains(&json!("b6d4")));
    assert_eq!(win["first_moves"]["undecided"], json!([]));
    let open = json(&["solve", "--within", "2"], "");
    assert_eq!(
        [&open["result"], &open["mate_in"], &open["no_win_within"]],
        [&json!("unknown"), &json!(null), &json!(2)]
    );
}

#[test]
fn a_written_proof_is_accepted_and_a_single_line_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.pgn");
    let path = path.to_str().unwrap();
    assert!(
        text(&["solve", FOOLS_MATE, "--proof", path], "").contains("White loses in three moves")
    );
    assert_eq!(json(&["solve", "--check", path], "")["mate_in"], 3);
    let message = refusal(1, &["solve", "--check", "-"], "1. Bd3 Gb6 2. Be5 Gd4");
    assert!(message.contains("is no proof"), "{message}");
    // Its effects, such as `:c2,e2`, are no plain PGN.
    assert!(refusal(1, &["solve", "--check", FOOLS_MATE], "").contains("line 1, column 7"));
}

#[test]
fn a_printed_proof_can_be_piped_to_the_checker() {
    let proof = text(&["solve", FOOLS_MATE, "--proof", "-"], "");
    assert!(proof.starts_with('['), "{proof}");
    assert_eq!(json(&["solve", "--check", "-"], proof)["mate_in"], 3);
    assert!(refusal(1, &["solve", "--proof", "-", "--json"], "").contains("standard output"));
}
