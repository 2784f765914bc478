//! Writing a file loses neither its content nor what the system knows of it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::thread;

use nemoroth_search::files::{self, LockedFile};
use tempfile::tempdir;

fn write(path: &Path, text: &str) -> io::Result<()> {
    files::replace(path, |file| file.write_all(text.as_bytes()))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_draft() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    write(&path, "old").unwrap();
    let fail = |file: &mut File| file.write_all(b"half").and(Err(io::Error::other("full")));
    assert!(files::replace(&path, fail).is_err());
    // A folder opens or not, but is never read.
    if let Ok(unreadable) = File::open(folder.path()) {
        assert!(LockedFile::open(&path).unwrap().append_from(b"half".chain(unreadable)).is_err());
    }
    assert_eq!(read(&path), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn no_change_is_lost_among_many_writers() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("count");
    write(&path, "0").unwrap();
    let count = || {
        for _ in 0..25 {
            let locked = LockedFile::open(&path).unwrap();
            let old: u32 = io::read_to_string(locked.file()).unwrap().parse().unwrap();
            locked.replace(|file| write!(file, "{}", old + 1)).unwrap();
        }
    };
    thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(count))));
    assert_eq!(read(&path), "100");
}

#[test]
fn a_file_that_another_made_or_changed_stays() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    assert!(!files::replace_if_unchanged(&path, b"deleted", b"ours").unwrap());
    assert!(!files::create(&path, |_| fs::write(&path, "theirs")).unwrap());
    for old in ["", "their", "theirs too"] {
        assert!(!files::replace_if_unchanged(&path, old.as_bytes(), b"ours").unwrap());
    }
    assert_eq!(read(&path), "theirs");
    assert!(files::replace_if_unchanged(&path, b"theirs", b"ours").unwrap());
    assert_eq!(read(&path), "ours");
}

#[test]
#[cfg(unix)]
fn links_stay_links() {
    let folder = tempdir().unwrap();
    let [file, soft, hard, circle] =
        ["file", "soft", "hard", "circle"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("file", &soft).unwrap();
    assert!(files::create(&soft, |file| file.write_all(b"first")).unwrap());
    write(&soft, "second").unwrap();
    assert_eq!(read(&file), "second");
    fs::hard_link(&file, &hard).unwrap();
    for text in ["a longer third", "short", ""] {
        write(&soft, text).unwrap();
        assert_eq!([read(&file), read(&hard)], [text, text]);
    }
    assert!(soft.is_symlink());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    std::os::unix::fs::symlink("circle", &circle).unwrap();
    assert!(write(&circle, "").is_err());
}

#[test]
#[cfg(unix)]
fn the_owner_the_group_and_the_mode_stay() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    write(&path, "old").unwrap();
    // Only the superuser may give a file away.
    let _ = chown(&path, Some(1234), Some(5678));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let identity = || fs::metadata(&path).map(|it| [it.uid(), it.gid(), it.mode()]).unwrap();
    let before = identity();
    write(&path, "new").unwrap();
    assert_eq!(identity(), before);

    fs::set_permissions(&path, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(write(&path, "newer").is_err());
    assert_eq!(read(&path), "new");
}
