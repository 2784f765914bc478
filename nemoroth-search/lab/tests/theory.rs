//! The page on openings and the built-in book, in miniature.

use std::fs;
use std::process::Command;

use nemoroth_core::Record;
use nemoroth_search::book::{BookFile, Findings};
use nemoroth_search::{SolveLimits, Solver, Stop};

#[test]
fn a_proved_reply_reaches_the_page_and_the_compact_book() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("a.book");
    let page = folder.path().join("page.md");
    let text = folder.path().join("book.txt");
    let game = "1. Gb3 Bd6".parse::<Record>().unwrap().game();
    let mut solver = Solver::default();
    let mut limits = SolveLimits::default();
    limits.quick = true;
    let solution = solver.solve(&game, &limits);
    let proof = solver.proof_graph(&game, &solution, &limits, &Stop::default()).unwrap();
    let length = proof.check().unwrap().mate_in;
    let findings = Findings::of_proof(&proof.to_string()).unwrap();
    BookFile::open_or_new(&book).unwrap().add(findings).unwrap();
    // A page is replaced as a whole, so a reader that has the old one open never sees a mixture.
    fs::write(&page, "old").unwrap();
    #[cfg(unix)]
    let reader = fs::File::open(&page).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_nemoroth-lab"));
    command.arg("theory").arg(&book).arg("--page").arg(&page).arg("--built-in").arg(&text);
    assert!(command.output().unwrap().status.success());
    #[cfg(unix)]
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains("| standard | 35 | 0 | 1225 | 1 |"), "{page}");
    assert!(page.contains("| strict-flight | 32 | 0 | 1024 | 0 |"), "{page}");
    assert!(page.contains(&format!("| Gb3 | Bd6 ({length}) |")), "{page}");
    assert!(
        page.starts_with("# Openings\n\nBeware of 1... Bd6, which is proved to lose after 1 of")
    );
    let first_text = fs::read_to_string(&text).unwrap();
    assert!(first_text.contains(&format!(";#{length} b3d5 ")));

    // A new book, as for a new network, costs no proved result.
    fs::remove_file(&book).unwrap();
    assert!(command.output().unwrap().status.success());
    assert_eq!(fs::read_to_string(text).unwrap(), first_text);
    assert_eq!(fs::read_to_string(folder.path().join("page.md")).unwrap(), page);
}
