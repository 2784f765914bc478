//! What the comments after a move say: their text, a clock, an evaluation and arrows.

use std::mem::MaybeUninit;
use std::time::Duration;

use libc::c_char;
use nemoroth_core::{Arrow, ArrowColor, Eval};

use crate::boundary::{
    Buffer, Growing, Outcome, guard, in_range, put, read_list, read_struct, read_text, write_struct,
};
use crate::error::nemoroth_status;
use crate::pieces::{read_square, square_number};
use crate::record::nemoroth_record;
use crate::tree::{find, find_mut, nemoroth_node};

/// The score of an [%eval] in a comment. It is from White's side.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct nemoroth_eval {
    /// sizeof(nemoroth_eval), set by you.
    pub size: usize,
    /// Not 0 if the score is `mate`, and 0 if it is `centipawns`. The other is then 0.
    pub is_mate: u32,
    /// White wins within so many moves or, if negative, Black does. With 0, the side to move has lost.
    pub mate: i32,
    /// An estimate, in hundredths.
    pub centipawns: i32,
    /// The depth of the search, or 0 if it is not given.
    pub depth: u32,
}

// SAFETY: it is laid out as the trait asks, and holds only numbers.
unsafe impl Growing for nemoroth_eval {}

/// The colour of an arrow.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_arrow_color {
    /// Written G.
    Green = 0,
    /// Written R.
    Red = 1,
    /// Written Y.
    Yellow = 2,
    /// Written B.
    Blue = 3,
}

/// An arrow on the board, or a marked square if its ends are the same.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct nemoroth_arrow {
    /// The square where it starts.
    pub tail: u8,
    /// The square that it points at.
    pub head: u8,
    /// A nemoroth_arrow_color.
    pub color: u8,
}

impl nemoroth_arrow {
    pub(crate) fn new(arrow: Arrow) -> Self {
        Self {
            tail: square_number(Some(arrow.tail)),
            head: square_number(Some(arrow.head)),
            color: arrow.color as u8,
        }
    }

    fn read(&self) -> Outcome<Arrow> {
        Ok(Arrow {
            tail: read_square(self.tail.into())?,
            head: read_square(self.head.into())?,
            color: *in_range(ArrowColor::ALL.get(usize::from(self.color)), "an arrow's colour")?,
        })
    }
}

/// The comments after a move as people read them: without times, evaluations, arrows and a review's
/// notes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_text(
    record: Option<&nemoroth_record>,
    node: nemoroth_node,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| buffer.print(&find(record, node)?.text()))
}

/// Replaces that text. What it leaves out stays, which nemoroth_record_set_comment would replace too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_set_text(
    record: Option<&mut nemoroth_record>,
    node: nemoroth_node,
    text: *const c_char,
) -> nemoroth_status {
    guard(|| {
        // SAFETY: the caller's text ends in a NUL.
        let text = unsafe { read_text(text) }?;
        find_mut(record, node)?.set_text(text);
        Ok(())
    })
}

/// The time that a move's player had left after it, from its [%clk]; or NEMOROTH_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_clock(
    record: Option<&nemoroth_record>,
    node: nemoroth_node,
    time_ms: Option<&mut MaybeUninit<u64>>,
) -> nemoroth_status {
    guard(|| {
        let left = find(record, node)?.clock().ok_or(nemoroth_status::NotFound)?;
        put(time_ms, in_range(u64::try_from(left.as_millis()).ok(), "the time")?)
    })
}

/// Replaces a move's clock. NULL for `time_ms` removes it.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_set_clock(
    record: Option<&mut nemoroth_record>,
    node: nemoroth_node,
    time_ms: Option<&u64>,
) -> nemoroth_status {
    guard(|| {
        find_mut(record, node)?.set_clock(time_ms.copied().map(Duration::from_millis));
        Ok(())
    })
}

/// The score after a move, from its [%eval]; or NEMOROTH_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_eval(
    record: Option<&nemoroth_record>,
    node: nemoroth_node,
    eval: *mut nemoroth_eval,
) -> nemoroth_status {
    guard(|| {
        let node = find(record, node)?;
        let depth = node.eval_depth().unwrap_or(0);
        let level = nemoroth_eval { size: 0, is_mate: 0, mate: 0, centipawns: 0, depth };
        let value = match node.eval().ok_or(nemoroth_status::NotFound)? {
            Eval::Mate(mate) => nemoroth_eval { is_mate: 1, mate, ..level },
            Eval::Centipawns(centipawns) => nemoroth_eval { centipawns, ..level },
        };
        // SAFETY: the caller's struct has its stated size.
        unsafe { write_struct(eval, value) }
    })
}

/// Replaces a move's score. NULL for `eval` removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_set_eval(
    record: Option<&mut nemoroth_record>,
    node: nemoroth_node,
    eval: *const nemoroth_eval,
) -> nemoroth_status {
    guard(|| {
        let node = find_mut(record, node)?;
        if eval.is_null() {
            node.set_eval(None, None);
            return Ok(());
        }
        // SAFETY: the caller's struct has its stated size.
        let given = unsafe { read_struct(eval) }?;
        let score = match given {
            nemoroth_eval { is_mate: 0, mate: 0, .. } => Some(Eval::Centipawns(given.centipawns)),
            nemoroth_eval { is_mate: 1.., centipawns: 0, .. } => Some(Eval::Mate(given.mate)),
            _ => None,
        };
        let score = in_range(score, "the score that is_mate does not select, which must be 0,")?;
        node.set_eval(Some(score), (given.depth > 0).then_some(given.depth));
        Ok(())
    })
}

/// A move's marked squares and arrows, from its [%csl] and [%cal].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_arrows(
    record: Option<&nemoroth_record>,
    node: nemoroth_node,
    buffer: *mut nemoroth_arrow,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    guard(|| buffer.fill(find(record, node)?.arrows().into_iter().map(nemoroth_arrow::new)))
}

/// Replaces a move's marked squares and arrows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_set_arrows(
    record: Option<&mut nemoroth_record>,
    node: nemoroth_node,
    arrows: *const nemoroth_arrow,
    count: usize,
) -> nemoroth_status {
    guard(|| {
        // SAFETY: the caller's list has its stated length.
        let given = unsafe { read_list(arrows, count) }?;
        let arrows = given.iter().map(nemoroth_arrow::read).collect::<Outcome<Vec<_>>>()?;
        find_mut(record, node)?.set_arrows(&arrows);
        Ok(())
    })
}
