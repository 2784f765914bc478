//! `book`, as a user runs it.

use std::fs;
use std::process::Stdio;

use crate::support::folder::Folder;
use serde_json::{Value, json};

use crate::support;

const TRAP: &str = "--moves Bd3 Gb6 Be5";
const SMALL: &str = "--threads 2 --memory 16";

fn list(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.text(&format!("book list --json {line}"), "")).unwrap()
}

fn with_proof() -> Folder {
    let folder = Folder::with(&[]);
    folder.text(&format!("solve --proof trap.proof --graph {TRAP}"), "");
    folder
}

#[test]
fn a_book_grows_to_a_proof_that_can_be_exported_and_checked() {
    let folder = Folder::with(&[]);
    folder.text(&format!("book grow a.book --time 10m {SMALL} {TRAP}"), "");
    let listing = list(&folder, &format!("a.book {TRAP}"));
    assert!(listing["score"]["mate"].as_i64().unwrap() >= 4);
    assert_eq!(listing["proved"][0]["score"], listing["score"]);
    folder.text(&format!("book export a.book --proof -o trap.proof {TRAP}"), "");
    assert!(folder.text("solve --check trap.proof", "").contains("Black wins within"));
    let pgn = folder.text("book export a.book", "");
    assert!(pgn.contains("Be5 {proved: Black"), "{pgn}");
}

#[test]
fn the_players_own_lines_are_judged_first() {
    let folder = Folder::with(&[("mine.pgn", "1. Hhh3 Hhh6 (1... Haa6) 2. Haa3 *")]);
    assert!(folder.text("book add a.book mine.pgn", "").contains("5 not searched yet"));
    assert_eq!(folder.text("book frontier a.book", "").lines().count(), 1);
    let grown = folder.text(&format!("book grow a.book --plies 0 --time 10m {SMALL}"), "");
    assert!(grown.contains("0 not searched yet"), "{grown}");
    assert_eq!(list(&folder, "a.book --moves Hhh3")["unjudged"], 33);
}

#[test]
fn books_merge_and_news_that_comes_twice_counts_once() {
    let folder = with_proof();
    folder.text(&format!("solve --proof mate.pgn {TRAP} Gd4"), "");
    folder.text("book add-proof a.book trap.proof", "");
    folder.text("book add-proof b.book mate.pgn", "");
    // The position before a proved loss is a proved win.
    assert_eq!(list(&folder, &format!("b.book {TRAP}"))["score"], json!({ "mate": 4 }));
    let once = folder.text("book merge c.book a.book b.book", "");
    assert!(once.contains("5 positions: 2 proved"), "{once}");
    assert_eq!(folder.text("book merge c.book b.book a.book c.book", ""), once);
    assert!(folder.text("book check c.book", "").starts_with("Every proof holds"));
}

#[test]
fn a_false_proof_is_refused_and_the_others_are_taken() {
    let folder = with_proof();
    let text = folder.read("trap.proof");
    fs::write(folder.path("short.proof"), &text[..text.len() - 2]).unwrap();
    let message = folder.refusal("book add-proof a.book short.proof");
    assert!(message.contains("the proof does not hold"), "{message}");
    assert!(!folder.path("a.book").exists());
    folder.refusal("book add-proof a.book short.proof trap.proof");
    assert!(folder.text("book check a.book", "").contains("1 proved"));
}

#[test]
fn a_proof_that_needs_the_ban_stays_out() {
    let folder = Folder::with(&[("g.pgn", "[FEN \"8/5M1h/5MMM/8/8/MMM5/H1M5/8 w - 1\"]\n\n*")]);
    folder.text("solve g.pgn --proof ban.pgn", "");
    assert!(folder.refusal("book add-proof a.book ban.pgn").contains("needs the repetition ban"));
}

#[test]
fn a_merge_that_fails_leaves_no_book() {
    let folder = Folder::with(&[("games.pgn", "1. Bd3 *")]);
    folder.refusal("book merge new.book missing.book games.pgn");
    assert!(!folder.path("new.book").exists());
}

#[test]
fn a_proof_is_joined_to_a_position_that_came_before_it_or_comes_after() {
    let folder = Folder::with(&[("trap.pgn", "1. Bd3 Gb6 2. Be5 *")]);
    let fen = support::json(&["show", "--moves", "Bd3", "Gb6", "Be5", "Gd4"], "")["fen"].clone();
    let mut solve = folder.command("solve --proof mate.proof --graph --fen");
    assert!(solve.arg(fen.as_str().unwrap()).output().unwrap().status.success());
    folder.text("book add-proof mate.book mate.proof", "");
    folder.text("book add games.book trap.pgn", "");
    for line in ["a.book mate.book games.book", "b.book games.book mate.book"] {
        let merged = folder.text(&format!("book merge {line}"), "");
        assert!(merged.contains("5 positions: 2 proved"), "{merged}");
    }
}

