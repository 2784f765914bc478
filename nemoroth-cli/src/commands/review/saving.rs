//! Where the annotated games go.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files::{self, Destination, Format, NewGames, TextFile};

/// Where the games of one input go.
pub enum Target {
    /// Back into the file that they came from, which keeps its encoding.
    InPlace(PathBuf),
    Other(Destination),
}

impl Target {
    /// Refuses now what saving the games of `file` at `path` would refuse after the review.
    pub fn new(path: &Path, file: Option<&TextFile>, network: Option<&Path>) -> Result<Self> {
        match file.filter(|file| file.is_at(path)) {
            Some(file) => file.ensure_rewritable(path).map(|()| Self::InPlace(path.to_owned())),
            None => Destination::new(path, Format::Pgn, network).map(Self::Other),
        }
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self, Self::Other(destination) if destination.is_stdout())
    }

    /// Saves the reviewed `games` of `file`. Elsewhere than in place, they go as the whole `text`.
    pub fn save(&self, file: Option<&mut TextFile>, games: NewGames, text: &str) -> Result<()> {
        match self {
            Self::InPlace(path) => file.context("no file was read")?.rewrite(path, games),
            Self::Other(destination) if text.ends_with('\n') => destination.write(text),
            Self::Other(destination) => destination.write(&format!("{text}\n")),
        }
    }
}

/// Refuses to copy a file whose letters were not all read.
pub fn ensure_whole(file: &TextFile) -> Result<()> {
    ensure!(
        file.is_whole(),
        "--output would lose letters of {}, so it needs the right --encoding",
        files::name(file.path())
    );
    Ok(())
}

/// The path in `folder` for each input. None takes the place of another input, or of its games.
/// The folder is made if it is missing.
pub fn paths_in(folder: &Path, inputs: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let real = |path: &Path| fs::canonicalize(path).ok();
    let read: HashSet<_> = inputs.iter().filter_map(|input| real(input)).collect();
    let mut taken = HashSet::new();
    let place = |input: &PathBuf| {
        let name = input.file_name().filter(|_| !files::is_stdin(input));
        let path = folder.join(name.context("--output names a folder, but the input has no name")?);
        let is_other_input = |it: PathBuf| read.contains(&it) && Some(it) != real(input);
        // Some file systems ignore the case of letters.
        let is_new = taken.insert(path.to_string_lossy().to_lowercase());
        ensure!(
            is_new && !real(&path).is_some_and(is_other_input),
            "cannot write {}: it would stand for two of the files given",
            path.display()
        );
        Ok(path)
    };
    let paths = inputs.iter().map(place).collect::<Result<_>>()?;
    fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
    Ok(paths)
}
