//! Learning from mistakes: judging another try at a position where one was made.

use nemoroth_core::{IllegalMove, Move};
use thiserror::Error;

use super::effort::{self, Look};
use super::{Judgement, Review};
use crate::table::Table;
use crate::{Engine, Limits, Line, Reason, Stop};

/// The verdict on a move that is tried in the place of a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Retry {
    /// It is the review's better move, or so nearly as good that it would get no mark.
    Right,
    /// It is the mistake itself, which the review has explained if it is a turning point.
    Played,
    /// It falls short, for this reason. The sentences and the facts do not give the better move away.
    Wrong(Box<Reason>),
}

/// Why a try was not judged.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RetryError {
    /// The review has no mistake at this ply.
    #[error("the review marks no mistake at ply {0}")]
    NoMistake(usize),
    /// The move is illegal in the position before the mistake.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The search was stopped.
    #[error("the try was not judged, since the search was stopped")]
    Stopped,
}

impl Engine {
    /// Judges `tried` in the place of the review's mistake at `ply`. The limits are as for
    /// [`review`](Engine::review), and the verdict is as reproducible.
    ///
    /// ```
    /// use nemoroth_core::Record;
    /// use nemoroth_search::{Engine, Limits, Retry, Stop};
    ///
    /// let game = "1. Bd3 Gb6 2. Be5".parse::<Record>()?.game();
    /// let limits = Limits::nodes(20_000);
    /// let mut engine = Engine::default();
    /// let review = engine.review(&game, &limits);
    /// let better = review.mistake_at(3).unwrap().better[0];
    /// assert_eq!(engine.retry(&review, 3, better, &limits, &Stop::default())?, Retry::Right);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn retry(
        &self,
        review: &Review,
        ply: usize,
        tried: Move,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Retry, RetryError> {
        let better = review.better_line(ply).ok_or(RetryError::NoMistake(ply))?;
        let game = review.game_after(ply - 1);
        game.clone().play(tried)?;
        if review.game.moves().get(ply - 1) == Some(&tried) {
            return Ok(Retry::Played);
        }
        if better.pv.first() == Some(&tried) {
            return Ok(Retry::Right);
        }
        let mut engine = self.with_table(Table::small(effort::hash_mb(limits)));
        let mut search = |look| {
            let limits = effort::limits(limits, look);
            engine.clear();
            engine.analyse_among(&game, |mv| mv == tried, limits, stop).lines.pop()
        };
        let falls_short = |line: &Line| {
            Judgement::of(better.score.winning_chance() - line.score.winning_chance()).is_some()
        };
        // As with a mark, a move is refused only after a second look.
        let failure = search(Look::First).filter(falls_short);
        let failure = failure.and_then(|_| search(Look::Second)).filter(falls_short);
        let verdict = match failure {
            Some(line) => {
                let limits = effort::for_reasons(limits);
                Retry::Wrong(Box::new(engine.punishment(&game, &line, &better, &limits, stop)))
            }
            None => Retry::Right,
        };
        if stop.is_requested() { Err(RetryError::Stopped) } else { Ok(verdict) }
    }
}

impl Review {
    /// The line to play in a mistake's place. A saved review has more of it in a reason than in the mistake.
    fn better_line(&self, ply: usize) -> Option<Line> {
        let score = self.standings.get(ply.checked_sub(1)?)?.score;
        let better = &self.mistake_at(ply)?.better;
        let reason = self.turning_point_at(ply).and_then(|point| point.reason.as_ref());
        let longer = reason.map(|it| &it.alternative).filter(|line| line.starts_with(better));
        let pv = longer.unwrap_or(better).clone();
        (!pv.is_empty()).then_some(Line { score, pv })
    }
}
