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
        let mut games = Vec::new();
        let mut count = 0;
        for (path, text) in self.paths.iter().zip(&self.texts) {
            for (number, text) in (1..).zip(text.split_inclusive('\n')) {
                // A shard that is still being written may end in half a line.
                if text.trim().is_empty() || !text.ends_with('\n') {
                    continue;
                }
                let part = if count % HELD_OUT_STEP == 0 { Part::HeldOut } else { Part::Trained };
                if part == wanted {
                    games.push(Line { path, number, text });
                }
                count += 1;
            }
        }
        games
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
        let place = || format!("{}, line {}", self.path.display(), self.number);
        shard::read(self.text).with_context(place)
    }
}
