//! Where the annotated games go.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::args::Args;
use super::inputs::Input;
use crate::files::{self, Destination, Format, NewGames, TextFile};

/// Where the PGN of all the inputs goes.
pub enum Output {
    Nowhere,
    /// The only input goes to this file, which may be its own.
    File(PathBuf),
    /// Each input goes to a file of its own name.
    Folder(PathBuf),
    /// The texts are gathered, and written at the end.
    Joined {
        destination: Destination,
        texts: Vec<String>,
    },
}

impl Output {
    pub fn new(args: &Args, inputs: &[Input]) -> Result<Self> {
        let Some(output) = args.output_pgn() else { return Ok(Self::Nowhere) };
        let paths: Vec<&Path> = inputs.iter().filter_map(|input| input.path.as_deref()).collect();
        if args.output_folder().is_some() && !paths.is_empty() {
            ensure_room_for_each(output, &paths)?;
            Ok(Self::Folder(output.to_owned()))
        } else if args.has_several_files() {
            let read = paths.into_iter().chain(args.engine.network());
            let destination = Destination::new(output, Format::Pgn, read)?;
            Ok(Self::Joined { destination, texts: Vec::new() })
        } else {
            Ok(Self::File(output.to_owned()))
        }
    }

    /// The place for the games of `file`. It refuses now what saving would refuse after the review.
    pub fn target(
        &mut self,
        file: Option<&TextFile>,
        network: Option<&Path>,
    ) -> Result<Target<'_>> {
        let path = match self {
            Self::Nowhere => return Ok(Target::Nowhere),
            Self::Joined { texts, .. } => return Ok(Target::Joined(texts)),
            Self::File(path) => path.clone(),
            Self::Folder(folder) => {
                fs::create_dir_all(&folder)
                    .with_context(|| format!("cannot write {}", folder.display()))?;
                path_in(folder, file.context("no file was read")?.path())?
            }
        };
        match file {
            Some(file) if file.is_at(&path) => {
                file.ensure_rewritable(&path)?;
                Ok(Target::InPlace(path))
            }
            _ => Ok(Target::Other(Destination::new(&path, Format::Pgn, network)?)),
        }
    }

    /// Writes what was gathered.
    pub fn finish(self) -> Result<()> {
        match self {
            Self::Joined { destination, texts } if !texts.is_empty() => {
                destination.write(&texts.join("\n"))
            }
            _ => Ok(()),
        }
    }
}

/// Where the games of one input go.
pub enum Target<'a> {
    Nowhere,
    /// Back into the file that they came from, which keeps its encoding.
    InPlace(PathBuf),
    Other(Destination),
    Joined(&'a mut Vec<String>),
}

impl Target<'_> {
    /// Saves the reviewed `games` of `file`. Elsewhere than in place, they go as the whole `text`.
    pub fn save(self, file: Option<&mut TextFile>, games: NewGames, text: &str) -> Result<()> {
        match self {
            Self::Nowhere => {}
            Self::InPlace(path) => file.context("no file was read")?.rewrite(&path, games)?,
            Self::Other(destination) if text.ends_with('\n') => destination.write(text)?,
            Self::Other(destination) => destination.write(&format!("{text}\n"))?,
            Self::Joined(texts) => texts.push(format!("{}\n", text.trim_end())),
        }
        Ok(())
    }
}

fn path_in(folder: &Path, input: &Path) -> Result<PathBuf> {
    match input.file_name() {
        Some(name) if !files::is_stdin(input) => Ok(folder.join(name)),
        _ => bail!("--output names a folder, but the input has no name"),
    }
}

/// Refuses a folder in which one input would take the place of another, or of its games.
fn ensure_room_for_each(folder: &Path, inputs: &[&Path]) -> Result<()> {
    let real = |path: &Path| fs::canonicalize(path).ok();
    let read: HashSet<_> = inputs.iter().filter_map(|input| real(input)).collect();
    let mut taken = HashSet::new();
    for input in inputs {
        let path = path_in(folder, input)?;
        // Some file systems ignore the case of letters.
        let is_free = taken.insert(path.to_string_lossy().to_lowercase());
        let is_an_input = real(&path).is_some_and(|found| read.contains(&found));
        let is_another_input = is_an_input && real(&path) != real(input);
        ensure!(
            is_free && !is_another_input,
            "cannot write {}: it would stand for two of the files given",
            path.display()
        );
    }
    Ok(())
}
