//! Searching some of a position's moves, for reviews and reasons.

use nemoroth_core::{Game, Move};

use crate::book::{BuiltIn, Lookup};
use crate::{Analysis, Engine, Limits, Score, Stop};

/// A hash table gets one MiB for so many nodes.
const NODES_PER_MB: u64 = 1 << 17;
const MOST_HASH_MB: u64 = 64;

/// The size of a table for so many nodes. It follows from them alone, since it changes the result,
/// and is no larger than they need, since it starts empty each time.
pub(crate) fn hash_mb_for(nodes: u64) -> usize {
    (nodes / NODES_PER_MB).clamp(1, MOST_HASH_MB) as usize
}

pub(crate) fn is_proved(score: Score) -> bool {
    matches!(score, Score::Mate(_))
}

impl Limits {
    /// Only the depth, the nodes and the time; or the usual nodes, if none of them is set.
    pub(crate) fn or_nodes(&self, usual: u64) -> Limits {
        match *self {
            Limits { depth: None, nodes: None, time: None, .. } => Limits::nodes(usual),
            Limits { depth, nodes, time, .. } => Limits { depth, nodes, time, ..Limits::default() },
        }
    }

    /// Roughly, a ply doubles the nodes, and a node takes a microsecond.
    pub(crate) fn rough_nodes(&self) -> u64 {
        let by_depth = self.depth.map(|depth| 2_u64.saturating_pow(depth).saturating_mul(32));
        let by_time = self.time.and_then(|time| time.as_micros().try_into().ok());
        [self.nodes, by_depth, by_time].into_iter().flatten().min().unwrap_or(u64::MAX)
    }
}

impl Engine {
    /// An analysis whose one line is the best that starts with a wanted move, if there is one. What the
    /// book has proved needs no search.
    pub(crate) fn analyse_among(
        &mut self,
        game: &Game,
        is_wanted: impl Fn(Move) -> bool,
        limits: Limits,
        stop: &Stop,
    ) -> Analysis {
        let mut lines = BuiltIn.moves(game);
        lines.extend(BuiltIn.line(game));
        lines.retain(|line| is_proved(line.score) && is_wanted(line.pv[0]));
        let is_open = |&mv: &Move| is_wanted(mv) && lines.iter().all(|line| line.pv[0] != mv);
        let root_moves: Vec<Move> = game.legal_moves().into_iter().filter(is_open).collect();
        let mut analysis = Analysis::default();
        if !root_moves.is_empty() {
            analysis = self.analyse_with(game, &Limits { root_moves, ..limits }, stop, |_| {});
        }
        lines.append(&mut analysis.lines);
        analysis.lines.extend(lines.into_iter().max_by_key(|line| line.score.rank()));
        analysis
    }
}
