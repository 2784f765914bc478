//! Reviews of games.

use std::mem::MaybeUninit;

use libc::{c_char, c_void};
use nemoroth_core::Record;
use nemoroth_search::{Engine, Judgement, Limits, Review, ReviewProgress, Stop};

use crate::boundary::{
    Buffer, Growing, Outcome, copy_of, guard, hand_over, need, reporting, write_struct,
};
use crate::callback::Callback;
use crate::engine::nemoroth_engine;
use crate::error::{nemoroth_error, nemoroth_status};
use crate::explanation::nemoroth_explanation;
use crate::moves::{NEMOROTH_MAX_MOVES, move_array, nemoroth_move};
use crate::pieces::color_number;
use crate::record::nemoroth_record;
use crate::settings::{nemoroth_limits, read_limits};

/// What an engine makes of a game. It never changes.
#[derive(Debug)]
pub struct nemoroth_review {
    review: Review,
    annotated: Record,
}

/// How much of its player's chance of winning a move gave away.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_judgement {
    /// Less than 10 percentage points.
    None = 0,
    /// 10 or more.
    Inaccuracy = 1,
    /// 20 or more.
    Mistake = 2,
    /// 30 or more.
    Blunder = 3,
}

impl nemoroth_judgement {
    pub(crate) fn of(judgement: Option<Judgement>) -> Self {
        match judgement {
            Some(Judgement::Inaccuracy) => nemoroth_judgement::Inaccuracy,
            Some(Judgement::Mistake) => nemoroth_judgement::Mistake,
            Some(Judgement::Blunder) => nemoroth_judgement::Blunder,
            _ => nemoroth_judgement::None,
        }
    }
}

/// The verdict on a move, and on the position after it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct nemoroth_ply {
    /// sizeof(nemoroth_ply), set by you.
    pub size: usize,
    /// White's chance of winning, from 0 to 1.
    pub white_chance: f64,
    /// The nemoroth_color of the side that is proved to win, or NEMOROTH_COLOR_NONE.
    pub winner: u32,
    /// The most moves that it needs; 0 if it has won, or if there is no `winner`.
    pub mate_in: u32,
    /// Not 0 for the first ply from which `winner` is proved to win in every position to the end.
    pub decisive: u32,
    /// A nemoroth_judgement.
    pub judgement: u32,
    /// The length of `better`; 0 if there is no judgement.
    pub better_count: usize,
    /// The line to play in the move's place.
    pub better: [nemoroth_move; NEMOROTH_MAX_MOVES],
}

// SAFETY: it is laid out as the trait asks, and holds only numbers.
unsafe impl Growing for nemoroth_ply {}

/// One of the mistakes that did most to decide a game. nemoroth_review_ply has its judgement and the
/// better line.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct nemoroth_turning_point {
    /// sizeof(nemoroth_turning_point), set by you.
    pub size: usize,
    /// The move's ply.
    pub ply: u32,
    /// The nemoroth_color of the side that made it.
    pub color: u32,
    /// The length of `refutation`.
    pub refutation_count: usize,
    /// The moves that punish it, from the opponent's reply on.
    pub refutation: [nemoroth_move; NEMOROTH_MAX_MOVES],
}

// SAFETY: it is laid out as the trait asks, and holds only numbers.
unsafe impl Growing for nemoroth_turning_point {}

/// How far a review has come.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct nemoroth_review_report {
    /// The size of the struct in the running library.
    pub size: usize,
    /// The positions judged.
    pub done: usize,
    /// The positions of the game: one more than its plies.
    pub total: usize,
}

/// Called at the start of a review and after each position, on the thread that asked for it;
/// returns a nemoroth_reply. `report` is borrowed for the call. It may call any function, but must
/// not throw or jump out.
pub type nemoroth_review_progress = Option<
    unsafe extern "C" fn(report: *const nemoroth_review_report, user_data: *mut c_void) -> i32,
>;

/// Reviews a record's main line at full strength, on this thread, which needs 1 MiB of stack. The
/// depth, nodes and time of `limits` hold for each position; with none, each gets 100,000 nodes. A
/// mark is confirmed by a deeper search. Without a time limit, the engine's threads, table and earlier
/// work do not change the result. nemoroth_engine_stop or the callback's reply ends it with
/// NEMOROTH_STATUS_CANCELLED. `limits` and `progress` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_review(
    engine: *const nemoroth_engine,
    record: *const nemoroth_record,
    limits: *const nemoroth_limits,
    progress: nemoroth_review_progress,
    user_data: *mut c_void,
    review: Option<&mut MaybeUninit<*mut nemoroth_review>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller keeps the header's contract.
    reporting(error, || unsafe {
        run(engine, record, Scope::MainLine, limits, progress, user_data, review)
    })
}

/// As nemoroth_engine_review, and the record that it gives has notes on the variations too. The
/// callback's count starts again for them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_review_variations(
    engine: *const nemoroth_engine,
    record: *const nemoroth_record,
    limits: *const nemoroth_limits,
    progress: nemoroth_review_progress,
    user_data: *mut c_void,
    review: Option<&mut MaybeUninit<*mut nemoroth_review>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller keeps the header's contract.
    reporting(error, || unsafe {
        run(engine, record, Scope::Variations, limits, progress, user_data, review)
    })
}

/// Which moves of a record are reviewed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    MainLine,
    /// The variations too.
    Variations,
}

