//! A user's progress, kept from one run to the next in a file that several runs may share.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;
use nemoroth_core::Record;
use nemoroth_search::files::LockedFile;

use super::text::read_past_limit;
use super::{Destination, Format};

/// What a progress file holds.
pub trait Stored: Sized {
    const FORMAT: Format;

    fn from_text(text: &str) -> Result<Self>;

    fn to_text(&self) -> String;
}

/// Progress that is written as soon as it changes, if it has a file.
pub struct Kept<T> {
    path: Option<PathBuf>,
    value: T,
}

impl<T: Stored> Kept<T> {
    /// Reads the file; `fresh` stands for one that is missing or blank. A file that could not be kept
    /// is refused now, before the user has done any work.
    pub fn open<'a>(
        path: Option<&Path>,
        fresh: T,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self> {
        let mut kept = Kept { path: path.map(Path::to_owned), value: fresh };
        if let Some(path) = path {
            Destination::new(path, T::FORMAT, inputs)?.ensure_file()?;
            if path.exists() {
                kept.lock_and_read(path)?;
            }
        }
        Ok(kept)
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    /// The change is made to what the file holds by now, so that another run's progress stays.
    pub fn change(&mut self, change: impl FnOnce(&mut T)) -> Result<()> {
        let Some(path) = self.path.clone() else {
            change(&mut self.value);
            return Ok(());
        };
        let destination = Destination::at(&path);
        if !path.exists() {
            destination.create(&self.value.to_text())?;
        }
        let locked = self.lock_and_read(&path)?;
        change(&mut self.value);
        let text = self.value.to_text();
        destination.change(|_| locked.replace(|file| file.write_all(text.as_bytes())))
    }

    fn lock_and_read(&mut self, path: &Path) -> Result<LockedFile> {
        let mut read = || {
            let locked = LockedFile::open(path)?;
            let bytes = read_past_limit(locked.file())?;
            let most = Record::MAX_BYTES;
            ensure!(bytes.len() <= most, "it is larger than {} MiB", most >> 20);
            let (text, ..) = UTF_8.decode(&bytes);
            if !text.trim().is_empty() {
                self.value = T::from_text(&text)?;
            }
            Ok(locked)
        };
        read().with_context(|| format!("cannot keep your progress in {}", path.display()))
    }
}
