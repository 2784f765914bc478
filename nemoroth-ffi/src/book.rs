//! Opening books in files.

use std::mem::MaybeUninit;
use std::path::Path;
use std::sync::Arc;

use libc::c_char;
use nemoroth_search::book::{Book, BookError, SharedBook};
use nemoroth_search::job::lock;

use crate::boundary::{Outcome, need, read_text, reporting};
use crate::engine::nemoroth_engine;
use crate::error::{nemoroth_error, nemoroth_status};

fn read(path: &str) -> Outcome<SharedBook> {
    let book = Book::load(Path::new(path)).map_err(|cause| {
        let status = match cause {
            BookError::Io(_) | BookError::Locked => nemoroth_status::UnreadableFile,
            _ => nemoroth_status::InvalidBook,
        };
        nemoroth_error::new(status, format!("cannot read the book {path}: {cause}"))
    })?;
    Ok(Arc::new(book))
}

/// Plays from the opening book in a file from now on, at any level, and turns the option `book` on.
/// The book is read once, as it is now. A NULL `path` drops it, and turns the option off.
/// NEMOROTH_STATUS_UNREADABLE_FILE and NEMOROTH_STATUS_INVALID_BOOK leave the engine as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_load_book(
    engine: Option<&nemoroth_engine>,
    path: *const c_char,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let shared = &need(engine)?.0;
        shared.engine.run(|engine, _| {
            let book = if path.is_null() {
                None
            } else {
                // SAFETY: the caller's text ends in a NUL.
                Some(read(unsafe { read_text(path) }?)?)
            };
            engine.set_book(book);
            *lock(&shared.options) = engine.options().clone();
            Ok(())
        })?
    })
}
