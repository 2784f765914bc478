//! Files as releases wrote them. Add samples for a new form, and never change the old ones.

use nemoroth_core::{NodeId, Position, Record};

use crate::support::{json, text};

fn path(sample: &str) -> String {
    format!("nemoroth-cli/tests/compatibility/samples/{sample}")
}

#[test]
fn fens_keep_their_form() {
    for fen in include_str!("samples/nemoroth.fen").lines() {
        assert_eq!(fen.parse::<Position>().unwrap().to_string(), fen);
    }
    for fen in include_str!("samples/endgame.fen").lines() {
        assert_eq!(fen.parse::<nemoroth_endgame::Position>().unwrap().to_string(), fen);
    }
}

#[test]
fn a_record_opens_whole() {
    let sample = include_str!("samples/record.pgn");
    let record: Record = sample.parse().unwrap();
    assert!(record.warnings().is_empty());
    assert_eq!(record.tag("White"), Some("Zoë \"Z\""));
    assert_eq!(record.game().outcome().map(|outcome| outcome.winner), record.winner());
    let &[main, variation] = record.node(NodeId::ROOT).unwrap().children() else { panic!() };
    assert_eq!(record.node(main).unwrap().comments(), ["Bold."]);
    assert_eq!(record.node(main).unwrap().nags(), [5]);
    assert_eq!(record.node(variation).unwrap().played().unwrap().to_string(), "b1b1");
}

#[test]
fn a_saved_game_resumes() {
    for sample in ["play.pgn", "play-named.pgn"] {
        let talk = text(&["play", &path(sample)], "quit\n");
        assert!(talk.starts_with("You play Black against level 2."), "{talk}");
    }
    let fen = &json(&["show", &path("play.pgn")], "")["fen"];
    assert!(fen.as_str().unwrap().ends_with(" 2 strict-flight"), "{fen}");
}

#[test]
fn an_old_review_is_replaced_by_a_new_one() {
    let review = |sample| text(&["review", &path(sample), "--depth", "2", "--output", "-"], "");
    assert!(include_str!("samples/reviewed.pgn").contains("blunder $4, better is"));
    assert_eq!(review("reviewed.pgn"), review("record.pgn"));
}

#[test]
fn puzzle_progress_of_version_1_opens_whole() {
    let sample = include_str!("samples/puzzle-progress-1.txt");
    let log: nemoroth_search::PuzzleLog = sample.parse().unwrap();
    assert_eq!(log.to_string(), sample);
    assert_eq!(log.failed(), [600]);
}

#[test]
fn a_proof_holds() {
    let checked = json(&["solve", "--check", &path("proof.pgn")], "");
    assert_eq!((checked["result"].as_str(), checked["mate_in"].as_u64()), (Some("loss"), Some(3)));
}

#[test]
fn a_proof_graph_of_version_1_holds() {
    let checked = json(&["solve", "--check", &path("graph-1.proof")], "");
    assert_eq!((checked["result"].as_str(), checked["mate_in"].as_u64()), (Some("win"), Some(4)));
}

#[test]
fn books_of_versions_1_and_2_open_whole_and_can_be_added_to() {
    let samples: [&[u8]; 2] =
        [include_bytes!("samples/book-1.book"), include_bytes!("samples/book-2.book")];
    for sample in samples {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("copy.book");
        std::fs::write(&copy, sample).unwrap();
        let copy = copy.to_str().unwrap();
        let checked = text(&["book", "check", copy], "");
        assert!(
            checked.contains("5 positions: 1 proved, 3 estimated, 1 not searched yet"),
            "{checked}"
        );
        let listing = || json(&["book", "list", copy, "--moves", "Bd3", "Gb6"], "");
        let before = listing();
        assert_eq!(before["proved"][0]["score"]["mate"], -4);
        assert!(std::fs::read(copy).unwrap() == sample);

        text(&["book", "add", copy, "-"], "1. Haa3 Haa6 *");
        let checked = text(&["book", "check", copy], "");
        assert!(checked.contains("7 positions: 1 proved, 3 estimated"), "{checked}");
        assert_eq!(listing(), before);
    }
}

#[test]
fn a_table_of_version_1_opens_whole() {
    check_table(&path("table-1.table"));
}

#[test]
fn a_table_of_version_2_opens_whole() {
    check_table(&path("table-2.table"));
}

#[test]
fn a_tablebase_of_version_1_answers_and_is_not_added_to() {
    let sample = path("tablebase-1");
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files = || std::fs::read_dir(root.join(&sample)).unwrap().count();
    let before = files();
    let rules = ["--promote", "R", "--move-limit", "3"];
    let stats = ["stats", "P", "vs", "P", "--board", "4x5"];
    for command in [&stats[..], &["probe", "k3/2p1/4/1P2/K3 b"], &["probe", "3k/4/4/PK2/4 w"]] {
        let made = [&["endgame"], command, &rules].concat();
        assert_eq!(json(&[&made[..], &["--tablebase", &sample]].concat(), ""), json(&made, ""));
    }
    assert_eq!(files(), before);
}

fn check_table(sample: &str) {
    let flags = ["P", "vs", "P", "--board", "4x5", "--promote", "R", "--stalemate", "win"];
    let made = json(&[&["endgame", "stats"], &flags[..]].concat(), "");
    assert_eq!(json(&["endgame", "stats", "--table", sample], ""), made);
    for fen in ["k3/4/pP2/4/3K w - a4", "k3/2p1/4/1P2/K3 b", "3k/4/r3/1K2/2R1 w"] {
        let probe = |flags: &[&str]| json(&[&["endgame", "probe", fen], flags].concat(), "");
        assert_eq!(probe(&["--table", sample]), probe(&flags[5..]));
    }
}

#[test]
fn a_drills_progress_of_version_1_names_the_same_lines() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("r.pgn");
    std::fs::write(&games, "1. Bd3 Gb6 2. Gf3 (2. Gb3) *").unwrap();
    let shown = text(&["drill", games.to_str().unwrap(), "--progress", &path("drill-1.json")], "");
    assert!(shown.ends_with("You know 1 of 2. You missed:\n1. Bd3 Gb6 2. Gb3\n"), "{shown}");
}
