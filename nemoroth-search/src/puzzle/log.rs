//! A solver's attempts, and their text form.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

const TITLE: &str = "Nemoroth puzzle progress, version";
const VERSION: &str = "1";

/// How an attempt at a puzzle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleResult {
    /// It was solved with no help.
    Solved,
    /// A move was wrong, or a hint or the solution was seen.
    Failed,
    /// It was passed over.
    Skipped,
}

impl PuzzleResult {
    /// Every result.
    pub const ALL: &'static [PuzzleResult] =
        &[PuzzleResult::Solved, PuzzleResult::Failed, PuzzleResult::Skipped];

    /// A fixed name in lower case, such as `"solved"`.
    pub const fn name(self) -> &'static str {
        match self {
            PuzzleResult::Solved => "solved",
            PuzzleResult::Failed => "failed",
            PuzzleResult::Skipped => "skipped",
        }
    }

    /// The result with this [name](PuzzleResult::name), in any case.
    pub fn from_name(name: &str) -> Option<PuzzleResult> {
        PuzzleResult::ALL.iter().copied().find(|result| result.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) number: usize,
    pub(super) result: PuzzleResult,
}

/// A solver's attempts at the [built-in puzzles](crate::ListedPuzzle), oldest first. From them it
/// chooses the [next](PuzzleLog::next). It displays as the text of a progress file, and is parsed
/// from that.
///
/// ```
/// use nemoroth_search::{ListedPuzzle, PuzzleLog, PuzzleResult};
///
/// let puzzles = ListedPuzzle::all();
/// let mut log = PuzzleLog::default();
/// let first = log.next(&puzzles).unwrap();
/// log.add(first.number, PuzzleResult::Solved);
/// assert_eq!(log.level().get(), 2);
/// assert_eq!(log.to_string().parse(), Ok(log));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleLog {
    pub(super) entries: Vec<Entry>,
}

impl PuzzleLog {
    /// Notes an attempt at the puzzle with this number. To try again straight after a failure is
    /// part of that attempt, and is not noted.
    pub fn add(&mut self, number: usize, result: PuzzleResult) {
        if self.entries.last() != Some(&Entry { number, result: PuzzleResult::Failed }) {
            self.entries.push(Entry { number, result });
        }
    }
}

impl fmt::Display for PuzzleLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{TITLE} {VERSION}")?;
        let mut entries = self.entries.iter();
        entries.try_for_each(|entry| writeln!(f, "{} {}", entry.number, entry.result.name()))
    }
}

/// Why a text is no [`PuzzleLog`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PuzzleLogError {
    /// The title is missing.
    #[error("it is no progress file, which begins with \"{TITLE} {VERSION}\"")]
    Untitled,
    /// The title names another version.
    #[error("it is not of version {VERSION}; a newer release may have written it")]
    Newer,
    /// A line is no attempt.
    #[error("line {line} is not a puzzle's number and then solved, failed or skipped")]
    Unreadable {
        /// From 1.
        line: usize,
    },
}

/// Letter case, line ends and blank space do not matter, and a blank text is an empty log.
impl FromStr for PuzzleLog {
    type Err = PuzzleLogError;

    fn from_str(text: &str) -> Result<PuzzleLog, PuzzleLogError> {
        let text = text.replace("\r\n", "\n");
        let mut rows =
            (1..).zip(text.split(['\n', '\r'])).filter(|(_, row)| !row.trim().is_empty());
        if let Some((_, title)) = rows.next() {
            check_title(title)?;
        }
        let read = |(line, row)| read_entry(row).ok_or(PuzzleLogError::Unreadable { line });
        Ok(PuzzleLog { entries: rows.map(read).collect::<Result<_, _>>()? })
    }
}

fn check_title(row: &str) -> Result<(), PuzzleLogError> {
    let words: Vec<&str> = row.split_whitespace().collect();
    match words.split_last() {
        Some((&version, title)) if title.join(" ").eq_ignore_ascii_case(TITLE) => {
            if version == VERSION { Ok(()) } else { Err(PuzzleLogError::Newer) }
        }
        _ => Err(PuzzleLogError::Untitled),
    }
}

fn read_entry(row: &str) -> Option<Entry> {
    let (number, result) = row.trim().split_once(char::is_whitespace)?;
    Some(Entry { number: number.parse().ok()?, result: PuzzleResult::from_name(result.trim())? })
}
