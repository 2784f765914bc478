//! Searching some of a position's moves, for reviews and reasons.

use nemoroth_core::{Game, Move};

use crate::book::{BuiltIn, Lookup};
use crate::{Analysis, Engine, Limits, Score, Stop};

pub(crate) fn is_proved(score: Score) -> bool {
    matches!(score, Score::Mate(_))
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
