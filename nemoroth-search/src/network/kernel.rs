//! The evaluation, compiled for each set of vector instructions and chosen at run time.

use multiversion::multiversion;
use nemoroth_core::Position;

use super::{Accumulator, Network, Weights};
use crate::value::Value;

#[inline(always)]
fn portable(
    weights: &Weights,
    at: &Position,
    base: Option<&Accumulator>,
    new: &mut Accumulator,
) -> Value {
    new.update(base, at, weights);
    new.value(at, weights)
}

// VBMI2 marks the processors that keep their clock speed under wide instructions.
#[multiversion(targets(
    "x86_64+avx512vbmi2+avx512dq+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn fastest(
    weights: &Weights,
    at: &Position,
    base: Option<&Accumulator>,
    new: &mut Accumulator,
) -> Value {
    portable(weights, at, base, new)
}

impl Network {
    pub(crate) fn blank(&self) -> Accumulator {
        Accumulator::blank(self)
    }

    /// The position's worth for the mover. Its hidden layer is left in `new`; the more alike the
    /// position of `base`, or else of `new`, the less work that is.
    #[inline(always)]
    pub(crate) fn evaluate(
        &self,
        at: &Position,
        base: Option<&Accumulator>,
        new: &mut Accumulator,
    ) -> Value {
        fastest(&self.0, at, base, new)
    }
}

#[cfg(test)]
mod tests {
    use nemoroth_core::Rules;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_fastest_kernel_updates_to_what_the_portable_one_finds_afresh(
            choices in prop::collection::vec(any::<prop::sample::Index>(), 1..150),
            rules in prop::sample::select(Vec::from_iter(Rules::all())),
        ) {
            let network = Network::default();
            let blank = Accumulator::blank(&network);
            let mut position = Position::default().with_rules(rules);
            let mut running = blank.clone();
            for choice in &choices {
                let moves = position.legal_moves();
                if moves.is_empty() {
                    break;
                }
                position = position.play_unchecked(*choice.get(&moves));
                // Read from its FEN, the position has its pieces numbered anew.
                let reread = position.to_string().parse().unwrap();
                let mut fresh = blank.clone();
                let expected = portable(&network.0, &reread, None, &mut fresh);
                let mut child = blank.clone();
                let value = network.evaluate(&position, Some(&running), &mut child);
                prop_assert_eq!(value, network.evaluate(&position, None, &mut running));
                prop_assert_eq!(value, expected, "{}", position);
                prop_assert!(running == fresh && child == fresh);
            }
        }
    }
}
