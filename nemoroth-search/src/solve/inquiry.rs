//! Solving one position. The prover and the engine find wins, which bounds their length from above;
//! the exhaustive search rules wins out, which bounds it from below.

use nemoroth_core::{Game, Move};

use super::meter::{Meter, Spent};
use super::{Fate, FirstMoves, Solution, SolveLimits, Solver};
use crate::{Limits, Line, Score};

/// While a length costs the exhaustive search fewer nodes, starting the engine would cost more.
const CHEAP: u64 = 10_000;
/// While a length is more moves than this beyond those ruled out, the other searches get most nodes.
const FAR: u32 = 4;

/// Whether the `wanted` result comes about `within` so many moves.
pub(super) struct Question {
    pub(super) wanted: Fate,
    pub(super) within: u32,
    /// Whether a longer win is welcome too.
    pub(super) may_overrun: bool,
}

pub(super) struct Inquiry<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) meter: &'a mut Meter,
    pub(super) game: &'a Game,
    pub(super) limits: &'a SolveLimits,
    /// The one result that matters, or `Unknown` if both do.
    pub(super) wanted: Fate,
    /// Whether a win longer than the limits ask for is welcome too.
    pub(super) may_overrun: bool,
    pub(super) progress: &'a mut dyn FnMut(&Solution),
    pub(super) solution: Solution,
}

