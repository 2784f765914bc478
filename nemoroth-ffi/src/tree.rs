//! The tree of a record's moves, with their notes.

use std::mem::MaybeUninit;

use libc::c_char;
use nemoroth_core::{EditError, Node, NodeId};

use crate::boundary::{
    Buffer, Outcome, guard, hand_over, in_range, need, put, read_list, read_text, reporting,
};
use crate::error::{nemoroth_error, nemoroth_status};
use crate::game::nemoroth_game;
use crate::moves::{NEMOROTH_NO_MOVE, move_number, nemoroth_move, read_move};
use crate::record::nemoroth_record;

/// A move of one record, or its starting position. Edits never change what a number names; that of
/// a removed move gives NEMOROTH_STATUS_OUT_OF_RANGE.
pub type nemoroth_node = usize;

/// The node of the starting position. Its comment is the one before the first move.
pub const NEMOROTH_ROOT: nemoroth_node = 0;

/// Where a comment stands.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_comment {
    /// After its move.
    After = 0,
    /// Before it, as at the start of a variation.
    Before = 1,
}

const NODE: &str = "the node, which may have been removed,";

impl From<EditError> for nemoroth_error {
    fn from(error: EditError) -> Self {
        match error {
            EditError::Illegal(illegal) => illegal.into(),
            EditError::ProtectedTag(_) => Self::new(nemoroth_status::ProtectedTag, error),
            _ => Self::new(nemoroth_status::OutOfRange, error),
        }
    }
}

pub(crate) fn find(record: Option<&nemoroth_record>, node: nemoroth_node) -> Outcome<&Node> {
    in_range(need(record)?.0.node(NodeId::from_index(node)), NODE)
}

pub(crate) fn find_mut(
    record: Option<&mut nemoroth_record>,
    node: nemoroth_node,
) -> Outcome<&mut Node> {
    in_range(need(record)?.0.node_mut(NodeId::from_index(node)), NODE)
}

fn read_place(number: u32) -> Outcome<nemoroth_comment> {
    let places = [nemoroth_comment::After, nemoroth_comment::Before];
    in_range(places.get(number as usize).copied(), "the place")
}

/// The move that leads to a node; NEMOROTH_NO_MOVE at the root.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_move(
    record: Option<&nemoroth_record>,
    node: nemoroth_node,
    mv: Option<&mut MaybeUninit<nemoroth_move>>,
) -> nemoroth_status {
    guard(|| put(mv, find(record, node)?.played().as_ref().map_or(NEMOROTH_NO_MOVE, move_number)))
}

/// The node before this one. At the root, the status is NEMOROTH_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_parent(
    record: Option<&nemoroth_record>,
    node: nemoroth_node,
    parent: Option<&mut MaybeUninit<nemoroth_node>>,
) -> nemoroth_status {
    guard(|| put(parent, find(record, node)?.parent().ok_or(nemoroth_status::NotFound)?.index()))
}

/// The replies to a node: first the one that continues its line, then the variations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_children(
    record: Option<&nemoroth_record>,
    node: nemoroth_node,
    buffer: *mut nemoroth_node,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    guard(|| buffer.fill(find(record, node)?.children().iter().map(|child| child.index())))
}

/// Makes the game from the start up to and including a node's move.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_game_at(
    record: Option<&nemoroth_record>,
    node: nemoroth_node,
    game: Option<&mut MaybeUninit<*mut nemoroth_game>>,
) -> nemoroth_status {
    guard(|| {
        let found = need(record)?.0.game_at(NodeId::from_index(node));
        hand_over(game, nemoroth_game(in_range(found, NODE)?))
    })
}

/// Adds moves after a node, and stores the node of the last in `last` unless that is NULL. Moves that
/// are there already are followed. A new one continues its line if that had ended, and is otherwise
/// its last variation. No edit of the tree changes the record's result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_add_line(
    record: Option<&mut nemoroth_record>,
    node: nemoroth_node,
    moves: *const nemoroth_move,
    count: usize,
    last: Option<&mut MaybeUninit<nemoroth_node>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's list has its stated length.
        let numbers = unsafe { read_list(moves, count) }?;
        let moves = numbers.iter().map(|&mv| read_move(mv)).collect::<Outcome<Vec<_>>>()?;
        let added = need(record)?.0.add_line(NodeId::from_index(node), &moves)?;
        if let Some(last) = last {
            last.write(added.index());
        }
        Ok(())
    })
}

/// Adds a move as a node's last child, even if another child has the same move, and stores the new node
/// in `child` unless that is NULL. Copy a tree with this call: nemoroth_record_add_line merges such twins.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_add_child(
    record: Option<&mut nemoroth_record>,
    node: nemoroth_node,
    mv: nemoroth_move,
    child: Option<&mut MaybeUninit<nemoroth_node>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let added = need(record)?.0.add_child(NodeId::from_index(node), read_move(mv)?)?;
        child.map(|child| child.write(added.index()));
        Ok(())
    })
}

/// Puts a move ahead of its alternatives, so that it continues its parent's line.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_promote(
    record: Option<&mut nemoroth_record>,
    node: nemoroth_node,
) -> nemoroth_status {
    guard(|| Ok(need(record)?.0.promote(NodeId::from_index(node))?))
}

/// Removes a move and all that follows it.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_record_remove(
    record: Option<&mut nemoroth_record>,
    node: nemoroth_node,
) -> nemoroth_status {
    guard(|| Ok(need(record)?.0.remove(NodeId::from_index(node))?))
}

/// A node's comments at one `place`, which is a nemoroth_comment, with a newline between them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_comment(
    record: Option<&nemoroth_record>,
    node: nemoroth_node,
    place: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| {
        let node = find(record, node)?;
        let comments = match read_place(place)? {
            nemoroth_comment::After => node.comments(),
            nemoroth_comment::Before => node.comments_before(),
        };
        buffer.print(&comments.join("\n"))
    })
}

/// Replaces those comments with the text, which keeps its lines and paragraphs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_set_comment(
    record: Option<&mut nemoroth_record>,
    node: nemoroth_node,
    place: u32,
    text: *const c_char,
) -> nemoroth_status {
    guard(|| {
        let node = find_mut(record, node)?;
        // SAFETY: the caller's text ends in a NUL.
        let text = unsafe { read_text(text) }?;
        match read_place(place)? {
            nemoroth_comment::After => node.set_comments(&[text]),
            nemoroth_comment::Before => node.set_comments_before(&[text]),
        }
        Ok(())
    })
}

/// A node's numeric annotation glyphs: 1 to 6 are !, ?, !!, ??, !? and ?!.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_nags(
    record: Option<&nemoroth_record>,
    node: nemoroth_node,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    guard(|| buffer.copy(find(record, node)?.nags()))
}

/// Replaces a node's glyphs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_record_set_nags(
    record: Option<&mut nemoroth_record>,
    node: nemoroth_node,
    nags: *const u8,
    count: usize,
) -> nemoroth_status {
    guard(|| {
        // SAFETY: the caller's list has its stated length.
        let nags = unsafe { read_list(nags, count) }?;
        let node = find_mut(record, node)?;
        node.clear_nags();
        nags.iter().for_each(|&nag| node.add_nag(nag));
        Ok(())
    })
}
