//! `nemoroth review`.

use std::fs;

use crate::support::folder::Folder;
use crate::support::{FOOLS_MATE, json, refusal, run, text};

const QUICK: [&str; 3] = ["review", "--nodes", "30000"];
const GOOD: &str = "[White \"Älva\"]\n\n1. Bd3 {Mine.} (1. Ab1) Gb6 2. Be5 Gd4 0-1";

fn quick<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&QUICK, more].concat()
}

#[test]
fn a_review_draws_a_graph_and_names_the_losing_move() {
    let shown = text(&quick(&[FOOLS_MATE]), "");
    assert!(shown.contains("100% │") && shown.contains("better: 2. "), "{shown}");
    let lead = shown.split("100% │").next().unwrap();
    assert!(lead.contains("White's turning point: 2. Be5??"), "{shown}");
    assert!(lead.contains("Human on d2") && lead.contains("refutation: 2... Gd4+"), "{shown}");
    assert!(shown.contains("White was provably lost after 2. Be5: Black wins in 4."), "{shown}");

    let game = &json(&quick(&["--moves", "Bd3 Gb6 Be5 Gd4"]), "")["games"][0];
    assert_eq!(game["lost_after"], 3);
    let point = game["turning_points"].as_array().unwrap().last().unwrap();
    assert_eq!((&point["ply"], &point["refutation"][0]), (&3.into(), &"b6d4".into()));
    assert_eq!(game["plies"][3]["move"], "d3e5");
    assert_eq!(game["plies"][4]["winner"], "black");
    assert_eq!(game["plies"][4]["mate_in"], 3);
}

#[test]
fn the_better_line_reaches_the_point_of_the_reason() {
    // What He5 misses lies many plies ahead.
    let fen = "w2dl1l1w/h3phMM1/1ghhph1pH1/7ph/4a1pH1/HGM3pL1/2HH(pHM)A1b/W5pAB b - 26";
    let args = ["review", "--fen", fen, "--moves", "He5 Gd1 Gd4", "--nodes", "10000"];
    let review = json(&args, "");
    let told = review["games"][0]["turning_points"][0]["reason"]["alternative"].as_array().unwrap();
    let shown = text(&args, "");
    let better = shown.lines().find_map(|line| line.strip_prefix("  better: ")).unwrap();
    let plies = better.split(' ').filter(|word| !word.ends_with('.')).count();
    assert!(plies >= told.len(), "{shown}");
}

#[test]
fn the_turning_points_are_posed_again() {
    let before_the_blunder = text(&["show", "--moves", "Bd3 Gb6", "--json"], "");
    let fen = &serde_json::from_str::<serde_json::Value>(&before_the_blunder).unwrap()["fen"];
    let game = quick(&["--fen", fen.as_str().unwrap(), "--moves", "Be5"]);
    let better = json(&game, "")["games"][0]["plies"][1]["better"][0].take();
    let answers = format!("Gd8\nBe5\nhint\n{}\n", better.as_str().unwrap());
    let said = text(&[&game[..], &["--learn", "white"]].concat(), answers);
    let (tries, solution) = said.split_once(" is right.").unwrap();
    assert!(tries.contains("Not played") && tries.contains("the move of the game"), "{said}");
    let hint = format!(" on {}.", &better.as_str().unwrap()[..2]);
    assert!(tries.contains("Look at the") && tries.contains(&hint), "{said}");
    assert!(!tries.contains("better: ") && solution.contains("Human on d2"), "{said}");
    assert!(text(&[&game[..], &["--learn", "black"]].concat(), "").contains("no turning point"));
    assert!(refusal(1, &quick(&["-", "--learn", "both"]), GOOD).contains("name a file"));
}

#[test]
fn a_review_of_a_later_version_is_refused_and_kept() {
    let games = "1. Gb3 *\n\n1. Bd3 $4 {[%review 4 white=0.5 nag=4]} *\n";
    let folder = Folder::with(&[("games.pgn", games)]);
    let message = folder.refusal("review games.pgn --depth 1 -o games.pgn");
    assert!(message.contains("game 2: a review's note has version 4"), "{message}");
    assert_eq!(folder.read("games.pgn"), games);
    folder.text("review games.pgn --depth 1 --game 1", "");
}

