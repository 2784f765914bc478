//! How far a review searches.

use crate::best_line::hash_mb_for;
use crate::{Limits, Review};

/// The second look has so many times the nodes and the time of the first.
const CONFIRMATION: u32 = 5;
/// It goes so many plies deeper.
const CONFIRMATION_PLIES: u32 = 2;

/// One of the two searches of a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Look {
    /// Every position gets this.
    First,
    /// Only a position on which a mark rests gets this.
    Second,
}

/// The limits of one look, from those of the review. Its time is for both looks together.
pub(super) fn limits(review: &Limits, look: Look) -> Limits {
    let Limits { depth, nodes, time, .. } = review.or_nodes(Review::USUAL_NODES);
    let time = time.map(|time| time / (1 + CONFIRMATION));
    match look {
        Look::First => Limits { depth, nodes, time, ..Limits::default() },
        Look::Second => Limits {
            depth: depth.map(|depth| depth.saturating_add(CONFIRMATION_PLIES)),
            nodes: nodes.map(|nodes| nodes.saturating_mul(CONFIRMATION.into())),
            time: time.map(|time| time * CONFIRMATION),
            ..Limits::default()
        },
    }
}

/// The size of the hash table, which is cleared for each search.
pub(super) fn hash_mb(review: &Limits) -> usize {
    hash_mb_for(limits(review, Look::Second).rough_nodes())
}

/// The limits that give a reason its budget, so that a shallow review stays quick.
pub(super) fn for_reasons(review: &Limits) -> Limits {
    Limits { time: review.time, ..Limits::nodes(limits(review, Look::Second).rough_nodes()) }
}
