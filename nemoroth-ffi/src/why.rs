//! Saying what is threatened, and why a position is lost.

use std::mem::MaybeUninit;

use libc::c_char;
use nemoroth_search::Why;

use crate::boundary::{Buffer, guard, hand_over, need, put, reporting, write_struct};
use crate::error::{nemoroth_error, nemoroth_status};
use crate::game::nemoroth_game;
use crate::moves::{NEMOROTH_NO_MOVE, move_number, nemoroth_move};
use crate::solution::{nemoroth_solution, nemoroth_solve_limits, read_limits};
use crate::solver::nemoroth_solver;

/// A position explained. It never changes.
#[derive(Debug)]
pub struct nemoroth_why(Why);

/// Explains the game's position on this thread, which needs 1 MiB of stack. Of the limits only time
/// and nodes count; with neither, it takes about a second. `limits` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_solver_why(
    solver: Option<&nemoroth_solver>,
    game: Option<&nemoroth_game>,
    limits: *const nemoroth_solve_limits,
    why: Option<&mut MaybeUninit<*mut nemoroth_why>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's struct has its stated size.
        let limits = unsafe { read_limits(limits) }?;
        let game = need(game)?.0.clone();
        let why = need(why)?;
        let made = need(solver)?.0.run(|solver, stop| solver.why(&game, &limits, stop))?;
        hand_over(Some(why), nemoroth_why(made))
    })
}

/// The explanation in words, with a newline between its sentences.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_why_text(
    why: Option<&nemoroth_why>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| buffer.print(&need(why)?.0.sentences.join("\n")))
}

/// What was proved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_why_solution(
    why: Option<&nemoroth_why>,
    solution: *mut nemoroth_solution,
) -> nemoroth_status {
    // SAFETY: the caller's struct has its stated size.
    guard(|| unsafe { write_struct(solution, (&need(why)?.0.solution).into()) })
}

/// What the opponent would play if it were its turn, if that gains much; else NEMOROTH_NO_MOVE.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_why_threat(
    why: Option<&nemoroth_why>,
    threat: Option<&mut MaybeUninit<nemoroth_move>>,
) -> nemoroth_status {
    guard(|| {
        let first = need(why)?.0.threat.as_ref().and_then(|line| line.pv.first());
        put(threat, first.map_or(NEMOROTH_NO_MOVE, move_number))
    })
}

/// The squares of the pieces that are trapped, and are saved in no line of the proof: bit N for
/// square N.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_why_doomed(
    why: Option<&nemoroth_why>,
    squares: Option<&mut MaybeUninit<u64>>,
) -> nemoroth_status {
    guard(|| put(squares, need(why)?.0.doomed.bits()))
}

/// Releases an explanation.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_why_free(why: Option<Box<nemoroth_why>>) {
    drop(why);
}
