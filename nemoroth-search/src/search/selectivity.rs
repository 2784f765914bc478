//! What the search leaves out, and what it looks at more deeply.

use nemoroth_core::{Move, Position};

use super::survey::Node;
use super::{Tuning, Window};
use crate::forcing::Force;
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
        let share_of_fall =
            tuning.reverse_futility_fall + tuning.reverse_futility_fall_growth * self.depth;
        let margin = tuning.reverse_futility * self.depth + self.raw.fall() * share_of_fall / 100
            - tuning.reverse_futility_improving * Value::from(self.improving);
        self.may_guess(window) && self.depth <= 6 && self.guess - margin.max(0) >= window.beta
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

    /// Futility pruning for a move that frightens and wins nothing.
    #[inline(always)]
    pub(super) fn judge_forcing(&self, mv: Move, alpha: Value, tuning: &Tuning) -> Pruning {
        let hope = tuning.fright_futility * self.depth + 2 * self.raw.rise();
        let is_futile = self.depth <= 3 && self.eval + hope < alpha;
        if is_futile && matches!(Force::of(self.position, mv), Force::Frightens(_)) {
            Pruning::ThisMove
        } else {
            Pruning::None
        }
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
        let hope = tuning.futility * depth + self.raw.rise() * tuning.futility_rise / 100;
        let futile = depth <= 5 && self.eval + hope <= alpha;
        if late || futile {
            Pruning::AllQuietMoves
        } else if depth <= 4 && history < -tuning.poor_history * depth {
            Pruning::ThisMove
        } else {
            Pruning::None
        }
    }
}

/// Check extension: whether a move has left the opponent compelled, with so few replies that it is
/// searched a ply deeper.
#[inline(always)]
pub(super) fn leaves_few_replies(child: &Position, tuning: &Tuning) -> bool {
    tuning.few_replies > 0 && child.is_compelled() && child.perft(1) <= tuning.few_replies as u64
}
