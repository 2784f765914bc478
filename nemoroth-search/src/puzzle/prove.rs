//! Proving that a position is a puzzle. A position with only one legal move is none.

use nemoroth_core::{Game, Position};

use super::officer::OfficerSearch;
use super::{Puzzle, PuzzleKind};
use crate::solve::{Exhaustive, Meter};
use crate::{Fate, SolveLimits, Solver, Stop};

pub(super) const HASH_MB: usize = 4;

impl Puzzle {
    /// The position as a [win](PuzzleKind::Win), if `solver` proves within `nodes` nodes that
    /// exactly one move wins fastest. A position with only one legal move is none.
    pub fn prove(position: &Position, solver: &mut Solver, nodes: u64) -> Option<Puzzle> {
        let game = game_with_choice(position)?;
        let mut limits =
            SolveLimits { within: Some(Puzzle::MAX_MOVES), ..SolveLimits::nodes(nodes) };
        let shortest = solver.solve(&game, &limits);
        if shortest.result != Fate::Win || !shortest.shortest {
            return None;
        }
        let within = shortest.mate_in?;
        limits.within = Some(within);
        limits.first_moves = true;
        let solution = solver.solve(&game, &limits);
        let first_moves = solution.first_moves?;
        let is_sound = first_moves.winning.len() == 1 && first_moves.undecided.is_empty();
        let is_whole = solution.pv.len() as u32 + 1 == 2 * within;
        let line = solution.pv;
        let puzzle = Puzzle { kind: PuzzleKind::Win, within, position: *position, line };
        (is_sound && is_whole).then_some(puzzle)
    }

    /// The position as a [defence](PuzzleKind::Defence), if it is proved within `nodes` nodes that
    /// all moves but one lose in at most `most` moves. It takes the least such number.
    pub fn prove_defence(position: &Position, most: u32, nodes: u64) -> Option<Puzzle> {
        let mut game = game_with_choice(position)?;
        let mut search = Exhaustive::new(HASH_MB);
        let meter = &mut meter_of(nodes);
        let mut holding = None;
        let mut within = 0;
        for mv in game.legal_moves() {
            game.play(mv).ok()?;
            match search.fastest_win(&game, most.min(Puzzle::MAX_MOVES), meter).ok()? {
                Some(win) => within = within.max(win.mate_in),
                None if holding.is_some() || game.outcome().is_some() => return None,
                None => holding = Some(mv),
            }
            game.undo();
        }
        let line = vec![holding?];
        Some(Puzzle { kind: PuzzleKind::Defence, within, position: *position, line })
    }

    /// The position as the [win of an officer](PuzzleKind::Officer), if it is proved within `nodes`
    /// nodes that exactly one move wins one fastest, in at most `most` moves.
    pub fn prove_officer(position: &Position, most: u32, nodes: u64) -> Option<Puzzle> {
        let mut game = game_with_choice(position)?;
        let meter = &mut meter_of(nodes);
        let mut search = OfficerSearch::new(&game, meter);
        let within = search.fastest(most.min(Puzzle::MAX_MOVES)).ok()??;
        if search.count_attacks(within).ok()? != 1 {
            return None;
        }
        for left in (0..within).rev() {
            let attack = OfficerSearch::new(&game, meter).attack(left + 1).ok()??;
            game.play(attack).ok()?;
            if left > 0 {
                let reply = OfficerSearch::new(&game, meter).most_stubborn(left).ok()??;
                game.play(reply).ok()?;
            }
        }
        let line = game.moves().to_vec();
        let puzzle = Puzzle { kind: PuzzleKind::Officer, within, position: *position, line };
        game.outcome().is_none().then_some(puzzle)
    }
}

fn game_with_choice(position: &Position) -> Option<Game> {
    (position.legal_moves().len() > 1).then(|| Game::new(*position))
}

fn meter_of(nodes: u64) -> Meter {
    Meter::new(&SolveLimits::nodes(nodes), &Stop::default())
}
