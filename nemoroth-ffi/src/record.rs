//! Game records in and out.

use std::mem::MaybeUninit;

use libc::c_char;
use nemoroth_core::{Record, RecordError};

use crate::boundary::{Buffer, guard, hand_over, in_range, need, put, read_text, reporting};
use crate::error::{nemoroth_error, nemoroth_status};
use crate::game::nemoroth_game;
use crate::pieces::{color_number, nemoroth_color, read_color};
use crate::rules::read_rules;

/// The longest text that nemoroth_records_new reads, in bytes.
pub const NEMOROTH_MAX_RECORD_BYTES: usize = 16777216;
const _: () = assert!(NEMOROTH_MAX_RECORD_BYTES == Record::MAX_BYTES);

/// One game's record, with its tags, comments and variations.
#[derive(Clone, Debug)]
pub struct nemoroth_record(pub(crate) Record);

/// The games of a text, each readable or not.
#[derive(Debug)]
pub struct nemoroth_records(Vec<Result<Record, RecordError>>);

/// Reads every game of a text: PGN, or a bare list of moves. Games that name no rule option are
/// played under those whose bits are in `rules`. A bad game fails only in nemoroth_records_get.
/// A text that is too long, has too many games or is no plain text fails here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_records_new(
    text: *const c_char,
    rules: u32,
    records: Option<&mut MaybeUninit<*mut nemoroth_records>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's text ends in a NUL.
        let text = unsafe { read_text(text) }?;
        let games = Record::read_all_with_rules(text, read_rules(rules)?).map(|game| match game {
            Err(error) if error.ends_reading() => Err(error),
            game => Ok(game),
        });
        hand_over(records, nemoroth_records(games.collect::<Result<_, _>>()?))
    })
}

/// The number of games, unreadable ones included.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_records_count(
    records: Option<&nemoroth_records>,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    guard(|| put(count, need(records)?.0.len()))
}

/// The record of a game, counted from 0. If it is unreadable, the error has its line and column.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_records_get(
    records: Option<&nemoroth_records>,
    index: usize,
    record: Option<&mut MaybeUninit<*mut nemoroth_record>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let read = in_range(need(records)?.0.get(index), "the number of the game")?;
        hand_over(record, nemoroth_record(read.clone()?))
    })
}

/// Releases the games of a text.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_records_free(records: Option<Box<nemoroth_records>>) {
    drop(records);
}

/// Makes the record of a game.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_from_game(
    game: Option<&nemoroth_game>,
    record: Option<&mut MaybeUninit<*mut nemoroth_record>>,
) -> nemoroth_status {
    guard(|| hand_over(record, nemoroth_record(Record::from_game(&need(game)?.0))))
}

/// Makes a game of the record's main line, played to its end.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_game(
    record: Option<&nemoroth_record>,
    game: Option<&mut MaybeUninit<*mut nemoroth_game>>,
) -> nemoroth_status {
    guard(|| hand_over(game, nemoroth_game(need(record)?.0.game())))
}

/// The record as PGN, with all that it was read with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_pgn(
    record: Option<&nemoroth_record>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| buffer.print(&need(record)?.0.to_string()))
}

/// A warning from reading the record, counted from 0; NEMOROTH_STATUS_NOT_FOUND past the last. Show
/// these to the user: they tell of a move, a FEN or a rule option in the text that is not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_warning(
    record: Option<&nemoroth_record>,
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| {
        let warning = need(record)?.0.warnings().get(index).ok_or(nemoroth_status::NotFound)?;
        buffer.print(&warning.to_string())
    })
}

/// The name of a tag, counted from 0; NEMOROTH_STATUS_NOT_FOUND past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_tag_name(
    record: Option<&nemoroth_record>,
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| buffer.print(need(record)?.0.tags().nth(index).ok_or(nemoroth_status::NotFound)?.0))
}

/// The value of a tag, or NEMOROTH_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_tag(
    record: Option<&nemoroth_record>,
    name: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| {
        // SAFETY: the caller's text ends in a NUL.
        let name = unsafe { read_text(name) }?;
        buffer.print(need(record)?.0.tag(name).ok_or(nemoroth_status::NotFound)?)
    })
}

/// Sets a tag. Variant, FEN and SetUp follow from the game: a value that contradicts its start or
/// rules gives NEMOROTH_STATUS_PROTECTED_TAG.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_set_tag(
    record: Option<&mut nemoroth_record>,
    name: *const c_char,
    value: *const c_char,
) -> nemoroth_status {
    guard(|| {
        // SAFETY: the caller's text ends in a NUL.
        let name = unsafe { read_text(name) }?;
        // SAFETY: the caller's text ends in a NUL.
        let value = unsafe { read_text(value) }?;
        Ok(need(record)?.0.set_tag(name, value)?)
    })
}

/// Removes a tag. The status is NEMOROTH_STATUS_NOT_FOUND if there is none, or if it is Result,
/// Variant, FEN or SetUp, which stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_remove_tag(
    record: Option<&mut nemoroth_record>,
    name: *const c_char,
) -> nemoroth_status {
    guard(|| {
        // SAFETY: the caller's text ends in a NUL.
        let name = unsafe { read_text(name) }?;
        if need(record)?.0.remove_tag(name) {
            Ok(())
        } else {
            Err(nemoroth_status::NotFound.into())
        }
    })
}

/// The nemoroth_color of the winner that the Result tag names, if any.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_winner(
    record: Option<&nemoroth_record>,
    winner: Option<&mut MaybeUninit<u32>>,
) -> nemoroth_status {
    guard(|| put(winner, color_number(need(record)?.0.winner()).into()))
}

/// Sets the Result tag; NEMOROTH_COLOR_NONE is an unfinished game.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_set_winner(
    record: Option<&mut nemoroth_record>,
    winner: u32,
) -> nemoroth_status {
    guard(|| {
        let winner =
            (winner != nemoroth_color::None as u32).then(|| read_color(winner)).transpose()?;
        need(record)?.0.set_winner(winner);
        Ok(())
    })
}

/// Copies a record. Its nodes keep their numbers.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_copy(
    record: Option<&nemoroth_record>,
    copy: Option<&mut MaybeUninit<*mut nemoroth_record>>,
) -> nemoroth_status {
    guard(|| hand_over(copy, need(record)?.clone()))
}

/// Releases a record.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_free(record: Option<Box<nemoroth_record>>) {
    drop(record);
}
