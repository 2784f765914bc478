//! Reading a whole book, and noticing damage before anything is believed.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use nemoroth_core::Position;

use super::entry::{Entry, Finding};
use super::{Book, BookError, Damage, Tally, database, salvage};
use crate::Score;
use crate::book::Assessment;

/// A file that has no position in so many bytes is no book.
const HEAD_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    /// Every proof is checked, and none is needed afterwards.
    Check,
    /// Only the proofs that this book lacks are checked.
    MergeInto(&'a Book),
}

/// Checks every page, row and proof of a book. The tally is of what is sound.
pub fn check(path: &Path) -> Result<(Tally, Option<Damage>), BookError> {
    let (findings, damage) = survey(path, Purpose::Check)?;
    Ok((Tally::of(findings.iter().map(|found| &found.entry)), damage))
}

/// A finding for each position, and the damage if there is any.
pub(super) fn survey(
    path: &Path,
    purpose: Purpose<'_>,
) -> Result<(Vec<Finding>, Option<Damage>), BookError> {
    match survey_intact(path, purpose) {
        Err(BookError::Damaged) => {
            let (findings, damage) = salvage::salvage(&fs::read(path)?);
            Ok((findings, Some(damage)))
        }
        intact => Ok((intact?, None)),
    }
}

fn survey_intact(path: &Path, purpose: Purpose<'_>) -> Result<Vec<Finding>, BookError> {
    let finding = |(position, entry): (Position, Entry)| match purpose {
        _ if !entry.is_proved() => Ok(Finding::unproved(position, entry)),
        Purpose::Check => Ok(Finding { proof: None, ..rechecked(path, &position, &entry)? }),
        Purpose::MergeInto(book) => match book.entries.get(&position) {
            Some(known) if !entry.knows_better_than(known) => {
                Ok(Finding::unproved(position, entry.unjudged()))
            }
            _ => rechecked(path, &position, &entry),
        },
    };
    entries(path)?.into_iter().map(finding).collect()
}

/// The entries of a book whose checksums all hold.
pub(super) fn entries(path: &Path) -> Result<HashMap<Position, Entry>, BookError> {
    let entries = match database::entries(path) {
        Err(BookError::Damaged) if !salvage::has_positions(&head(path)?) => {
            return Err(BookError::NotABook);
        }
        entries => entries?,
    };
    // In version 1, writing to a page gave any damage on it a good checksum.
    for (position, entry) in &entries {
        if entry.assessment.as_ref().is_some_and(is_at_odds_with_its_line) {
            rechecked(path, position, entry)?;
        }
    }
    Ok(entries)
}

fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn is_at_odds_with_its_line(assessment: &Assessment) -> bool {
    let plies = match assessment.score {
        Score::Mate(moves @ 1..) => 2 * moves - 1,
        Score::Mate(moves) => -2 * moves,
        Score::Centipawns(_) => return false,
    };
    assessment.pv.len() != plies as usize
}

/// The stored proof of a position, if it passes the checker and shows what is claimed.
pub(super) fn rechecked(
    path: &Path,
    position: &Position,
    claimed: &Entry,
) -> Result<Finding, BookError> {
    let mut found =
        Finding::checked(database::proof(path, position)?).or(Err(BookError::Damaged))?;
    // Another program may since have stored a shorter proof.
    let holds = match (claimed.score(), found.entry.score()) {
        (Some(Score::Mate(claimed)), Some(Score::Mate(shown))) => {
            (claimed > 0) == (shown > 0) && shown.abs() <= claimed.abs()
        }
        _ => false,
    };
    found.entry.absorb(&claimed.unjudged());
    if holds && found.position == *position { Ok(found) } else { Err(BookError::Damaged) }
}
