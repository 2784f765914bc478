//! One object for every ending.

use std::mem::MaybeUninit;

use libc::{c_char, c_void};
use nemoroth_endgame::Tablebase;

use super::probe::{nemoroth_probe, write_probe};
use super::table::nemoroth_table;
use super::work::{
    listener, nemoroth_table_options, nemoroth_table_progress, read_limit, read_options,
};
use super::{read_legend, read_position};
use crate::boundary::{Outcome, hand_over, need, read_text, reporting};
use crate::error::{nemoroth_error, nemoroth_status};

/// Probes any position of up to five men. It makes the endings that are missing, and keeps them in its
/// folder for next time. Threads may share one, and processes may share a folder.
#[derive(Debug)]
pub struct nemoroth_tablebase(Tablebase);

/// Opens a folder as a tablebase, and makes the folder if it is not there. If `folder` is NULL, that of
/// the `options` is used; with neither, nothing is left on disk. `legend` and `options` are as for
/// nemoroth_table_for_position, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_tablebase_open(
    folder: *const c_char,
    legend: *const c_char,
    options: *const nemoroth_table_options,
    tablebase: Option<&mut MaybeUninit<*mut nemoroth_tablebase>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let tablebase = need(tablebase)?;
        // SAFETY: the caller's struct is as the header asks.
        let limit = unsafe { read_limit(options) }?;
        // SAFETY: as above.
        let mut options = unsafe { read_options(options) }?;
        if !folder.is_null() {
            // SAFETY: the caller's text ends in a NUL.
            options.tablebase = Some(unsafe { read_text(folder) }?.into());
        }
        // SAFETY: the caller's text is NULL or ends in a NUL.
        let opened = Tablebase::new(options, unsafe { read_legend(legend) }?, limit)?;
        hand_over(Some(tablebase), nemoroth_tablebase(opened))
    })
}

/// Releases a tablebase. Its folder stays, and so do the tables that it has handed out.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_tablebase_free(tablebase: Option<Box<nemoroth_tablebase>>) {
    drop(tablebase);
}

/// The table that holds a position, ready to probe it, for you to release. What is missing is made
/// first, with `progress`, which may be NULL. What was finished before a stop stays in the folder. A
/// file there that is damaged or cannot be written gives NEMOROTH_STATUS_INVALID_TABLE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_tablebase_table(
    tablebase: Option<&nemoroth_tablebase>,
    fen: *const c_char,
    progress: nemoroth_table_progress,
    user_data: *mut c_void,
    table: Option<&mut MaybeUninit<*mut nemoroth_table>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let table = need(table)?;
        // SAFETY: the caller's text ends in a NUL, and it gave this function for this data.
        hand_over(Some(table), unsafe { table_for(tablebase, fen, progress, user_data) }?)
    })
}

/// As nemoroth_table_probe, with the table that nemoroth_tablebase_table would give.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_tablebase_probe(
    tablebase: Option<&nemoroth_tablebase>,
    fen: *const c_char,
    progress: nemoroth_table_progress,
    user_data: *mut c_void,
    probe: *mut nemoroth_probe,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's text ends in a NUL, and it gave this function for this data.
        let table = unsafe { table_for(tablebase, fen, progress, user_data) }?;
        // SAFETY: as above, and the caller's struct has its stated size.
        unsafe { write_probe(&table, fen, probe) }
    })
}

/// # Safety
/// `fen` is NULL or ends in a NUL, and `progress` may be called with `user_data`.
unsafe fn table_for(
    tablebase: Option<&nemoroth_tablebase>,
    fen: *const c_char,
    progress: nemoroth_table_progress,
    user_data: *mut c_void,
) -> Outcome<nemoroth_table> {
    let tablebase = &need(tablebase)?.0;
    // SAFETY: by this function's contract.
    let position = unsafe { read_position(fen, &tablebase.options().variant) }?;
    // SAFETY: by this function's contract.
    Ok(nemoroth_table(tablebase.table_for(&position, unsafe { listener(progress, user_data) })?))
}
