//! The winner's move in each position of a proof: recalled if it can be, and otherwise found again.

use nemoroth_core::{Color, Game, Move, Path, ProofGraph};

use super::inquiry::{Inquiry, Question};
use super::meter::{Meter, Spent};
use super::{Fate, ProveError, Solution, SolveLimits, Solver};
use crate::Stop;
use crate::analysis::WinningMove;

/// Up to this length the exhaustive search finds the fastest win sooner than the others find any.
const SHORT: u32 = 3;
const GLANCE_NODES: u64 = 10_000;

pub(super) struct Strategy<'a> {
    pub(super) winner: Color,
    solver: &'a mut Solver,
    meter: Meter,
    first: Option<Move>,
    start_ply: usize,
    start_bans: u64,
    /// For each of the winner's turns in the present line, the moves within which it wins.
    bounds: Vec<u32>,
    /// Whether a part that the tables have dropped may be proved at a greater length. Holding it to
    /// the old one can take far longer than the whole did.
    may_overrun: bool,
}

impl<'a> Strategy<'a> {
    pub(super) fn new(
        solver: &'a mut Solver,
        game: &Game,
        solution: &Solution,
        limits: &SolveLimits,
        stop: &Stop,
    ) -> Result<Strategy<'a>, ProveError> {
        let moves = solution.mate_in.ok_or(ProveError::Unsolved)?;
        let turn = game.position().turn();
        let wins = solution.result == Fate::Win;
        let winner = if wins { turn } else { !turn };
        let start_bans = Path::new(game, 0).bans_key();
        Ok(Strategy {
            winner,
            solver,
            meter: Meter::new(limits, stop),
            first: solution.pv.first().copied().filter(|_| wins),
            start_ply: game.moves().len(),
            start_bans,
            bounds: vec![moves],
            may_overrun: !solution.shortest && limits.within.is_none(),
        })
    }

    /// The move for a game that has followed this strategy. Lines must be asked for depth first.
    pub(super) fn choose(&mut self, game: &Game) -> Result<Move, ProveError> {
        let plies = game.moves().len() - self.start_ply;
        if plies > ProofGraph::MAX_PLIES {
            return Err(ProveError::GraphTooLarge);
        }
        self.bounds.truncate(plies / 2 + 1);
        let bound = self.bounds[plies / 2];
        let found = match self.first.filter(|_| plies == 0) {
            Some(first) => Ok(Some(WinningMove { mv: first, mate_in: bound })),
            None => self.find(game, bound),
        };
        let win = found.or(Err(ProveError::Cancelled))?.ok_or(ProveError::Unsolved)?;
        self.bounds.push(win.mate_in.saturating_sub(1));
        Ok(win.mv)
    }

    /// What the tables have dropped was mostly cheap, and the prover finds such wins soonest.
    fn glance(&mut self, game: &Game) -> Option<WinningMove> {
        let whole = self.meter.allow(GLANCE_NODES);
        let found = self.solver.prover.prove(game, self.winner, &mut self.meter);
        self.meter.restore(whole);
        Some(WinningMove { mv: found?.best?, mate_in: found?.moves() })
    }

    /// A win, within `bound` moves unless it may overrun.
    fn find(&mut self, game: &Game, bound: u32) -> Result<Option<WinningMove>, Spent> {
        self.meter.spend_node()?;
        // Once the start's bans cannot recur, what was found under them holds without any.
        let bans = Path::new(game, 0).bans_key();
        let recall = |bans| self.solver.recall(game.position(), bans);
        let recalled = recall(bans).or_else(|| recall(self.start_bans).filter(|_| bans == 0));
        if let Some(win) = recalled.filter(|win| win.mate_in <= bound) {
            return Ok(Some(win));
        }
        let exhaustive = &mut self.solver.exhaustive;
        if let Some(win) = exhaustive.fastest_win(game, bound.min(SHORT), &mut self.meter)? {
            return Ok(Some(win));
        }
        if let Some(win) = self.glance(game).filter(|win| win.mate_in <= bound) {
            return Ok(Some(win));
        }
        let question =
            Question { wanted: Fate::Win, within: bound.max(1), may_overrun: self.may_overrun };
        let found = Inquiry::seek(self.solver, game, question, &mut self.meter)?;
        if found.result != Fate::Win {
            return Ok(None);
        }
        Ok(found.pv.first().zip(found.mate_in).map(|(&mv, mate_in)| WinningMove { mv, mate_in }))
    }
}
