//! What is known of a node before any move is tried.

use nemoroth_core::Position;

use super::Searcher;
use super::heuristics::Context;
use crate::table::Entry;
use crate::value::Value;

/// What the steps of one node share.
pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) ply: usize,
    pub(super) depth: i32,
    /// The network's value, and the same with its correction; both 0 if the mover is compelled.
    pub(super) raw_eval: Value,
    pub(super) eval: Value,
    pub(super) compelled: bool,
    /// Whether the mover stands better than on its previous turn.
    pub(super) improving: bool,
    pub(super) context: Context,
}

impl Searcher<'_> {
    /// Sizes a node up before any move is tried.
    #[inline(always)]
    pub(super) fn survey<'p>(
        &mut self,
        position: &'p Position,
        known: Option<Entry>,
        depth: i32,
        ply: usize,
    ) -> Node<'p> {
        let compelled = position.is_compelled();
        // Nothing is pruned by a compelled side's evaluation.
        let mut raw_eval = 0;
        let mut eval = 0;
        if !compelled {
            raw_eval = match known {
                Some(entry) => entry.eval,
                None => self.evaluations.evaluate(position, ply),
            };
            eval = self.corrected(position, raw_eval, ply);
        }
        self.frames[ply].eval = (!compelled).then_some(eval);
        self.frames[ply + 1].killer = None;
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        Node {
            position,
            ply,
            depth,
            raw_eval,
            eval,
            compelled,
            improving: earlier.is_none_or(|earlier| eval > earlier),
            context: Context::new(position, compelled, self.last_moves(ply)),
        }
    }
}
