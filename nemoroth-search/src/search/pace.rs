//! Time management: how much of a game clock a move deserves.

use nemoroth_core::Move;

use super::Tuning;
use crate::value::Value;

/// How the best move and its value have changed from one depth to the next.
#[derive(Default)]
pub(super) struct Pace {
    best: Option<Move>,
    /// For how many depths the best move has stayed (best-move stability).
    stable_depths: i32,
    /// A running mean of the values so far.
    usual: Option<Value>,
    fall: Value,
}

impl Pace {
    /// Takes in the result of a depth.
    pub(super) fn note(&mut self, best: Move, value: Value) {
        self.stable_depths = if self.best == Some(best) { self.stable_depths + 1 } else { 0 };
        let usual = self.usual.unwrap_or(value);
        self.fall = (usual - value).clamp(0, 100);
        self.best = Some(best);
        self.usual = Some((2 * usual + value) / 3);
    }

    /// The share of an ordinary move's time after which no new depth is begun.
    pub(super) fn share(&self, tuning: &Tuning) -> f64 {
        let doubt = tuning.clock_instability / (1 + self.stable_depths);
        let worry = tuning.clock_fall * self.fall / 100;
        f64::from(tuning.clock_share * (100 + doubt) * (100 + worry)) / 1e6
    }
}

#[cfg(test)]
mod tests {
    use nemoroth_core::Position;

    use super::*;

    #[test]
    fn a_new_best_move_and_a_falling_score_each_get_more_time() {
        let moves = Position::default().legal_moves();
        let share_after = |last: Move, value: Value| {
            let mut pace = Pace::default();
            (0..5).for_each(|_| pace.note(moves[0], 0));
            pace.note(last, value);
            pace.share(&Tuning::default())
        };
        let calm = share_after(moves[0], 0);
        assert!(share_after(moves[1], 0) > calm && share_after(moves[0], -60) > calm);
        assert_eq!(share_after(moves[0], 60), calm);
    }
}
