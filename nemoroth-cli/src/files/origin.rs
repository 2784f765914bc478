//! One game of a file, which can be written back in its place.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use nemoroth_core::{Record, RecordError, Rules};

use super::games::NewGames;
use super::names::name;
use super::text::TextFile;
use crate::{output, wording};

/// The game of a file that a command was given.
pub struct Origin {
    pub file: TextFile,
    /// Its place among the file's games, from 1.
    number: usize,
    pub record: Record,
}

/// Prints what reading a record of the file `name` had to warn of.
pub fn note_warnings(name: &str, record: &Record) {
    for warning in record.warnings() {
        output::note(&format!("{name}: {warning}"));
    }
}

impl Origin {
    /// Reads the game of `--game`, or the first. It has these `rules` if it names none.
    pub fn read(file: TextFile, game: Option<NonZeroUsize>, rules: Rules) -> Result<Origin> {
        let name = name(file.path());
        let wanted = game.map_or(1, NonZeroUsize::get);
        let mut records = Record::read_all_with_rules(file.text(), rules);
        let Some((index, record)) = records.by_ref().take(wanted).enumerate().last() else {
            bail!("{name} holds no game");
        };
        let found = index + 1;
        let was_cut_short = record.as_ref().is_err_and(RecordError::ends_reading);
        if found < wanted && !was_cut_short {
            bail!("--game {wanted}: {name} holds only {}", wording::count(found, "game"));
        }
        let record = record.with_context(|| name.clone())?;
        note_warnings(&name, &record);
        if game.is_none()
            && let Some(next) = records.next()
        {
            output::note(&format!("this is the first game of {name}; --game N takes another"));
            // Often these are moves that were added below a result.
            if let Err(error) = next {
                output::note(&format!("the second is bad: {error}"));
            }
        }
        drop(records);
        Ok(Origin { file, number: wanted, record })
    }

    /// Writes `record` in this game's place in the file, which is at `path`.
    pub fn rewrite(&mut self, path: &Path, record: &Record) -> Result<()> {
        ensure!(
            record.start() == self.record.start(),
            "the game in {} has other rules, and would lose its notes",
            path.display()
        );
        self.file.rewrite(path, NewGames::from([(self.number, record.to_string())]))
    }
}
