//! Mining adds to a list of puzzles, and rating changes nothing but its levels.

use std::fs;
use std::process::Command;

use nemoroth_search::ListedPuzzle;
use tempfile::TempDir;

#[test]
fn a_list_grows_and_is_rated_under_the_same_numbers() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("list");
    let lab = |arguments: &str| -> Vec<ListedPuzzle> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nemoroth-lab"));
        let output = command.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let text = fs::read_to_string(&path).unwrap();
        text.lines().map(|row| ListedPuzzle::from_row(row).unwrap()).collect()
    };
    let first = ListedPuzzle::numbered(1).unwrap();
    fs::write(&path, format!("{first}\n")).unwrap();
    lab("selfplay . --seed 1 --games 60 --depth 1");

    let once = lab("puzzles list 1.games --kind win --within 1 --count 1");
    let twice = lab("puzzles list 1.games --kind win --within 1 --count 1");
    assert_eq!((&once[0], &once[..]), (&first, &twice[..2]));
    assert_eq!(twice[2].number, 3);
    assert_ne!(twice[2].puzzle, twice[1].puzzle);

    let rated = lab("rate-puzzles list");
    assert_eq!((&rated[0].puzzle, &rated[1..]), (&first.puzzle, &twice[1..]));
}
