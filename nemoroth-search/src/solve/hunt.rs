//! Seeking a long win, and shortening it. The three searches take turns, each longer than the last.

use nemoroth_core::{Color, Path};

use super::Fate;
use super::inquiry::Inquiry;
use super::meter::Spent;
use crate::Score;

/// The nodes of the first turn. The engine takes it, since the wins that it finds are the shorter.
const FIRST_TURN: u64 = 24_000;
/// From this size down, a proof is in sight.
const IN_SIGHT: f32 = 42.0;
/// When only the result is wanted, a turn has so many nodes for each of the exhaustive search's.
const PER_EXHAUSTIVE_NODE: u64 = 32;
/// A side that trails by more hundredths gets no turn of the prover.
const LEVEL: i32 = 100;
/// About how many times more a length costs the exhaustive search than the one before.
const GROWTH: u64 = 4;

/// The multiples of a turn's nodes that each search gets.
struct Split {
    engine: f32,
    prover: f32,
}

const AT_FIRST: Split = Split { engine: 1.0, prover: 1.0 };
/// Alpha-beta is the better at finding a plan, and the prover at answering every defence to it.
const SEEKING: Split = Split { engine: 1.0, prover: 0.2 };
const FINISHING: Split = Split { engine: 0.15, prover: 1.0 };
const SHORTENING: Split = Split { engine: 4.0, prover: 0.0 };

impl Inquiry<'_> {
    /// Goes on until it is done, or the exhaustive search is near. Its last length `cost` so many nodes.
    pub(super) fn hunt(&mut self, shortest: bool, cost: u64) -> Result<(), Spent> {
        let mut turn = FIRST_TURN;
        let mut next_split = AT_FIRST;
        let mut credit = 0;
        let mut price = GROWTH * cost;
        while !self.is_done(shortest) && self.is_far_from_exact() {
            let split = if self.solution.mate_in.is_some() { SHORTENING } else { next_split };
            let score = self.consult_engine(shortest, (split.engine * turn as f32) as u64)?;
            let size = self.consult_prover(score, (split.prover * turn as f32) as u64)?;
            next_split = if size <= IN_SIGHT { FINISHING } else { SEEKING };
            // The exhaustive search cannot resume a length, so it saves up until it may finish one.
            let wants_bound =
                !self.limits.quick || (self.limits.within.is_some() && !self.may_overrun);
            credit += if wants_bound { turn } else { turn / PER_EXHAUSTIVE_NODE };
            while credit >= price && !self.is_done(shortest) {
                let before = self.meter.nodes;
                let whole = self.meter.allow(credit);
                let is_finished = self.try_next_length().is_ok();
                self.meter.restore(whole);
                let spent = self.meter.nodes - before;
                credit = credit.saturating_sub(spent);
                price = spent.max(1) * if is_finished { GROWTH } else { 2 };
                self.meter.check()?;
            }
            turn = turn.saturating_add(turn / 2);
        }
        Ok(())
    }

    /// The sides whose win is worth seeking, given the engine's score for the mover.
    fn attackers(&self, score: Option<Score>) -> Vec<Color> {
        let mover = self.game.position().turn();
        match (self.wanted, score) {
            (Fate::Win, _) | (Fate::Unknown, Some(Score::Centipawns(LEVEL..))) => vec![mover],
            (Fate::Unknown, Some(Score::Centipawns(lead))) if lead > -LEVEL => vec![mover, !mover],
            _ => vec![!mover],
        }
    }

    /// Lets the prover seek the wins that the engine's `score` leaves likely, until there is a result.
    /// Returns the size of the smallest proof that it expects.
    fn consult_prover(&mut self, score: Option<Score>, nodes: u64) -> Result<f32, Spent> {
        let attackers = self.attackers(score);
        let mut least = f32::INFINITY;
        for &attacker in &attackers {
            if !self.is_done(false) {
                self.seek_win(attacker, nodes / attackers.len() as u64)?;
                let bans = Path::new(self.game, 0).bans_key();
                let size = self.solver.prover.size(self.game.position(), attacker, bans);
                least = size.map_or(least, |size| size.min(least));
            }
        }
        Ok(least)
    }

    fn seek_win(&mut self, attacker: Color, nodes: u64) -> Result<(), Spent> {
        let prover = &mut self.solver.prover;
        let whole = self.meter.allow(nodes);
        let found = prover.prove(self.game, attacker, self.meter);
        self.meter.restore(whole);
        let found = found.filter(|win| self.may_overrun || win.moves() <= self.longest());
        let Some(win) = found else { return self.meter.check() };
        let wins = attacker == self.game.position().turn();
        let first = Vec::from_iter(win.best);
        self.record_with_line(if wins { Fate::Win } else { Fate::Loss }, win.moves(), first);
        Ok(())
    }
}
