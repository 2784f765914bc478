//! The proved results of the built-in book, which outlast every network and every new book.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use nemoroth_core::Position;

pub struct Kept(Vec<Proved>);

struct Proved {
    name: String,
    position: Position,
    assessment: String,
}

impl Kept {
    /// From the book's text, if there is one.
    pub fn read(path: &Path) -> Result<Kept> {
        let place = || path.display().to_string();
        let text = if path.try_exists()? { fs::read_to_string(path) } else { Ok(String::new()) };
        let mut kept = Vec::new();
        for line in text.with_context(place)?.lines() {
            let (name, assessment) =
                line.split_once(';').with_context(|| format!("{} is no built-in book", place()))?;
            if length_of_proof(assessment).is_some() {
                let position = name.parse().with_context(place)?;
                kept.push(Proved { name: name.into(), position, assessment: assessment.into() });
            }
        }
        // Short proofs are often parts of the long ones.
        kept.sort_by_key(|proved| length_of_proof(&proved.assessment));
        Ok(Kept(kept))
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.0.iter().map(|proved| proved.position)
    }

    /// A book's text, with each kept result that it lacks or has no shorter proof of.
    pub fn added_to(&self, text: &str) -> String {
        let mut lines: BTreeMap<_, _> =
            text.lines().filter_map(|line| line.split_once(';')).collect();
        for Proved { name, assessment, .. } in &self.0 {
            let new = lines.get(name.as_str()).and_then(|new| length_of_proof(new));
            if new.is_none() || new >= length_of_proof(assessment) {
                lines.insert(name, assessment);
            }
        }
        lines.iter().map(|(name, assessment)| format!("{name};{assessment}\n")).collect()
    }
}

fn length_of_proof(assessment: &str) -> Option<u32> {
    let moves: i32 = assessment.strip_prefix('#')?.split(' ').next()?.parse().ok()?;
    Some(moves.unsigned_abs())
}
