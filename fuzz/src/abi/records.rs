//! Calls on records and their trees.

#![allow(unsafe_op_in_unsafe_fn, reason = "every line is a C call")]

use nemoroth::annotations::*;
use nemoroth::game::*;
use nemoroth::record::*;
use nemoroth::tree::*;

use super::Handles;
use super::caller::{Caller, Pool, pointer, succeeded};
use super::games::some_move;

const RECORDS: &[&str] = &[
    "1. Bd3 Gb6 2. Be5 Gd4",
    "[Event \"?\"]\n1. Ab1 {loud} (1. Bf3 $2) 1... Bd6 0-1\n\n1. Bd4",
    "",
];
const TAGS: &[&str] = &["Event", "Result", "FEN", "1-0", "\"é\\\n"];

pub unsafe fn records(c: &Caller, held: &Handles) {
    let handle = c.handle(&held.records);
    let record = handle.as_ref();
    let name = c.text(TAGS);
    let index = c.number(3) as usize;
    match c.below(8) {
        0 => c.make(&held.records, |out| {
            nemoroth_record_from_game(c.handle(&held.games).as_ref(), out)
        }),
        1 => c.make(&held.games, |out| nemoroth_record_game(record, out)),
        2 => _ = c.string(|to, room, length| nemoroth_record_pgn(record, to, room, length)),
        3 => {
            _ = c.string(|to, room, length| {
                nemoroth_record_tag_name(record, index, to, room, length)
            });
            _ = c
                .string(|to, room, length| nemoroth_record_warning(record, index, to, room, length))
        }
        4 => {
            _ = c.string(|to, room, length| {
                nemoroth_record_tag(record, pointer(&name), to, room, length)
            })
        }
        5 => {
            _ = succeeded(nemoroth_record_set_tag(
                handle.as_mut(),
                pointer(&name),
                pointer(&c.text(TAGS)),
            ))
        }
        _ => {
            let text = c.text(RECORDS);
            let files = Pool::new(nemoroth_records_free);
            c.make(&files, |out| {
                c.detailed(|error| nemoroth_records_new(pointer(&text), c.number(2), out, error))
            });
            let file = c.handle(&files).as_ref();
            c.value(|out| nemoroth_records_count(file, out));
            c.make(&held.records, |out| {
                c.detailed(|error| nemoroth_records_get(file, index, out, error))
            });
        }
    }
}

pub unsafe fn trees(c: &Caller, held: &Handles) {
    let handle = c.handle(&held.records);
    let node = c.number(6) as usize;
    let place = c.number(2);
    let text = c.text(TAGS);
    match c.below(10) {
        0 => _ = c.value(|out| nemoroth_record_parent(handle.as_ref(), node, out)),
        1 => {
            _ = c.list(|to, room, count| {
                nemoroth_record_children(handle.as_ref(), node, to, room, count)
            })
        }
        2 => _ = succeeded(nemoroth_record_promote(handle.as_mut(), node)),
        3 => _ = succeeded(nemoroth_record_remove(handle.as_mut(), node)),
        4 => {
            succeeded(nemoroth_record_set_comment(handle.as_mut(), node, place, pointer(&text)));
            c.string(|to, room, length| {
                nemoroth_record_comment(handle.as_ref(), node, place, to, room, length)
            });
        }
        5 => {
            let nags: [u8; 2] = c.bytes();
            succeeded(nemoroth_record_set_nags(handle.as_mut(), node, nags.as_ptr(), 2));
            c.list(|to, room, count| nemoroth_record_nags(handle.as_ref(), node, to, room, count));
        }
        6 => _ = succeeded(nemoroth_record_remove_tag(handle.as_mut(), pointer(&text))),
        7 => _ = succeeded(nemoroth_record_set_winner(handle.as_mut(), c.number(3))),
        _ => {
            let games = Pool::new(nemoroth_game_free);
            c.make(&games, |out| nemoroth_record_game_at(handle.as_ref(), node, out));
            let turn = some_move(c, c.handle(&games).as_ref());
            c.value(|out| {
                c.detailed(|error| {
                    nemoroth_record_add_line(handle.as_mut(), node, &turn, 1, out, error)
                })
            });
            c.value(|out| {
                c.detailed(|error| {
                    nemoroth_record_add_child(handle.as_mut(), node, turn, out, error)
                })
            });
        }
    }
}

pub unsafe fn annotations(c: &Caller, held: &Handles) {
    let handle = c.handle(&held.records);
    let node = c.number(3) as usize;
    match c.below(4) {
        0 => {
            let text = c.text(&["a [%clk 4:59] [%eval #-3,9]", "[%cal Ge1d3] [%review 2 lost]"]);
            succeeded(nemoroth_record_set_text(handle.as_mut(), node, pointer(&text)));
            c.string(|to, room, length| {
                nemoroth_record_text(handle.as_ref(), node, to, room, length)
            });
        }
        1 => {
            let time_ms = u64::from_le_bytes(c.bytes());
            succeeded(nemoroth_record_set_clock(handle.as_mut(), node, Some(&time_ms)));
            c.value(|out| nemoroth_record_clock(handle.as_ref(), node, out));
        }
        2 => {
            let eval = nemoroth_eval {
                size: 0,
                is_mate: c.number(2),
                mate: c.number(2) as i32,
                centipawns: c.number(2) as i32,
                depth: c.number(2),
            };
            c.growing(eval, 0, |eval| nemoroth_record_set_eval(handle.as_mut(), node, eval));
            c.filled(|out| nemoroth_record_eval(handle.as_ref(), node, out));
        }
        _ => {
            let [tail, head, color] = [64, 64, 4].map(|bound| c.number(bound) as u8);
            let arrow = nemoroth_arrow { tail, head, color };
            succeeded(nemoroth_record_set_arrows(handle.as_mut(), node, &arrow, 1));
            c.list(|to, room, count| {
                nemoroth_record_arrows(handle.as_ref(), node, to, room, count)
            });
        }
    }
}
