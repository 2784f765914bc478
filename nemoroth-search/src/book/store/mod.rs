//! Books in files, and their growth.

mod database;
mod entry;
mod export;
mod file;
mod findings;
mod grow;
mod minimax;
mod outlook;
mod pages;
mod parents;
mod plan;
mod proved;
mod row;
mod salvage;
mod survey;

use std::collections::HashMap;
use std::io;
use std::path::Path;

use nemoroth_core::{Move, Position, ProofError};
use thiserror::Error;

pub use file::BookFile;
pub use findings::Findings;
pub use grow::{Growth, Progress};
pub use salvage::Damage;
pub use survey::check;

use super::{Assessment, Lookup};
use crate::{EngineError, Score};
use entry::Entry;

/// Stands for a mate that has not passed the checker.
const ALL_BUT_PROVED: i32 = 3000;

/// Why a book could not be read or changed.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file does not begin as a book does.
    #[error("it is no book, or it is damaged")]
    NotABook,
    /// A part of the file is damaged. [`check`] says which, and [`Findings::of_book`] rescues the rest.
    #[error("it is damaged")]
    Damaged,
    /// The file has this version of the format, which is newer than the library.
    #[error("it is a book of version {0}, from a later release")]
    LaterVersion(u32),
    /// Another program has held the file for half a minute.
    #[error("another program has kept it locked")]
    Locked,
    /// A proof has failed the checker.
    #[error("the proof does not hold")]
    BadProof(#[from] ProofError),
    /// A proof rests on its game's repetitions, of which a book knows nothing.
    #[error("the proof needs the repetition ban, so it holds only after its own game")]
    NeedsBan,
    /// The position is not proved.
    #[error("the book has no proof of this position")]
    NoProof,
    /// The book does not [apply to](super::applies_to) the game.
    #[error("the game has repeated a position, so the book's proof need not hold in it")]
    Repeated,
    /// An export would have too many moves.
    #[error("the tree has more than {} moves; ask for fewer plies", export::MAX_MOVES)]
    TooLarge,
    /// The threads or the memory for growing were refused.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// All of a [`BookFile`] but its proofs, held in memory. It is read through [`Lookup`].
#[derive(Default)]
pub struct Book {
    entries: HashMap<Position, Entry>,
    tally: Tally,
    /// Minimax values, of the open positions whose moves are all judged.
    backed_up: HashMap<Position, Option<(Score, Move)>>,
}

/// A book's positions, by what is known of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Those with a checked proof of a win or a loss.
    pub proved: usize,
    /// Those with a searched score.
    pub estimated: usize,
    /// Those with neither.
    pub unsearched: usize,
}

impl Lookup for Book {
    fn stored(&self, position: &Position) -> Option<Assessment> {
        match self.backed_up.get(position) {
            Some(&Some((score, best))) => Some(Assessment { score, pv: vec![best] }),
            _ => self.entries.get(position)?.assessment.clone(),
        }
    }

    fn is_own(&self, position: &Position) -> bool {
        self.entries.get(position).is_some_and(|entry| entry.is_own)
    }
}

impl Tally {
    fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Tally {
        let mut tally = Tally::default();
        entries.into_iter().for_each(|entry| *tally.count_of(entry) += 1);
        tally
    }

    fn count_of(&mut self, entry: &Entry) -> &mut usize {
        match entry.score() {
            Some(Score::Mate(_)) => &mut self.proved,
            Some(Score::Centipawns(_)) => &mut self.estimated,
            None => &mut self.unsearched,
        }
    }
}

impl Book {
    /// Reads a book as it is now, unless any part of its file is damaged. The file is not needed
    /// again, so others may go on growing it.
    ///
    /// ```no_run
    /// use std::sync::Arc;
    /// use nemoroth_search::{Engine, book::Book};
    ///
    /// let book = Book::load("mine.book".as_ref())?;
    /// Engine::default().set_book(Some(Arc::new(book)));
    /// # Ok::<(), nemoroth_search::book::BookError>(())
    /// ```
    pub fn load(path: &Path) -> Result<Book, BookError> {
        Ok(Book::of(survey::entries(path)?))
    }

    fn of(entries: HashMap<Position, Entry>) -> Book {
        let positions = entries.keys().copied().collect();
        let tally = Tally::of(entries.values());
        let mut book = Book { entries, tally, backed_up: HashMap::new() };
        book.back_up(positions);
        book
    }

    /// How many positions it has.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Whether it has the position, judged or not.
    pub fn has(&self, position: &Position) -> bool {
        self.entries.contains_key(position)
    }

    fn score(&self, position: &Position) -> Option<Score> {
        let backed_up = self.backed_up.get(position).copied().flatten();
        backed_up.map(|(score, _)| score).or_else(|| self.entries.get(position)?.score())
    }

    fn is_proved(&self, position: &Position) -> bool {
        self.entries.get(position).is_some_and(Entry::is_proved)
    }

    /// Whether it would learn anything from an entry.
    fn lacks(&self, position: &Position, news: &Entry) -> bool {
        self.entries.get(position).is_none_or(|old| {
            let mut new = old.clone();
            new.absorb(news);
            new != *old
        })
    }

    /// Takes in an entry, and returns whether the position's assessment has changed.
    fn absorb(&mut self, position: Position, news: &Entry) -> bool {
        let entry = self.entries.entry(position).or_insert_with(|| {
            self.tally.unsearched += 1;
            Entry::default()
        });
        *self.tally.count_of(entry) -= 1;
        let has_changed = entry.absorb(news);
        *self.tally.count_of(entry) += 1;
        has_changed
    }
}

fn children(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    position.legal_moves().into_iter().map(|mv| (mv, position.play_unchecked(mv)))
}

/// The mover's lead in hundredths.
fn lead(score: Score) -> i32 {
    match score {
        Score::Centipawns(hundredths) => hundredths.clamp(-ALL_BUT_PROVED, ALL_BUT_PROVED),
        Score::Mate(1..) => ALL_BUT_PROVED,
        Score::Mate(_) => -ALL_BUT_PROVED,
    }
}

/// The score, with no claim to be proved.
fn estimate(score: Score) -> Score {
    Score::Centipawns(lead(score))
}