/// # Safety
/// The arguments are as the header asks.
unsafe fn run(
    engine: *const nemoroth_engine,
    record: *const nemoroth_record,
    scope: Scope,
    limits: *const nemoroth_limits,
    progress: nemoroth_review_progress,
    user_data: *mut c_void,
    review: Option<&mut MaybeUninit<*mut nemoroth_review>>,
) -> Outcome {
    // SAFETY: the caller's struct has its stated size.
    let limits = unsafe { read_limits(limits) }?;
    let out = need(review)?;
    // SAFETY: the handle is valid when the call begins.
    let record = unsafe { copy_of(record) }?.0;
    // SAFETY: as for the record.
    let engine = unsafe { copy_of(engine) }?;
    // SAFETY: the caller gave this function for this data.
    let callback = unsafe { Callback::new(progress, user_data) };
    let made = engine.0.engine.run(|engine, stop| {
        review_record(engine, record, scope, &limits, stop, |report| callback.tell(&report, stop))
    })??;
    hand_over(Some(out), made)
}

fn review_record(
    engine: &mut Engine,
    mut record: Record,
    scope: Scope,
    limits: &Limits,
    stop: &Stop,
    report: impl Fn(nemoroth_review_report),
) -> Outcome<nemoroth_review> {
    let size = size_of::<nemoroth_review_report>();
    let progress =
        |ReviewProgress { done, total, .. }| report(nemoroth_review_report { size, done, total });
    let review = engine.review_with(&record.game(), limits, stop, progress);
    let review = review.ok_or(nemoroth_status::Cancelled)?;
    review.annotate(&mut record).map_err(|_| nemoroth_status::Internal)?;
    if scope == Scope::Variations {
        engine
            .review_variations(&mut record, limits, stop, progress)
            .ok_or(nemoroth_status::Cancelled)?;
    }
    Ok(nemoroth_review { review, annotated: record })
}

/// Makes the review that is written in a record, by this release or an earlier one. Chances are as
/// exact as its notes, and a better line is only its first move. The status is
/// NEMOROTH_STATUS_NOT_FOUND unless every position of the main line has a readable note.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_review_from_notes(
    record: Option<&nemoroth_record>,
    review: Option<&mut MaybeUninit<*mut nemoroth_review>>,
) -> nemoroth_status {
    guard(|| {
        let record = &need(record)?.0;
        let saved = Review::from_notes(record).ok_or(nemoroth_status::NotFound)?;
        hand_over(review, nemoroth_review { review: saved, annotated: record.clone() })
    })
}

/// The verdict after `number` plies; 0 is the start. Past the game's end, the status is
/// NEMOROTH_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_review_ply(
    review: Option<&nemoroth_review>,
    number: usize,
    ply: *mut nemoroth_ply,
) -> nemoroth_status {
    guard(|| {
        let review = &need(review)?.review;
        let standing = review.standings.get(number).ok_or(nemoroth_status::NotFound)?;
        let mistake = review.mistake_at(number);
        let (better, better_count) = move_array(mistake.map_or(&[], |mistake| &mistake.better));
        let judgement = nemoroth_judgement::of(mistake.map(|mistake| mistake.judgement));
        let value = nemoroth_ply {
            size: 0,
            white_chance: standing.white_chance(),
            winner: color_number(standing.proved_winner()).into(),
            mate_in: standing.mate_in().unwrap_or(0),
            decisive: (review.lost_after == Some(number)).into(),
            judgement: judgement as u32,
            better_count,
            better,
        };
        // SAFETY: the caller's struct has its stated size.
        unsafe { write_struct(ply, value) }
    })
}

/// A turning point. They are in the order of play, and each side has at most three. Past the last, the
/// status is NEMOROTH_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_review_turning_point(
    review: Option<&nemoroth_review>,
    index: usize,
    point: *mut nemoroth_turning_point,
) -> nemoroth_status {
    guard(|| {
        let points = &need(review)?.review.turning_points;
        let found = points.get(index).ok_or(nemoroth_status::NotFound)?;
        let (refutation, refutation_count) = move_array(found.refutation());
        let value = nemoroth_turning_point {
            size: 0,
            ply: found.ply as u32,
            color: color_number(Some(found.color)).into(),
            refutation_count,
            refutation,
        };
        // SAFETY: the caller's struct has its stated size.
        unsafe { write_struct(point, value) }
    })
}

/// Makes the explanation of the turning point with this index. The status is
/// NEMOROTH_STATUS_NOT_FOUND if there is no such point, or if it was saved without a reason.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_review_reason(
    review: Option<&nemoroth_review>,
    index: usize,
    explanation: Option<&mut MaybeUninit<*mut nemoroth_explanation>>,
) -> nemoroth_status {
    guard(|| {
        let point = need(review)?.review.turning_points.get(index);
        let reason = point.and_then(|point| point.reason.clone());
        hand_over(explanation, nemoroth_explanation(reason.ok_or(nemoroth_status::NotFound)?))
    })
}

/// Sentences on the piece that is doomed from the decisive ply, with a newline between them. The text
/// is empty if none was found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_review_why(
    review: Option<&nemoroth_review>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| buffer.print(&need(review)?.review.why.join("\n")))
}

/// A copy of the record with the review written into it, in place of any earlier review.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_review_record(
    review: Option<&nemoroth_review>,
    record: Option<&mut MaybeUninit<*mut nemoroth_record>>,
) -> nemoroth_status {
    guard(|| hand_over(record, nemoroth_record(need(review)?.annotated.clone())))
}

/// Releases a review.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_review_free(review: Option<Box<nemoroth_review>>) {
    drop(review);
}
