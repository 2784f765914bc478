//! `match --openings` reads games as people type them.

use crate::support::folder::Folder;

const PRINT: &str = "match --openings o.txt --print-openings";

fn openings(text: &str) -> Vec<String> {
    Folder::with(&[("o.txt", text)]).text(PRINT, "").lines().map(str::to_owned).collect()
}

#[test]
fn a_numbered_game_is_one_opening_however_it_is_wrapped() {
    for text in [
        "1. Bd3 Gb6 2. Gf3 Bf6 *",
        "1. Bd3 Gb6\n2. Gf3 Bf6",
        "1 Bd3 Gb6\n2 Gf3 Bf6",
        "1) Bd3 Gb6\r\n\r\n2) Gf3 Bf6\r\n1-0\r\n",
        "1. Bd3\r1... Gb6\r2.Gf3\r2...Bf6",
        "1. Bd3\nGb6 2. Gf3\nBf6",
        "1. Bd3 Gb6 2.\nGf3 Bf6",
        "My openings\n\n1. Bd3! {not\n1. Bf3} Gb6 (1... Gf6)\n# the point\n2. Gf3 Bf6",
    ] {
        assert_eq!(openings(text), ["e1d3 d8b6 d1f3 e8f6"], "{text}");
    }
}

#[test]
fn each_start_begins_another_opening() {
    let fen = "walgblaw/hhhhhhhh/8/8/8/8/HHHHHHHH/WALG1LAW w - 1";
    let text = format!(
        "1. Bd3 *\n1. Bf3\n1... Gb6\na2a3 e7d6\nb2c3\n{fen}\n{fen} moves 1. a2a3\n1... Gb6"
    );
    let from_fen = format!("{fen} moves a2a3 d8b6");
    assert_eq!(openings(&text), ["e1d3", "e1f3 d8b6", "a2a3 e7d6", "b2c3", fen, &from_fen]);
}

#[test]
fn a_bad_line_is_named() {
    for (text, line) in [
        ("a2a3\n\n1. Bd3 Gb6\n2. Bd9", 4),
        ("Bd9\na2a3", 1),
        ("a2a3\nhello\nb2b3", 2),
        ("2. Bd3", 1),
        ("a2a3\nwalgblaw/hhhhhhhh/8/8/8/8/HHHHHHHH/WALG1LAW w moves Bd3", 2),
    ] {
        let message = Folder::with(&[("o.txt", text)]).refusal(PRINT);
        assert!(message.starts_with(&format!("error: o.txt: line {line}: ")), "{message}");
    }
}
