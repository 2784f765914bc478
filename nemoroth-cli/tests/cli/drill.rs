//! `nemoroth drill`.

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
