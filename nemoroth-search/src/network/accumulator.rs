//! The network's arithmetic, as plain loops that the compiler vectorises for any processor.
//!
//! Sums wrap, so that no network file can make them panic and their order never matters.

use nemoroth_core::Position;

use super::changes::{self, Rows};
use super::features::{self, Features, WORDS};
use super::{HIDDEN, Network, View, Weights};
use crate::value::Value;

/// What stands for 1 in a hidden unit, and in an output weight.
const HIDDEN_ONE: i16 = 255;
const OUTPUT_ONE: i64 = 64;
/// The centipawns for one unit of the output, which is the logit of the training target.
const SCALE: i64 = 200;
const LARGEST: i64 = 10_000;

/// The hidden layer for one position.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Accumulator {
    /// White's, then Black's.
    views: [View; 2],
    features: Features,
}

impl Accumulator {
    /// The hidden layer of no features at all, from which any other can be reached.
    pub(crate) fn blank(network: &Network) -> Accumulator {
        Accumulator { views: [network.0.bias; 2], features: [[0; WORDS]; 2] }
    }

    /// Becomes the hidden layer of `position`, by the features in which that differs from `base`
    /// or, without one, from its own.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        base: Option<&Accumulator>,
        position: &Position,
        weights: &Weights,
    ) {
        let features = features::of(position);
        let old = &base.unwrap_or(self).features;
        // Listing the rows first lets the processor fetch many at once.
        let mut added = Rows::new();
        let mut removed = Rows::new();
        changes::list_gained(old, &features, &mut added);
        changes::list_gained(&features, old, &mut removed);
        self.features = features;
        // One view at a time fits the vector registers.
        for side in 0..2 {
            let mut view = base.unwrap_or(self).views[side];
            for (added, removed) in changes::pairs(&added, &removed) {
                view.exchange(&weights.inputs[added ^ side], &weights.inputs[removed ^ side]);
            }
            self.views[side] = view;
        }
    }

    #[inline(always)]
    pub(super) fn value(&self, position: &Position, weights: &Weights) -> Value {
        let turn = position.turn();
        let bucket = &weights.outputs[features::bucket(position)];
        let mover = self.views[turn as usize].weighed(&bucket.weights[0]);
        let opponent = self.views[!turn as usize].weighed(&bucket.weights[1]);
        let one = i64::from(HIDDEN_ONE).pow(2);
        let output = i64::from(mover) + i64::from(opponent) + i64::from(bucket.bias) * one;
        (output * SCALE / (one * OUTPUT_ONE)).clamp(-LARGEST, LARGEST) as Value
    }
}

impl View {
    #[inline(always)]
    fn exchange(&mut self, added: &View, removed: &View) {
        for unit in 0..HIDDEN {
            self.0[unit] = self.0[unit].wrapping_add(added.0[unit]).wrapping_sub(removed.0[unit]);
        }
    }

    /// The compiler does not find the dot product of WebAssembly by itself.
    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn weighed(&self, weights: &View) -> i32 {
        use std::arch::wasm32::*;
        let load = |&[a, b, c, d, e, f, g, h]: &[i16; 8]| i16x8(a, b, c, d, e, f, g, h);
        let mut sums = i32x4_splat(0);
        for (units, weights) in self.0.as_chunks().0.iter().zip(weights.0.as_chunks().0) {
            let clipped =
                i16x8_min(i16x8_max(load(units), i16x8_splat(0)), i16x8_splat(HIDDEN_ONE));
            sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clipped, load(weights)), clipped));
        }
        sums = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
        i32x4_extract_lane::<0>(sums).wrapping_add(i32x4_extract_lane::<1>(sums))
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    fn weighed(&self, weights: &View) -> i32 {
        let mut sum = 0_i32;
        for unit in 0..HIDDEN {
            let clipped = self.0[unit].clamp(0, HIDDEN_ONE);
            // Training keeps weights below 128, so this product fits 16 bits.
            let product = clipped.wrapping_mul(weights.0[unit]);
            sum = sum.wrapping_add(i32::from(product) * i32::from(clipped));
        }
        sum
    }
}
