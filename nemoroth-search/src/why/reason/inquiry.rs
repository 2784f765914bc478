//! Choosing what to say of a move.

use nemoroth_core::{Color, Game};

use super::harm::{self, Harm, HarmKind, SEQUEL};
use super::point::{Point, Scored};
use super::probe::{Prober, is_proved, lead};
use super::replay::{Replay, Turn};
use super::{Branch, Reason, weigh, words};
use crate::{Judgement, Line, Score};

/// The furthest plies at which an estimate's point is sought: after a mistake, after a sound move,
/// and in a threat.
const HORIZON: usize = 14;
const SOUND_MOVE_HORIZON: usize = 5;
const THREAT_HORIZON: usize = 5;
/// A harm accounts for a difference of scores if it costs this share of it, and so many hundredths.
const FAIR_SHARE: f64 = 1.0 / 3.0;
const LEAST_COST: i32 = 60;
/// The further ahead a harm lies, the more it may be chance, so each ply adds this to the least cost.
const COST_PER_PLY: i32 = 5;
/// What is left of a point's use to the reader for each ply that it lies ahead.
const DISCOUNT: f64 = 0.93;
/// The same for a point that only says what is frightened or threatened, and not what comes of it.
const INCONCLUSIVE: f64 = 0.3;
/// In hundredths.
const CLEAR_LEAD: i32 = 100;
/// A second point is told if it is so useful, and the two take no more sentences than this.
const WORTH_ADDING: f64 = 0.6;
const MOST_SENTENCES: usize = 3;

struct Inquiry<'a> {
    prober: Prober<'a>,
    game: &'a Game,
    mover: Color,
    horizon: usize,
}

/// `other` is the best line of the other moves, if there are any.
pub(super) fn explain(prober: Prober, game: &Game, played: Line, other: Option<Line>) -> Reason {
    let mut reason = Reason::bare(&played, other.as_ref());
    let horizon = if reason.is_worse() { HORIZON } else { SOUND_MOVE_HORIZON };
    let mut inquiry = Inquiry { prober, game, mover: game.position().turn(), horizon };
    let turns = |line: &Line| line.pv.iter().copied().map(Some).collect();
    let played = inquiry.scored(turns(&played), Branch::Line, played.score);
    let other = other.map(|line| inquiry.scored(turns(&line), Branch::Alternative, line.score));
    let points = match &other {
        None => vec![Point::only_move(&played)],
        Some(other) if reason.is_worse() => inquiry.fault(&played, other),
        Some(other) => inquiry.merit(&played, other),
    };
    reason.sentences.push(words::verdict(game, &reason));
    if points.is_empty() {
        reason.sentences.push(words::no_reason(&reason));
    }
    for point in points {
        let (shown, source) = match (point.branch, &other) {
            (Branch::Alternative, Some(other)) => (&mut reason.alternative, other),
            _ => (&mut reason.line, &played),
        };
        let plies = point.facts.iter().filter(|fact| fact.branch == point.branch);
        let plies = plies.map(|fact| fact.ply).fold(shown.len(), usize::max);
        *shown = source.replay.split(plies).0;
        reason.facts.extend(point.facts);
        reason.sentences.extend(point.sentences);
    }
    reason
}

/// Why a move falls short of a better line, in words that say nothing of that line.
pub(super) fn punish(prober: Prober, game: &Game, played: &Line, better: &Line) -> Reason {
    let mut reason = Reason::bare(played, Some(better));
    let mut inquiry = Inquiry { prober, game, mover: game.position().turn(), horizon: HORIZON };
    let turns = |line: &Line| line.pv.iter().copied().map(Some).collect();
    let played = inquiry.scored(turns(played), Branch::Line, played.score);
    let better = inquiry.scored(turns(better), Branch::Alternative, better.score);
    let point = inquiry.point(&played, &better, inquiry.mover);
    let point = point.or_else(|| inquiry.quiet_threat(&played, &better, 2));
    // The opponent's answer is worth seeing even where it makes no point.
    let facts = point.iter().flat_map(|point| &point.facts);
    let plies = facts.map(|fact| fact.ply).fold(2, usize::max);
    reason.line = played.replay.turns.iter().flatten().copied().take(plies).collect();
    reason.sentences.push(words::shortfall(game, &reason));
    match point {
        Some(point) => {
            reason.facts = point.facts;
            reason.sentences.extend(point.sentences);
        }
        None => reason.sentences.push(words::NO_PUNISHMENT.to_owned()),
    }
    reason
}

