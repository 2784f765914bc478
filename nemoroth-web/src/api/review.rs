//! Reviewing a game, and judging another try at one of its mistakes.

use nemoroth_core::NodeId;
use nemoroth_search::{Limits, Options, Reason, Retry, RetryError, Review, ReviewProgress};
use serde::Serialize;
use serde_json::json;

use super::limits::{self, MAX_TIME};
use super::record::{Numbered, Tree};
use super::request::{Fields, Request};
use super::{ApiError, Task};

pub struct ReviewRequest {
    numbered: Numbered,
    /// For each position.
    limits: Limits,
    variations: bool,
}

impl Request for ReviewRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let mut limits = Limits::default();
        // A record's `nodes` are a list.
        if fields.is_number("nodes") {
            limits.nodes = limits::nodes(fields)?;
        }
        limits.time = limits::time(fields)?;
        limits.depth = limits::depth(fields)?;
        if limits == Limits::default() {
            limits.nodes = Some(Review::USUAL_NODES);
        }
        Ok(Self { numbered: fields.part()?, limits, variations: fields.or_default("variations")? })
    }
}

#[derive(Serialize)]
pub struct Reviewed {
    #[serde(flatten)]
    review: Review,
    record: Tree,
}

pub fn review(request: ReviewRequest, task: &mut Task) -> Result<Reviewed, ApiError> {
    let ReviewRequest { mut numbered, limits, variations } = request;
    let record = &mut numbered.record;
    let game = record.game();
    let moves = (1..).map_while(|index| record.node(NodeId::from_index(index))).count();
    let positions = if variations { 2 * moves + 1 } else { game.positions().len() };
    let limits = bounded(limits, positions)?;
    let api = task.api;
    let stop = task.stop;
    let mut report = |ReviewProgress { done, total, .. }| {
        task.progress(&json!({ "done": done, "total": total }));
    };
    let review = api.engines.lend(Options::default(), |engine| {
        let review = engine.review_with(&game, &limits, stop, &mut report)?;
        review.annotate(record).ok()?;
        if variations {
            engine.review_variations(record, &limits, stop, &mut report)?;
        }
        Some(review)
    })?;
    let review = review.ok_or_else(ApiError::cancelled)?;
    Ok(Reviewed { review, record: numbered.tree()? })
}

/// A review of the usual nodes or fewer is bounded by those, and must not depend on the machine's speed.
/// Any other has the time of one search to share among its positions.
fn bounded(mut limits: Limits, positions: usize) -> Result<Limits, ApiError> {
    let share = MAX_TIME.div_f64(positions as f64);
    if limits.nodes.is_none_or(|nodes| nodes > Review::USUAL_NODES) {
        limits.time.get_or_insert(share);
    }
    if limits.time.is_some_and(|time| time > share) {
        return Err(ApiError::over_limit(format!(
            "a review may take {MAX_TIME:?} in all, which is {share:.2?} for each of these positions"
        )));
    }
    Ok(limits)
}

pub struct TryRequest {
    /// Its notes hold the review.
    numbered: Numbered,
    ply: usize,
    text: String,
}

impl Request for TryRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self {
            numbered: fields.part()?,
            ply: fields.required("ply")?,
            text: fields.required("move")?,
        })
    }
}

#[derive(Serialize)]
pub struct Feedback {
    /// `right`, `played` or `wrong`.
    verdict: &'static str,
    /// Why a wrong move falls short.
    reason: Option<Box<Reason>>,
}

pub fn retry(request: TryRequest, task: &mut Task) -> Result<Feedback, ApiError> {
    let TryRequest { numbered, ply, text } = request;
    let review = Review::from_notes(&numbered.record).ok_or_else(|| {
        ApiError::bad_request("the game's notes hold no whole review; review it again")
    })?;
    review.mistake_at(ply).ok_or(RetryError::NoMistake(ply))?;
    let tried = review.game_after(ply - 1).parse_move(&text)?;
    let retry = task.api.engines.lend(Options::default(), |engine| {
        engine.retry(&review, ply, tried, &Limits::default(), task.stop)
    })??;
    Ok(match retry {
        Retry::Right => Feedback { verdict: "right", reason: None },
        Retry::Played => Feedback { verdict: "played", reason: None },
        Retry::Wrong(reason) => Feedback { verdict: "wrong", reason: Some(reason) },
    })
}

impl From<RetryError> for ApiError {
    fn from(error: RetryError) -> Self {
        match error {
            RetryError::Stopped => Self::cancelled(),
            _ => Self::bad_request(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_review_beyond_the_usual_nodes_is_given_a_time() {
        let time = |limits| bounded(limits, 1001).unwrap().time;
        assert_eq!(time(Limits::nodes(Review::USUAL_NODES)), None);
        assert!(time(Limits::nodes(Review::USUAL_NODES + 1)).is_some());
        assert!(time(Limits::depth(100)).is_some());
    }
}
