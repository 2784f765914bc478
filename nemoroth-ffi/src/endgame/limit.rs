//! A table's answers under its move limit.

use std::mem::MaybeUninit;

use libc::{c_char, c_void};
use nemoroth_endgame::{Category, Question};

use super::read_position;
use super::table::nemoroth_table;
use super::work::{listener, nemoroth_table_progress};
use crate::boundary::{Buffer, in_range, need, put, reporting};
use crate::error::{nemoroth_error, nemoroth_status};

/// The result for the side to move under the table's move limit, at the FEN's own halfmove clock.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_category {
    /// Neither side can force mate.
    Draw = 0,
    /// It mates, and the limit does not stop it.
    Win = 1,
    /// It is mated, and the limit does not save it.
    Loss = 2,
    /// It would mate, but the limit draws the game first.
    CursedWin = 3,
    /// It would be mated, but the limit draws the game first.
    BlessedLoss = 4,
}

/// The call that nemoroth_table_prepare is to prepare for.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_question {
    /// nemoroth_table_stats.
    Stats = 0,
    /// nemoroth_table_probe of a position.
    Probe = 1,
    /// nemoroth_table_moves or nemoroth_table_categories of a position.
    Moves = 2,
    /// nemoroth_table_dtz of any position. After that, only a right to castle needs more work.
    Dtz = 3,
    /// nemoroth_table_dtz of one position.
    DtzOf = 4,
    /// nemoroth_table_zugzwangs or nemoroth_table_longest_mates. The work takes about as long as the table did.
    Highlights = 5,
}

pub(super) fn category_number(category: Category) -> u32 {
    let category = match category {
        Category::Draw => nemoroth_category::Draw,
        Category::Win => nemoroth_category::Win,
        Category::Loss => nemoroth_category::Loss,
        Category::CursedWin => nemoroth_category::CursedWin,
        Category::BlessedLoss => nemoroth_category::BlessedLoss,
    };
    category as u32
}

/// The first call whose answer can depend on the move limit works out the distances to zeroing. That
/// takes up to as long as making the table did, and may give NEMOROTH_STATUS_TOO_LARGE. This does the
/// work that a nemoroth_question needs ahead, with `progress`, which may be NULL. `fen` is read only
/// if the question has a position. `bytes`, unless NULL, gets the memory that the table then holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_prepare(
    table: Option<&nemoroth_table>,
    question: u32,
    fen: *const c_char,
    progress: nemoroth_table_progress,
    user_data: *mut c_void,
    bytes: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    use nemoroth_question::{Dtz, DtzOf, Highlights, Moves, Probe, Stats};
    reporting(error, || {
        let clocked = &need(table)?.0;
        // SAFETY: the caller's text ends in a NUL.
        let position = || unsafe { read_position(fen, clocked.table().variant()) };
        // SAFETY: the caller gave this function for this data.
        let listener = unsafe { listener(progress, user_data) };
        match in_range(
            [Stats, Probe, Moves, Dtz, DtzOf, Highlights].get(question as usize),
            "the question",
        )? {
            Stats => clocked.prepare(Question::Stats, listener)?,
            Probe => clocked.prepare(Question::Probe(&position()?), listener)?,
            Moves => clocked.prepare(Question::Moves(&position()?), listener)?,
            Dtz => clocked.prepare(Question::Dtz, listener)?,
            Highlights => clocked.prepare(Question::Highlights, listener)?,
            DtzOf => clocked.prepare(Question::DtzOf(&position()?), listener)?,
        }
        if let Some(bytes) = bytes {
            bytes.write(clocked.memory());
        }
        Ok(())
    })
}

/// The plies to the next capture, pawn move or mate, if the winner hurries and the loser delays; -1 in
/// a draw. It is past the move limit if that draws the position even at a halfmove clock of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_dtz(
    table: Option<&nemoroth_table>,
    fen: *const c_char,
    dtz: Option<&mut MaybeUninit<i32>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let clocked = &need(table)?.0;
        // SAFETY: the caller's text ends in a NUL.
        let position = unsafe { read_position(fen, clocked.table().variant()) }?;
        put(dtz, clocked.dtz(&position)?.map_or(-1, u32::cast_signed))
    })
}

/// The nemoroth_category of each legal move, in the order of nemoroth_table_moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_categories(
    table: Option<&nemoroth_table>,
    fen: *const c_char,
    buffer: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    reporting(error, || {
        let clocked = &need(table)?.0;
        // SAFETY: the caller's text ends in a NUL.
        let position = unsafe { read_position(fen, clocked.table().variant()) }?;
        let moves = clocked.moves(&position)?.into_iter();
        buffer.fill(moves.map(|(_, ruling)| category_number(ruling.category)))
    })
}
