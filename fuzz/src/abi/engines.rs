//! Calls on engines, reviews and solvers. Each piece of work gets a small node limit.

#![allow(unsafe_op_in_unsafe_fn, reason = "every line is a C call")]

use std::ffi::{CString, c_void};
use std::mem::{offset_of, zeroed};
use std::ptr;

use nemoroth::analysis::*;
use nemoroth::book::*;
use nemoroth::engine::*;
use nemoroth::error::nemoroth_status as Status;
use nemoroth::network::*;
use nemoroth::review::*;
use nemoroth::settings::*;
use nemoroth::solution::*;
use nemoroth::solver::*;

use super::Handles;
use super::caller::{Caller, pointer, succeeded};
use super::games::some_move;

/// The fuzzer chooses among these, and never makes up a path.
const NETWORKS: &[&str] = &["../nemoroth-search/src/network/built-in.nnue", "Cargo.toml", "absent"];

/// A callback whose reply is the address of its data, which therefore need not live.
pub extern "C" fn reply<T>(report: *const T, data: *mut c_void) -> i32 {
    assert!(!report.is_null());
    data.addr() as i32
}

pub fn some_reply(c: &Caller) -> *mut c_void {
    ptr::without_provenance_mut(c.below(4) / 3)
}

/// Small, or else past the limit: what lies between is only slow.
fn size(c: &Caller) -> u32 {
    if c.rarely() { u32::MAX } else { 1 + c.below(2) as u32 }
}

fn with_options(c: &Caller, call: impl FnOnce(*mut nemoroth_options) -> Status) -> Status {
    let options = nemoroth_options {
        hash_mb: size(c),
        threads: size(c).into(),
        lines: c.number(4),
        level: c.number(11),
        variety: c.number(2),
        seed: 1 + u64::from(c.byte()),
        ..Default::default()
    };
    c.growing(options, offset_of!(nemoroth_options, level), call)
}

unsafe fn with_limits(
    c: &Caller,
    held: &Handles,
    call: impl FnOnce(*mut nemoroth_limits) -> Status,
) -> Status {
    let game = c.handle(&held.games).as_ref();
    let moves: Box<[_]> = (0..c.below(3)).map(|_| some_move(c, game)).collect();
    let time = || if c.rarely() { u64::MAX } else { c.number(2).into() };
    let limits = nemoroth_limits {
        depth: c.number(4),
        mate: c.number(3),
        nodes: 1 + u64::from(c.byte()),
        time_ms: time(),
        has_clock: c.number(2),
        moves_to_go: c.number(3),
        remaining_ms: time(),
        increment_ms: time(),
        root_moves: moves.as_ptr(),
        root_move_count: moves.len(),
        ..zeroed()
    };
    c.growing(limits, offset_of!(nemoroth_limits, time_ms), call)
}

pub unsafe fn searching(c: &Caller, held: &Handles) {
    let handle = c.handle(&held.engines);
    let engine = handle.as_ref();
    let game = c.handle(&held.games);
    let data = some_reply(c);
    match c.below(12) {
        0 | 1 => c.make(&held.engines, |out| {
            with_options(c, |options| c.detailed(|error| nemoroth_engine_new(options, out, error)))
        }),
        2 => held.engines.free_one(),
        3 => {
            _ = with_options(c, |options| {
                c.detailed(|error| nemoroth_engine_set_options(engine, options, error))
            })
        }
        4 => _ = c.filled(|options| nemoroth_engine_options(engine, options)),
        5 => _ = succeeded(nemoroth_engine_clear(engine)),
        6 => _ = succeeded(nemoroth_engine_stop(engine)),
        7 => _ = succeeded(nemoroth_engine_wait(handle, [0, NEMOROTH_FOREVER][c.below(2)])),
        8 => {
            let name = NETWORKS.get(c.below(NETWORKS.len() + 1));
            let path = name.and_then(|name| {
                CString::new(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).ok()
            });
            c.detailed(|error| nemoroth_engine_load_network(engine, pointer(&path), error));
            c.detailed(|error| nemoroth_engine_load_book(engine, pointer(&path), error));
        }
        9 => c.make(&held.analyses, |out| {
            with_limits(c, held, |limits| {
                c.detailed(|error| {
                    nemoroth_engine_analyse(handle, game, limits, Some(reply), data, out, error)
                })
            })
        }),
        10 => c.make(&held.reviews, |out| {
            let record = c.handle(&held.records);
            with_limits(c, held, |limits| {
                c.detailed(|error| {
                    nemoroth_engine_review(handle, record, limits, Some(reply), data, out, error)
                })
            })
        }),
        _ => {
            with_limits(c, held, |limits| {
                c.detailed(|error| {
                    nemoroth_engine_start(handle, game, limits, Some(reply), data, error)
                })
            });
        }
    }
}

pub unsafe fn results(c: &Caller, held: &Handles) {
    let engine = c.handle(&held.engines).as_ref();
    let index = c.number(3) as usize;
    let analysis = c.handle(&held.analyses).as_ref();
    let review = c.handle(&held.reviews).as_ref();
    match c.below(8) {
        0 => c.make(&held.analyses, |out| nemoroth_engine_analysis(engine, out)),
        1 => c.make(&held.analyses, |out| nemoroth_engine_report(engine, index, out)),
        2 => c.make(&held.analyses, |out| nemoroth_analysis_copy(analysis, out)),
        3 => _ = c.filled(|summary| nemoroth_analysis_summary(analysis, summary)),
        4 => _ = c.filled(|score| nemoroth_analysis_score(analysis, index, score)),
        5 => _ = c.list(|to, room, count| nemoroth_analysis_pv(analysis, index, to, room, count)),
        6 => {
            _ = c.filled(|ply| nemoroth_review_ply(review, index, ply));
            _ = c.filled(|point| nemoroth_review_turning_point(review, index, point));
        }
        _ => c.make(&held.records, |out| nemoroth_review_record(review, out)),
    }
}

pub unsafe fn solving(c: &Caller, held: &Handles) {
    let solver = c.handle(&held.solvers).as_ref();
    let game = c.handle(&held.games);
    let limits = nemoroth_solve_limits {
        nodes: 1 + 8 * u64::from(c.byte()),
        time_ms: if c.rarely() { u64::MAX } else { 0 },
        within: c.number(4).into(),
        quick: c.number(2),
        first_moves: c.number(2),
        ..Default::default()
    };
    let kept = offset_of!(nemoroth_solve_limits, time_ms);
    let data = some_reply(c);
    match c.below(4) {
        0 => c.make(&held.solvers, |out| {
            c.detailed(|error| nemoroth_solver_new(size(c), out, error))
        }),
        1 => _ = succeeded(nemoroth_solver_stop(solver)),
        2 => c.make(&held.records, |out| {
            c.growing(limits, kept, |limits| {
                c.detailed(|error| nemoroth_solver_proof(solver, game.as_ref(), limits, out, error))
            })
        }),
        _ => {
            c.growing(limits, kept, |limits| {
                c.filled(|solution| {
                    c.detailed(|error| {
                        nemoroth_solver_solve(
                            solver,
                            game,
                            limits,
                            Some(reply),
                            data,
                            solution,
                            error,
                        )
                    })
                })
            });
        }
    }
}
