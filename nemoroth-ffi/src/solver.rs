//! Proving wins and losses.

use std::mem::MaybeUninit;

use libc::c_void;
use nemoroth_search::Solver;
use nemoroth_search::job::Exclusive;

use crate::boundary::{copy_of, guard, hand_over, need, read_size, reporting, write_struct};
use crate::callback::Callback;
use crate::error::{nemoroth_error, nemoroth_status};
use crate::game::nemoroth_game;
use crate::record::nemoroth_record;
use crate::solution::{nemoroth_solution, nemoroth_solve_limits, read_limits};

/// A solver with its tables. What it learns from one position speeds up the next. It does one task
/// at a time; while it does, another gives NEMOROTH_STATUS_BUSY.
#[derive(Debug)]
pub struct nemoroth_solver(pub(crate) Exclusive<Solver>);

/// Called whenever more has been proved, on the thread that solves; returns a nemoroth_reply.
/// `so_far` is borrowed for the call. It must not free the solver, throw or jump out.
pub type nemoroth_solve_progress =
    Option<unsafe extern "C" fn(so_far: *const nemoroth_solution, user_data: *mut c_void) -> i32>;

/// Makes a solver whose tables take `memory_mb` MiB, at most 65536; 0 is the default of 64.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_solver_new(
    memory_mb: u32,
    solver: Option<&mut MaybeUninit<*mut nemoroth_solver>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let made =
            if memory_mb == 0 { Solver::default() } else { Solver::new(memory_mb as usize)? };
        hand_over(solver, nemoroth_solver(Exclusive::new(made)))
    })
}

/// Seeks wins with so many threads from now on, at most 256; by default 1. With more, the lines and
/// lengths that are found differ from run to run.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_solver_set_threads(
    solver: Option<&nemoroth_solver>,
    threads: u32,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        Ok(need(solver)?.0.run(|solver, _| solver.set_threads(threads as usize))??)
    })
}

/// Solves the game's current position on this thread, which needs 1 MiB of stack. A limit or a stop
/// is no failure: the solution holds what was proved until then. `limits` and `progress` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_solver_solve(
    solver: Option<&nemoroth_solver>,
    game: *const nemoroth_game,
    limits: *const nemoroth_solve_limits,
    progress: nemoroth_solve_progress,
    user_data: *mut c_void,
    solution: *mut nemoroth_solution,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's struct has its stated size.
        let limits = unsafe { read_limits(limits) }?;
        // SAFETY: as above.
        unsafe { read_size(solution) }?;
        // SAFETY: the handle is valid when the call begins.
        let game = unsafe { copy_of(game) }?.0;
        // SAFETY: the caller gave this function for this data.
        let callback = unsafe { Callback::new(progress, user_data) };
        let found = need(solver)?.0.run(|solver, stop| {
            solver.solve_with(&game, &limits, stop, |so_far| {
                if !stop.is_requested() {
                    callback.tell(&so_far.into(), stop);
                }
            })
        })?;
        // SAFETY: the caller's struct has its stated size.
        unsafe { write_struct(solution, (&found).into()) }
    })
}

/// Solves the position, and makes a record of the game followed by the proof: one move for the
/// winner, and every move for the loser. Each of the two steps gets the limits. The status is
/// NEMOROTH_STATUS_NOT_FOUND if the result is unknown, NEMOROTH_STATUS_CANCELLED if a limit or a
/// stop cuts the proof short, and NEMOROTH_STATUS_TOO_LARGE if it passes 500,000 moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_solver_proof(
    solver: Option<&nemoroth_solver>,
    game: Option<&nemoroth_game>,
    limits: *const nemoroth_solve_limits,
    record: Option<&mut MaybeUninit<*mut nemoroth_record>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's struct has its stated size.
        let limits = unsafe { read_limits(limits) }?;
        let game = need(game)?.0.clone();
        let record = need(record)?;
        let proof = need(solver)?.0.run(|solver, stop| {
            let solution = solver.solve_with(&game, &limits, stop, |_| {});
            solver.proof_with(&game, &solution, &limits, stop)
        })??;
        hand_over(Some(record), nemoroth_record(proof))
    })
}

/// Asks the running task, if there is one, to end. Any thread may call it, and it does not wait.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_solver_stop(solver: Option<&nemoroth_solver>) -> nemoroth_status {
    guard(|| need(solver).map(|solver| solver.0.stop()))
}

/// Releases a solver, which must be idle.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_solver_free(solver: Option<Box<nemoroth_solver>>) {
    drop(solver);
}
