//! Proofs as graphs, and checking a proof.

use std::mem::MaybeUninit;

use libc::c_char;
use nemoroth_core::Proof;

use crate::boundary::{
    Buffer, Growing, guard, hand_over, need, read_size, read_text, reporting, write_struct,
};
use crate::error::{nemoroth_error, nemoroth_status};
use crate::game::nemoroth_game;
use crate::pieces::color_number;
use crate::solution::{nemoroth_solve_limits, read_limits};
use crate::solver::nemoroth_solver;

/// A proof as a graph, which goes through each position once and so may be far larger than a record.
#[derive(Debug)]
pub struct nemoroth_graph(String);

/// What a proof that has passed the checker shows.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct nemoroth_proof {
    /// sizeof(nemoroth_proof), set by you.
    pub size: usize,
    /// The nemoroth_color of the side that wins against every defence.
    pub winner: u32,
    /// Its moves in the longest line. A faster win may exist.
    pub mate_in: u32,
    /// The lines, each of which ends with the loser having no turn.
    pub lines: u64,
    /// The positions that the checker looked at.
    pub positions: u64,
}

// SAFETY: it is laid out as the trait asks, and holds only numbers.
unsafe impl Growing for nemoroth_proof {}

/// As nemoroth_solver_proof, but makes a graph. It is too large past 12,000,000 moves of the winner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_solver_proof_graph(
    solver: Option<&nemoroth_solver>,
    game: Option<&nemoroth_game>,
    limits: *const nemoroth_solve_limits,
    graph: Option<&mut MaybeUninit<*mut nemoroth_graph>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's struct has its stated size.
        let limits = unsafe { read_limits(limits) }?;
        let game = need(game)?.0.clone();
        let graph = need(graph)?;
        let made = need(solver)?.0.run(|solver, stop| {
            let solution = solver.solve_with(&game, &limits, stop, |_| {});
            solver.proof_graph(&game, &solution, &limits, stop).map(|made| made.to_string())
        })??;
        hand_over(Some(graph), nemoroth_graph(made))
    })
}

/// The graph as text, to store or to check.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_graph_text(
    graph: Option<&nemoroth_graph>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| buffer.print(&need(graph)?.0))
}

/// Releases a graph.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_graph_free(graph: Option<Box<nemoroth_graph>>) {
    drop(graph);
}

/// Checks the text of a proof, as PGN or as a graph, against the rules alone, and makes the game up
/// to the position that it proves. It needs 1 MiB of stack. If the proof does not hold, the status is
/// NEMOROTH_STATUS_INVALID_PROOF, and the error says where.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_proof_check(
    text: *const c_char,
    proof: *mut nemoroth_proof,
    game: Option<&mut MaybeUninit<*mut nemoroth_game>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's text ends in a NUL.
        let text = unsafe { read_text(text) }?;
        // SAFETY: the caller's struct has its stated size.
        unsafe { read_size(proof) }?;
        let out = need(game)?;
        let (game, checked) = Proof::check(text)
            .map_err(|cause| nemoroth_error::new(nemoroth_status::InvalidProof, cause))?;
        let value = nemoroth_proof {
            size: 0,
            winner: color_number(Some(checked.winner)).into(),
            mate_in: checked.mate_in,
            lines: checked.lines as u64,
            positions: checked.positions as u64,
        };
        // SAFETY: the caller's struct has its stated size.
        unsafe { write_struct(proof, value) }?;
        hand_over(Some(out), nemoroth_game(game))
    })
}
