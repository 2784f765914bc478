//! Commands that write one file at the same time lose nothing of each other's.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::process::Stdio;

use nemoroth_core::Record;
use nemoroth_search::files::LockedFile;

use crate::support::folder::Folder;

const GAME: &str = "[White \"Me\"]\n\n1. Bd3 *\n\n";

/// Starts all the commands, and returns whether each succeeded.
fn together(folder: &Folder, lines: &[String]) -> Vec<bool> {
    let start = |line: &String| {
        folder.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let children: Vec<_> = lines.iter().map(start).collect();
    children.into_iter().map(|mut child| child.wait().unwrap().success()).collect()
}

fn records(folder: &Folder) -> Vec<Record> {
    Record::read_all(&folder.read("g.pgn")).map(Result::unwrap).collect()
}

#[test]
fn moves_a_review_and_a_match_all_reach_the_file() {
    for has_hard_link in [false, true] {
        let folder = Folder::with(&[("g.pgn", &GAME.repeat(9))]);
        let mut lines: Vec<_> =
            (1..=8).map(|game| format!("move g.pgn Gb6 --game {game}")).collect();
        if has_hard_link {
            fs::hard_link(folder.path("g.pgn"), folder.path("link.pgn")).unwrap();
            lines.push("move link.pgn Gb6 --game 9".to_owned());
        } else {
            lines.insert(0, "review g.pgn --game 9 --depth 1 -o g.pgn".to_owned());
            lines.insert(
                0,
                "match --games 3 --opening-plies 1 --max-plies 2 --pgn g.pgn".to_owned(),
            );
        }
        assert!(!together(&folder, &lines).contains(&false));
        let records = records(&folder);
        let moved = records[..9].iter().filter(|record| record.game().moves().len() == 2).count();
        assert_eq!([moved, records.len()], if has_hard_link { [9, 9] } else { [8, 12] });
        assert!(has_hard_link || records[8].to_string().contains('{'));
    }
}

#[test]
fn of_several_new_games_only_the_one_in_the_file_is_reported() {
    let folder = Folder::with(&[]);
    let lines: Vec<_> = (0..8).map(|name| format!("move g.pgn Bd3 --new --white {name}")).collect();
    let succeeded = together(&folder, &lines);
    let white: usize = records(&folder)[0].tag("White").unwrap().parse().unwrap();
    assert_eq!(succeeded, Vec::from_iter((0..8).map(|name| name == white)));
}

/// What `play` says to a move and `save`, after `change` ran in the middle of the game.
fn save_after(folder: &Folder, change: &str) -> String {
    let mut command = folder.command("play g.pgn --game 1 --side both");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut talk = BufReader::new(child.stdout.take().unwrap());
    talk.read_line(&mut String::new()).unwrap();
    folder.text(change, "");
    child.stdin.take().unwrap().write_all(b"Gb6\nsave\nsave\n").unwrap();
    let said = io::read_to_string(talk).unwrap();
    child.wait().unwrap();
    said
}

#[test]
fn play_keeps_a_change_to_another_game_and_yields_to_one_of_its_own() {
    let folder = Folder::with(&[("g.pgn", &GAME.repeat(2))]);
    assert_eq!(save_after(&folder, "move g.pgn Gf6 --game 2").matches("Saved in").count(), 2);
    let text = folder.read("g.pgn");
    assert!(text.contains("1. Bd3 Gb6") && text.contains("1. Bd3 Gf6"), "{text}");

    let folder = Folder::with(&[("g.pgn", &GAME.repeat(2))]);
    let said = save_after(&folder, "move g.pgn Gf6 --game 1");
    assert_eq!(said.matches("changed since it was read").count(), 2, "{said}");
    let text = folder.read("g.pgn");
    assert!(!text.contains("Gb6") && text.contains("1. Bd3 Gf6"), "{text}");
}

#[test]
#[cfg(unix)]
fn a_review_keeps_its_other_games_when_one_changed_meanwhile() {
    let folder = Folder::with(&[("g.pgn", &GAME.repeat(2))]);
    let locked = LockedFile::open(&folder.path("g.pgn")).unwrap();
    let mut command = folder.command("review g.pgn --depth 1 -o g.pgn");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // By its first report it has read the file.
    let mut report = BufReader::new(child.stdout.take().unwrap());
    report.read_line(&mut String::new()).unwrap();
    let changed = GAME.replace("Bd3", "Bd3 Gb6");
    locked.replace(|file| write!(file, "{changed}{GAME}")).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write game 1 of g.pgn"));
    assert!(folder.read("g.pgn").strip_prefix(&changed).unwrap().contains('{'));
}

#[test]
fn a_match_adds_no_game_to_a_proof_graph() {
    let graph = include_str!("../compatibility/samples/graph-1.proof");
    let folder = Folder::with(&[("g.proof", graph)]);
    let message = folder.refusal("match --games 1 --limit nodes=10 --max-plies 8 --pgn g.proof");
    assert!(message.contains("it is a proof graph"), "{message}");
    assert_eq!(folder.read("g.proof"), graph);
}
