//! Sets of squares, in as many words as the board needs.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// Enough words for any board.
pub(crate) const WIDEST: usize = 4;

/// For each byte, a word with 1 in the bytes that its bits pick.
static SPREAD: [u64; 256] = {
    let mut words = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        words[byte] = words[byte >> 1] << 8 | byte as u64 & 1;
        byte += 1;
    }
    words
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
pub(crate) struct Bits<const W: usize = WIDEST>(pub(crate) [u64; W]);

impl<const W: usize> Bits<W> {
    pub(crate) const NONE: Self = Bits([0; W]);

    #[inline(always)]
    pub(crate) fn only(square: usize) -> Self {
        Bits(from_fn(|word| u64::from(W == 1 || word == square / 64) << (square % 64)))
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(crate) fn has(self, square: usize) -> bool {
        self.meets(Self::only(square))
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u64 {
        self.0.into_iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The bits of eight squares, from the one with eight times this index.
    #[inline(always)]
    pub(crate) fn byte(self, index: usize) -> u8 {
        (self.0[index / 8 % W] >> (index % 8 * 8)) as u8
    }

    /// As `byte`, with each bit as the lowest of a byte of its own.
    #[inline(always)]
    pub(crate) fn spread(self, index: usize) -> u64 {
        SPREAD[usize::from(self.byte(index))]
    }

    /// Every square's index raised by `by`, from 1 to 63.
    #[inline(always)]
    pub(crate) fn raised(self, by: u32) -> Self {
        Bits(from_fn(|word| {
            self.0[word] << by | if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 }
        }))
    }

    /// Every square's index lowered by `by`, from 1 to 63.
    #[inline(always)]
    pub(crate) fn lowered(self, by: u32) -> Self {
        Bits(from_fn(|word| {
            self.0[word] >> by | self.0.get(word + 1).map_or(0, |next| next << (64 - by))
        }))
    }

    #[inline(always)]
    pub(crate) fn squares(self) -> impl Iterator<Item = usize> + Clone {
        let mut words = self.0;
        let mut word = 0;
        std::iter::from_fn(move || {
            while *words.get(word)? == 0 {
                word += 1;
            }
            let square = 64 * word + words[word].trailing_zeros() as usize;
            words[word] &= words[word] - 1;
            Some(square)
        })
    }
}

impl<const W: usize> Default for Bits<W> {
    #[inline(always)]
    fn default() -> Self {
        Self::NONE
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(squares: I) -> Self {
        squares.into_iter().fold(Self::NONE, |all, square| all | Self::only(square))
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Bits(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> BitAndAssign for Bits<W> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Bits(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitOrAssign for Bits<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Not for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Bits(self.0.map(|word| !word))
    }
}
