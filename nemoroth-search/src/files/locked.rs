//! A file that one writer has to itself.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use same_file::Handle;

use super::{Draft, place};

const PATIENCE: Duration = Duration::from_secs(30);
const PAUSE: Duration = Duration::from_millis(5);

/// An existing file, for which other writers wait until this is dropped. A program that asks for no
/// lock, such as an editor, is not held back.
#[derive(Debug)]
pub struct LockedFile {
    handle: Handle,
    path: PathBuf,
}

impl LockedFile {
    /// Locks the file at `path`. It waits up to half a minute for another writer, and then fails with
    /// [`ErrorKind::TimedOut`].
    pub fn open(path: &Path) -> io::Result<Self> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            place::writable_file(path)?;
            let handle = Handle::from_file(File::options().read(true).write(true).open(path)?)?;
            match handle.as_file().try_lock() {
                // The last holder may have renamed a new file over the one that we opened.
                Ok(()) if handle != Handle::from_path(path)? => {}
                Ok(()) => return Ok(Self { handle, path: path.to_owned() }),
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
        Err(io::Error::new(ErrorKind::TimedOut, "another program keeps it locked"))
    }

    /// The file, to read from.
    pub fn file(&self) -> &File {
        self.handle.as_file()
    }

    /// Replaces the file with what `write` puts into an empty one.
    pub fn replace(self, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let mut draft = Draft::new(&self.path)?;
        write(draft.file())?;
        draft.replace_locked(&self)
    }

    /// Adds all that `source` holds to the file's end, or none of it.
    pub fn append_from(&self, mut source: impl Read) -> io::Result<()> {
        let mut file = self.file();
        let length = file.seek(SeekFrom::End(0))?;
        let appended = io::copy(&mut source, &mut file).and_then(|_| file.sync_all());
        if appended.is_err() {
            file.set_len(length)?;
        }
        appended
    }
}
