//! The searches behind a reason.

use std::time::Duration;

use nemoroth_core::{Color, Game, Move};

use super::Reason;
use super::replay::Replay;
use crate::best_line::hash_mb_for;
pub(super) use crate::best_line::is_proved;
use crate::table::Table;
use crate::{Engine, Limits, Line, Score, Stop};

/// The nodes of a short search.
const PROBE_NODES: u64 = 10_000;
/// The nodes of a search for a threat, which should see a short forced win.
const THREAT_NODES: u64 = 25_000;
/// All the short searches together get so many times the nodes and the time of a main one, and no
/// more nodes than keep a reason within a second.
const NODES_FACTOR: u64 = 4;
const TIME_FACTOR: u32 = 2;
const MOST_NODES: u64 = 500_000;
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

/// The nodes of all the short searches together.
fn short_nodes(limits: &Limits) -> u64 {
    limits.nodes.map_or(MOST_NODES, |nodes| nodes.saturating_mul(NODES_FACTOR).min(MOST_NODES))
}

pub(super) struct Prober<'a> {
    engine: Engine,
    stop: &'a Stop,
    /// What is left for short searches.
    nodes_left: u64,
    time_left: Duration,
}

impl<'a> Prober<'a> {
    /// For the two main searches, and the short ones after them.
    pub(super) fn new(engine: &Engine, limits: &Limits, stop: &'a Stop) -> Prober<'a> {
        let main_nodes = limits.or_nodes(Reason::USUAL_NODES).rough_nodes().saturating_mul(2);
        let table = Table::small(hash_mb_for(main_nodes.saturating_add(short_nodes(limits))));
        Prober::with_engine(engine.with_table_and_threads(table), limits, stop)
    }

    /// For the short searches alone, which more threads would not speed up.
    pub(super) fn for_short_searches(
        engine: &Engine,
        limits: &Limits,
        stop: &'a Stop,
    ) -> Prober<'a> {
        let table = Table::small(hash_mb_for(short_nodes(limits)));
        Prober::with_engine(engine.with_table(table), limits, stop)
    }

    fn with_engine(engine: Engine, limits: &Limits, stop: &'a Stop) -> Prober<'a> {
        let time_left = limits.time.map_or(Duration::MAX, |time| time.saturating_mul(TIME_FACTOR));
        Prober { engine, stop, nodes_left: short_nodes(limits), time_left }
    }

    /// The best line that starts with a wanted move. What the book has proved needs no search.
    pub(super) fn best_line(
        &mut self,
        game: &Game,
        limits: &Limits,
        is_wanted: impl Fn(Move) -> bool,
    ) -> Option<Line> {
        let limits = limits.or_nodes(Reason::USUAL_NODES);
        self.engine.analyse_among(game, is_wanted, limits, self.stop).lines.pop()
    }

    /// A search that the budget has no room for, or that is cut off, tells nothing.
    fn short(&mut self, game: &Game, nodes: u64, is_wanted: impl Fn(Move) -> bool) -> Option<Line> {
        if self.nodes_left < nodes || self.time_left.is_zero() {
            return None;
        }
        let mut analysis =
            self.engine.analyse_among(game, is_wanted, Limits::nodes(nodes), self.stop);
        self.nodes_left = self.nodes_left.saturating_sub(analysis.nodes);
        self.time_left = self.time_left.saturating_sub(analysis.elapsed);
        analysis.lines.pop().filter(|_| !self.stop.is_requested())
    }

    /// The best line by a short search.
    pub(super) fn probe(&mut self, game: &Game, is_wanted: impl Fn(Move) -> bool) -> Option<Line> {
        self.short(game, PROBE_NODES, is_wanted)
    }

    /// What the opponent would do after a pass.
    pub(super) fn threat(&mut self, game: &Game) -> Option<Line> {
        self.short(&game.after_pass(), THREAT_NODES, |_| true)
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
