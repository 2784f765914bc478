//! The few mistakes that a review leads with.

use std::cmp::Reverse;

use nemoroth_core::{Color, Move};

use super::effort;
use super::walk::Walk;
use super::{Judgement, Mistake, Review};
use crate::{Engine, Limits, Reason, Stop};

/// Mistakes within so many plies that miss the same move teach the same thing.
const EPISODE_PLIES: usize = 4;

/// One of the mistakes that did most to decide a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurningPoint {
    /// The move's ply. [`Review::mistake_at`] has its judgement and the better line.
    pub ply: usize,
    /// The side that made it.
    pub color: Color,
    /// Why it is bad. A review that was saved in version 1 or 2 has no reasons.
    pub reason: Option<Reason>,
}

impl TurningPoint {
    /// The most that a review has for each side.
    pub const MOST_PER_SIDE: usize = 3;

    /// The moves that punish the mistake, from the opponent's reply up to the reason's point.
    pub fn refutation(&self) -> &[Move] {
        self.reason.as_ref().and_then(|reason| reason.line.get(1..)).unwrap_or_default()
    }
}

impl Review {
    /// The turning point at a ply, if that move is one.
    pub fn turning_point_at(&self, ply: usize) -> Option<&TurningPoint> {
        self.turning_points.iter().find(|point| point.ply == ply)
    }

    /// Each side's costliest mistakes, in the order of play and with no reasons yet.
    pub(super) fn choose_turning_points(&self) -> Vec<TurningPoint> {
        let of_side = |color| {
            let chosen = self.worst_mistakes(color).into_iter();
            chosen.map(move |mistake| TurningPoint { ply: mistake.ply, color, reason: None })
        };
        let mut points: Vec<_> = Color::ALL.into_iter().flat_map(of_side).collect();
        points.sort_by_key(|point| point.ply);
        points
    }

    fn worst_mistakes(&self, color: Color) -> Vec<&Mistake> {
        let is_own = |mistake: &&Mistake| self.standings[mistake.ply - 1].turn == color;
        let is_grave = |mistake: &&Mistake| {
            mistake.judgement >= Judgement::Mistake || self.lost_after == Some(mistake.ply)
        };
        let mut candidates: Vec<_> = self.mistakes.iter().filter(is_own).filter(is_grave).collect();
        let ends_behind = self.percent(color, self.standings.len() - 1) < 50;
        // The loser's last mistake decided the game, even if earlier ones cost more.
        let mut chosen = Vec::from_iter(candidates.pop_if(|_| ends_behind));
        let cost = |ply| self.percent(color, ply - 1) - self.percent(color, ply);
        candidates.sort_by_key(|mistake| Reverse(cost(mistake.ply)));
        for mistake in candidates {
            let repeats = |other: &&Mistake| {
                other.ply.abs_diff(mistake.ply) <= EPISODE_PLIES
                    && other.better.first() == mistake.better.first()
            };
            if chosen.len() < TurningPoint::MOST_PER_SIDE && !chosen.iter().any(repeats) {
                chosen.push(mistake);
            }
        }
        chosen
    }

    /// A side's chance in whole points, so that no platform's rounding can break a tie.
    fn percent(&self, color: Color, ply: usize) -> i32 {
        let standing = self.standings[ply];
        let movers = i32::from(standing.score.winning_percent());
        if standing.turn == color { movers } else { 100 - movers }
    }
}

/// The reason why the move of this ply is a mistake, from the lines that the walk has found.
pub(super) fn explain(
    engine: &Engine,
    review: &Review,
    walk: &Walk<'_>,
    ply: usize,
    limits: &Limits,
    stop: &Stop,
) -> Option<Reason> {
    let (played, better) = walk.lines(ply - 1)?;
    let before = review.game_after(ply - 1);
    let limits = effort::for_reasons(limits);
    let mut reason = engine.reason_from(&before, &played, better, &limits, stop)?;
    // Where the point lies in what the move missed, the opponent's answer is still worth seeing.
    if reason.line.len() == 1 {
        reason.line.extend(played.pv.get(1));
    }
    Some(reason)
}