#[test]
fn nothing_is_called_proved_in_a_game_where_the_ban_may_undo_it() {
    let game = |moves| format!("[FEN \"4(phphphph)3/5z1A/8/8/8/5b2/8/3a4 w\"]\n\n{moves} *");
    let folder = Folder::with(&[
        ("short.pgn", &game("1. Ag6 Zf6 2. Ah7")),
        ("long.pgn", &game("1. Ag6 Zf6 2. Ah7 Zf7 3. Ag6 Zf6 4. Ah7")),
    ]);
    folder.text("solve short.pgn --proof short.proof --graph", "");
    folder.text("book add-proof a.book short.proof", "");
    let export = |ply| folder.text(&format!("book export a.book long.pgn --ply {ply}"), "");
    assert!(export(2).contains("Ah7 {proved: Black wins in 2}"), "{}", export(2));
    assert!(!export(6).contains("proved"), "{}", export(6));
    assert!(export(6).contains("Ah7 {not judged"), "{}", export(6));
    assert_eq!(list(&folder, "a.book long.pgn --ply 6")["proved"], json!([]));
    assert!(list(&folder, "a.book long.pgn")["score"].is_null());
    folder.text("book export a.book short.pgn --proof", "");
    assert!(folder.refusal("book export a.book long.pgn --proof").contains("repeated a position"));
}

#[test]
fn a_file_that_is_no_book_is_named_and_left_alone() {
    let folder = with_proof();
    folder.text("book add-proof a.book trap.proof", "");
    let whole = fs::read(folder.path("a.book")).unwrap();
    let mut scrambled = whole.clone();
    scrambled[4096..].iter_mut().for_each(|byte| *byte = byte.wrapping_mul(7));
    let unknown = [&b"Milk and eggs."[..], &[], &whole[..100], &scrambled];
    let files = unknown.map(|bytes| (bytes, "no book, or it is damaged"));
    for (bytes, cause) in files.into_iter().chain([(&b"1. Bd3 *"[..], "it is a game record")]) {
        fs::write(folder.path("b.book"), bytes).unwrap();
        for command in ["list b.book", "grow b.book", "add-proof b.book trap.proof"] {
            let message = folder.refusal(&format!("book {command}"));
            assert!(message.contains(cause), "{command}: {message}");
            assert!(!message.contains("panicked"), "{message}");
        }
        assert!(fs::read(folder.path("b.book")).unwrap() == bytes);
    }
    assert!(folder.refusal("book grow games.pgn").contains("a book"));
}

#[test]
fn a_growing_book_can_be_read_and_killing_it_loses_nothing_that_was_stored() {
    let folder = with_proof();
    folder.text("book add-proof a.book trap.proof", "");
    let mut judged = 0;
    for _ in 0..3 {
        let mut command = folder.command(&format!("book grow a.book --time 1h {SMALL}"));
        let mut growing = command.stdout(Stdio::null()).spawn().unwrap();
        let count = || {
            let words = folder.text("book check a.book", "");
            let numbers = words.split(' ').filter_map(|word| word.parse::<usize>().ok());
            numbers.skip(1).take(2).sum::<usize>()
        };
        let before = judged;
        while judged <= before + 1 {
            judged = count();
        }
        growing.kill().unwrap();
        growing.wait().unwrap();
        assert!(count() >= judged);
    }
    assert_eq!(list(&folder, &format!("a.book {TRAP}"))["score"], json!({ "mate": 4 }));
}

#[test]
fn the_built_in_book_serves_solve_and_the_engine() {
    let folder = Folder::with(&[]);
    let listing = list(&folder, "--moves Gb3");
    assert_eq!(listing["estimated"][0]["pv"][0], "d8b6");
    let lost = listing["proved"].as_array().unwrap().first().unwrap()["pv"][0].as_str().unwrap();
    assert_eq!(
        support::json(&["solve", "--nodes", "1", "--moves", "Gb3", lost], "")["result"],
        "win"
    );
    let talk = "setoption name OwnBook value true\nposition startpos moves d1b3\ngo depth 30\n";
    assert!(folder.text("uci", talk).contains("bestmove d8b6"));
}

#[test]
fn no_output_takes_the_place_of_a_book_or_a_table() {
    let folder = with_proof();
    folder.text("book add-proof a.book trap.proof", "");
    folder.text("book merge work a.book", "");
    for _ in 0..2 {
        folder.text("endgame stats R --board 4x4 --save rook", "");
    }
    let writers =
        ["book export a.book -o", "review --moves Bd3 --nodes 1 -o", "show -o", "solve --proof"];
    for writer in writers {
        assert!(folder.refusal(&format!("{writer} work")).contains("it is a book"), "{writer}");
        assert!(
            folder.refusal(&format!("{writer} rook")).contains("it is a mate table"),
            "{writer}"
        );
    }
    for file in ["work", "trap.proof"] {
        folder.refusal(&format!("endgame stats R --board 4x4 --save {file}"));
    }
    assert!(folder.refusal("book export a.book -o backup.book").contains("merge it"));
}

#[test]
fn a_book_and_a_proof_belong_to_their_rules() {
    let folder = Folder::with(&[]);
    let azgoroth = "--rules azgoroth --moves Bd3 Gb6 Be5 Gd4";
    folder.text(&format!("solve --proof mate.proof --graph {azgoroth}"), "");
    assert!(
        folder.read("mate.proof").contains("strict-flight,clockwise,any-relief,stone-promotes")
    );
    folder.text("book add-proof a.book mate.proof", "");
    assert!(list(&folder, &format!("a.book {azgoroth}"))["score"]["mate"].is_i64());
    assert!(list(&folder, &format!("a.book {TRAP} Gd4"))["score"].is_null());
    assert_eq!(list(&folder, "--rules clockwise --moves Gb3")["proved"], json!([]));
}
