//! Positions that differ only in the square of the defender's king.

use super::part::Squares;
use crate::bits::Bits;

/// Some squares of the defender's king, for one array.
#[derive(Clone, Copy)]
pub(super) struct Batch<const W: usize> {
    pub(super) squares: Squares,
    /// The array's number in its own part. As a `u32` it fits into what would be padding.
    array: u32,
    pub(super) kings: Bits<W>,
}

impl<const W: usize> Batch<W> {
    #[inline(always)]
    pub(super) fn new(array: usize, squares: Squares, kings: Bits<W>) -> Batch<W> {
        Batch { squares, array: array as u32, kings }
    }

    #[inline(always)]
    pub(super) fn array(&self) -> usize {
        self.array as usize
    }
}
