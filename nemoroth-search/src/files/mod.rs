//! Writing a user's file so that nothing is lost. It needs the feature `files`.
//!
//! New content goes into a [`Draft`] beside the file, is synced, and is then renamed into place. The
//! file keeps its owner, group and mode. Symbolic links are followed, also to a file that does not
//! exist yet. A folder, a device or a read-only file is refused.
//!
//! A rename would part a file from its other hard links, or take it from an owner whom we may not
//! give files. Such a file is overwritten from the finished draft, which is deleted only afterwards.
//!
//! Writers take turns through the system's lock on the file. To change a file, read it and write it
//! through one [`LockedFile`]:
//!
//! ```
//! use std::io::{self, Write};
//! use nemoroth_search::files::{self, LockedFile};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("game.pgn");
//! files::replace(&path, |file| file.write_all(b"1. Bd3"))?;
//!
//! let locked = LockedFile::open(&path)?;
//! let moves = io::read_to_string(locked.file())?;
//! locked.replace(|file| write!(file, "{moves} Gb6"))?;
//! assert_eq!(std::fs::read_to_string(&path)?, "1. Bd3 Gb6");
//! # Ok::<(), io::Error>(())
//! ```

mod draft;
mod locked;
mod place;

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

pub use draft::Draft;
pub use locked::LockedFile;

/// Makes or replaces the file at `path`, with what `write` puts into an empty file.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut draft = Draft::new(path)?;
    write(draft.file())?;
    draft.replace()
}

/// Gives the file the content `new` if it still holds `old`, and returns whether it did. A missing
/// file counts as empty.
pub fn replace_if_unchanged(path: &Path, old: &[u8], new: &[u8]) -> io::Result<bool> {
    let locked = match LockedFile::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Ok(old.is_empty() && create(path, |file| file.write_all(new))?);
        }
        opened => opened?,
    };
    let mut held = Vec::new();
    locked.file().take(old.len() as u64 + 1).read_to_end(&mut held)?;
    if held != old {
        return Ok(false);
    }
    locked.replace(|file| file.write_all(new))?;
    Ok(true)
}

/// Makes the file at `path` unless there is one, and returns whether it did.
pub fn create(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<bool> {
    let mut draft = Draft::new(path)?;
    write(draft.file())?;
    draft.create()
}
