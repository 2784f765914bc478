//! The way from one square to another.

/// Files to the right and ranks forward, from the owner's side.
pub(crate) type Offset = (i8, i8);

/// The number of king's steps that cover an offset.
pub(super) fn length(offset: Offset) -> u8 {
    offset.0.unsigned_abs().max(offset.1.unsigned_abs())
}

/// An offset under all eight turns and mirrorings, of which some may be equal.
pub(super) fn images(offset: Offset) -> impl Iterator<Item = Offset> {
    let (files, ranks) = offset;
    [(files, ranks), (ranks, files)].into_iter().flat_map(|(a, b)| [(a, b), (-a, b), (a, -b), (-a, -b)])
}
