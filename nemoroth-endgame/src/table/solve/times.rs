//! The plies at which a side's exits decide the positions of an array, and the events that come of them.

use wide::i16x8;

use crate::bits::{Bits, WIDEST};
use crate::table::layout::ROW_STEP;
use crate::table::part::Role;
use crate::table::summary::grown_to;

/// The ply of a move that leads to a position that is not decided.
pub(super) const NEVER: i16 = i16::MAX;

/// The steps of a row that one word of a set of squares covers.
pub(super) const STEPS: usize = 64 / ROW_STEP;

const SQUARE_BITS: i16x8 = i16x8::new([1, 2, 4, 8, 16, 32, 64, 128]);

/// One word of one lane's set of squares.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Event {
    /// Its number among all the words of the slice.
    pub(super) word: u32,
    pub(super) squares: u64,
}

/// By the ply at which they happen.
pub(super) type Events = Vec<Vec<Event>>;

/// For each square of the defender's king, the ply of one side's best exit so far.
pub(super) struct Times {
    /// By word. The defender's best is the latest, and the attacker's the soonest. The attacker's plies are
    /// kept with their bits flipped, so that for both the best is the greatest, and 0 is none.
    best: [[i16x8; STEPS]; WIDEST],
    flip: i16,
    /// The squares with which there is an exit.
    touched: Bits,
}

impl Times {
    pub(super) fn new(role: Role) -> Times {
        let flip = if role == Role::Attacker { NEVER } else { 0 };
        Times { best: [[i16x8::ZERO; STEPS]; WIDEST], flip, touched: Bits::NONE }
    }

    /// Adds a move that is legal with the `kings`. Its plies are asked for by word and by step.
    #[inline(always)]
    pub(super) fn add<const W: usize>(
        &mut self,
        kings: Bits<W>,
        plies: impl Fn(usize, usize) -> i16x8,
    ) {
        let flip = i16x8::splat(self.flip);
        for (word, squares) in kings.0.into_iter().enumerate() {
            self.touched.0[word] |= squares;
            for (step, byte) in squares.to_le_bytes().into_iter().enumerate() {
                let is_legal = (i16x8::splat(byte.into()) & SQUARE_BITS).simd_eq(SQUARE_BITS);
                let best = &mut self.best[word][step];
                *best = best.max((plies(word, step) ^ flip) & is_legal);
            }
        }
    }

    /// Turns the exits that decide something after `now` into events of this lane, and forgets all of them.
    /// Returns the squares with which the best does so, or never decides anything.
    #[inline(always)]
    pub(super) fn take<const W: usize>(
        &mut self,
        lane: usize,
        now: u32,
        events: &mut Events,
    ) -> Bits<W> {
        let mut later = Bits::NONE;
        for word in 0..W {
            let mut left = std::mem::take(&mut self.touched.0[word]);
            if left == 0 {
                continue;
            }
            let best = std::mem::take(&mut self.best[word]);
            while left != 0 {
                let square = left.trailing_zeros() as usize;
                let value = best[square / ROW_STEP].as_array()[square % ROW_STEP];
                let mut squares = 0;
                for (step, values) in best.iter().enumerate() {
                    let equal = values.simd_eq(i16x8::splat(value)).to_bitmask();
                    squares |= u64::from(equal) << (ROW_STEP * step);
                }
                squares &= left;
                left ^= squares;
                let plies = value ^ self.flip;
                if plies as u32 > now {
                    later.0[word] |= squares;
                    if plies != NEVER {
                        let event = Event { word: (lane * W + word) as u32, squares };
                        grown_to(events, plies as usize).push(event);
                    }
                }
            }
        }
        later
    }
}
