//! Time management: how much of a game clock a move deserves.
//!
//! Long stretches of shuffling lie between a game's few crises, so time is saved for those. The signs
//! of a crisis are those that best foretell what a move loses by a deeper search's verdict.

use super::Tuning;
use crate::Score;
use crate::value::Value;

/// A larger lead makes a choice matter no less, since the win must still be found.
const DECIDED: Value = 400;
/// No change of the value from one depth to the next counts for more.
const LARGEST_SWING: Value = 200;
/// The swing that a value is taken to have even when it stands still.
const LEAST_SWING: f64 = 4.0;

/// What the signs are for an ordinary move.
const USUAL_RIVALS: f64 = 0.29;
const USUAL_BALANCE: f64 = 0.11;
const USUAL_SWING: f64 = 10.0;

/// How the search has gone from one depth to the next.
#[derive(Default)]
pub(super) struct Pace {
    /// The share of the nodes that the moves other than the best have taken.
    rivals: f64,
    value: Value,
    /// A running mean of the values so far.
    usual: Option<Value>,
    /// How far the value is below that mean, up to 1.00.
    fall: Value,
    /// A running mean of the value's changes.
    swing: f64,
}

impl Pace {
    /// Takes in the result of a depth.
    pub(super) fn note(&mut self, value: Value, rivals: f64) {
        if self.usual.is_some() {
            let change = (value - self.value).abs().min(LARGEST_SWING);
            self.swing += 0.3 * (f64::from(change) - self.swing);
        }
        let usual = self.usual.unwrap_or(value);
        self.fall = (usual - value).clamp(0, 100);
        self.usual = Some((2 * usual + value) / 3);
        self.value = value;
        self.rivals = rivals;
    }

    /// The share of an ordinary move's time after which no new depth is begun.
    pub(super) fn share(&self, tuning: &Tuning) -> f64 {
        let chance = Score::Centipawns(self.value.clamp(-DECIDED, DECIDED)).winning_chance();
        let balance = chance * (1.0 - chance);
        let hundredths = f64::from(tuning.clock_rivals) * (self.rivals - USUAL_RIVALS)
            + f64::from(tuning.clock_balance) * (balance / USUAL_BALANCE).ln()
            + f64::from(tuning.clock_swing) * ((self.swing + LEAST_SWING) / USUAL_SWING).ln()
            + f64::from(tuning.clock_fall * self.fall) / 100.0;
        f64::from(tuning.clock_share) / 100.0 * (hundredths / 100.0).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sign_of_a_hard_choice_gets_more_time() {
        let share_after = |values: [Value; 4], rivals| {
            let mut pace = Pace::default();
            values.into_iter().for_each(|value| pace.note(value, rivals));
            pace.share(&Tuning::default())
        };
        let calm = share_after([0; 4], 0.2);
        assert!(share_after([0; 4], 0.6) > calm);
        assert!(share_after([0, -60, -60, 0], 0.2) > calm);
        assert!(share_after([60, 60, 60, 0], 0.2) > share_after([-60, -60, -60, 0], 0.2));
        assert!(share_after([300; 4], 0.2) < calm);
    }
}
