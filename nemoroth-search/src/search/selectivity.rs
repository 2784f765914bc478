//! What the search leaves out, and what it looks at less deeply.

use nemoroth_core::Position;

use super::survey::Node;
use super::{Tuning, Window};
use crate::value::{self, Value};

/// What is left out at a move that comes after one that does not lose.
pub(super) enum Pruning {
    None,
    ThisMove,
    AllQuietMoves,
    AllMoves,
}

impl Node<'_> {
    /// Reverse futility pruning: whether the mover is so far above the window that the last few
    /// plies will not undo it.
    #[inline(always)]
    pub(super) fn is_far_ahead(&self, window: Window, tuning: &Tuning) -> bool {
        let margin = tuning.reverse_futility * self.depth
            - tuning.reverse_futility_improving * Value::from(self.improving);
        self.may_guess(window) && self.depth <= 6 && self.eval - margin.max(0) >= window.beta
    }

    /// A compelled side's evaluation is too unsure to prune by, and a hunt for a mate needs no
    /// estimates.
    #[inline(always)]
    pub(super) fn may_guess(&self, window: Window) -> bool {
        !self.compelled && !value::is_decisive(window.beta)
    }

    /// Late move pruning for a compelled side: whether the evasion that is `index`th in order, and
    /// all after it, are left out.
    #[inline(always)]
    pub(super) fn is_late_evasion(&self, index: i32, window: Window, tuning: &Tuning) -> bool {
        self.compelled
            && index >= tuning.late_evasions + self.depth * self.depth
            && !value::is_decisive(window.beta)
    }

    /// Late move pruning, futility pruning and history pruning, for the quiet move that is `index`th
    /// in order.
    #[inline(always)]
    pub(super) fn judge_quiet(
        &self,
        index: i32,
        history: i32,
        alpha: Value,
        tuning: &Tuning,
    ) -> Pruning {
        let depth = self.depth;
        let enough = tuning.late_moves + tuning.late_moves_growth * depth * depth;
        let late = index >= enough * (2 + i32::from(self.improving)) / 200;
        let futile =
            depth <= 5 && self.eval + tuning.futility_base + tuning.futility * depth <= alpha;
        if late || futile {
            Pruning::AllQuietMoves
        } else if depth <= 4 && history < -tuning.poor_history * depth {
            Pruning::ThisMove
        } else {
            Pruning::None
        }
    }

    /// Late move reductions: how many plies less a late move is searched.
    #[inline(always)]
    pub(super) fn reduction<const PV: bool>(
        &self,
        forcing: bool,
        child: &Position,
        index: usize,
        history: i32,
        tuning: &Tuning,
    ) -> i32 {
        let hundredths = tuning.reduction_base
            + tuning.reduction_growth * lateness(self.depth, index + 1) / 256
            - tuning.reduction_pv * i32::from(PV)
            - tuning.reduction_forcing * i32::from(forcing || child.is_compelled())
            - tuning.reduction_compelled * i32::from(self.compelled)
            - tuning.reduction_history * history / 8192;
        hundredths / 100
    }
}

/// Check extension: whether a move has left the opponent compelled, with so few replies that it is
/// searched a ply deeper.
#[inline(always)]
pub(super) fn leaves_few_replies(child: &Position, tuning: &Tuning) -> bool {
    tuning.few_replies > 0 && child.is_compelled() && child.perft(1) <= tuning.few_replies as u64
}

/// How many plies less a late move at the root is searched.
pub(super) fn root_reduction(depth: i32, index: usize) -> i32 {
    (30 * lateness(depth, index) / 256 / 100).min(depth - 1).max(0)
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
