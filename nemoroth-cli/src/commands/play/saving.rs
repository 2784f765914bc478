//! Where a game is saved: into the file that it came from, or into a file of its own.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nemoroth_core::Record;

use crate::files::{Destination, Format, Origin};
use crate::output;

pub struct Saver {
    origin: Option<Origin>,
    network: Option<PathBuf>,
    /// Where a bare `save` writes.
    usual_path: Option<PathBuf>,
    /// What was last written to a file of its own. That may be replaced with no question.
    written: Option<String>,
}

impl Saver {
    pub fn new(origin: Option<Origin>, network: Option<&Path>) -> Self {
        let file = origin.as_ref().map(|origin| &origin.file);
        let usual_path = file.filter(|it| it.is_at(it.path())).map(|it| it.path().to_owned());
        Self { origin, network: network.map(Path::to_owned), usual_path, written: None }
    }

    /// Saves `record`, and returns where. It asks `may_replace` before it replaces another file.
    pub fn save(
        &mut self,
        record: &Record,
        path: Option<PathBuf>,
        may_replace: impl FnOnce(&Path) -> Result<bool>,
    ) -> Result<PathBuf> {
        let path = path.or(self.usual_path.clone()).context("name a file: save game.pgn")?;
        match &mut self.origin {
            Some(origin) if origin.file.is_at(&path) => origin
                .rewrite(&path, record)
                .map_err(|cause| anyhow::anyhow!("{cause:#}; save FILE writes to another file"))?,
            _ => self.save_alone(record, &path, may_replace)?,
        }
        Ok(self.usual_path.insert(path).clone())
    }

    fn save_alone(
        &mut self,
        record: &Record,
        path: &Path,
        may_replace: impl FnOnce(&Path) -> Result<bool>,
    ) -> Result<()> {
        let destination = Destination::new(path, Format::Pgn, self.network.as_deref())?;
        let text = record.to_string();
        let replaceable = match &self.written {
            Some(written) if path.exists() => written,
            _ => "",
        };
        if !destination.write_over(replaceable, &text)? {
            ensure!(may_replace(path)?, "the game was not saved");
            destination.write(&text)?;
        }
        let is_garbled = |it: &Origin| !it.file.is_whole() && text.contains('\u{fffd}');
        if self.origin.as_ref().is_some_and(is_garbled) {
            output::note("this copy has \u{fffd} for the letters that could not be read");
        }
        self.written = Some(text);
        Ok(())
    }
}
