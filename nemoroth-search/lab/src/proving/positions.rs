//! Reading a set of positions, with a FEN on each line.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use nemoroth_core::Position;

pub fn read(path: &Path) -> Result<Vec<Position>> {
    let parsed = || parse(&encoding_rs::UTF_8.decode(&fs::read(path)?).0);
    parsed().with_context(|| path.display().to_string())
}

fn parse(text: &str) -> Result<Vec<Position>> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
    let position = |(number, line): (u32, &str)| {
        line.parse().with_context(|| format!("line {number} is no FEN"))
    };
    let positions: Vec<Position> = lines.map(position).collect::<Result<_>>()?;
    ensure!(!positions.is_empty(), "it has no position");
    Ok(positions)
}
