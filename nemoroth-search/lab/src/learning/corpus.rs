//! The games of several shards, split into those to learn from and those that are held out.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::shard::{self, Ply};

/// Every so manyth game is kept from training.
const HELD_OUT_STEP: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Trained,
    HeldOut,
}

pub struct Corpus<'a> {
    paths: &'a [PathBuf],
    texts: Vec<String>,
}

impl Corpus<'_> {
    pub fn read(paths: &[PathBuf]) -> Result<Corpus<'_>> {
        let read = |path: &PathBuf| fs::read_to_string(path).context(path.display().to_string());
        let texts = paths.iter().map(read).collect::<Result<_>>()?;
        Ok(Corpus { paths, texts })
    }

    pub fn games(&self, wanted: Part) -> Vec<Line<'_>> {
        let part = |index| if index % HELD_OUT_STEP == 0 { Part::HeldOut } else { Part::Trained };
        let numbered = self.all_games().enumerate();
        numbered.filter(|&(index, _)| part(index) == wanted).map(|(_, game)| game).collect()
    }

    pub fn all_games(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = self.paths.iter().zip(&self.texts).flat_map(|(path, text)| {
            let numbered = (1..).zip(text.split_inclusive('\n'));
            numbered.map(move |(number, text)| Line { path, number, text })
        });
        // A shard that is still being written may end in half a line.
        lines.filter(|line| !line.text.trim().is_empty() && line.text.ends_with('\n'))
    }
}

/// A game that has not been replayed yet, and where it stands.
pub struct Line<'a> {
    path: &'a Path,
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    pub fn replay(&self) -> Result<Vec<Ply>> {
        self.read(shard::read)
    }

    pub fn read<T>(&self, reader: impl Fn(&str) -> Result<T>) -> Result<T> {
        reader(self.text).with_context(|| format!("{}, line {}", self.path.display(), self.number))
    }
}
