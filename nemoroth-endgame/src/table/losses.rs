//! How a slice's lost positions are stored.

use std::ops::Range;

use super::batch::Batch;
use super::part::Part;
use crate::{BoardSize, Error};

/// The bits of an entry that one plane holds. The unit test narrows them, so that a quick table
/// needs several planes.
const PLANE_BITS: u32 = if cfg!(test) { 2 } else { u8::BITS };
const PLANE_VALUES: u32 = 1 << PLANE_BITS;

/// How many planes hold a loss in this many moves.
pub(super) fn planes_for(moves: u32) -> usize {
    (moves + 1).ilog(PLANE_VALUES) as usize + 1
}

#[derive(Default)]
pub(super) struct Losses {
    /// For each array and square of the defender's king, with the defender to move: one more than
    /// the moves to mate, or 0 if it does not lose. Plane `n` holds byte `n`, and is added when mates
    /// get so long. A slice with no loss has none.
    /// Under a move limit, the distances are plies to zeroing.
    pub(super) planes: Vec<Vec<u8>>,
}

pub(super) fn zeros<T: Clone + Default>(length: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).map_err(|_| Error::OutOfMemory)?;
    items.resize(length, T::default());
    Ok(items)
}

impl Losses {
    pub(super) fn mark<const W: usize>(
        &mut self,
        part: &Part,
        size: BoardSize,
        lost: &[Batch<W>],
        moves: u32,
    ) -> Result<(), Error> {
        let area = size.area();
        while !lost.is_empty() && self.planes.len() < planes_for(moves) {
            self.planes.push(zeros(part.arrays * area)?);
        }
        for (plane, index) in self.planes.iter_mut().zip(0..) {
            let byte = (((moves + 1) >> (index * PLANE_BITS)) % PLANE_VALUES) as u8;
            for batch in lost {
                let entries = &mut plane[batch.array() * area..];
                batch.kings.squares().for_each(|square| entries[square] = byte);
            }
        }
        Ok(())
    }

    /// The moves to mate, if the defender loses.
    #[inline]
    pub(super) fn get(&self, entry: usize) -> Option<u32> {
        let planes = self.planes.iter().rev();
        planes.fold(0, |sum, plane| sum << PLANE_BITS | u32::from(plane[entry])).checked_sub(1)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.planes.iter().map(|plane| plane.len() as u64).sum()
    }

    /// How many of these entries are lost.
    #[inline]
    pub(super) fn count(&self, entries: Range<usize>) -> u64 {
        match &self.planes[..] {
            [] => 0,
            [only] => only[entries].iter().map(|&byte| u16::from(byte != 0)).sum::<u16>().into(),
            _ => entries.filter_map(|entry| self.get(entry)).count() as u64,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{BoardSize, Start, Table, Value};

    #[test]
    fn mates_too_long_for_one_plane_count_down_to_checkmate() {
        let pieces = ["camel", "wazir"].map(|name| name.parse().unwrap());
        let table = Table::new(BoardSize::CHESS, &pieces, &Default::default()).unwrap();
        assert_eq!(table.stats().longest_loss(), Some(77));
        assert_eq!(table.stats().white_won(), 11_886_864);
        for moves in [3, 4, 5, 15, 16, 17, 63, 64, 65, 77] {
            let mut position = table.won_position(Start::MateIn(moves), 1).unwrap();
            for plies in (1..2 * moves).rev() {
                assert_eq!(table.probe(&position).unwrap().plies(), Some(plies));
                position = table.play(&position, table.moves(&position).unwrap()[0].0).unwrap();
            }
            assert_eq!(table.probe(&position), Ok(Value::Loss { plies: 0 }));
            assert!(table.is_check(&position).unwrap());
        }
    }
}
