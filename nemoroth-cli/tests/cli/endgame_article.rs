//! The `endgame` commands that give an article its material.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{json, text};

fn endgame(line: &str) -> Vec<&str> {
    ["endgame"].into_iter().chain(line.split(' ')).collect()
}

#[test]
fn zugzwangs_and_longest_mates_are_listed() {
    let said = [
        "zugzwangs P vs P --board 4x5 --promote Q --count 3",
        "longest champion --board 5x5 --count 1",
        "longest champion --board 5x5 --count 1 --pgn",
        "longest N --board 4x4",
    ];
    assert_snapshot!(said.map(|line| text(&endgame(line), "")).concat());
    let pawn = json(&endgame("zugzwangs pawn"), "");
    assert_eq!((pawn["positions"].as_array().unwrap().len(), &pawn["total"]), (80, &json!(80)));
}

#[test]
fn compare_says_who_wins_and_when_colour_decides() {
    assert_snapshot!(text(&endgame("compare KNvKQ KRvKR KBNK --board 5x5"), ""));
}

#[test]
fn the_survey_lists_what_mates() {
    let said = text(&endgame("survey --alone --board 4x4,6x6 --move-limit 8"), "");
    assert_snapshot!(said);
}

#[test]
fn every_rule_of_promotion_is_obeyed() {
    let rules =
        "--pawn berolina --promoting silver --promote gold --promotion-zone 2 --optional-promotion";
    let said = text(&endgame(&format!("zugzwangs silver vs P --board 4x5 --count 0 {rules}")), "");
    let title = "King and silver (S = FfW) against king and Berolina pawn on 4x5; \
        a silver or pawn may become gold (G = WfF) in the last 2 ranks\n";
    assert!(said.starts_with(title), "{said}");
}

#[test]
fn diagrams_have_the_pieces_of_the_practice_page() {
    let svg = text(&["endgame", "diagram", "k3/4/4/1A1K w", "--piece", "A=BN"], "");
    assert!(svg.starts_with("<svg ") && svg.contains("#chess-archbishop"), "{svg}");
    assert_eq!(
        include_str!("../../../nemoroth-endgame/src/diagram/chess.svg"),
        include_str!("../../../nemoroth-web/pages/practice/chess.svg"),
    );
}
