//! The commands that print a result and end, and the ways to give them a game.

use std::collections::BTreeSet;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{FOOLS_MATE, json, refusal, run, text};

const LAWSON: &str = "1. Bd3:c2,e2 Gb6 2. Be5:d7,f7 ? Gd4(p) !";
const MOUSSAMBANI: &str = "1. Bd3=pHc2,pHe2 ; Gb6 2. Be5=pHd7,pHf7? ; Gd4=pGd4++d2! 0-1.";
const TWO_GAMES: &str = "[Event \"a\"]\n\n1. Haa3 *\n\n[Event \"b\"]\n\n1. Bd3 Gb6 2. Be5 *\n";
const STALEMATE: &str = "7h/8/8/8/8/8/8/pH7 w - 1";

fn fen(args: &[&str], input: impl AsRef<[u8]>) -> String {
    json(&[&["show"], args].concat(), input)["fen"].as_str().unwrap().to_owned()
}

#[test]
fn analyse_finds_that_white_loses_the_fools_mate_in_either_form() {
    let board = text(&["show", FOOLS_MATE], "");
    let (board, _) = board.split_once("FEN:").unwrap();
    for record in [LAWSON, MOUSSAMBANI] {
        let report = text(&["analyse", "-", "--depth", "10"], record);
        assert!(report.starts_with(board), "{report}");
        assert!(report.ends_with("White loses in three moves.\n"), "{report}");
        let analysis = json(&["analyze", "-", "--depth", "10"], record);
        assert_eq!(analysis["lines"][0]["score"], json!({"mate": -3}));
    }
}

#[test]
fn each_score_has_its_chance_of_winning() {
    let lost = ["analyse", FOOLS_MATE, "--depth", "10", "--threads", "2"];
    assert_eq!(json(&lost, "")["lines"][0]["winning_chance"], 0.0);
    let report = text(&lost, "");
    assert!(report.contains("#-3      0% ") && report.contains("(#-3, 0% to win)"), "{report}");
    for line in json(&["analyse", "--depth", "2", "--lines", "35"], "")["lines"].as_array().unwrap()
    {
        let chance = line["winning_chance"].as_f64().unwrap();
        assert!(0.0 < chance && chance < 1.0, "{line}");
        assert_eq!(chance > 0.5, line["score"]["cp"].as_i64().unwrap() > 0, "{line}");
    }
}

#[test]
fn analyse_repeats_its_distinct_legal_lines() {
    let args = ["analyse", "--depth", "4", "--lines", "3"];
    let first = json(&args, "");
    let second = json(&args, "");
    assert_eq!(first["lines"], second["lines"]);
    assert_eq!(first["nodes"], second["nodes"]);
    assert_eq!(first["depth"], 4);
    assert_eq!(first["best"], first["lines"][0]["pv"][0]);
    let legal = json(&["moves"], "")["moves"].as_array().unwrap().clone();
    let lines = first["lines"].as_array().unwrap();
    let heads = legal.iter().filter(|&head| lines.iter().any(|line| line["pv"][0] == *head));
    assert_eq!(heads.count(), 3);
}

#[test]
fn analyse_has_no_move_in_a_finished_game() {
    let analysis = json(&["analyse", "--fen", STALEMATE], "");
    assert_eq!((&analysis["best"], &analysis["lines"]), (&json!(null), &json!([])));
    assert!(text(&["analyse", "--fen", STALEMATE], "").contains("Black wins by stalemate"));
}

#[test]
fn printed_forms() {
    assert_snapshot!("show", text(&["show", FOOLS_MATE], ""));
    assert_snapshot!("show_json", text(&["show", FOOLS_MATE, "--json"], ""));
    assert_snapshot!("moves", text(&["moves", FOOLS_MATE], ""));
    assert_snapshot!(
        "moves_with_effects",
        text(&["moves", "--fen", "7h/8/8/8/2h5/8/WA6/3B4 w"], "")
    );
    assert_snapshot!("moves_json", text(&["moves", FOOLS_MATE, "--json"], ""));
    assert_snapshot!("perft", text(&["perft", "3", FOOLS_MATE], ""));
}

#[test]
fn show_replaces_a_file_with_svg_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    std::fs::write(&path, "old").unwrap();
    text(&["show", "--output", path.to_str().unwrap()], "");
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.starts_with("<svg"));
    assert_eq!(saved.trim_end(), text(&["show", "--svg"], "").trim_end());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn perft_follows_the_rule_option() {
    assert_eq!(json(&["perft", "0"], "")["nodes"], 1);
    assert_eq!(json(&["perft", "1"], "")["nodes"], 35);
    assert_eq!(json(&["perft", "1", "--rules", "strict-flight"], "")["nodes"], 32);
}

/// Only a change of the search's behaviour or of the network may move this count.
#[test]
fn bench_counts_the_pinned_number_of_nodes() {
    assert_eq!(json(&["bench", "--depth", "9"], "")["nodes"], 113195);
}

