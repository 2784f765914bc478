//! The network's work, compiled for each set of vector instructions and chosen at run time.

use multiversion::multiversion;
use nemoroth_core::Position;

use super::changes::Changes;
use super::weights::{Policy, Weights};
use super::{Accumulator, Candidate, Evaluation, Network};

/// Evaluates positions with one network.
pub(crate) struct Evaluator {
    network: Network,
    changes: Box<Changes>,
}

impl Evaluator {
    pub(crate) fn new(network: &Network) -> Evaluator {
        Evaluator { network: network.clone(), changes: Box::default() }
    }

    pub(crate) fn blank(&self) -> Accumulator {
        Accumulator::blank(&self.network)
    }

    /// The position's hidden layer is left in `new`; the more alike the position of `base`, or else
    /// of `new`, the less work that is.
    #[inline(always)]
    pub(crate) fn evaluate(
        &mut self,
        at: &Position,
        base: Option<&Accumulator>,
        new: &mut Accumulator,
    ) -> Evaluation {
        evaluate_fastest(&self.network.0, &mut self.changes, at, base, new)
    }

    #[inline(always)]
    pub(crate) fn has_policy(&self) -> bool {
        self.network.0.policy.is_some()
    }

    /// Gives each move its surprise, if the network has a policy. `layer` must be the position's.
    #[inline(always)]
    pub(crate) fn judge(&self, at: &Position, layer: &Accumulator, moves: &mut [Candidate]) {
        if let Some(policy) = &self.network.0.policy {
            judge_fastest(policy, at, layer, moves);
        }
    }
}

#[inline(always)]
fn evaluate(
    weights: &Weights,
    changes: &mut Changes,
    at: &Position,
    base: Option<&Accumulator>,
    new: &mut Accumulator,
) -> Evaluation {
    new.update(base, at, weights, changes);
    Evaluation::of(at, &new.activations(at.turn()), weights)
}

#[inline(always)]
fn judge(policy: &Policy, at: &Position, layer: &Accumulator, moves: &mut [Candidate]) {
    policy.judge(&layer.activations(at.turn()), &layer.move_sight(at), moves);
}

// VBMI2 marks the processors that keep their clock speed under wide instructions.
#[multiversion(targets(
    "x86_64+avx512vbmi2+avx512dq+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn evaluate_fastest(
    weights: &Weights,
    changes: &mut Changes,
    at: &Position,
    base: Option<&Accumulator>,
    new: &mut Accumulator,
) -> Evaluation {
    evaluate(weights, changes, at, base, new)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn judge_fastest(policy: &Policy, at: &Position, layer: &Accumulator, moves: &mut [Candidate]) {
    judge(policy, at, layer, moves);
}

#[cfg(test)]
mod tests {
    use nemoroth_core::Rules;
    use proptest::prelude::*;

    use super::*;
    use crate::forcing::Force;

    fn candidates(position: &Position) -> Vec<Candidate> {
        let mut moves = position.legal_moves();
        moves.sort_unstable();
        let candidate = |&mv| Candidate { mv, force: Force::of(position, mv), surprise: 0 };
        moves.iter().map(candidate).collect()
    }

    fn surprises(moves: &[Candidate]) -> Vec<i32> {
        moves.iter().map(|candidate| candidate.surprise).collect()
    }

    proptest! {
        #[test]
        fn the_fastest_kernel_updates_to_what_the_portable_one_finds_afresh(
            choices in prop::collection::vec(any::<prop::sample::Index>(), 1..150),
            rules in prop::sample::select(Vec::from_iter(Rules::all())),
        ) {
            let network = Network::default();
            let mut evaluator = Evaluator::new(&network);
            let blank = evaluator.blank();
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
                let expected = evaluate(&network.0, &mut Changes::default(), &reread, None, &mut fresh);
                let mut child = blank.clone();
                let found = evaluator.evaluate(&position, Some(&running), &mut child);
                prop_assert_eq!(found, evaluator.evaluate(&position, None, &mut running));
                prop_assert_eq!(found, expected, "{}", position);
                prop_assert!(running == fresh && child == fresh);

                let mut expected = candidates(&reread);
                judge(network.0.policy.as_ref().unwrap(), &reread, &fresh, &mut expected);
                let mut found = candidates(&position);
                evaluator.judge(&position, &child, &mut found);
                prop_assert_eq!(surprises(&found), surprises(&expected), "{}", position);
            }
        }
    }

    #[test]
    fn the_chances_of_the_moves_add_up_and_a_sound_one_leads() {
        // Only the Ghast's leap to d4 punishes Betza's fool.
        let position =
            ["Bd3", "Gb6", "Be5"].iter().fold(nemoroth_core::Game::default(), |mut game, text| {
                game.play_text(text).unwrap();
                game
            });
        let position = position.position();
        let mut evaluator = Evaluator::new(&Network::default());
        let mut layer = evaluator.blank();
        evaluator.evaluate(position, None, &mut layer);
        let mut moves = candidates(position);
        evaluator.judge(position, &layer, &mut moves);
        let total: f64 = moves.iter().map(|mv| (f64::from(mv.surprise) / -100.0).exp2()).sum();
        assert!((0.9..1.1).contains(&total), "{total}");
        assert_eq!(moves.iter().min_by_key(|mv| mv.surprise).unwrap().mv.to_string(), "b6d4");
    }
}
