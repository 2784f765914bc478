//! The file that keeps a drill's progress from one run to the next.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;
use nemoroth_search::drill::Progress;
use serde_json::{Value, json};

use crate::files::{self, Destination, Format, TextFile};

/// This key holds the version, and tells the file from other JSON.
const SIGNATURE: &str = "nemoroth drill";
const VERSION: u64 = 1;

pub struct ProgressFile {
    destination: Destination,
    name: String,
    /// Its text when it was last read or written.
    text: String,
}

impl ProgressFile {
    /// The file need not exist. One that could not be kept is refused before any line is played.
    pub fn open(path: &Path, repertoire: &Path) -> Result<ProgressFile> {
        let destination = Destination::new(path, Format::Json, [repertoire])?;
        destination.ensure_file()?;
        let text = match path.exists() {
            true => TextFile::read(path, UTF_8)?.text().to_owned(),
            false => String::new(),
        };
        Ok(ProgressFile { destination, name: files::name(path), text })
    }

    /// None if the file is new.
    pub fn progress(&self) -> Result<Option<Progress>> {
        if self.text.is_empty() {
            return Ok(None);
        }
        let refusal = || format!("{} holds no drill's progress; name another file", self.name);
        let mut whole: Value = serde_json::from_str(&self.text).ok().with_context(refusal)?;
        let version = whole[SIGNATURE].as_u64().with_context(refusal)?;
        ensure!(version <= VERSION, "{} is of version {version}, from a later release", self.name);
        serde_json::from_value(whole["progress"].take()).map(Some).with_context(refusal)
    }

    pub fn save(&mut self, progress: &Progress) -> Result<()> {
        let text = format!("{:#}\n", json!({ SIGNATURE: VERSION, "progress": progress }));
        let is_written = self.destination.write_over(&self.text, &text)?;
        ensure!(is_written, "{} has changed since it was read; start again", self.name);
        self.text = text;
        Ok(())
    }
}
