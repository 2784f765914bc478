//! Network files, given to the commands and over UCI.

use std::fs::{self, File};

use crate::support::{json, refusal, text};
use tempfile::TempDir;

const BUILT_IN: &[u8] = include_bytes!("../../../nemoroth-search/src/network/built-in.nnue");

/// A sound file whose weights are all zero.
fn blank() -> Vec<u8> {
    let body = vec![0; BUILT_IN.len() - 20];
    [&BUILT_IN[..16], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

fn save(folder: &TempDir, name: &str, bytes: &[u8]) -> String {
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().to_owned()
}

#[test]
fn the_commands_search_with_the_network_given() {
    let folder = TempDir::new().unwrap();
    let same = save(&folder, "same", BUILT_IN);
    let other = save(&folder, "other", &blank());
    let results = |network: &[&str]| {
        let args = |command| [&[command, "--depth", "4"], network].concat();
        [
            json(&args("analyse"), "")["lines"].to_string(),
            json(&args("bench"), "")["nodes"].to_string(),
            text(&args("play"), "hint\n"),
        ]
    };
    let usual = results(&[]);
    assert_eq!(results(&["--network", &same]), usual);
    for (blank, usual) in results(&["--network", &other]).iter().zip(&usual) {
        assert_ne!(blank, usual);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_cause() {
    let folder = TempDir::new().unwrap();
    let huge = save(&folder, "huge", BUILT_IN);
    File::options().write(true).open(&huge).unwrap().set_len(1 << 36).unwrap();
    for (path, cause) in [
        (save(&folder, "cut", &BUILT_IN[..1000]), "damaged"),
        (save(&folder, "empty", b""), "not a Nemoroth network"),
        (huge, "length"),
        ("absent.nnue".to_owned(), "cannot read"),
    ] {
        let commands = ["analyse", "play", "bench"];
        let messages = commands.map(|command| refusal(1, &[command, "--network", &path], ""));
        let over_uci = text(&["uci"], format!("setoption name EvalFile value {path}"));
        for message in messages.iter().chain([&over_uci]) {
            assert!(message.contains(&path) && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn eval_file_takes_a_path_as_typed_and_survives_a_refusal() {
    let folder = TempDir::new().unwrap();
    let other = save(&folder, "My  Value.nnue", &blank());
    let scores_after = |values: &[&str]| -> Vec<String> {
        let set = |value| format!("setoption name EvalFile value {value}\r\n");
        let output = text(&["uci"], values.iter().map(set).collect::<String>() + "go depth 4");
        let scores = output.lines().filter_map(|line| line.split_once(" nps "));
        scores.map(|(start, _)| start.to_owned()).collect()
    };
    let usual = scores_after(&[]);
    let blank = scores_after(&[&other]);
    assert_ne!(blank, usual);
    assert_eq!(scores_after(&[&other, "absent.nnue"]), blank);
    assert_eq!(scores_after(&[&other, "<empty>"]), usual);
    assert_eq!(scores_after(&[&other, ""]), usual);
}
