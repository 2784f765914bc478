//! Writing findings into a sheet.

use super::groups::{Grid, Group, LANES, Lanes, occupied};
use super::slice::Slice;
use crate::bits::Bits;
use crate::table::buffer::prefetch;
use crate::table::layout::ROW_STEP;
use crate::table::outlook::Split;
use crate::table::sheet::{MAX_PLANES, PLANE_BITS};

/// A sheet is far larger than the cache, so rows wait in a queue of this length while they are fetched.
const QUEUE: usize = 64;

/// A slice's share of a sheet. A plane that is not kept is empty.
pub(super) type Slab<'a> = [&'a mut [u8]; MAX_PLANES];

/// Writes down and counts the positions of one slice that are decided at one ply.
pub(super) struct Scribe<'a, 'b, const W: usize> {
    grid: &'a Grid<'a, W>,
    king: usize,
    split: Split,
    slab: &'a mut Slab<'b>,
    /// The entry's byte in each plane.
    bytes: [u64; MAX_PLANES],
    /// By colours.
    counts: [u64; 2],
    /// Where each waiting row starts, and its squares.
    queue: Vec<(usize, Bits<W>)>,
}

impl<'a, 'b, const W: usize> Scribe<'a, 'b, W> {
    #[inline(always)]
    pub(super) fn new(
        grid: &'a Grid<'a, W>,
        slice: &Slice<'_, W>,
        slab: &'a mut Slab<'b>,
        entry: u32,
    ) -> Self {
        let bytes = [entry % (1 << PLANE_BITS), entry >> PLANE_BITS].map(u64::from);
        let Slice { king, split, .. } = *slice;
        Scribe { grid, king, split, slab, bytes, counts: [0; 2], queue: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn write(&mut self, group: &Group<W>, kings: &Lanes<W>) {
        let layout = self.grid.layout;
        if self.split != Split::None {
            for lane in occupied(kings) {
                let squares = self.grid.array(group, lane, self.king);
                self.counts[self.split.side_of(layout.size, &squares)] += kings[lane].len();
            }
        } else {
            self.counts[0] += kings.iter().map(|set| set.len()).sum::<u64>();
        }
        if self.slab[0].is_empty() {
            return;
        }
        if self.queue.len() + LANES > QUEUE {
            self.flush();
        }
        for lane in occupied(kings) {
            let start = (group.row as usize + lane) * layout.row_length;
            prefetch(&self.slab[0][start]);
            self.queue.push((start, kings[lane]));
        }
    }

    /// Returns how many positions there were, by colours.
    #[inline(always)]
    pub(super) fn finish(mut self) -> [u64; 2] {
        self.flush();
        self.counts
    }

    #[inline(always)]
    fn flush(&mut self) {
        let length = self.grid.layout.row_length;
        for (plane, byte) in self.slab.iter_mut().zip(self.bytes).filter(|&(_, byte)| byte != 0) {
            for &(start, kings) in &self.queue {
                let add = |(step, word): (usize, &mut [u8; ROW_STEP])| {
                    *word = (u64::from_le_bytes(*word) | (kings.spread(step) * byte)).to_le_bytes();
                };
                let words = plane[start..][..length].as_chunks_mut().0;
                // The compiler unrolls the loop for a row that fills its words, as on 8×8.
                match words.get_mut(..8 * W) {
                    Some(words) => words.iter_mut().enumerate().for_each(add),
                    None => words.iter_mut().enumerate().for_each(add),
                }
            }
        }
        self.queue.clear();
    }
}
