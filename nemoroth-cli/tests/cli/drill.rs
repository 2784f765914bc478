//! `nemoroth drill`.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use crate::support::folder::Folder;

const LINES: &str =
    "1. Bd3 Gb6 {Eyes d4.} 2. Gf3! {Calm.} (2. Be5?? {Trapped.} Gd4) *\n\n1. Gb3 Gb6 *\n";

#[test]
fn a_line_that_is_left_is_explained_and_comes_back() {
    let folder = Folder::with(&[("r.pgn", LINES)]);
    let shown = folder.text("drill r.pgn --game 1", "Bd3\nBd4\nBe5\nGf3\nBd3\nGf3\n");
    let mut rest = shown.as_str();
    for words in [
        "Black plays 1... Gb6\n  Eyes d4.",
        "Not played:",
        "2. Be5?? is marked as a mistake in your repertoire.\n  Trapped.\nYour repertoire has 2. Gf3!\n  Calm.",
        "It will come back.",
        "with no slip",
        "You know every line.",
    ] {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("{words}: {shown}")).1;
    }
    assert!(folder.text("drill r.pgn", "hint\nGb3\nquit\n").ends_with("You missed:\n1. Gb3\n"));
    assert_eq!(folder.read("r.pgn"), LINES);
}

#[test]
fn lines_are_listed_for_either_side_and_bad_input_gets_its_cause() {
    let folder =
        Folder::with(&[("r.pgn", LINES), ("one.pgn", "1. Bd3 *"), ("bad.pgn", "1. Bd4 *")]);
    assert_eq!(
        folder.text("drill r.pgn --list --side black", ""),
        "1. Bd3 Gb6 2. Be5 Gd4+\n1. Gb3 Gb6\n"
    );
    assert!(folder.refusal("drill one.pgn --side black").contains("no move for Black"));
    assert!(folder.refusal("drill bad.pgn").contains("line 1"));
    assert!(folder.refusal("drill r.pgn --game 3").contains("holds two games"));
}

#[test]
fn progress_is_kept_in_a_file_that_holds_nothing_else() {
    let folder = Folder::with(&[("r.pgn", LINES), ("other.json", "[1]")]);
    let drill = |typed| folder.text("drill r.pgn --progress p.json", typed);
    assert!(drill("Gb3\n").ends_with("You know 1 of 2.\n"));
    assert!(drill("Bd3\nGf3\n").ends_with("You know every line.\n"));
    assert!(drill("").contains("all are new again"));
    assert!(folder.refusal("drill r.pgn --progress other.json").contains("no drill's progress"));
    assert!(folder.refusal("drill r.pgn --progress r.pgn").contains("this command reads"));
    assert_eq!(folder.read("other.json"), "[1]");
}

#[test]
fn two_runs_share_a_progress_file() {
    let folder = Folder::with(&[("r.pgn", LINES)]);
    let mut command = folder.command("drill r.pgn --game 1 --progress p.json");
    let mut first = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut shown = BufReader::new(first.stdout.take().unwrap());
    // The greeting comes after the file has been read.
    shown.read_line(&mut String::new()).unwrap();
    folder.text("drill r.pgn --game 2 --progress p.json", "Gb3\n");
    first.stdin.take().unwrap().write_all(b"Bd3\nGf3\n").unwrap();
    shown.read_to_string(&mut String::new()).unwrap();
    assert!(first.wait().unwrap().success());
    assert!(folder.text("drill r.pgn --progress p.json", "").contains("You knew every line"));
}

#[test]
fn progress_that_an_editor_has_saved_is_kept_on() {
    let folder = Folder::with(&[("r.pgn", LINES)]);
    folder.text("drill r.pgn --progress p.json", "Gb3\n");
    let saved = format!("\u{feff}{}", folder.read("p.json").replace('\n', "\r\n"));
    let cut_short = &saved[..saved.len() - 8];
    let folder = Folder::with(&[("r.pgn", LINES), ("p.json", &saved), ("cut.json", cut_short)]);
    let shown = folder.text("drill r.pgn --progress p.json", "Bd3\nGf3\n");
    assert!(shown.ends_with("You know every line.\n"), "{shown}");
    assert!(folder.refusal("drill r.pgn --progress cut.json").contains("it is damaged: EOF"));
    assert_eq!(folder.read("cut.json"), cut_short);
}

#[test]
fn a_move_may_be_typed_as_it_is_shown_with_its_number() {
    let folder = Folder::with(&[("r.pgn", LINES)]);
    let shown = folder.text("drill r.pgn --game 1", "1. Bd3\n3. Gf3\n2.Gf3!\n");
    assert!(shown.contains("out of turn: White's move 2 is due"), "{shown}");
    assert!(shown.contains("with no slip"), "{shown}");
}
