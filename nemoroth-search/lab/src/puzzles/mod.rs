//! The list of puzzles: adding to it, and rating it.

pub mod mine;
pub mod rate;
mod variety;

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use nemoroth_search::{ListedPuzzle, files};

/// Reads a list, whose puzzles are numbered from 1 with no gap.
fn read_list(path: &Path) -> Result<Vec<ListedPuzzle>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let read = |(number, row)| {
        let listed = ListedPuzzle::from_row(row).filter(|listed| listed.number == number);
        listed.with_context(|| format!("{}, line {number}: no puzzle {number}", path.display()))
    };
    (1..).zip(text.lines()).map(read).collect()
}

fn write_list(path: &Path, list: &[ListedPuzzle]) -> Result<()> {
    let text: String = list.iter().map(|listed| format!("{listed}\n")).collect();
    files::replace(path, |file| file.write_all(text.as_bytes()))
        .with_context(|| path.display().to_string())
}
