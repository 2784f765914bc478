//! What a path leads to.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// The absolute path that `path` leads to, whether or not there is a file.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        // Linux links `/dev/stdout` through `/proc` to the shell's file, which may be a log.
        if fs::canonicalize(folder_of(&path))?.starts_with("/proc") {
            return Err(io::Error::other("it stands for a file that a program has open"));
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The file at `path`, if there is one. It is an error if no file may be written there.
pub(super) fn writable_file(path: &Path) -> io::Result<Option<Metadata>> {
    let names_a_folder = path.to_string_lossy().ends_with(path::is_separator);
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
        // The system would let the superuser write it.
        Ok(found) if found.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
        Err(error) if error.kind() == ErrorKind::NotFound && !names_a_folder => Ok(None),
        found => found.map(Some),
    }
}