impl Inquiry<'_> {
    /// Decides the question, without seeking the exact length.
    pub(super) fn seek(
        solver: &mut Solver,
        game: &Game,
        question: Question,
        meter: &mut Meter,
    ) -> Result<Solution, Spent> {
        let Question { wanted, within, may_overrun } = question;
        let limits = &SolveLimits { within: Some(within), quick: true, ..SolveLimits::default() };
        let progress = &mut |_: &Solution| {};
        let solution = Solution::default();
        let mut inquiry =
            Inquiry { solver, meter, game, limits, wanted, may_overrun, progress, solution };
        inquiry.narrow(false)?;
        Ok(inquiry.solution)
    }

    /// Has the engine look for a shorter win than the one that is known.
    pub(super) fn shorten(&mut self) -> Result<(), Spent> {
        if self.solution.mate_in.is_some() && self.is_far_from_exact() {
            self.consult_engine(true, self.meter.nodes_left())?;
        }
        Ok(())
    }

    /// Does all that the limits ask for.
    pub(super) fn answer(&mut self) -> Result<(), Spent> {
        if let Some(known) = self.solver.book_result(self.game)
            && let Some(moves) = known.mate_in.filter(|&moves| moves <= self.longest())
        {
            self.record(known.result, moves, known.pv);
        }
        self.narrow(false)?;
        if !self.limits.first_moves || self.solution.result != Fate::Win {
            self.narrow(!self.limits.quick)?;
            return self.complete_line();
        }
        // The list must not wait for a length that may never become exact.
        let whole = self.meter.reserve_half();
        let _ = self.narrow(!self.limits.quick).and_then(|()| self.complete_line());
        self.meter.restore(whole);
        self.list_first_moves()
    }

    /// Narrows the bounds until there is a result, with an exact length if it is to be `shortest`,
    /// or until they pass the longest win that is asked for.
    fn narrow(&mut self, shortest: bool) -> Result<(), Spent> {
        if self.game.outcome().is_some() {
            self.record(Fate::Loss, 0, Vec::new());
            return Ok(());
        }
        let mut cost = 0;
        while !self.is_done(shortest) {
            let before = self.meter.nodes;
            self.try_next_length()?;
            cost = cost.max(self.meter.nodes - before);
            if self.is_done(shortest) || cost < CHEAP {
                continue;
            }
            if self.is_far_from_exact() {
                self.hunt(shortest, cost)?;
            } else {
                self.consult_engine(shortest, cost / 2)?;
            }
        }
        Ok(())
    }

    /// Whether the exhaustive search is too far below the length in question to get there soon.
    pub(super) fn is_far_from_exact(&self) -> bool {
        let sought = if self.may_overrun { SolveLimits::MAX_MOVES } else { self.longest() };
        self.solution.mate_in.unwrap_or(sought) > self.solution.no_win_within + FAR
    }

    pub(super) fn longest(&self) -> u32 {
        self.limits.within.unwrap_or(u32::MAX).min(SolveLimits::MAX_MOVES)
    }

    pub(super) fn is_done(&self, shortest: bool) -> bool {
        self.solution.shortest
            || (self.solution.mate_in.is_some() && !shortest)
            || self.solution.no_win_within >= self.longest()
    }

    pub(super) fn try_next_length(&mut self) -> Result<(), Spent> {
        let moves = self.solution.no_win_within + 1;
        let open = if self.solution.mate_in.is_some() { self.solution.result } else { self.wanted };
        let exhaustive = &mut self.solver.exhaustive;
        if open != Fate::Loss
            && let Some(first) = exhaustive.attack(self.game, moves, self.meter)?
        {
            self.record(Fate::Win, moves, vec![first]);
        } else if open != Fate::Win && exhaustive.defence(self.game, moves, self.meter)?.is_none() {
            self.record(Fate::Loss, moves, Vec::new());
        } else {
            self.solution.no_win_within = moves;
            self.report();
        }
        Ok(())
    }

    /// Lets the engine look for a shorter win or loss than is known, and returns its score.
    pub(super) fn consult_engine(
        &mut self,
        shortest: bool,
        nodes: u64,
    ) -> Result<Option<Score>, Spent> {
        self.meter.check()?;
        let mut limits = Limits::nodes(nodes.min(self.meter.nodes_left()).max(1));
        limits.time = self.meter.time_left();
        let to_beat = self.solution.mate_in.unwrap_or(self.longest() + 1);
        let enough = if shortest { self.solution.no_win_within + 1 } else { to_beat - 1 };
        let shuns_ban = self.solver.makes_book;
        let engine = self.solver.engine(nodes).map_err(|_| Spent)?;
        let mut analysis =
            engine.seek_mate(self.game, enough, shuns_ban, &limits, &self.meter.stop);
        self.meter.nodes += analysis.nodes;
        let Some(Line { score, pv }) = analysis.lines.pop() else { return Ok(None) };
        if let Score::Mate(signed) = score
            && signed.unsigned_abs() < to_beat
        {
            let result = if signed > 0 { Fate::Win } else { Fate::Loss };
            self.record_with_line(result, signed.unsigned_abs(), pv);
        }
        Ok(Some(score))
    }

    /// Records a result with its line, continued as far as the tables recall it.
    pub(super) fn record_with_line(&mut self, result: Fate, moves: u32, start: Vec<Move>) {
        let line = self.solver.line(self.game, result, moves, start);
        self.record(result, moves, line);
    }

    pub(super) fn record(&mut self, result: Fate, moves: u32, pv: Vec<Move>) {
        let solution = &mut self.solution;
        solution.result = result;
        solution.mate_in = Some(moves);
        solution.pv = pv;
        self.report();
    }

    fn report(&mut self) {
        let solution = &mut self.solution;
        solution.shortest =
            solution.mate_in.is_some_and(|moves| moves <= solution.no_win_within + 1);
        solution.nodes = self.meter.nodes;
        solution.elapsed = self.meter.elapsed();
        (self.progress)(solution);
    }

    /// Makes the line run to the end of the game. With an exact length, both sides play their best.
    fn complete_line(&mut self) -> Result<(), Spent> {
        let Some(mut moves) = self.solution.mate_in.filter(|_| self.solution.shortest) else {
            return Ok(());
        };
        let mut attacking = self.solution.result == Fate::Win;
        let mut game = self.game.clone();
        let exhaustive = &mut self.solver.exhaustive;
        for ply in 0.. {
            let known = self.solution.pv.get(ply).copied();
            let next = match known {
                _ if !attacking => exhaustive.most_stubborn(&game, moves, self.meter)?,
                Some(_) if ply == 0 => known,
                _ => exhaustive.attack(&game, moves, self.meter)?,
            };
            if next != known {
                self.solution.pv.truncate(ply);
                self.solution.pv.extend(next);
            }
            if next.is_none_or(|mv| game.play(mv).is_err()) {
                break;
            }
            moves -= u32::from(attacking);
            attacking = !attacking;
        }
        Ok(())
    }

    /// Decides the other first moves in rounds of growing effort, so that a hard one starves none.
    fn list_first_moves(&mut self) -> Result<(), Spent> {
        let is_won = self.solution.result == Fate::Win;
        let Some(mate_in) = self.solution.mate_in.filter(|_| is_won) else { return Ok(()) };
        let within = self.limits.within.map_or(mate_in, |_| self.longest());
        let mut legal = self.game.legal_moves().to_vec();
        legal.sort_unstable();
        let (winning, undecided) =
            legal.iter().partition(|&mv| Some(mv) == self.solution.pv.first());
        let mut list = FirstMoves { within, winning, undecided };
        self.solution.first_moves = Some(list.clone());
        let mut effort = 1_u64 << 20;
        while !list.undecided.is_empty() {
            for mv in list.undecided.clone() {
                self.meter.check()?;
                let whole = self.meter.allow(effort);
                let wins = self.wins_by(mv, within);
                self.meter.restore(whole);
                let Ok(wins) = wins else { continue };
                list.undecided.retain(|&other| other != mv);
                list.winning.extend(wins.then_some(mv));
                self.solution.first_moves = Some(list.clone());
                self.report();
            }
            effort = effort.saturating_mul(8);
        }
        Ok(())
    }

    fn wins_by(&mut self, mv: Move, within: u32) -> Result<bool, Spent> {
        let mut game = self.game.clone();
        game.play(mv).map_err(|_| Spent)?;
        let question = Question { wanted: Fate::Loss, within: within - 1, may_overrun: false };
        let reply = Inquiry::seek(self.solver, &game, question, self.meter)?;
        Ok(reply.result == Fate::Loss)
    }
}
