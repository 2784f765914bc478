//! A folder of endings.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;

use nemoroth_endgame::{
    ClockedTable, Error, Legend, MoveLimit, Start, Table, TableOptions, Tablebase,
};

use crate::{assert_refused, options, position, versus};

const PAWNS: &str = "k3/2p1/4/1P2/K3 b";

fn in_folder(folder: &Path, flags: &str) -> TableOptions {
    let mut options = options(flags);
    options.tablebase = Some(folder.into());
    options
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[track_caller]
fn assert_alike(one: Table, other: Table) {
    let [one, other] = [one, other].map(|it| ClockedTable::new(it, MoveLimit::new(3).unwrap()));
    assert_eq!(one.stats().unwrap(), other.stats().unwrap());
    for seed in 0..10 {
        let Ok(start) = one.table().won_position(Start::Random, seed) else { return };
        assert_eq!(one.moves(&start), other.moves(&start), "{start}");
        assert_eq!(one.table().mating_line(&start), other.table().mating_line(&start), "{start}");
    }
}

/// Later endings find parts that were made for others, with their men in another order or under other rules.
#[test]
fn one_folder_serves_every_ending_and_all_rules() {
    let folder = tempfile::tempdir().unwrap();
    for (ending, flags) in [
        ("N Q", ""),
        ("Q N", ""),
        ("R vs Q", ""),
        ("P vs P", ""),
        ("P P", ""),
        ("P vs R", "--stalemate win"),
        ("P vs R", "--black-king N"),
        ("R R vs Q", ""),
        ("R R vs P", ""),
    ] {
        let kept = versus("4x5", ending, &in_folder(folder.path(), flags));
        assert_alike(kept, versus("4x5", ending, &options(flags)));
    }
}

#[test]
fn work_that_was_cut_short_is_resumed_and_then_never_done_again() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Tablebase::open(folder.path()).unwrap();
    let start = position(PAWNS);
    let halfway = |done| if done < 0.5 { Continue(()) } else { Break(()) };
    assert_eq!(open().table_for(&start, |it| halfway(it.done)).unwrap_err(), Error::Cancelled);
    let (drafts, finished): (Vec<_>, Vec<_>) =
        names(folder.path()).into_iter().partition(|name| name.ends_with(".partial"));
    let modified = || finished.iter().map(|it| folder.path().join(it).metadata()?.modified());
    let before: Vec<_> = modified().map(Result::unwrap).collect();
    assert!(!finished.is_empty() && drafts.len() == 1);
    // A kill can leave anything in a draft.
    fs::write(folder.path().join(&drafts[0]), vec![7; 1 << 20]).unwrap();

    let expected = versus("4x5", "P vs P", &options("")).probe(&start).unwrap();
    assert_eq!(open().probe(&start).unwrap().value, expected);
    assert!(modified().map(Result::unwrap).eq(before));
    assert!(names(folder.path()).iter().all(|name| name.ends_with(".dtm")));
    assert!(open().table_for(&start, |_| Break(())).is_ok());
}

#[test]
fn two_makers_share_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let make = || versus("5x5", "P vs P", &in_folder(folder.path(), ""));
    let [one, other] = std::thread::scope(|scope| {
        [scope.spawn(make), scope.spawn(make)].map(|thread| thread.join().unwrap())
    });
    assert!(names(folder.path()).iter().all(|name| name.ends_with(".dtm")));
    assert_eq!(one.stats(), other.stats());
    assert_alike(one, versus("5x5", "P vs P", &options("")));
}

#[test]
fn a_damaged_file_is_named_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let start = position("4/1k2/4/R2K w");
    let probe = || Tablebase::open(folder.path()).unwrap().probe(&start);
    let sound = probe().unwrap();
    let [name] = &names(folder.path())[..] else { panic!("not one file") };
    let path = folder.path().join(name);
    let bytes = fs::read(&path).unwrap();
    let mut refusals = 0;
    for place in (0..bytes.len()).step_by(41) {
        fs::write(&path, &bytes[..place]).unwrap();
        assert_refused(probe(), name);
        let mut changed = bytes.clone();
        changed[place] ^= 4;
        fs::write(&path, &changed).unwrap();
        // Damage to a block that the probe does not need goes unseen.
        if probe() != Ok(sound) {
            assert_refused(probe(), name);
            refusals += 1;
        }
        assert_eq!(fs::read(&path).unwrap(), changed);
    }
    assert!(refusals > bytes.len() / 41 / 2);
}

#[test]
fn a_file_in_the_wrong_place_is_refused_with_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let probe = |fen| Tablebase::open(folder.path()).unwrap().probe(&position(fen));
    probe("4/1k2/4/R2K w").unwrap();
    probe("1k2/4/4/Q2K w").unwrap();
    let mut paths: Vec<_> = names(folder.path()).iter().map(|it| folder.path().join(it)).collect();
    paths.sort();
    let [queen, rook] = &paths[..] else { panic!("not two files") };
    let as_table = Table::read_from(fs::File::open(rook).unwrap(), &options(""));
    assert_refused(as_table, "one file of a tablebase");
    fs::copy(queen, rook).unwrap();
    assert_refused(probe("4/1k2/4/R2K w"), "than its name says; delete that file");
}

#[test]
fn a_probe_reads_little_of_a_large_ending() {
    let folder = tempfile::tempdir().unwrap();
    versus("8x8", "N N", &in_folder(folder.path(), ""));
    let mated = position("k7/2N5/1K1N4/8/8/8/8/8 b");
    let clocked = Tablebase::open(folder.path()).unwrap().table_for(&mated, |_| Break(())).unwrap();
    assert!((1..=1 << 20).contains(&clocked.memory()), "{}", clocked.memory());
}

#[test]
fn a_folder_must_be_one() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_refused(Tablebase::open(file.path()), "cannot make the folder");
    assert_refused(Tablebase::open(file.path()), "it is a file");
    assert_refused(Tablebase::open(""), "is empty");
    let without = Tablebase::new(options(""), Legend::default(), MoveLimit::NONE).unwrap();
    assert_eq!(without.probe(&position("k3/4/1K2/3R w")).unwrap().value.plies(), Some(1));
}

#[test]
fn chess_has_145_endings_of_up_to_five_men() {
    let count = |men| Tablebase::chess_endings(men).unwrap().len();
    assert_eq!([count(2), count(3), count(4), count(5)], [0, 5, 35, 145]);
    assert_refused(Tablebase::chess_endings(6), "at most five men");
}
