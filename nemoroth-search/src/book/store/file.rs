//! A book with its file: storing findings, and what follows from them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use nemoroth_core::{Color, Game, Position, ProofError, ProofGraph};

use super::entry::{Entry, Finding};
use super::parents::Parents;
use super::proved::Moves;
use super::{Book, BookError, Findings, children, database, survey};
use crate::Score;
use crate::book::Lookup;

/// As `tried`, it marks a position whose moves' proofs are too large to join.
const TOO_LARGE: u64 = u64::MAX;

/// A book whose every change is in its file before the call returns.
///
/// ```
/// use nemoroth_core::{Position, Record};
/// use nemoroth_search::book::{BookFile, Findings};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("mine.book");
/// let record: Record = "1. Bd3 Gb6".parse()?;
/// BookFile::open_or_new(&path)?.add(Findings::of_games(&[record], 24))?;
///
/// let file = BookFile::open(&path)?;
/// assert!(file.book().has(&Position::default()));
/// assert_eq!(file.book().tally().unsearched, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BookFile {
    path: PathBuf,
    /// False for a new book, until something is added.
    is_made: bool,
    pub(super) book: Book,
    /// None until something is added, since readers have no use for it.
    parents: Option<Parents>,
}

impl BookFile {
    /// Whether a file that begins with these bytes is a database such as a book, sound or not.
    pub fn has_signature(start: &[u8]) -> bool {
        start.starts_with(b"redb\x1a")
    }

    /// Reads a book, unless any part of its file is damaged.
    pub fn open(path: &Path) -> Result<BookFile, BookError> {
        let book = Book::load(path)?;
        Ok(BookFile { path: path.to_owned(), is_made: true, book, parents: None })
    }

    /// Where there is no file, it starts an empty book. The first [`add`](Self::add) makes its file.
    pub fn open_or_new(path: &Path) -> Result<BookFile, BookError> {
        if path.try_exists()? {
            return BookFile::open(path);
        }
        Ok(BookFile { path: path.to_owned(), is_made: false, book: Book::default(), parents: None })
    }

    /// The positions and their scores.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// The proof of a game's position, checked once more against what the book says of it.
    pub fn proof(&self, game: &Game) -> Result<ProofGraph, BookError> {
        let position = game.position();
        let entry = self.book.entries.get(position).filter(|entry| entry.is_proved());
        let entry = entry.ok_or(BookError::NoProof)?;
        self.book.assessment(game).ok_or(BookError::Repeated)?;
        survey::rechecked(&self.path, position, entry)?.proof.ok_or(BookError::NoProof)
    }

    /// Stores findings, and then the proofs that follow from them. But for the first call, which
    /// goes through the book once, the cost follows what changes.
    pub fn add(&mut self, Findings(mut findings): Findings) -> Result<(), BookError> {
        findings.retain(|found| self.book.lacks(&found.position, &found.entry));
        let mut joinable = HashSet::new();
        let mut parents = self.parents.take().unwrap_or_else(|| {
            let parents = Parents::within(&self.book);
            // A program may have been killed between storing a proof and joining it.
            let proved = self.book.entries.iter().filter(|(_, entry)| entry.is_proved());
            joinable.extend(proved.flat_map(|(position, _)| parents.of(position)));
            parents
        });
        loop {
            self.write(&findings)?;
            let mut changed = Vec::new();
            for Finding { position, entry, .. } in &findings {
                if !self.book.has(position) && !entry.is_proved() {
                    parents.add(position);
                    joinable.insert(*position);
                }
                if self.book.absorb(*position, entry) {
                    changed.push(*position);
                }
                if entry.is_proved() {
                    joinable.extend(parents.of(position));
                }
            }
            self.book.back_up_above(changed, &parents);
            let open = joinable.drain().filter(|position| self.may_join(position));
            let joined = open.filter_map(|position| self.join_proofs(&position).transpose());
            findings = joined.collect::<Result<_, _>>()?;
            if findings.is_empty() {
                self.parents = Some(parents);
                return Ok(());
            }
        }
    }

    fn write(&mut self, findings: &[Finding]) -> Result<(), BookError> {
        // Another program may have made the file meanwhile.
        let is_written = !self.is_made && database::create(&self.path, findings)?;
        self.is_made = true;
        if is_written || findings.is_empty() { Ok(()) } else { database::add(&self.path, findings) }
    }

    fn may_join(&self, position: &Position) -> bool {
        let entry = self.book.entries.get(position);
        entry.is_some_and(|entry| !entry.is_proved() && entry.tried != TOO_LARGE)
    }

    /// The proof of a position that has a move proved to win, or only moves proved to lose.
    fn join_proofs(&self, position: &Position) -> Result<Option<Finding>, BookError> {
        let mate = |next: &Position| match self.book.entries.get(next)?.score()? {
            Score::Mate(moves) => Some(moves),
            Score::Centipawns(_) => None,
        };
        let wins =
            children(position).filter(|(_, next)| mate(next).is_some_and(|moves| moves <= 0));
        let mut moves = Moves::default();
        let turn = position.turn();
        let winner: Color =
            if let Some((mv, next)) = wins.max_by_key(|(mv, next)| (mate(next), *mv)) {
                self.learn(&mut moves, &next)?;
                moves.add(position, mv, 0);
                turn
            } else if children(position).all(|(_, next)| mate(&next).is_some()) {
                let mut replies: Vec<Position> = children(position).map(|(_, next)| next).collect();
                // Where proofs overlap, the first one's moves are kept.
                replies.sort_by_key(mate);
                for next in &replies {
                    self.learn(&mut moves, next)?;
                }
                !turn
            } else {
                return Ok(None);
            };
        match moves.prove(position, winner) {
            Err(BookError::BadProof(ProofError::TooLarge)) => Ok(Some(Finding::unproved(
                *position,
                Entry { tried: TOO_LARGE, ..Entry::default() },
            ))),
            proved => proved.map(Some),
        }
    }

    fn learn(&self, moves: &mut Moves, proved: &Position) -> Result<(), BookError> {
        let graph = database::proof(&self.path, proved)?;
        moves.learn(&graph).map(drop).or(Err(BookError::Damaged))
    }
}
