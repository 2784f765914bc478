//! The outputs that judge a position.

use nemoroth_core::Position;

use super::accumulator::{Activations, ONE};
use super::dot::dot;
use super::features;
use super::weights::{Unit, Weights};
use crate::value::Value;

/// What stands for 1 in an output's weight.
const WEIGHT_ONE: i64 = 64;
/// The centipawns for one unit of an output, which is the logit of the training target.
const SCALE: i64 = 200;
const LARGEST: i64 = 10_000;
/// Swings are counted in steps of so many centipawns, so that each fits a byte.
const SWING_STEP: Value = 4;

/// The network's opinion of a position, for the mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Evaluation {
    value: i16,
    rise: u8,
    fall: u8,
}

impl Evaluation {
    #[inline(always)]
    pub(super) fn of(position: &Position, hidden: &Activations, weights: &Weights) -> Evaluation {
        let swing = |output: Value| (output / SWING_STEP).clamp(0, u8::MAX.into()) as u8;
        Evaluation {
            value: output(&weights.values[features::bucket(position)], hidden) as i16,
            rise: swing(output(&weights.rise, hidden)),
            fall: swing(output(&weights.fall, hidden)),
        }
    }

    #[inline(always)]
    pub(crate) fn value(self) -> Value {
        self.value.into()
    }

    /// How far above the value a short search ends, at most, in nine cases of ten.
    #[inline(always)]
    pub(crate) fn rise(self) -> Value {
        SWING_STEP * Value::from(self.rise)
    }

    /// The same for how far below.
    #[inline(always)]
    pub(crate) fn fall(self) -> Value {
        SWING_STEP * Value::from(self.fall)
    }

    #[inline(always)]
    pub(crate) fn to_bits(self) -> u32 {
        let [low, high] = self.value.to_le_bytes();
        u32::from_le_bytes([low, high, self.rise, self.fall])
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> Evaluation {
        let [low, high, rise, fall] = bits.to_le_bytes();
        Evaluation { value: i16::from_le_bytes([low, high]), rise, fall }
    }
}

/// Weighs the squares of the hidden units.
#[inline(always)]
fn output(unit: &Unit, hidden: &Activations) -> Value {
    let one = i64::from(ONE).pow(2);
    let mut sum = i64::from(unit.bias) * one;
    for (view, weights) in hidden.iter().zip(&unit.weights) {
        let mut products = *view;
        for (product, weight) in products.iter_mut().zip(&weights.0) {
            // Training keeps weights below 128, so this fits 16 bits.
            *product = product.wrapping_mul(*weight);
        }
        sum += i64::from(dot(&products, view));
    }
    (sum * SCALE / (one * WEIGHT_ONE)).clamp(-LARGEST, LARGEST) as Value
}
