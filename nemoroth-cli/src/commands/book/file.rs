//! Opening a book's file, and what is said about it.

use std::panic;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};
use nemoroth_core::Game;
use nemoroth_search::book::{self, Book, BookError, BookFile, Tally};

use crate::files::{self, Format};
use crate::output;
use crate::wording::plural;

pub fn open(path: &Path) -> Result<BookFile> {
    BookFile::open(path).map_err(|cause| failure("read", path, cause))
}

/// A book for an engine to play from.
pub fn load(path: &Path) -> Result<Book> {
    Book::load(path).map_err(|cause| failure("read", path, cause))
}

/// A new book gets its file only when something is added.
pub fn open_or_new(path: &Path) -> Result<BookFile> {
    if !path.exists() {
        let named = Format::Book.ensure_named_by(path);
        named.with_context(|| format!("cannot open the book {}", path.display()))?;
    }
    BookFile::open_or_new(path).map_err(|cause| failure("open", path, cause))
}

pub fn failure(verb: &str, path: &Path, cause: BookError) -> Error {
    explained(path, cause).context(format!("cannot {verb} the book {}", path.display()))
}

/// The cause, with the command that helps.
pub fn explained(path: &Path, cause: BookError) -> Error {
    let name = path.display();
    match cause {
        BookError::Damaged => {
            anyhow!("{cause}; `nemoroth book check {name}` says where, and {}", rescue(path))
        }
        BookError::NotABook => files::in_place_of_book(path).map_or(cause.into(), Error::msg),
        _ => cause.into(),
    }
}

/// A panic of the database on a damaged file is caught, and is reported as an error.
pub fn hush_database_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !info.location().is_some_and(|place| place.file().contains("redb")) {
            report(info);
        }
    }));
}

pub fn rescue(path: &Path) -> String {
    format!("`nemoroth book merge new.book {}` rescues all that is sound", path.display())
}

/// Says why a book has no verdict for a game whose position it may have.
pub fn note_repetition(game: &Game) {
    if !book::applies_to(game) {
        output::note("a position has occurred twice and may again, so no book judges this game");
    }
}

pub fn contents(Tally { proved, estimated, unsearched, .. }: Tally) -> String {
    let all = proved + estimated + unsearched;
    let positions = plural(all as u64, "position");
    format!(
        "{all} {positions}: {proved} proved, {estimated} estimated, {unsearched} not searched yet"
    )
}