impl Reason {
    /// The verdict, with the first move of each line and no point yet.
    fn bare(played: &Line, other: Option<&Line>) -> Reason {
        let better = other.filter(|other| other.score.rank() > played.score.rank());
        let best = better.unwrap_or(played);
        Reason {
            line: vec![played.pv[0]],
            score: played.score,
            best: best.pv[0],
            best_score: best.score,
            judgement: Judgement::of(best.score.winning_chance() - played.score.winning_chance()),
            alternative: other.iter().map(|line| line.pv[0]).collect(),
            facts: Vec::new(),
            sentences: Vec::new(),
        }
    }

    /// Whether there is something to hold against the move: a judgement, a forced win let go, or a
    /// forced loss that was not needed.
    pub(super) fn is_worse(&self) -> bool {
        let is_won = |score| matches!(score, Score::Mate(1..));
        let is_lost = |score| matches!(score, Score::Mate(..=0));
        let lets_win_go = is_won(self.best_score) && !is_won(self.score);
        let runs_into_loss = is_lost(self.score) && !is_lost(self.best_score);
        self.judgement.is_some() || lets_win_go || runs_into_loss
    }
}

impl<'a> Inquiry<'a> {
    fn scored(&mut self, turns: Vec<Turn>, branch: Branch, score: Score) -> Scored<'a> {
        let mut replay = Replay::new(self.game, turns);
        let plies = self.last_ply(&replay) + SEQUEL;
        self.prober.carry_on(&mut replay, score, plies);
        Scored { replay, branch, score }
    }

    fn last_ply(&self, line: &Replay) -> usize {
        line.pass().map_or(self.horizon, |pass| pass + 1 + THREAT_HORIZON)
    }

    /// How the move is punished, and what it lets go.
    fn fault(&mut self, played: &Scored, better: &Scored) -> Vec<Point> {
        let mut points: Vec<Point> = Vec::new();
        if let Some(mut punishment) = self.point(played, better, self.mover) {
            punishment.add_defence(played.replay.turns.get(1).copied().flatten(), better);
            // A forced loss is what the player most needs to see.
            if is_proved(played.score) {
                punishment.usefulness = 1.0;
            }
            points.push(punishment);
        }
        if let Some(mut missed) = self.point(better, played, !self.mover) {
            // So is a forced win. Of equal points, the first is told first.
            if is_proved(better.score) {
                missed.usefulness = 1.0;
            }
            points.push(missed);
        }
        keep_most_useful(&mut points);
        if points.is_empty() {
            points.extend(self.quiet_threat(played, better, 2));
        }
        if points.is_empty() {
            points.extend(self.quiet_threat(better, played, 1));
        }
        points
    }

    /// What the move wins, stops or threatens; failing that, what is wrong with the next best.
    fn merit(&mut self, played: &Scored, other: &Scored) -> Vec<Point> {
        if is_proved(played.score) {
            let ending = harm::ending(&played.replay, !self.mover);
            return ending.map(|harm| Point::of(&harm, played, 1.0, None)).into_iter().collect();
        }
        let mut points: Vec<Point> = Vec::new();
        let idle = self.after_pass(played, 0);
        points.extend(self.point(played, idle.as_ref().unwrap_or(other), !self.mover));
        if let Some(idle) = idle
            && let Some(mut threat_met) = self.point(&idle, played, self.mover)
        {
            threat_met.add_defence(idle.replay.turns.get(1).copied().flatten(), played);
            points.push(threat_met);
        }
        if let Some(threat) = self.after_pass(played, 1) {
            points.extend(self.point(&threat, played, !self.mover));
        }
        keep_most_useful(&mut points);
        if points.is_empty() {
            points.extend(self.point(other, played, self.mover));
        }
        points
    }

    /// The line that would follow a pass after so many plies, unless the side to move is compelled.
    fn after_pass(&mut self, line: &Scored, ply: usize) -> Option<Scored<'a>> {
        let place = line.replay.places.get(ply)?;
        if place.position.is_compelled() || place.legal_moves == 0 {
            return None;
        }
        let threat = self.prober.threat(&line.replay.game_at(ply))?;
        let is_movers = place.position.turn() != self.mover;
        let score = if is_movers { threat.score } else { threat.score.for_last_mover() };
        let before = line.replay.turns[..ply].iter().copied();
        let turns = before.chain([None]).chain(threat.pv.into_iter().map(Some)).collect();
        Some(self.scored(turns, line.branch, score))
    }

    /// The threat that the move to this ply makes, if that move matters and the other line makes none
    /// that strikes as soon.
    fn quiet_threat(&mut self, line: &Scored, other: &Scored, ply: usize) -> Option<Point> {
        let victim = line.replay.places.get(ply)?.position.turn();
        let gap = self.gap(line, other, victim);
        let movers_lead = lead(line.score);
        let victims_lead = if victim == self.mover { movers_lead } else { -movers_lead };
        // A threat that leaves the game level is one that can be met.
        if victims_lead > -CLEAR_LEAD {
            return None;
        }
        if ply > 1 {
            share(weigh::cost_of_last_move(&mut self.prober, &line.replay, ply)?, gap, ply)?;
        }
        let threat = self.after_pass(line, ply)?;
        let point = self.point(&threat, other, victim)?;
        let rival = self.after_pass(other, ply).and_then(|rival| self.point(&rival, other, victim));
        let length = |point: &Point| point.facts[0].threat.len();
        rival.is_none_or(|rival| length(&rival) > length(&point)).then_some(point)
    }

    /// How much worse the victim stands on the line than on the other, in hundredths.
    fn gap(&self, line: &Scored, other: &Scored, victim: Color) -> i32 {
        let movers_loss = lead(other.score) - lead(line.score);
        if victim == self.mover { movers_loss } else { -movers_loss }
    }

    /// The harm that best accounts for the victim's standing worse on the line than on the other.
    fn point(&mut self, line: &Scored, other: &Scored, victim: Color) -> Option<Point> {
        let replay = &line.replay;
        let gap = self.gap(line, other, victim);
        let first = replay.pass().map_or(1, |pass| pass + 2);
        let last = self.last_ply(replay);
        let usefulness = |harm: &Harm, share: f64| {
            let is_conclusive = !matches!(harm.kind, HarmKind::Fright { .. });
            share * DISCOUNT.powi(harm.ply as i32) * if is_conclusive { 1.0 } else { INCONCLUSIVE }
        };
        let is_lost_anyway = is_proved(other.score) && other.replay.loser() == Some(victim);
        let ending = harm::ending(replay, victim)
            .filter(|harm| harm.ply >= first && (replay.pass().is_none() || harm.ply <= last))
            .filter(|_| is_proved(line.score) && !is_lost_anyway);
        let mut best = ending.map(|harm| (usefulness(&harm, 1.0), harm));
        for ply in (first..=last.min(replay.turns.len())).filter(|_| gap >= LEAST_COST) {
            for harm in harm::at(replay, &other.replay, victim, ply) {
                let to_beat = best.as_ref().map_or(0.0, |&(usefulness, _)| usefulness);
                if usefulness(&harm, 1.0) <= to_beat {
                    continue;
                }
                // A threat's first move is worth all that the threat is.
                let is_the_threat = replay.pass().is_some() && ply == first;
                let cost = match harm.kind {
                    HarmKind::Fright { .. } if is_the_threat => Some(gap),
                    _ => weigh::cost(&mut self.prober, &harm, replay, &other.replay),
                };
                let Some(share) = cost.and_then(|cost| share(cost, gap, ply)) else { continue };
                if usefulness(&harm, share) > to_beat {
                    best = Some((usefulness(&harm, share), harm));
                }
            }
        }
        let (usefulness, harm) = best?;
        let motive = self.motive(&harm, line);
        Some(Point::of(&harm, line, usefulness, motive))
    }

    /// The trap or the threat that makes the victim give up a piece by its own move.
    fn motive(&mut self, harm: &Harm, line: &Scored) -> Option<Point> {
        let before = harm.sacrifice(&line.replay)? - 1;
        if let Some(trap) = harm::trap_escaped(&line.replay, before) {
            return Some(Point::of(&trap, line, 1.0, None));
        }
        if before == 0 || line.replay.pass().is_some() {
            return None;
        }
        let threat = self.after_pass(line, before)?;
        let point = self.point(&threat, line, harm.victim)?;
        Some(Point { turns: before, ..point })
    }
}

/// Puts the best point first, and keeps a second one only if it is plain too.
fn keep_most_useful(points: &mut Vec<Point>) {
    points.sort_by(|a, b| b.usefulness.total_cmp(&a.usefulness));
    let is_plain = |point: &Point| point.usefulness >= WORTH_ADDING;
    let sentences: usize = points.iter().take(2).map(|point| point.sentences.len()).sum();
    let has_second = points.get(1).is_some_and(is_plain) && sentences <= MOST_SENTENCES;
    points.truncate(if has_second { 2 } else { 1 });
}

/// The share of a gap, up to 1, that a cost makes up, if that is enough to account for it.
fn share(cost: i32, gap: i32, ply: usize) -> Option<f64> {
    let share = f64::from(cost) / f64::from(gap.max(LEAST_COST));
    let least = LEAST_COST + COST_PER_PLY * ply as i32;
    (cost >= least && share >= FAIR_SHARE).then_some(share.min(1.0))
}
