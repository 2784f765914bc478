//! The reason for a move. In C it is an explanation, since a nemoroth_reason is why a move is illegal.

use std::mem::MaybeUninit;

use libc::c_char;
use nemoroth_search::{Branch, Reason};

use crate::analysis::nemoroth_score;
use crate::annotations::nemoroth_arrow;
use crate::boundary::{Buffer, Growing, Outcome, guard, hand_over, in_range, need};
use crate::boundary::{reporting, write_struct};
use crate::engine::nemoroth_engine;
use crate::error::{nemoroth_error, nemoroth_status};
use crate::game::nemoroth_game;
use crate::moves::{NEMOROTH_MAX_MOVES, NEMOROTH_NO_MOVE, nemoroth_move};
use crate::moves::{move_array, move_number, read_move};
use crate::pieces::{nemoroth_piece, square_number};
use crate::review::nemoroth_judgement;
use crate::settings::{nemoroth_limits, read_limits};

/// A move explained. It never changes.
#[derive(Debug)]
pub struct nemoroth_explanation(pub(crate) Reason);

/// One of the two lines of an explanation.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_branch {
    /// The move that is explained, and what follows it up to the point.
    Line = 0,
    /// The best of the other moves, and what follows it up to the point. Empty if there is none.
    Alternative = 1,
}

/// What a fact says. Later releases may add kinds.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_fact_kind {
    /// The piece is compelled, and no move saves it. It is barred from the squares.
    Trapped = 0,
    /// The side to move has no legal move and no compelled piece.
    Stalemated = 1,
    /// The last move had the piece engulfed.
    Engulfed = 2,
    /// The last move destroyed the piece.
    Destroyed = 3,
    /// The last move petrified the piece.
    Petrified = 4,
    /// The last move pushed the piece off the board.
    PushedOff = 5,
    /// The last move dissolved the piece in ichor.
    Dissolved = 6,
    /// The last move made a Zombie of the piece.
    Promoted = 7,
    /// The last move pushed the piece, a Ghast, here from the one of the squares.
    GhastPushed = 8,
    /// The last move brought the piece, a Ghast, here, and the pieces on the squares must flee it.
    Frightens = 9,
    /// The piece is trapped. Had the line's first move been a pass, it could flee to the squares.
    FlightTaken = 10,
    /// The piece may not move to the one of the squares.
    Stopped = 11,
    /// The side to move has just one legal move.
    OnlyMove = 12,
}

/// The verdict of an explanation.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct nemoroth_appraisal {
    /// sizeof(nemoroth_appraisal), set by you.
    pub size: usize,
    /// The best move found, which may be the move itself.
    pub best: nemoroth_move,
    /// A nemoroth_judgement.
    pub judgement: u32,
    /// The number of facts; 0 where there is no plain reason.
    pub fact_count: usize,
}

// SAFETY: it is laid out as the trait asks, and holds only numbers.
unsafe impl Growing for nemoroth_appraisal {}

/// What the rules make true after `ply` moves of a line and, if there is a threat, after a pass and
/// the threat's moves.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct nemoroth_fact {
    /// sizeof(nemoroth_fact), set by you.
    pub size: usize,
    /// A nemoroth_fact_kind.
    pub kind: u32,
    /// The line's nemoroth_branch.
    pub branch: u32,
    /// How many moves of the line have been played.
    pub ply: u32,
    /// The piece that it is about. If there is none, its square is NEMOROTH_NO_SQUARE.
    pub piece: nemoroth_piece,
    /// Other squares, as the kind says: bit N for square N.
    pub squares: u64,
    /// The length of `threat`; mostly 0.
    pub threat_count: usize,
    /// The moves that would follow a pass.
    pub threat: [nemoroth_move; NEMOROTH_MAX_MOVES],
}

// SAFETY: it is laid out as the trait asks, and holds only numbers.
unsafe impl Growing for nemoroth_fact {}

fn read_branch(number: u32) -> Outcome<Branch> {
    in_range([Branch::Line, Branch::Alternative].get(number as usize).copied(), "the branch")
}

