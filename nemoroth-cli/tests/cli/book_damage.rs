//! Damaged books: noticed by every command, named by `check` and rescued by `merge`.

use std::fs;

use crate::support::folder::Folder;
use crate::support::{self, feed};

const SAMPLES: [&[u8]; 2] = [
    include_bytes!("../compatibility/samples/book-1.book"),
    include_bytes!("../compatibility/samples/book-2.book"),
];
const WHOLE: &str = "5 positions: 1 proved, 3 estimated, 1 not searched yet";
const TRAP: [&str; 3] = ["Bd3", "Gb6", "Be5"];
const PAGE_SIZE: usize = 4096;
/// The verdict after 1. Bd3.
const ESTIMATE: &[u8] = b"-9 e8d6";

fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut changed = bytes.to_vec();
    for (start, _) in bytes.windows(old.len()).enumerate().filter(|(_, part)| *part == old) {
        changed[start..][..new.len()].copy_from_slice(new);
    }
    assert!(changed != bytes);
    changed
}

/// The start of the line in which `check` names the position after some moves.
fn naming(moves: &[&str]) -> String {
    let shown = support::json(&[&["show", "--moves"], moves].concat(), "");
    let fields: Vec<_> = shown["fen"].as_str().unwrap().split(' ').take(3).collect();
    format!("Damaged: {}", fields.join(" "))
}

struct Rescue {
    folder: Folder,
    named: Vec<String>,
    /// What `check` says of the new book.
    rescued: String,
}

fn rescue(bytes: &[u8]) -> Rescue {
    let folder = Folder::with(&[("game.pgn", "1. Haa3 *")]);
    fs::write(folder.path("a.book"), bytes).unwrap();
    for command in ["list", "export", "frontier", "grow"] {
        let message = folder.refusal(&format!("book {command} a.book"));
        assert!(message.contains("it is damaged; `nemoroth book check a.book`"), "{message}");
    }
    folder.refusal("book add a.book game.pgn");
    let checked = feed(folder.command("book check a.book"), "");
    assert_eq!(checked.status.code(), Some(1));
    let report = String::from_utf8(checked.stdout).unwrap();
    let named = report.lines().filter(|it| it.starts_with("Damaged")).map(String::from).collect();
    assert!(folder.refusal("book merge new.book a.book").contains("only what is sound"));
    assert!(fs::read(folder.path("a.book")).unwrap() == bytes);
    let rescued = folder.text("book check new.book", "");
    Rescue { folder, named, rescued }
}

#[test]
fn a_changed_result_is_named_and_its_proof_restores_it() {
    for sample in SAMPLES {
        for wrong in [&b"#0"[..], b"#9", b"\xff\xff"] {
            let Rescue { folder, named, rescued } = rescue(&replaced(sample, b"#4 b6d4", wrong));
            assert!(named.len() == 1 && named[0].starts_with(&naming(&TRAP)), "{named:?}");
            assert!(rescued.contains(WHOLE), "{rescued}");
            let listing = folder.text("book list new.book --moves Bd3 Gb6 Be5", "");
            assert!(listing.contains("Black wins within four moves"), "{listing}");
        }
    }
}

#[test]
fn a_bad_proof_costs_only_its_own_result() {
    for sample in SAMPLES {
        let Rescue { named, rescued, .. } =
            rescue(&replaced(sample, b"Winner: Black", b"Winner: White"));
        assert!(named.len() == 1 && named[0].starts_with(&naming(&TRAP)), "{named:?}");
        assert!(rescued.contains("5 positions: 0 proved, 3 estimated"), "{rescued}");
    }
}

#[test]
fn a_changed_estimate_is_named_and_not_taken() {
    for sample in SAMPLES {
        let Rescue { folder, named, .. } = rescue(&replaced(sample, ESTIMATE, b"99"));
        assert!(named.iter().any(|line| line.starts_with(&naming(&["Bd3"]))), "{named:?}");
        let listing = folder.text("book list new.book --moves Bd3", "");
        assert!(listing.contains("has not judged this position"), "{listing}");
    }
}

#[test]
fn a_bad_row_of_version_2_costs_no_other() {
    let Rescue { named, rescued, .. } = rescue(&replaced(SAMPLES[1], ESTIMATE, b"99"));
    assert_eq!(named.len(), 1);
    assert!(rescued.contains("5 positions: 1 proved, 2 estimated"), "{rescued}");
}

#[test]
fn a_book_that_has_lost_its_head_or_its_tail_is_rescued() {
    for sample in SAMPLES {
        let mut headless = sample.to_vec();
        headless[..PAGE_SIZE].fill(0);
        for bytes in [&headless, &sample[..sample.len() / 2]] {
            let Rescue { named, rescued, .. } = rescue(bytes);
            assert!(named.is_empty(), "{named:?}");
            assert!(rescued.contains(WHOLE), "{rescued}");
        }
    }
}
