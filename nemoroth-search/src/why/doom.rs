//! Finding the piece that a lost side can never save.

use nemoroth_core::{Game, Move, Position, Square, SquareSet};

use super::words;
use crate::{Fate, Solution, SolveLimits, Solver, Stop};

/// The most places on the line at which a piece's doom is put to the proof.
const ATTEMPTS: u32 = 3;

#[derive(Default)]
pub(crate) struct Doom {
    /// Empty unless the piece is trapped already.
    pub(crate) squares: SquareSet,
    pub(crate) sentences: Vec<String>,
}

/// Follows the solution's line to the first place where the loser has a doomed piece.
pub(crate) fn doom(
    solver: &mut Solver,
    game: &Game,
    solution: &Solution,
    limits: &SolveLimits,
    stop: &Stop,
) -> Doom {
    let mut place = game.clone();
    let mut attempts = 0;
    let loser_ply = usize::from(solution.result == Fate::Win);
    let limits = &SolveLimits {
        nodes: limits.nodes.map(|nodes| nodes.div_ceil(ATTEMPTS.into())),
        time: limits.time.map(|time| time / ATTEMPTS),
        ..limits.clone()
    };
    for ply in (0..=solution.pv.len()).filter(|_| solution.result != Fate::Unknown) {
        let (played, rest) = solution.pv.split_at(ply);
        if played.last().is_some_and(|&mv| place.play(mv).is_err()) || attempts == ATTEMPTS {
            break;
        }
        let mut trapped = if ply % 2 == loser_ply { place.trapped() } else { Vec::new() };
        let mut position = *place.position();
        for &mv in rest {
            trapped.retain(|one| !relieves(&position, mv, one.compelled.square));
            position = position.play_unchecked(mv);
        }
        if trapped.is_empty() {
            continue;
        }
        attempts += 1;
        // The rest of a winning line is a loss in no more moves.
        let mate_in = solution.mate_in.map(|moves| moves - ply.div_ceil(2) as u32);
        let loss = Solution { result: Fate::Loss, mate_in, pv: rest.to_vec(), ..solution.clone() };
        let Ok(proof) = solver.proof_graph(&place, &loss, limits, stop) else { continue };
        let _ = proof.replay(|game, mv, _| {
            let before = &game.positions()[game.moves().len() - 1];
            let reply = game.moves()[game.moves().len() - 1];
            let moves = [(before, reply), (game.position(), mv)];
            trapped.retain(|one| {
                moves.iter().all(|&(at, mv)| !relieves(at, mv, one.compelled.square))
            });
        });
        if !trapped.is_empty() {
            let squares = trapped.iter().filter(|_| ply == 0).map(|one| one.compelled.square);
            let sentences = words::doom(&game.algebraic_line(played), &place, &trapped);
            return Doom { squares: squares.collect(), sentences };
        }
    }
    Doom::default()
}

/// Whether either side's move saves the compelled piece on a square, or lets it go.
fn relieves(position: &Position, mv: Move, square: Square) -> bool {
    let turn = position.turn();
    let after = position.play_unchecked(mv);
    match position.compelled_squares(!turn).contains(square) {
        true => !after.compelled_squares(!turn).contains(square),
        false => position.saves(mv, square),
    }
}