/// Explains a move of the game's position or, given NEMOROTH_NO_MOVE, the best one. It works at full
/// strength on this thread, which needs 1 MiB of stack. The depth, nodes and time of `limits` hold
/// for each of two searches; with none, each gets 150,000 nodes. nemoroth_engine_stop hurries it.
/// Where no move is given and the game is over, the status is NEMOROTH_STATUS_NOT_FOUND. `limits` may
/// be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_engine_explain(
    engine: Option<&nemoroth_engine>,
    game: Option<&nemoroth_game>,
    mv: nemoroth_move,
    limits: *const nemoroth_limits,
    explanation: Option<&mut MaybeUninit<*mut nemoroth_explanation>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        // SAFETY: the caller's struct has its stated size.
        let limits = unsafe { read_limits(limits) }?;
        let game = need(game)?.0.clone();
        let out = need(explanation)?;
        let engine = &need(engine)?.0.engine;
        let reason = if mv == NEMOROTH_NO_MOVE {
            let hint = engine.run(|engine, stop| engine.hint(&game, &limits, stop))?;
            hint.ok_or(nemoroth_status::NotFound)?
        } else {
            let mv = read_move(mv)?;
            engine.run(|engine, stop| engine.reason(&game, mv, &limits, stop))??
        };
        hand_over(Some(out), nemoroth_explanation(reason))
    })
}

/// The verdict and then the reason in words, with a newline between the sentences.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_explanation_text(
    explanation: Option<&nemoroth_explanation>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| buffer.print(&need(explanation)?.0.sentences.join("\n")))
}

/// The best move, the judgement and the number of facts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_explanation_appraisal(
    explanation: Option<&nemoroth_explanation>,
    appraisal: *mut nemoroth_appraisal,
) -> nemoroth_status {
    guard(|| {
        let reason = &need(explanation)?.0;
        let value = nemoroth_appraisal {
            size: 0,
            best: move_number(&reason.best),
            judgement: nemoroth_judgement::of(reason.judgement) as u32,
            fact_count: reason.facts.len(),
        };
        // SAFETY: the caller's struct has its stated size.
        unsafe { write_struct(appraisal, value) }
    })
}

/// The move's score, for its player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_explanation_score(
    explanation: Option<&nemoroth_explanation>,
    score: *mut nemoroth_score,
) -> nemoroth_status {
    // SAFETY: the caller's struct has its stated size.
    guard(|| unsafe { write_struct(score, need(explanation)?.0.score.into()) })
}

/// The best move's score.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_explanation_best_score(
    explanation: Option<&nemoroth_explanation>,
    score: *mut nemoroth_score,
) -> nemoroth_status {
    // SAFETY: the caller's struct has its stated size.
    guard(|| unsafe { write_struct(score, need(explanation)?.0.best_score.into()) })
}

/// The moves of a nemoroth_branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_explanation_moves(
    explanation: Option<&nemoroth_explanation>,
    branch: u32,
    buffer: *mut nemoroth_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    guard(|| buffer.fill(need(explanation)?.0.moves(read_branch(branch)?).iter().map(move_number)))
}

/// The arrows and marked squares for the board after `ply` moves of a nemoroth_branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_explanation_arrows(
    explanation: Option<&nemoroth_explanation>,
    branch: u32,
    ply: usize,
    buffer: *mut nemoroth_arrow,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    guard(|| {
        let reason = &need(explanation)?.0;
        let branch = read_branch(branch)?;
        let ply = in_range((ply <= reason.moves(branch).len()).then_some(ply), "the ply")?;
        buffer.fill(reason.arrows(branch, ply).into_iter().map(nemoroth_arrow::new))
    })
}

/// A fact. The main one has the index 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_explanation_fact(
    explanation: Option<&nemoroth_explanation>,
    index: usize,
    fact: *mut nemoroth_fact,
) -> nemoroth_status {
    guard(|| {
        let found = in_range(need(explanation)?.0.facts.get(index), "the number of the fact")?;
        let (threat, threat_count) = move_array(&found.threat);
        let nowhere = nemoroth_piece { square: square_number(None), ..nemoroth_piece::default() };
        let value = nemoroth_fact {
            size: 0,
            kind: found.kind as u32,
            branch: found.branch as u32,
            ply: found.ply as u32,
            piece: found.square.map_or(nowhere, |square| nemoroth_piece::new(square, found.piece)),
            squares: found.squares.bits(),
            threat_count,
            threat,
        };
        // SAFETY: the caller's struct has its stated size.
        unsafe { write_struct(fact, value) }
    })
}

/// Releases an explanation.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_explanation_free(explanation: Option<Box<nemoroth_explanation>>) {
    drop(explanation);
}
