//! How far a review searches.

use crate::{Limits, Review};

/// The second look has so many times the nodes and the time of the first.
const CONFIRMATION: u32 = 3;
/// It goes so many plies deeper.
const CONFIRMATION_PLIES: u32 = 2;
/// A hash table gets one MiB for so many nodes of the second look.
const NODES_PER_MB: u64 = 1 << 17;
const MOST_HASH_MB: u64 = 64;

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
    let Limits { depth, mut nodes, time, .. } = *review;
    if depth.is_none() && time.is_none() {
        nodes.get_or_insert(Review::USUAL_NODES);
    }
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

/// The size of the hash table. It follows from the limits alone, since it changes the result, and it is
/// no larger than they need, since it is cleared for each search.
pub(super) fn hash_mb(review: &Limits) -> usize {
    (rough_nodes(review) / NODES_PER_MB).clamp(1, MOST_HASH_MB) as usize
}

/// The limits that give a reason its budget, so that a shallow review stays quick.
pub(super) fn for_reasons(review: &Limits) -> Limits {
    Limits { time: review.time, ..Limits::nodes(rough_nodes(review)) }
}

/// Of a second look. Roughly, a ply doubles the nodes, and a node takes a microsecond.
fn rough_nodes(review: &Limits) -> u64 {
    let Limits { depth, nodes, time, .. } = limits(review, Look::Second);
    let by_depth = depth.map(|depth| 2_u64.saturating_pow(depth).saturating_mul(32));
    let by_time = time.and_then(|time| time.as_micros().try_into().ok());
    [nodes, by_depth, by_time].into_iter().flatten().min().unwrap_or(u64::MAX)
}
