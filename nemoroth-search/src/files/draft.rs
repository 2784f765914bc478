//! A file's next content, which takes its place only when it is whole.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{LockedFile, place};

/// A temporary file beside the one that it is to become. Dropping it deletes it.
#[derive(Debug)]
pub struct Draft {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// An empty draft of the file at `path`. Making one shows whether that file can be written.
    pub fn new(path: &Path) -> io::Result<Self> {
        let old = place::writable_file(path)?;
        let target = place::follow_links(path)?;
        // `File::create_new` gives an ordinary file's permissions, and not a private one's.
        let temporary = tempfile::Builder::new()
            .prefix(".nemoroth-")
            .make_in(place::folder_of(&target), |path| File::create_new(path))?;
        if let Some(old) = old {
            File::options().write(true).open(&target)?;
            temporary.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { temporary, target })
    }

    /// The draft, to write into.
    pub fn file(&mut self) -> &mut File {
        self.temporary.as_file_mut()
    }

    /// Where the draft is, for a writer that opens it by name.
    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// Becomes the file unless there is one by now, and returns whether it did.
    pub fn create(self) -> io::Result<bool> {
        self.temporary.as_file().sync_all()?;
        match self.temporary.persist_noclobber(&self.target) {
            Ok(_) => sync_name(&self.target),
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => return Ok(false),
            Err(failure) => return Err(failure.error),
        }
        Ok(true)
    }

    /// Becomes the file, in the place of any that is there. It waits for that one's lock.
    pub fn replace(self) -> io::Result<()> {
        match LockedFile::open(&self.target) {
            Ok(old) => self.replace_locked(&old),
            Err(error) if error.kind() == ErrorKind::NotFound => self.rename(),
            Err(error) => Err(error),
        }
    }

    pub(super) fn replace_locked(self, old: &LockedFile) -> io::Result<()> {
        let metadata = old.file().metadata()?;
        if !self.take_identity(&metadata)? {
            return self.overwrite(old);
        }
        // This comes second, since a change of owner clears some bits of the mode.
        self.temporary.as_file().set_permissions(metadata.permissions())?;
        self.rename()
    }

    /// Takes the old file's owner and group. Returns whether a rename would now keep all of them and
    /// of its names.
    #[cfg(unix)]
    fn take_identity(&self, old: &Metadata) -> io::Result<bool> {
        use std::os::unix::fs::{MetadataExt, fchown};

        let draft = self.temporary.as_file();
        let own = draft.metadata()?;
        let has_owner = own.uid() == old.uid() && own.gid() == old.gid();
        let take_owner = || fchown(draft, Some(old.uid()), Some(old.gid())).is_ok();
        Ok(old.nlink() <= 1 && (has_owner || take_owner()))
    }

    #[cfg(not(unix))]
    fn take_identity(&self, _: &Metadata) -> io::Result<bool> {
        Ok(true)
    }

    fn rename(mut self) -> io::Result<()> {
        self.temporary.as_file().sync_all()?;
        // Unlike `persist`, this can replace a file that is open on Windows, as a locked one is.
        fs::rename(self.path(), &self.target)?;
        self.temporary.disable_cleanup(true);
        sync_name(&self.target);
        Ok(())
    }

    /// Copies the draft into the old file.
    fn overwrite(mut self, old: &LockedFile) -> io::Result<()> {
        let mut source = self.temporary.as_file();
        let mut target = old.file();
        source.sync_all()?;
        sync_name(self.path());
        let length = source.metadata()?.len();
        let overlap = length.min(target.metadata()?.len());

        // The file grows first, so that a full disk is met while its old bytes are untouched.
        source.seek(SeekFrom::Start(overlap))?;
        old.append_from(source)?;

        let mut copy_overlap = || {
            source.rewind()?;
            target.rewind()?;
            io::copy(&mut source.take(overlap), &mut target)?;
            target.set_len(length)?;
            target.sync_all()
        };
        copy_overlap().map_err(|cause| {
            self.temporary.disable_cleanup(true);
            let message = format!("{cause}; the new content is kept in {}", self.path().display());
            io::Error::new(cause.kind(), message)
        })
    }
}

/// Makes a file's name outlast a power cut. Not every system can sync a folder, and the file is
/// written by now, so a failure is no error.
fn sync_name(path: &Path) {
    let _ = File::open(place::folder_of(path)).and_then(|folder| folder.sync_all());
}
