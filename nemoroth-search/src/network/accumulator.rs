//! The hidden layer, and how it follows from one position to another.
//!
//! The loops are plain, so that the compiler vectorises them for any processor. Sums wrap, so that
//! no network file can make them panic and their order never matters.

use nemoroth_core::{Color, Position};

use super::changes::Changes;
use super::features::moves::{Findings, MoveSight};
use super::features::{self, Features, NO_FEATURES};
use super::stance::Stance;
use super::weights::{View, Weights};
use super::{HIDDEN, Network};

/// What stands for 1 in a hidden unit.
pub(super) const ONE: i16 = 255;

/// The hidden units, clipped to between 0 and 1: the mover's view, then the opponent's.
pub(super) type Activations = [[i16; HIDDEN]; 2];

/// The hidden layer for one position. Each pair has White's first.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Accumulator {
    views: [View; 2],
    stances: [Stance; 2],
    features: Features,
    findings: [Findings; 2],
}

impl Accumulator {
    /// The hidden layer of no features at all, from which any other can be reached.
    pub(crate) fn blank(network: &Network) -> Accumulator {
        Accumulator {
            views: [network.0.bias; 2],
            stances: Default::default(),
            features: NO_FEATURES,
            findings: Default::default(),
        }
    }

    /// Becomes the hidden layer of `position`, by the features in which that differs from `base`
    /// or, without one, from its own.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        base: Option<&Accumulator>,
        position: &Position,
        weights: &Weights,
        changes: &mut Changes,
    ) {
        let (features, findings) = features::of(position);
        let stances = match weights.has_stances {
            true => [Stance::of(position, Color::White), Stance::of(position, Color::Black)],
            false => Default::default(),
        };
        let old_stances = base.unwrap_or(self).stances;
        // Listing the inputs first lets the processor fetch many rows at once.
        let (gained, lost) = changes.between(&base.unwrap_or(self).features, &features);
        // One view at a time fits the vector registers.
        for color in Color::ALL {
            let side = color as usize;
            let row = |input: &u16| &weights.rows[stances[side].row(*input, color)];
            if stances[side] == old_stances[side] {
                let mut view = base.unwrap_or(self).views[side];
                gained.iter().for_each(|input| view.add(row(input)));
                lost.iter().for_each(|input| view.subtract(row(input)));
                self.views[side] = view;
            }
        }
        // A view whose stance has changed is made afresh.
        if stances != old_stances {
            let (all, _) = changes.between(&NO_FEATURES, &features);
            for color in Color::ALL {
                let side = color as usize;
                if stances[side] != old_stances[side] {
                    let mut view = weights.bias;
                    for &input in all {
                        view.add(&weights.rows[stances[side].row(input, color)]);
                    }
                    self.views[side] = view;
                }
            }
        }
        self.stances = stances;
        self.features = features;
        self.findings = findings;
    }

    #[inline(always)]
    pub(super) fn activations(&self, turn: Color) -> Activations {
        let mut units = [self.views[turn as usize].0, self.views[!turn as usize].0];
        for unit in units.as_flattened_mut() {
            *unit = (*unit).clamp(0, ONE);
        }
        units
    }

    #[inline(always)]
    pub(super) fn move_sight(&self, position: &Position) -> MoveSight {
        let stance = self.stances[position.turn() as usize];
        MoveSight::new(position, &self.findings, stance.is_mirrored)
    }
}

impl View {
    #[inline(always)]
    fn add(&mut self, row: &View) {
        for unit in 0..HIDDEN {
            self.0[unit] = self.0[unit].wrapping_add(row.0[unit]);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, row: &View) {
        for unit in 0..HIDDEN {
            self.0[unit] = self.0[unit].wrapping_sub(row.0[unit]);
        }
    }
}
