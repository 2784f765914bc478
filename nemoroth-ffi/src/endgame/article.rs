//! What an article on a piece is made of: zugzwangs, longest mates, diagrams, and the survey's endings.

use std::fmt::Display;
use std::mem::MaybeUninit;

use libc::c_char;
use nemoroth_endgame::{Position, Survey};

use super::table::nemoroth_table;
use super::{read_legend, read_position};
use crate::boundary::{Buffer, need, read_text, reporting};
use crate::error::{nemoroth_error, nemoroth_status};

fn lines(items: impl Iterator<Item = impl Display>) -> String {
    items.map(|item| format!("{item}\n")).collect()
}

/// The FENs of the mutual zugzwangs, one on each line, with White to move and without mirror images or
/// the move limit. See nemoroth_table_prepare for the work that the first call takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_zugzwangs(
    table: Option<&nemoroth_table>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    reporting(error, || {
        buffer.print(&lines(need(table)?.0.table().zugzwangs()?.map(|zugzwang| zugzwang.position)))
    })
}

/// Likewise the FENs in which White, to move, has its longest mate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_longest_mates(
    table: Option<&nemoroth_table>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    reporting(error, || buffer.print(&lines(need(table)?.0.table().longest_mates()?)))
}

/// Who wins in general under the move limit, in words, such as "Black wins" or "Drawn in general".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_winner_text(
    table: Option<&nemoroth_table>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    reporting(error, || buffer.print(&need(table)?.0.stats()?.winner_text()))
}

/// A position and its nemoroth_table_mating_line, as one game in PGN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_pgn(
    table: Option<&nemoroth_table>,
    fen: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    reporting(error, || {
        let table = need(table)?.0.table();
        // SAFETY: the caller's text ends in a NUL.
        let position = unsafe { read_position(fen, table.variant()) }?;
        buffer.print(&table.pgn(&position)?)
    })
}

/// A chess FEN as an SVG picture, with Black at the bottom if `flipped` is not 0. `legend` defines its
/// fairy letters, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_endgame_svg(
    fen: *const c_char,
    legend: *const c_char,
    flipped: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    reporting(error, || {
        // SAFETY: the caller's text ends in a NUL.
        let position = Position::with_any_kings(unsafe { read_text(fen) }?)
            .map_err(|error| nemoroth_error::new(nemoroth_status::InvalidPosition, error))?;
        // SAFETY: the caller's text is NULL or ends in a NUL.
        let legend = unsafe { read_legend(legend) }?;
        buffer.print(&position.svg(&legend, flipped != 0)?)
    })
}

/// Every named piece but the pawn, and then every pair of the minor ones, one on each line, as
/// nemoroth_table_new takes them: "rook", "bishop knight".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_survey_endings(
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    reporting(error, || {
        let Survey { alone, pairs, .. } = Survey::new()?;
        buffer.print(&(lines(alone.iter()) + &lines(pairs.iter().map(|pair| pair.join(" ")))))
    })
}
