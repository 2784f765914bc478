//! The size of a proof: the binary logarithm of the number of its lines.
//!
//! The prover's network has the playing network's form, but its value stands for a size. Errors grow
//! with the size, so the value goes by its square root.

use crate::powers::{exp2, log2};

/// The size at a value of 0, which stands for no proof in sight.
pub(crate) const LARGEST: f32 = ROOT_OF_LARGEST * ROOT_OF_LARGEST - OFFSET;
const ROOT_OF_LARGEST: f32 = 13.0;
/// Keeps the square root from being steep at the smallest sizes.
const OFFSET: f32 = 2.0;
/// A forced line has no more lines for being longer, but it does take longer to find.
pub(super) const PER_MOVE: f32 = 0.3;
/// Counts of lines are scaled down by this power of two, so that a float holds them.
const SCALE: f32 = 100.0;

/// The size for the attacker's value, in hundredths. It has at least one move left to make.
#[inline(always)]
pub(crate) fn of_value(value: f32) -> f32 {
    let root = (ROOT_OF_LARGEST - value / 100.0).clamp(OFFSET.sqrt(), ROOT_OF_LARGEST);
    (root * root - OFFSET).max(PER_MOVE)
}

#[inline(always)]
pub(super) fn to_value(size: f32) -> f32 {
    100.0 * (ROOT_OF_LARGEST - (size.clamp(0.0, LARGEST) + OFFSET).sqrt())
}

/// The attacker's value for a position with so many `moves`. It stands for the mean size of a
/// defender's, since counting them is hard for a network.
#[inline(always)]
pub(super) fn to_networks_value(size: f32, is_attackers: bool, moves: usize) -> f32 {
    to_value(if is_attackers { size } else { size - log2(moves.max(1) as f32) })
}

/// The size of a proof that needs all of these.
#[inline(always)]
pub(crate) fn of_all(sizes: impl Iterator<Item = f32>) -> f32 {
    // An empty `sum` is a negative zero, whose bits `log2` would misread.
    let lines = sizes.fold(0.0, |lines, size| lines + exp2(size.min(LARGEST) - SCALE));
    (log2(lines) + SCALE).clamp(0.0, LARGEST)
}

/// The size of a proof that needs the smallest of these, and the attacker's move before it.
#[inline(always)]
pub(crate) fn of_any(sizes: impl Iterator<Item = f32>) -> f32 {
    (sizes.fold(LARGEST, f32::min) + PER_MOVE).min(LARGEST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_add_up_as_counts_of_lines() {
        assert_eq!(of_all([].into_iter()), 0.0);
        assert_eq!(of_all([3.0; 4].into_iter()), 5.0);
        assert_eq!(of_all([LARGEST; 30].into_iter()), LARGEST);
        assert_eq!(of_any([9.0, 4.0].into_iter()), 4.0 + PER_MOVE);
        for size in [PER_MOVE, 1.0, 20.0, LARGEST] {
            assert!((of_value(to_value(size)) - size).abs() < 0.01);
        }
    }
}
