//! Saving a file so that nothing is lost.

use std::fmt::Display;
use std::io::Write;
use std::mem::MaybeUninit;
use std::path::Path;

use libc::c_char;
use nemoroth_search::files;

use crate::boundary::{read_bytes, read_text, reporting};
use crate::error::{nemoroth_error, nemoroth_status};

pub(crate) fn unwritable(path: &str, cause: impl Display) -> nemoroth_error {
    nemoroth_error::new(nemoroth_status::UnwritableFile, format!("{path}: {cause}"))
}

/// Writes `length` bytes, such as a record's PGN, to a file as the command line does: whole or not at
/// all, and keeping the file's links, owner, group and mode. It waits up to half a minute for another
/// writer. Unless `expected` is NULL, the file must still hold those `expected_length` bytes, so that
/// a change since you read it is not lost; a missing file counts as empty. If it does not, or cannot
/// be written, the status is NEMOROTH_STATUS_UNWRITABLE_FILE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_file_save(
    path: *const c_char,
    content: *const c_char,
    length: usize,
    expected: *const c_char,
    expected_length: usize,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's text ends in a NUL.
        let name = unsafe { read_text(path) }?;
        // SAFETY: the caller's content has this length.
        let content = unsafe { read_bytes(content, length) }?;
        let path = Path::new(name);
        if expected.is_null() {
            return files::replace(path, |file| file.write_all(content))
                .map_err(|cause| unwritable(name, cause));
        }
        // SAFETY: the caller's bytes have this length.
        let expected = unsafe { read_bytes(expected, expected_length) }?;
        match files::replace_if_unchanged(path, expected, content) {
            Ok(true) => Ok(()),
            Ok(false) => Err(unwritable(name, "it has changed since it was read")),
            Err(cause) => Err(unwritable(name, cause)),
        }
    })
}
