//! Saving a table, and opening it again.

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::mem::MaybeUninit;
use std::path::Path;

use libc::c_char;
use nemoroth_endgame::{ClockedTable, Table};
use nemoroth_search::files;

use super::table::nemoroth_table;
use super::work::{nemoroth_table_options, read_limit, read_options};
use crate::boundary::{hand_over, need, read_text, reporting};
use crate::error::{nemoroth_error, nemoroth_status};
use crate::file::unwritable;

/// Writes a table to a file, as nemoroth_file_save does. It replaces a file of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_save(
    table: Option<&nemoroth_table>,
    path: *const c_char,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's text ends in a NUL.
        let path = unsafe { read_text(path) }?;
        let table = need(table)?.0.table();
        files::replace(Path::new(path), |file| table.write_to(BufWriter::new(file)))
            .map_err(|cause| unwritable(path, cause))
    })
}

/// Opens a table that was saved. Of the `options`, which may be NULL, the threads and the two limits
/// count. A file that is no table or is damaged gives NEMOROTH_STATUS_INVALID_TABLE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_open(
    path: *const c_char,
    options: *const nemoroth_table_options,
    table: Option<&mut MaybeUninit<*mut nemoroth_table>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's text ends in a NUL.
        let path = unsafe { read_text(path) }?;
        // SAFETY: the caller's struct is as the header asks.
        let limit = unsafe { read_limit(options) }?;
        // SAFETY: as above.
        let options = unsafe { read_options(options) }?;
        let table = need(table)?;
        let file = File::open(path).map_err(|cause| {
            nemoroth_error::new(nemoroth_status::UnreadableFile, format!("{path}: {cause}"))
        })?;
        let opened = Table::read_from(BufReader::new(file), &options)?;
        hand_over(Some(table), nemoroth_table(ClockedTable::new(opened, limit).into()))
    })
}
