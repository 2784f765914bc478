//! Reviewing a record's variations, as of a repertoire.

use std::iter::successors;

use nemoroth_core::{Node, NodeId, Record};

use super::walk::Walk;
use super::{ReviewNote, ReviewProgress};
use crate::{Engine, Limits, Stop};

impl Engine {
    /// Gives the variations of a record the notes that [`Review::annotate`](super::Review::annotate) has given its main line.
    /// Call that first: it takes the notes of an earlier review out.
    ///
    /// Returns the last move of each variation, with the first move of it that leaves its player
    /// provably lost to the end, if there is one. If `stop` is requested it returns nothing, and the
    /// record is partly annotated.
    pub fn review_variations(
        &mut self,
        record: &mut Record,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(ReviewProgress),
    ) -> Option<Vec<(NodeId, Option<NodeId>)>> {
        let lines = variations(record);
        let total = lines.iter().map(|line| line.plies + 1).sum();
        let mut before = 0;
        let mut findings = Vec::new();
        for Variation { last, plies } in lines {
            let mut path: Vec<NodeId> = ancestors(record, last).collect();
            path.reverse();
            let game = record.game_at(last)?;
            let first = path.len() - plies;
            let mut report = |so_far: ReviewProgress| {
                progress(ReviewProgress { done: before + so_far.done, total });
            };
            let review = Walk::new(self, &game, first - 1, limits, stop, &mut report)?.review();
            review.write_notes(record, &path, first).ok()?;
            let lost = review.lost_after.filter(|&ply| ply >= first);
            findings.push((last, lost.map(|ply| path[ply])));
            before += plies + 1;
        }
        Some(findings)
    }
}

fn ancestors(record: &Record, id: NodeId) -> impl Iterator<Item = NodeId> {
    successors(Some(id), |&id| record.node(id)?.parent())
}

/// A variation, or its start.
struct Variation {
    last: NodeId,
    /// From where it branches off. The main line never does, and has 0.
    plies: usize,
}

/// The better lines that a review has added are left out.
fn variations(record: &Record) -> Vec<Variation> {
    let mut found = Vec::new();
    let mut pending = vec![Variation { last: NodeId::ROOT, plies: 0 }];
    while let Some(line) = pending.pop() {
        let Some(node) = record.node(line.last) else { continue };
        let is_main_line = line.plies == 0;
        if let Some((&next, branches)) = node.children().split_first() {
            pending.extend(branches.iter().rev().map(|&last| Variation { last, plies: 1 }));
            let plies = if is_main_line { 0 } else { line.plies + 1 };
            pending.push(Variation { last: next, plies });
        } else if !is_main_line && !ends_better_line(node) {
            found.push(line);
        }
    }
    found
}

fn ends_better_line(node: &Node) -> bool {
    matches!(ReviewNote::of(node), Ok(Some(ReviewNote { line: Some(_), .. })))
}
