//! Ending a game early by the players' scores, as cutechess-cli and fastchess do.

use std::fmt;

use nemoroth_core::Color;

use super::report::{Decision, Report};
use crate::Score;

/// When the players' scores end a game; by default, never. A move with no score breaks a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjudication {
    /// When a side loses.
    pub resign: Option<ResignRule>,
    /// When the point is shared.
    pub draw: Option<DrawRule>,
}

/// A side loses by its own scores. It displays as `movecount=3 score=400 twosided=false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ResignRule {
    /// For so many of its moves in a row, and at least one.
    pub movecount: u32,
    /// It has put itself at least so many centipawns behind, or has seen a forced loss.
    pub score: u32,
    /// Whether its opponent must have agreed for as long.
    pub twosided: bool,
}

/// A game that stays level is cut off. It displays as `movenumber=40 movecount=8 score=10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct DrawRule {
    /// Once each side has made so many moves, those of the opening included.
    pub movenumber: u32,
    /// For so many moves in a row of each side, and at least one.
    pub movecount: u32,
    /// The scores have been within so many centipawns of zero.
    pub score: u32,
}

impl Adjudication {
    pub(super) fn decide(&self, report: &Report) -> Option<Decision> {
        // The last mover comes first, since its score is the newest.
        let mover = report.game.position().turn();
        let has_lost = |&side: &Color| self.resign.is_some_and(|rule| rule.has_lost(side, report));
        if let Some(loser) = [!mover, mover].into_iter().find(has_lost) {
            return Some(Decision::Adjudicated(!loser));
        }
        self.draw.filter(|rule| rule.is_met(report)).map(|_| Decision::Drawn)
    }
}

impl ResignRule {
    /// Ends a game as soon as both players give one side this chance of winning, from a half to 1.
    pub fn agreed(chance: f64) -> ResignRule {
        let score = lead(Score::with_chance(chance)).unsigned_abs() as u32;
        ResignRule { movecount: 1, score, twosided: true }
    }

    fn has_lost(self, side: Color, report: &Report) -> bool {
        let margin = i64::from(self.score);
        let admits = has_run(report, side, self.movecount, |lead| lead <= -margin);
        let is_claimed = has_run(report, !side, self.movecount, |lead| lead >= margin);
        admits && (is_claimed || !self.twosided)
    }
}

impl DrawRule {
    fn is_met(self, report: &Report) -> bool {
        let is_late = report.game.moves().len() / 2 >= self.movenumber as usize;
        let is_level = |lead: i64| lead.abs() <= self.score.into();
        is_late
            && Color::ALL.into_iter().all(|side| has_run(report, side, self.movecount, is_level))
    }
}

/// Whether each of a side's last so many moves came with a lead that passes the test.
fn has_run(report: &Report, side: Color, moves: u32, test: impl Fn(i64) -> bool) -> bool {
    let replies = &report.replies[report.fixture.seat(side)];
    let Some(first) = replies.len().checked_sub(moves.max(1) as usize) else { return false };
    replies[first..].iter().all(|reply| reply.score.map(lead).is_some_and(&test))
}

/// In centipawns. A mate is beyond any margin.
fn lead(score: Score) -> i64 {
    match score {
        Score::Centipawns(lead) => lead.into(),
        Score::Mate(1..) => i64::MAX,
        Score::Mate(_) => -i64::MAX,
    }
}

impl Default for ResignRule {
    fn default() -> ResignRule {
        ResignRule { movecount: 3, score: 400, twosided: false }
    }
}

impl Default for DrawRule {
    fn default() -> DrawRule {
        DrawRule { movenumber: 40, movecount: 8, score: 10 }
    }
}

impl fmt::Display for ResignRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "movecount={} score={} twosided={}", self.movecount, self.score, self.twosided)
    }
}

impl fmt::Display for DrawRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "movenumber={} movecount={} score={}",
            self.movenumber, self.movecount, self.score
        )
    }
}
