//! What is known of a node before any move is tried.

use nemoroth_core::Position;

use super::Searcher;
use super::heuristics::Context;
use crate::network::Evaluation;
use crate::table::Entry;
use crate::value::{self, Value};

/// What the steps of one node share.
pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) ply: usize,
    pub(super) depth: i32,
    /// The network's opinion, and its value with the correction; all 0 if the mover is compelled.
    pub(super) raw: Evaluation,
    pub(super) eval: Value,
    /// The hash table's value if that is known to be nearer the truth, and otherwise `eval`.
    pub(super) guess: Value,
    pub(super) compelled: bool,
    /// Whether the mover stands better than on its previous turn.
    pub(super) improving: bool,
    pub(super) expects_cut: bool,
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
        let mut raw = Evaluation::default();
        let mut eval = 0;
        if !compelled {
            raw = self.evaluations.evaluate(position, ply);
            eval = self.corrected(position, raw.value(), ply);
            if known.is_none() {
                self.judge_last_move(eval, ply);
            }
        }
        let is_better =
            |entry: &Entry| !value::is_decisive(entry.value) && entry.settles(eval, eval);
        let context = Context::new(position, compelled, self.last_moves(ply));
        self.frames[ply].eval = (!compelled).then_some(eval);
        self.frames[ply].context = context;
        self.frames[ply + 1].killer = None;
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        Node {
            position,
            ply,
            depth,
            raw,
            eval,
            guess: known.filter(is_better).map_or(eval, |entry| entry.value),
            compelled,
            improving: earlier.is_none_or(|earlier| eval > earlier),
            expects_cut: self.frames[ply].expects_cut,
            context,
        }
    }

    /// Lets the history learn from what the move that led here did to the evaluation.
    #[inline(always)]
    fn judge_last_move(&self, eval: Value, ply: usize) {
        let parent = &self.frames[ply - 1];
        if let (Some(before), Some(mv)) = (parent.eval, self.frames[ply].arrived_by) {
            self.heuristics.learn_from_gain(parent.context, mv, -eval - before, &self.tuning);
        }
    }
}
