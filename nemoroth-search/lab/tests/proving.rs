//! Teaching the prover and measuring it, in miniature.

use std::fs;
use std::path::Path;
use std::process::Command;

use nemoroth_core::{Game, Position};
use tempfile::TempDir;

fn lab(folder: &Path, arguments: &str) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nemoroth-lab"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn text(folder: &Path, arguments: &str) -> String {
    String::from_utf8(lab(folder, arguments)).unwrap()
}

fn with_games() -> TempDir {
    let folder = TempDir::new().unwrap();
    lab(folder.path(), "selfplay . --seed 1 --games 30 --depth 2");
    folder
}

#[test]
fn labels_repeat_name_the_last_move_of_a_game_and_can_be_encoded() {
    let folder = with_games();
    let labels = text(folder.path(), "sizes 1.games --seed 1 --lines 20");
    assert_eq!(labels, text(folder.path(), "sizes 1.games --seed 1 --lines 20"));
    let mut mates = 0;
    for label in labels.lines().flat_map(|line| line.split_terminator('|')) {
        let [fen, value, best] = label.split(';').collect::<Vec<_>>()[..] else {
            panic!("{label}")
        };
        let mut game = Game::new(fen.parse::<Position>().unwrap());
        game.play_text(best).unwrap();
        // A value of 11.48 stands for one line of one move.
        if value == "1148" {
            assert!(game.outcome().is_some(), "{label}");
            mates += 1;
        }
    }
    assert!(mates > 0, "{labels}");
    fs::write(folder.path().join("1.sizes"), labels).unwrap();
    assert!(!lab(folder.path(), "encode 1.sizes --sizes").is_empty());
}

#[test]
fn labels_of_given_positions_are_for_the_side_that_wins_them() {
    let folder = TempDir::new().unwrap();
    for (moves, values) in [("Bd3 Gb6 Be5 Gd4", -1200..-900), ("Gb3 Bd6", 700..1200)] {
        let mut game = Game::default();
        for mv in moves.split(' ') {
            game.play_text(mv).unwrap();
        }
        fs::write(folder.path().join("set.txt"), format!("\u{feff}{}", game.position())).unwrap();
        let labels = text(folder.path(), "sizes --positions set.txt --seed 1 --lines 1");
        let start = labels.trim_end().split_terminator('|').next_back().unwrap();
        let [fen, value, _] = start.split(';').collect::<Vec<_>>()[..] else { panic!("{start}") };
        assert_eq!(fen, game.position().to_string());
        assert!(values.contains(&value.parse::<i32>().unwrap()), "{start}");
    }
}

#[test]
fn a_set_of_wins_is_made_and_a_set_is_measured() {
    let folder = with_games();
    let wins = text(folder.path(), "wins 1.games --count 3");
    assert_eq!(wins.lines().filter(|fen| fen.parse::<Position>().is_ok()).count(), 3);

    let mut game = Game::default();
    for mv in ["Bd3", "Gb6", "Be5"] {
        game.play_text(mv).unwrap();
    }
    fs::write(folder.path().join("set.txt"), format!("\r\n{}\r\n", game.position())).unwrap();
    let report = text(folder.path(), "reach set.txt --time 10m --proofs");
    assert!(report.starts_with("1 of 1 proved in 600s\n"), "{report}");
    assert!(report.contains(" defences checked, 0% by a side that was not compelled"), "{report}");
}
