//! Calls on mate tables, which a memory limit of 1 MiB keeps small.

#![allow(unsafe_op_in_unsafe_fn, reason = "every line is a C call")]

use nemoroth::endgame::{limit::*, material::*, probe::*, table::*, work::*};
use nemoroth::error::nemoroth_status as Status;

use super::Handles;
use super::caller::{Caller, pointer};
use super::engines::{reply, some_reply};

const FENS: &[&str] = &["k3/4/4/1R1K w", "k3/2K1/4/1R2 b", "K3/4/4/1a1k b", "k3/4/4/1NNK w"];
const PIECES: &[&str] = &["rook", "BN", "fmWcF"];

fn with_options(c: &Caller, call: impl FnOnce(*mut nemoroth_table_options) -> Status) -> Status {
    let threads = if c.rarely() { u32::MAX } else { c.below(3) as u32 };
    let options = nemoroth_table_options { threads, memory_mb: 1, ..Default::default() };
    c.growing(options, size_of_val(&options), call)
}

pub unsafe fn tables(c: &Caller, held: &Handles) {
    let table = c.handle(&held.tables).as_ref();
    let data = some_reply(c);
    let choice = c.number(2);
    let texts = [c.text(FENS), c.text(&["A=BN"]), c.text(&["Rb3", "d1d2", "Ka3"])];
    let [fen, legend, turn] = texts.each_ref().map(pointer);
    match c.below(12) {
        0 => {
            let names: Vec<_> = (0..c.below(4)).map(|_| c.text(PIECES)).collect();
            let pieces: Box<[_]> = names.iter().map(pointer).collect();
            let start = pieces.as_ptr();
            let count = pieces.len();
            let [files, ranks] = [(); 2].map(|()| c.number(2).wrapping_add(4));
            c.make(&held.tables, |out| {
                with_options(c, |options| {
                    c.detailed(|error| {
                        nemoroth_table_new(
                            start,
                            count,
                            files,
                            ranks,
                            options,
                            Some(reply),
                            data,
                            out,
                            error,
                        )
                    })
                })
            });
        }
        1 => c.make(&held.tables, |out| {
            with_options(c, |options| {
                c.detailed(|error| {
                    nemoroth_table_for_position(fen, legend, options, Some(reply), data, out, error)
                })
            })
        }),
        2 => {
            with_options(c, |options| {
                c.filled(|out| {
                    c.detailed(|error| {
                        nemoroth_material_judge(
                            fen,
                            legend,
                            choice,
                            options,
                            Some(reply),
                            data,
                            out,
                            error,
                        )
                    })
                })
            });
        }
        3 => {
            _ = c.filled(|probe| c.detailed(|error| nemoroth_table_probe(table, fen, probe, error)))
        }
        4 => {
            _ = c.list(|to, room, count| {
                c.detailed(|error| nemoroth_table_moves(table, fen, to, room, count, error))
            })
        }
        5 => {
            _ = c.list(|to, room, count| {
                c.detailed(|error| nemoroth_table_mating_line(table, fen, to, room, count, error))
            })
        }
        6 => {
            _ = c.string(|to, room, length| {
                c.detailed(|error| nemoroth_table_play(table, fen, turn, to, room, length, error))
            })
        }
        7 => _ = c.string(|to, room, length| nemoroth_table_legend(table, to, room, length)),
        8 => _ = c.filled(|stats| nemoroth_table_stats(table, stats)),
        9 => {
            _ = c.list(|to, room, count| {
                c.detailed(|error| nemoroth_table_categories(table, fen, to, room, count, error))
            })
        }
        10 => {
            _ = c.detailed(|error| {
                nemoroth_table_prepare(table, choice, fen, Some(reply), data, None, error)
            })
        }
        _ => _ = c.list(|to, room, count| nemoroth_table_histogram(table, choice, to, room, count)),
    }
}
