//! The searches behind a reason.

use nemoroth_core::{Color, Game, Move};

use super::Reason;
use super::replay::Replay;
use crate::book::{BuiltIn, Lookup};
use crate::{Engine, Limits, Line, Score, Stop};

/// The nodes of a short search.
const PROBE_NODES: u64 = 10_000;
/// The nodes of a search for a threat, which should see a short forced win.
const THREAT_NODES: u64 = 25_000;
/// The most short searches that carry one line on.
const EXTENSIONS: usize = 6;
/// A lead of this many hundredths is as good as a win.
const DECISIVE_LEAD: i32 = 700;

/// A score in hundredths, with a forced result as no more than a decisive lead.
pub(super) fn lead(score: Score) -> i32 {
    match score {
        Score::Centipawns(lead) => lead.clamp(-DECISIVE_LEAD, DECISIVE_LEAD),
        Score::Mate(1..) => DECISIVE_LEAD,
        Score::Mate(_) => -DECISIVE_LEAD,
    }
}

pub(super) fn is_proved(score: Score) -> bool {
    matches!(score, Score::Mate(_))
}

pub(super) struct Prober<'a> {
    engine: Engine,
    stop: &'a Stop,
}

impl<'a> Prober<'a> {
    pub(super) fn new(engine: &Engine, stop: &'a Stop) -> Prober<'a> {
        Prober { engine: engine.afresh(), stop }
    }

    /// The best line that starts with a wanted move. What the book has proved needs no search.
    pub(super) fn best_line(
        &mut self,
        game: &Game,
        limits: &Limits,
        is_wanted: impl Fn(Move) -> bool,
    ) -> Option<Line> {
        let mut proved = BuiltIn.moves(game);
        proved.extend(BuiltIn.line(game));
        proved.retain(|line| is_proved(line.score) && is_wanted(line.pv[0]));
        let Limits { depth, nodes, time, .. } = *limits;
        let nodes = nodes.or((depth.is_none() && time.is_none()).then_some(Reason::USUAL_NODES));
        let mut limits = Limits { depth, nodes, time, ..Limits::default() };
        let is_open = |&mv: &Move| is_wanted(mv) && proved.iter().all(|line| line.pv[0] != mv);
        limits.root_moves = game.legal_moves().into_iter().filter(is_open).collect();
        let searched = match limits.root_moves[..] {
            [] => Vec::new(),
            _ => self.engine.analyse_with(game, &limits, self.stop, |_| {}).lines,
        };
        proved.into_iter().chain(searched).max_by_key(|line| line.score.rank())
    }

    /// The best line by a short search. One that is cut off tells nothing.
    pub(super) fn probe(&mut self, game: &Game, is_wanted: impl Fn(Move) -> bool) -> Option<Line> {
        let line = self.best_line(game, &Limits::nodes(PROBE_NODES), is_wanted);
        line.filter(|_| !self.stop.is_requested())
    }

    /// What the opponent would do after a pass.
    pub(super) fn threat(&mut self, game: &Game) -> Option<Line> {
        let line = self.best_line(&game.after_pass(), &Limits::nodes(THREAT_NODES), |_| true);
        line.filter(|_| !self.stop.is_requested())
    }

    /// One side's lead by a short search.
    pub(super) fn lead_of(&mut self, side: Color, game: &Game) -> Option<i32> {
        let score = match game.outcome() {
            Some(_) => Score::Mate(0),
            None => self.probe(game, |_| true)?.score,
        };
        Some(if game.position().turn() == side { lead(score) } else { -lead(score) })
    }

    /// Carries a line on to so many plies or, if its result is forced, to the end of the game.
    pub(super) fn carry_on(&mut self, line: &mut Replay, score: Score, plies: usize) {
        for _ in 0..EXTENSIONS {
            if !is_proved(score) && line.turns.len() >= plies {
                return;
            }
            let Some(rest) = self.probe(line.end(), |_| true) else { return };
            line.extend(rest.pv.into_iter().map(Some));
        }
    }
}
