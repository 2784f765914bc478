//! The options and the progress of making a table.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use libc::{c_char, c_void};
use nemoroth_endgame::{Color, MoveLimit, Piece, Progress, TableOptions};

use crate::boundary::{Growing, Outcome, read_struct, read_text};
use crate::callback::Callback;

/// As a move limit: no number of moves draws the game.
pub const NEMOROTH_NO_MOVE_LIMIT: u32 = 0xFFFF_FFFF;

/// The rules of a table, and what making it may use. Zero is every field's default.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct nemoroth_table_options {
    /// sizeof(nemoroth_table_options)
    pub size: usize,
    /// The number of threads, yours included, at most 256; by default 1.
    pub threads: u32,
    /// The memory limit in MiB; by default 2048.
    pub memory_mb: u32,
    /// How White's king moves, as a name or Betza notation; by default as in chess.
    pub white_king: *const c_char,
    /// The same for Black's.
    pub black_king: *const c_char,
    /// What a pawn may become, such as "Q N"; by default as in chess.
    pub promotions: *const c_char,
    /// Not 0 if a side that is stalemated loses.
    pub stalemate_wins: usize,
    /// How many moves without a capture or a pawn move draw the game, or NEMOROTH_NO_MOVE_LIMIT; by
    /// default 50.
    pub move_limit: usize,
    /// A folder in which each ending is kept for next time; by default none.
    pub tablebase: *const c_char,
    /// How the pawn moves: "chess", the default; "shatranj" or "makruk"; or "berolina".
    pub pawn: *const c_char,
    /// The pieces that promote beside the pawn, such as "silver lance"; by default none.
    pub promoting: *const c_char,
    /// A move promotes if it ends in the last so many ranks; by default 1.
    pub promotion_zone: u32,
    /// Not 0 if a man may decline to promote, unless it could then never move again.
    pub optional_promotion: u32,
}

// SAFETY: it is laid out as the trait asks, and holds only numbers and raw pointers.
unsafe impl Growing for nemoroth_table_options {}

/// How far the making of a table has come.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct nemoroth_table_report {
    /// The size of the struct in the running library.
    pub size: usize,
    /// The length in moves of the mates being sought; 0 until the smaller endings are done.
    pub mate_in: u32,
    /// The share of the legal White-to-move positions that are won so far, from 0 to 1.
    pub won: f32,
    /// The share of the work that is done, from 0 to 1, by the sizes of the endings.
    pub done: f64,
}

/// Called many times a second, on the thread that asked for the table; returns a nemoroth_reply.
/// Stopping gives NEMOROTH_STATUS_CANCELLED. `report` is borrowed for the call. It may call any
/// function, but must not throw or jump out.
pub type nemoroth_table_progress = Option<
    unsafe extern "C" fn(report: *const nemoroth_table_report, user_data: *mut c_void) -> i32,
>;

/// # Safety
/// `options` is NULL, or has its stated size, and its texts are NULL or end in a NUL.
pub(super) unsafe fn read_options(options: *const nemoroth_table_options) -> Outcome<TableOptions> {
    // SAFETY: by this function's contract.
    let given = unsafe { read_struct(options) }?;
    let mut options = TableOptions::default();
    if given.threads != 0 {
        options.threads = given.threads as usize;
    }
    if given.memory_mb != 0 {
        options.memory_mb = given.memory_mb as usize;
    }
    // SAFETY: by this function's contract.
    let text =
        |text: *const c_char| (!text.is_null()).then(|| unsafe { read_text(text) }).transpose();
    let variant = &mut options.variant;
    if let Some(king) = text(given.white_king)? {
        variant.set_king(Color::White, king)?;
    }
    if let Some(king) = text(given.black_king)? {
        variant.set_king(Color::Black, king)?;
    }
    variant.promotions = text(given.promotions)?.map_or(Ok(Vec::new()), Piece::list)?;
    variant.stalemate_wins = given.stalemate_wins != 0;
    variant.pawn = text(given.pawn)?.map_or(Ok(variant.pawn), str::parse)?;
    variant.promoting = text(given.promoting)?.map_or(Ok(Vec::new()), Piece::list)?;
    variant.promotion_zone = given.promotion_zone.max(1) as usize;
    variant.optional_promotion = given.optional_promotion != 0;
    options.tablebase = text(given.tablebase)?.map(Into::into);
    Ok(options)
}

/// # Safety
/// `options` is NULL, or has its stated size.
pub(super) unsafe fn read_limit(options: *const nemoroth_table_options) -> Outcome<MoveLimit> {
    // SAFETY: by this function's contract.
    Ok(match unsafe { read_struct(options) }?.move_limit {
        0 => MoveLimit::default(),
        moves if moves >= NEMOROTH_NO_MOVE_LIMIT as usize => MoveLimit::NONE,
        moves => MoveLimit::new(moves as u32)?,
    })
}

/// Passes a table's progress on to a C callback.
///
/// A small table asks thousands of times a second, and a callback may have to wait for a lock, as
/// Python's does. So a report that has not changed is repeated only after a pause.
///
/// # Safety
/// `progress` may be called with `user_data` for as long as the result lives.
pub(super) unsafe fn listener(
    progress: nemoroth_table_progress,
    user_data: *mut c_void,
) -> impl FnMut(&Progress) -> ControlFlow<()> {
    const PAUSE: Duration = Duration::from_millis(50);
    // SAFETY: by this function's contract.
    let callback = unsafe { Callback::new(progress, user_data) };
    let mut last_report = None;
    let mut last_time = Instant::now();
    move |so_far: &Progress| {
        let report = nemoroth_table_report {
            size: size_of::<nemoroth_table_report>(),
            mate_in: so_far.mate_in,
            won: so_far.won as f32,
            done: so_far.done,
        };
        if last_report == Some(report) && last_time.elapsed() < PAUSE {
            return ControlFlow::Continue(());
        }
        let reply = callback.ask(&report);
        last_report = Some(report);
        last_time = Instant::now();
        reply
    }
}