#[test]
fn every_way_to_a_place_reaches_the_same_position() {
    let place = fen(&[FOOLS_MATE, "--ply", "3"], "");
    let before = fen(&[FOOLS_MATE, "--ply", "2"], "");
    assert_ne!(place, before);
    assert_eq!(fen(&["--moves", "e1d3", "d8b6", "d3e5"], ""), place);
    assert_eq!(fen(&["--moves", "1. Bd3 1…Gb6 2.Be5"], ""), place);
    assert_eq!(fen(&["--fen", &before, "--moves", "Be5"], ""), place);
    assert_eq!(fen(&[FOOLS_MATE, "--ply", "2", "--moves", "Be5"], ""), place);
    assert_eq!(fen(&["-", "--game", "2"], TWO_GAMES), place);
    assert_eq!(fen(&["-"], TWO_GAMES), fen(&["--moves", "a2a3"], ""));
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let marked = "\u{feff}1. Bd3 Gb6\r\n2. Be5 Gd4\r\n";
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.as_bytes(), &utf16, b"1. Bd3 {caf\xe9} Gb6 2. Be5 Gd4"] {
        assert_eq!(fen(&["-"], bytes), fen(&[FOOLS_MATE], ""));
    }
    let legacy = b"1.\xa0Bd3 1\x85Gb6 2. Be5 Gd4 0\x961";
    for (encoding, bytes) in [("Latin-1", &legacy[..]), ("utf-16", &utf16[2..])] {
        assert_eq!(fen(&["-", "--encoding", encoding], bytes), fen(&[FOOLS_MATE], ""));
        let message = refusal(1, &["show", "-"], bytes);
        assert!(message.contains("--encoding") && message.contains("wrong encoding"), "{message}");
    }
}

#[test]
fn bad_input_gets_its_place_and_cause() {
    let messages = [
        refusal(1, &["show", "--fen", "8/8/8 w"], ""),
        refusal(1, &["moves", "--moves", "Bd3 Gb6 Be5 Gd4 Hhh3"], ""),
        refusal(1, &["moves", "-"], "1. Bd3 Gb6\n2. Be6"),
        refusal(1, &["moves", "-"], ""),
        refusal(1, &["moves", "-", "--game", "3"], TWO_GAMES),
        refusal(1, &["moves", FOOLS_MATE, "--ply", "5"], ""),
        refusal(1, &["moves", "-"], vec![b' '; (16 << 20) + 1]),
    ];
    assert_snapshot!(messages.concat());
    assert!(refusal(1, &["analyse", "absent.pgn"], "").contains("cannot read absent.pgn"));
}

#[test]
fn bad_usage_names_the_option() {
    for (option, args) in [
        ("--fen", &["show", FOOLS_MATE, "--fen", STALEMATE][..]),
        ("--ply", &["show", "--ply", "1"]),
        ("--rules", &["moves", "--rules", "chess"]),
        ("--time", &["analyse", "--time", "soon"]),
        ("--depth", &["analyse", "--depth", "0"]),
        ("--threads", &["analyse", "--threads", "0"]),
        ("--depth", &["analyse", "--depth", "101"]),
        ("--lines", &["analyse", "--lines", "257"]),
        ("--hash", &["analyse", "--hash", "65537"]),
        ("--threads", &["analyse", "--threads", "257"]),
        ("--memory", &["solve", "--memory", "65537"]),
        ("--encoding", &["show", FOOLS_MATE, "--encoding", "morse"]),
        ("--threads", &["bench", "--perft", "--threads", "2"]),
        ("--level", &["play", "--level", "11"]),
    ] {
        assert!(refusal(2, args, "").contains(option), "{args:?}");
    }
}

#[test]
fn serving_on_a_port_in_use_says_so() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let message = refusal(1, &["serve", "--port", &port], "");
    assert!(message.contains(&format!("port {port} is in use; choose another")), "{message}");
}

#[test]
fn each_shell_gets_completions_down_to_nested_commands() {
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = text(&["completions", shell], "");
        assert!(script.contains("analyse") && script.contains("no-fifty-move"), "{shell}");
    }
    assert!(refusal(2, &["completions", "cmd"], "").contains("bash, elvish, fish"));
}

#[cfg(unix)]
#[test]
fn bash_completes_an_option() {
    let script = text(&["completions", "bash"], "");
    let tab = "COMP_WORDS=(nemoroth endgame stats --bo) COMP_CWORD=3
        _nemoroth nemoroth --bo stats; echo \"${COMPREPLY[@]}\"";
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, (script + tab).as_bytes()).unwrap();
    let output = std::process::Command::new("bash").arg(file.path()).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "--board\n");
}

#[test]
fn the_examples_give_legal_positions_and_moves() {
    let mut pages =
        concat!(include_str!("../../../README.md"), include_str!("../../../docs/command-line.md"))
            .to_owned();
    for command in
        "analyse,moves,show,solve,endgame,endgame probe,endgame practice,endgame material"
            .split(',')
    {
        pages += &text(&command.split(' ').chain(["--help"]).collect::<Vec<_>>(), "");
    }
    let examples: BTreeSet<_> = pages
        .lines()
        .filter_map(|line| line.trim().strip_prefix("nemoroth ")?.split("  ").next())
        .filter(|line| line.contains('\'') || line.contains("--moves"))
        .collect();
    assert!(examples.len() > 10);
    for example in examples {
        let mut words = shlex::split(example).unwrap();
        if ["analyse", "solve"].contains(&&*words[0]) {
            words.push("--nodes=1".to_owned());
        }
        text(&words.iter().map(String::as_str).collect::<Vec<_>>(), "");
    }
}

#[test]
fn the_numbers_of_typed_moves_are_checked() {
    let notes = |moves| String::from_utf8(run(&["moves", "--moves", moves], "").stderr).unwrap();
    assert_eq!(notes("1. Gb3 1...Gb6 2.Hff3"), "");
    assert!(notes("1. Gb3 Gb6 3. Hff3").contains("move 2. is numbered `3.`"));
    let two_columns = ["moves", "--moves", "1. Gb3 Gb6 3. Hff3 Hff6 2. Hhh3 Hhh6"];
    assert!(refusal(1, &two_columns, "").contains("move 2 comes after move 3"));
}