#[test]
fn a_bad_game_is_placed_and_kept_while_the_others_are_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    let path = file.to_str().unwrap();
    for bad in
        ["[Round \"2\"]\n\n1. Bd4  {Typo.} *", "[Round \"2\"]\n\n1. Bd3 {Unclosed", "1. e4 e5 *"]
    {
        fs::write(&file, format!("{GOOD}\n\n{bad}\n\n{GOOD}\n")).unwrap();
        let mut written = Vec::new();
        for _ in 0..2 {
            let output = run(&quick(&[path, "--output", path, "--json"]), "");
            assert_eq!(output.status.code(), Some(1));
            assert!(String::from_utf8_lossy(&output.stderr).contains("game 2 is skipped: line "));
            let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            assert!(found["games"][1]["error"]["line"].is_u64());
            assert_eq!(found["games"][2]["lost_after"], 3);
            written.push(fs::read_to_string(&file).unwrap());
        }
        assert_eq!(written[0], written[1]);
        assert!(written[0].contains(&format!("\n\n{bad}\n\n")));
        for kept in ["Älva", "{Mine.}", "(1. Ab1)", " lost nag=4"] {
            assert_eq!(written[0].matches(kept).count(), 2, "{kept} in {}", written[0]);
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_games_not_chosen_are_written_as_they_were() {
    let written = text(&quick(&["-", "--game", "2", "-o", "-"]), format!("{GOOD}\n\n{GOOD}"));
    let reviewed = written.strip_prefix(GOOD).unwrap();
    assert!(reviewed.contains("[%review "));
}

#[test]
fn accents_and_escape_lines_come_through() {
    let args = quick(&["-", "-o", "-", "--encoding", "windows-1252"]);
    let written = text(&args, b"% caf\xe9\n[White \"\xc4lva\"]\n1. Bd3 *");
    assert!(written.starts_with("% café\n[") && written.contains("[White \"Älva\"]"), "{written}");
    assert!(text(&quick(&["-", "-o", "-"]), "1. Bd3 {\u{fffd}}").contains("{\u{fffd}}"));
}

#[test]
fn a_place_in_a_later_game_is_reviewed() {
    let found = json(&quick(&["-", "--game", "2", "--ply", "1"]), format!("1. Ab1 *\n{GOOD}"));
    assert_eq!(found["games"][0]["plies"][1]["move"], "e1d3");
}

#[test]
fn what_would_lose_the_users_text_is_refused() {
    assert!(refusal(1, &quick(&["-", "-o", "-"]), b"1. Bd3 {\xc4lva}").contains("--encoding"));
    assert!(refusal(1, &quick(&["-", "-o", "-", "--moves", "Gb6"]), "1. Bd3").contains("--moves"));
    assert!(refusal(1, &quick(&["-", "--game", "2"]), GOOD).contains("only one game"));
    assert!(refusal(1, &quick(&["-"]), "").contains("holds no game"));
}

#[test]
fn no_control_character_reaches_standard_output() {
    let unreadable = "[Round \"2\"]\n\n1. Bd4 {\x1b[2J} *";
    let output = run(&quick(&["-", "-o", "-"]), format!("% \x1b[2J\n1. Bd3 *\n\n{unreadable}"));
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(said.matches("[2J").count() == 2 && !said.contains('\x1b'), "{said:?}");
}

fn club() -> Folder {
    let files = [("club/b.pgn", GOOD), ("club/a.TXT", "1. Ab1"), ("club/logo.png", "?")];
    Folder::with(&[&files[..], &[("match.pgn", GOOD), ("b.pgn", "1. Bf3")]].concat())
}

#[test]
fn several_files_and_folders_are_reviewed_in_order() {
    let folder = club();
    let found = folder.text("review --depth 1 match.pgn club --json", "");
    let found: serde_json::Value = serde_json::from_str(&found).unwrap();
    let files = found["games"].as_array().unwrap().iter().map(|game| game["file"].as_str());
    let files: Vec<_> = files.map(|file| file.unwrap().replace('\\', "/")).collect();
    assert_eq!(files, ["match.pgn", "club/a.TXT", "club/b.pgn"]);
    assert!(folder.text("review --depth 1 b.pgn match.pgn", "").contains("match.pgn, game 1: "));
}

#[test]
fn several_files_go_into_one_file_or_into_a_folder() {
    let folder = club();
    folder.text("review --depth 1 club match.pgn -o all.pgn", "");
    assert_eq!(nemoroth_core::Record::read_all(&folder.read("all.pgn")).flatten().count(), 3);
    folder.text("review --depth 1 club -o new/", "");
    assert_eq!(folder.read("club/b.pgn"), GOOD);
    folder.text("review --depth 1 club -o club", "");
    for name in ["a.TXT", "b.pgn"] {
        let written = folder.read(&format!("new/{name}"));
        assert!(written.contains("[%review ") && written == folder.read(&format!("club/{name}")));
    }
}

#[test]
fn one_of_several_files_takes_no_others_place_and_spoils_no_other() {
    let folder = club();
    assert!(folder.refusal("review match.pgn b.pgn -o b.pgn").contains("this command reads"));
    assert!(folder.refusal("review club b.pgn -o club").contains("two of the files"));
    assert!(folder.refusal("review club --game 1").contains("one file"));
    assert_eq!(folder.read("b.pgn"), "1. Bf3");
    assert_eq!(folder.read("club/b.pgn"), GOOD);
    let message = folder.refusal("review --depth 1 absent.pgn b.pgn -o new/");
    assert!(message.contains("cannot read absent.pgn") && message.contains("one file had"));
    assert!(folder.read("new/b.pgn").contains("[%review "));
}

#[test]
fn variations_are_reviewed_on_request_and_a_second_review_adds_nothing() {
    let repertoire = "1. Bd3 Gb6 2. Gf3 (2. Be5 {Mine.} Gd4) (2. Gb3) *";
    let flags = ["review", "-", "--nodes", "30000"];
    assert_eq!(json(&flags, repertoire)["games"][0].get("variations"), None);
    let flags = [&flags[..], &["--variations"]].concat();
    let found = &json(&flags, repertoire)["games"][0]["variations"];
    assert_eq!(found[0]["lost_after"], 3);
    assert!(found[1]["lost_after"].is_null());
    let flags = [&flags[..], &["--output", "-"]].concat();
    let once = text(&flags, repertoire);
    assert!(once.contains("Be5 $4 {Mine.}"), "{once}");
    assert_eq!(text(&flags, &once), once);
}

#[test]
fn a_page_has_diagrams_and_keeps_text_as_text() {
    let game =
        "[White \"<b>Ann</b>\"]\n1. Bd3 {</p><script>} (1. Gb3 Gb6 (1... Gf6)) Gb6 2. Be5 Gd4 0-1";
    let folder = Folder::with(&[("a.pgn", game)]);
    folder.text("review a.pgn --nodes 50000 -o a.html", "");
    let page = folder.read("a.html");
    assert!(
        page.contains("<h1>&lt;b&gt;Ann&lt;/b&gt; - Black, 0-1</h1>")
            && page.contains("&lt;/p&gt;&lt;script&gt;")
    );
    assert!(!["<script", "<b>", "src=", "href=\"http"].iter().any(|markup| page.contains(markup)));
    for words in [
        "<figcaption>After 2. Be5?? (blunder",
        "<h2>Turning points</h2>",
        "<dt>refutation<dd>2... Gd4+",
        "<figcaption>After 2... Gd4+",
        ">1... Gf6<",
        "provably lost after 2. Be5",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert_eq!(folder.read("a.pgn"), game);
}
