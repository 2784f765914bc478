//! The geometry of a leap.

pub(super) use crate::board::Offset;

/// The number of king's steps that cover an offset.
pub(super) fn length(offset: Offset) -> u8 {
    offset.0.unsigned_abs().max(offset.1.unsigned_abs())
}

/// One offset after another.
pub(super) fn sum(first: Offset, second: Offset) -> Offset {
    (first.0 + second.0, first.1 + second.1)
}

/// An offset under all eight turns and mirrorings, of which some may be equal.
pub(super) fn images(offset: Offset) -> impl Iterator<Item = Offset> {
    let (files, ranks) = offset;
    [(files, ranks), (ranks, files)]
        .into_iter()
        .flat_map(|(a, b)| [(a, b), (-a, b), (a, -b), (-a, -b)])
}
