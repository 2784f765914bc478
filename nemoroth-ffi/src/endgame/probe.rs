//! Looking positions up in a table.

use std::mem::MaybeUninit;

use libc::c_char;
use nemoroth_endgame::{Move, Position, Start, Table, Value};

use super::limit::category_number;
use super::read_position;
use super::table::nemoroth_table;
use crate::boundary::{Buffer, Growing, Outcome, need, read_text, reporting, write_struct};
use crate::error::{nemoroth_error, nemoroth_status};

/// The result of perfect play, for the side to move.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_table_result {
    /// Neither side can force mate.
    Draw = 0,
    /// It mates.
    Win = 1,
    /// It is mated.
    Loss = 2,
}

/// A move of a king ending, with what it is worth to the side that makes it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct nemoroth_table_move {
    /// A nemoroth_table_result.
    pub result: u32,
    /// The plies to mate, this one included; 0 in a draw.
    pub plies: u32,
    /// Where the piece stands, from 0 for the a-file.
    pub from_file: u8,
    /// From 0 for White's back rank.
    pub from_rank: u8,
    /// Where it goes.
    pub to_file: u8,
    /// From 0 for White's back rank.
    pub to_rank: u8,
    /// The coordinate form, such as "h1h8" or "e7e8q".
    pub text: [c_char; 8],
    /// The algebraic form, such as "Rh8#".
    pub algebraic: [c_char; 12],
}

/// What a position is worth.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct nemoroth_probe {
    /// sizeof(nemoroth_probe), set by you.
    pub size: usize,
    /// A nemoroth_table_result.
    pub result: u32,
    /// The plies to mate; 0 in a draw, and when checkmated.
    pub plies: u32,
    /// A best move under the move limit. If no move is legal it is all zero, so its text is empty.
    pub best: nemoroth_table_move,
    /// A nemoroth_category. `result` and `plies` are without the move limit.
    pub category: u32,
    /// As from nemoroth_table_dtz, if the mate is further off than the clock allows; otherwise -1.
    pub dtz: i32,
}

// SAFETY: it is laid out as the trait asks, and holds only numbers.
unsafe impl Growing for nemoroth_probe {}

fn result_number(value: Value) -> u32 {
    let result = match value {
        Value::Draw => nemoroth_table_result::Draw,
        Value::Win { .. } => nemoroth_table_result::Win,
        Value::Loss { .. } => nemoroth_table_result::Loss,
    };
    result as u32
}

/// The arrays are longer than any move's text, so a NUL ends each.
fn padded<const N: usize>(text: &str) -> [c_char; N] {
    std::array::from_fn(|index| text.as_bytes().get(index).map_or(0, |&byte| byte as c_char))
}

fn describe(
    table: &Table,
    position: &Position,
    mv: Move,
    value: Value,
) -> Outcome<nemoroth_table_move> {
    Ok(nemoroth_table_move {
        result: result_number(value),
        plies: value.plies().unwrap_or(0),
        from_file: mv.from.file,
        from_rank: mv.from.rank,
        to_file: mv.to.file,
        to_rank: mv.to.rank,
        text: padded(&mv.to_string()),
        algebraic: padded(&table.algebraic(position, mv)?),
    })
}

/// The value and a best move of a chess FEN, in the letters of nemoroth_table_legend. A position
/// that is impossible, or not the table's, gives NEMOROTH_STATUS_INVALID_POSITION.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_probe(
    table: Option<&nemoroth_table>,
    fen: *const c_char,
    probe: *mut nemoroth_probe,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's text ends in a NUL, and its struct has its stated size.
    reporting(error, || unsafe { write_probe(need(table)?, fen, probe) })
}

/// # Safety
/// `fen` is NULL or ends in a NUL, and `probe` is NULL or has its stated size.
pub(super) unsafe fn write_probe(
    table: &nemoroth_table,
    fen: *const c_char,
    probe: *mut nemoroth_probe,
) -> Outcome<()> {
    let clocked = &table.0;
    let table = clocked.table();
    // SAFETY: by this function's contract.
    let position = unsafe { read_position(fen, table.variant()) }?;
    let ruling = clocked.probe(&position)?;
    let best = match clocked.best(&position)? {
        Some((best, worth)) => describe(table, &position, best, worth.value)?,
        None => nemoroth_table_move::default(),
    };
    let found = nemoroth_probe {
        size: 0,
        result: result_number(ruling.value),
        plies: ruling.value.plies().unwrap_or(0),
        best,
        category: category_number(ruling.category),
        dtz: ruling.dtz.map_or(-1, u32::cast_signed),
    };
    // SAFETY: by this function's contract.
    unsafe { write_struct(probe, found) }
}

/// The legal moves of a position, best first under the move limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_moves(
    table: Option<&nemoroth_table>,
    fen: *const c_char,
    buffer: *mut nemoroth_table_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    reporting(error, || {
        let clocked = &need(table)?.0;
        let table = clocked.table();
        // SAFETY: the caller's text ends in a NUL.
        let position = unsafe { read_position(fen, table.variant()) }?;
        let moves = clocked
            .moves(&position)?
            .into_iter()
            .map(|(mv, ruling)| describe(table, &position, mv, ruling.value));
        buffer.fill(moves.collect::<Outcome<Vec<_>>>()?.into_iter())
    })
}

/// Perfect play from a position to the mate, without the move limit: as many moves as its probe has
/// plies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_mating_line(
    table: Option<&nemoroth_table>,
    fen: *const c_char,
    buffer: *mut nemoroth_table_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    reporting(error, || {
        let table = need(table)?.0.table();
        // SAFETY: the caller's text ends in a NUL.
        let mut position = unsafe { read_position(fen, table.variant()) }?;
        let mut line = Vec::new();
        for mv in table.mating_line(&position)? {
            line.push(describe(table, &position, mv, table.probe(&position)?)?);
            position = table.play(&position, mv)?;
        }
        buffer.fill(line.into_iter())
    })
}

/// The FEN after a move in coordinate or algebraic form. Text that fits no legal move, or several,
/// gives NEMOROTH_STATUS_NO_SUCH_MOVE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_play(
    table: Option<&nemoroth_table>,
    fen: *const c_char,
    move_text: *const c_char,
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
        // SAFETY: as above.
        let text = unsafe { read_text(move_text) }?;
        let mv = table.parse_move(&position, text)?;
        buffer.print(&table.play(&position, mv)?.to_string())
    })
}

/// The FEN of a position that White, to move, wins in exactly `mate_in` moves; with 0, in any number.
/// It is a cursed win only if no other is found.
/// The same seed gives the same position. If there is none, the status is NEMOROTH_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_won_position(
    table: Option<&nemoroth_table>,
    mate_in: u32,
    seed: u64,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    let start = if mate_in == 0 { Start::Random } else { Start::MateIn(mate_in) };
    reporting(error, || buffer.print(&need(table)?.0.won_position(start, seed)?.to_string()))
}
