//! Shallow searches that may settle a node, or show how deeply its best move should be searched.

use super::survey::Node;
use super::{Aborted, Searcher, Window};
use crate::table::{Bound, Entry};
use crate::value::{self, Value};

/// A side with no more pieces is too often in zugzwang for a null move.
const FEW_PIECES: usize = 4;

/// What the other moves say of the hash table's.
pub(super) enum Singularity {
    /// It is searched so many plies deeper.
    Extension(i32),
    /// Another move refutes the position too (multi-cut).
    Refuted(Value),
}

impl Searcher<'_> {
    /// Null-move pruning: a value above the window, if the mover keeps one even without moving.
    #[inline(always)]
    pub(super) fn try_null_move(
        &mut self,
        node: &Node<'_>,
        window: Window,
    ) -> Result<Option<Value>, Aborted> {
        let &Node { position, ply, depth, guess, .. } = node;
        let is_deep = depth >= self.tuning.null_depth;
        let is_ahead = node.may_guess(window) && guess >= window.beta + self.tuning.null_margin;
        let follows_a_move = || self.frames[ply].arrived_by.is_some();
        let has_pieces = || position.live(position.turn()).len() > FEW_PIECES;
        if !(is_deep && is_ahead && follows_a_move() && has_pieces()) {
            return Ok(None);
        }
        let child = position.passed();
        self.frames[ply + 1].standstill = self.frames[ply].standstill;
        self.frames[ply + 1].expects_cut = !node.expects_cut;
        if !self.try_arrive(&child, None, ply + 1) {
            return Ok(None);
        }
        let reduction = 3 + depth / 4 + ((guess - window.beta) / 150).min(2);
        let value = -self.search::<false>(&child, window.flipped(), depth - reduction, ply + 1)?;
        self.path.pop();
        // No pass is legal, so a win after one proves nothing.
        let estimate = if value::is_decisive(value) { window.beta } else { value };
        Ok((value >= window.beta).then_some(estimate))
    }

    /// Singular extension: searches the node without the hash table's move, to see whether any other
    /// comes near it.
    #[inline(always)]
    pub(super) fn test_singularity<const PV: bool>(
        &mut self,
        node: &Node<'_>,
        known: Entry,
        window: Window,
    ) -> Result<Singularity, Aborted> {
        let &Node { position, ply, depth, .. } = node;
        let bar = known.value - self.tuning.singular_margin * depth;
        let is_deep = depth >= self.tuning.singular_depth && known.depth >= depth - 3;
        let has_good_move =
            known.best.is_some() && matches!(known.bound, Bound::AtLeast | Bound::Exact);
        let is_estimate = !value::is_decisive(known.value) && !value::is_decisive(bar - 1);
        let has_room = (ply as i32) < 2 * self.root_depth;
        if !(is_deep && has_good_move && is_estimate && has_room) {
            return Ok(Singularity::Extension(0));
        }
        self.frames[ply].excluded = known.best;
        let others = self.search::<false>(position, Window::above(bar - 1), (depth - 1) / 2, ply);
        self.frames[ply].excluded = None;
        let may_double = !PV && (ply as i32) < self.root_depth;
        Ok(match others? {
            value if may_double && value < bar - self.tuning.double_margin => {
                Singularity::Extension(2)
            }
            value if value < bar => Singularity::Extension(1),
            value if !PV && value >= window.beta => Singularity::Refuted(value),
            _ => Singularity::Extension(-i32::from(known.value >= window.beta)),
        })
    }
}
