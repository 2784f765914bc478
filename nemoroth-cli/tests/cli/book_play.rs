//! The engine plays from a user's book.

use std::fs;

use crate::support::folder::Folder;

const LINES: &str = "1. Haa3 {Quiet.} Hhh6 (1... Haa6) 2. Hhh3 *";

fn folder() -> Folder {
    let folder = Folder::with(&[("g.pgn", LINES)]);
    assert!(folder.text("book add my.book g.pgn", "").contains("keeps only the moves"));
    folder
}

#[test]
fn play_follows_the_lines_at_any_level() {
    let folder = folder();
    assert!(folder.text("book list my.book", "").contains("From your games: Haa3."));
    for level in [1, 10] {
        let command = format!("play --book-file my.book --side black --depth 2 --level {level}");
        let shown = folder.text(&command, "Hhh6\n");
        assert!(shown.contains("1. Haa3 Hhh6 2. Hhh3"), "{shown}");
    }
}

#[test]
fn uci_uses_a_named_book_unless_own_book_is_false() {
    let folder = folder();
    let named = "setoption name BookFile value my.book\n";
    let answer = |rest: &str| folder.text("uci", &format!("{named}{rest}\n"));
    assert!(answer("go depth 2").contains("bestmove a2a3"));
    assert!(answer("go ponder movetime 1\nponderhit").contains("bestmove a2a3"));
    let kept = answer("setoption name BookFile value absent.book\ngo depth 2");
    assert!(kept.contains("option refused: cannot read the book absent.book"), "{kept}");
    assert!(kept.contains("bestmove a2a3"));

    let all_moves = "setoption name MultiPV value 3\ngo depth 1";
    assert!(!answer(all_moves).contains("multipv 2"));
    let shunned = answer(&format!("setoption name OwnBook value false\n{all_moves}"));
    assert!(shunned.contains("BookFile is not used") && shunned.contains("multipv 3"), "{shunned}");
    assert!(answer(&format!("setoption name BookFile value\n{all_moves}")).contains("multipv 3"));
}

#[test]
fn a_match_takes_a_book_as_an_option() {
    let folder = folder();
    let flags = "match --games 2 --opening-plies 0 --max-plies 3 --limit depth=1 --pgn m.pgn";
    folder.text(&format!("{flags} --option BookFile=my.book"), "");
    assert!(folder.read("m.pgn").contains("1. Haa3"));
    assert!(folder.refusal(&format!("{flags} --option BookFile=g.pgn")).contains("game record"));
}

#[test]
fn a_file_that_is_no_sound_book_is_refused_with_the_command_that_helps() {
    let folder = folder();
    let whole = fs::read(folder.path("my.book")).unwrap();
    fs::write(folder.path("cut.book"), &whole[..whole.len() - 4096]).unwrap();
    assert!(folder.refusal("play --book-file cut.book").contains("`nemoroth book check cut.book`"));
    assert!(folder.refusal("play --book-file absent.book").contains("cannot read the book"));
    for command in [
        "book list g.pgn",
        "book grow g.pgn",
        "book check g.pgn",
        "book export g.pgn",
        "book merge my.book g.pgn",
        "play --book-file g.pgn",
    ] {
        let message = folder.refusal(command);
        for advice in ["book list built-in g.pgn", "book add mine.book g.pgn"] {
            assert!(message.contains(&format!("`nemoroth {advice}`")), "{command}: {message}");
        }
    }
    folder.text("book list built-in g.pgn", "");
    assert_eq!(folder.read("g.pgn"), LINES);
}
