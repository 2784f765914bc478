//! Late move reductions: how many plies less a move after the first is searched.

use nemoroth_core::Position;

use super::picker::Pick;
use super::survey::Node;
use super::{Searcher, Tuning};
use crate::value::{self, Value};

/// How far below alpha a move may leave its player without being reduced for it.
const USUAL_DEFICIT: Value = 30;

impl Searcher<'_> {
    /// For the move that is `index`th in order, and has led to `child`.
    #[inline(always)]
    pub(super) fn reduction<const PV: bool>(
        &mut self,
        node: &Node<'_>,
        pick: Pick,
        child: &Position,
        index: usize,
        alpha: Value,
    ) -> i32 {
        let compels = child.is_compelled();
        let deficit = if compels { 0 } else { self.deficit(child, node.ply + 1, alpha) };
        let history = self.heuristics.score(node.context, pick.mv);
        let tuning = &self.tuning;
        let per_surprise = match (pick.forcing, node.compelled) {
            (true, _) => tuning.reduction_surprise_forcing,
            (false, true) => 0,
            (false, false) => tuning.reduction_surprise,
        };
        let trend = match (node.compelled, node.improving) {
            (true, _) => 0,
            (false, true) => 1,
            (false, false) => -1,
        };
        let hundredths = tuning.reduction_base
            + tuning.reduction_growth * lateness(node.depth, index + 1) / 256
            + tuning.reduction_cut * i32::from(node.expects_cut)
            + tuning.reduction_deficit * deficit / 100
            + per_surprise * i32::from(pick.surprise) / 100
            - tuning.reduction_improving * trend
            - tuning.reduction_pv * i32::from(PV)
            - tuning.reduction_forcing * i32::from(pick.forcing || compels)
            - tuning.reduction_compelled * i32::from(node.compelled)
            - tuning.reduction_history * history / 8192;
        hundredths / 100
    }

    /// How much further than usual the move to `child` leaves its player below alpha. The child's
    /// search would evaluate it anyway.
    #[inline(always)]
    fn deficit(&mut self, child: &Position, ply: usize, alpha: Value) -> Value {
        if value::is_decisive(alpha) {
            return 0;
        }
        let raw = self.evaluations.evaluate(child, ply).value();
        (alpha + self.corrected(child, raw, ply)).clamp(-100, 200) - USUAL_DEFICIT
    }
}

/// For the move that is `index`th at the root.
pub(super) fn root_reduction(depth: i32, index: usize, tuning: &Tuning) -> i32 {
    (tuning.reduction_root * lateness(depth, index) / 256 / 100).min(depth - 1).max(0)
}

/// The product of the two numbers' binary logarithms, in 256ths.
#[inline(always)]
fn lateness(depth: i32, index: usize) -> i32 {
    let sixteenths = |number: i32| {
        let whole = number.ilog2() as i32;
        16 * (whole - 1) + (number << 4 >> whole)
    };
    sixteenths(depth.max(1)) * sixteenths((index as i32).max(1))
}
