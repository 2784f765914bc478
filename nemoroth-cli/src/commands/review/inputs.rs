//! The files that a review reads.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::args::Args;
use crate::files::{self, Format, TextFile};
use crate::{output, wording};

/// A text of games to review.
pub struct Input {
    /// What messages call it.
    pub name: String,
    /// `None` stands for the one game that `--fen`, `--moves` or `--ply` describe.
    pub path: Option<PathBuf>,
}

impl Input {
    fn of_file(path: PathBuf) -> Self {
        Self { name: files::name(&path), path: Some(path) }
    }

    /// Its file, if it has one. A file is refused if a copy of it would lack letters.
    pub fn read(&self, args: &Args) -> Result<Option<TextFile>> {
        let Some(path) = &self.path else { return Ok(None) };
        let file = TextFile::read_games(path, args.input.encoding)?;
        ensure!(
            file.is_whole() || args.output.is_none(),
            "--output would lose letters of {}, so it needs the right --encoding",
            self.name
        );
        Ok(Some(file))
    }
}

/// What the arguments name, with each folder replaced by its files of games.
pub fn list(args: &Args) -> Result<Vec<Input>> {
    let file = args.input.file.as_deref();
    if file.is_none() || !args.is_as_recorded() {
        let name = file.map_or("the game".to_owned(), files::name);
        return Ok(vec![Input { name, path: None }]);
    }
    let mut paths = Vec::new();
    for path in args.named_paths() {
        if files::is_folder(path) {
            paths.extend(in_folder(path)?);
        } else {
            paths.push(path.to_owned());
        }
    }
    Ok(paths.into_iter().map(Input::of_file).collect())
}

fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let name = files::name(folder);
    let read = || fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>();
    let entries = read().with_context(|| format!("cannot read {name}"))?;
    let (mut games, others): (Vec<_>, Vec<_>) = entries
        .iter()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .partition(|path| path.is_file() && ["pgn", "txt"].contains(&&*Format::ending(path)));
    ensure!(!games.is_empty(), "the folder {name} holds no .pgn or .txt file");
    if !others.is_empty() {
        let others = wording::count(others.len(), "other item");
        output::note(&format!("{name}: reading its .pgn and .txt files, and leaving {others} out"));
    }
    games.sort();
    Ok(games)
}
