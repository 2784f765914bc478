//! A stage's results, uncompressed.

use super::buffer::Buffer;
use super::part::Role;
use crate::MoveLimit;

/// The bits of an entry that one plane holds. The unit tests narrow them, so that a quick table
/// needs both planes.
pub(super) const PLANE_BITS: u32 = if cfg!(test) { 4 } else { u8::BITS };
/// No distance is so long that it needs more.
pub(super) const MAX_PLANES: usize = 2;

/// What a distance is measured to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Mate,
    /// The next zeroing move that keeps the result, or mate. As in Syzygy's tables, a zeroing move to a
    /// cursed win counts as one ply more than the limit, so every cursed win is further off than that.
    Zeroing(MoveLimit),
}

impl Goal {
    /// The plies that one step of an entry stands for. The mover's parity tells the rest of a mate's.
    pub(super) fn unit(self) -> u32 {
        if self == Goal::Mate { 2 } else { 1 }
    }

    /// The most plies that are in time.
    pub(super) fn limit(self) -> u32 {
        match self {
            Goal::Mate => u32::MAX,
            Goal::Zeroing(limit) => limit.plies(),
        }
    }

    /// How a distance is stored. An entry of 0 is for a position that is not decided.
    pub(super) fn entry(self, plies: u32) -> u32 {
        plies / self.unit() + 1
    }

    /// The distance of the lowest entry of a column.
    pub(super) fn least_plies(self, column: Column) -> u32 {
        u32::from(self == Goal::Mate && column == Column::Wins)
    }
}

/// One of the things that are stored for a stage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Column {
    /// The distances with the defender to move. Probes need no others.
    Losses,
    /// The distances with the attacker to move, where a defender's move in a larger ending leads there.
    Wins,
    /// A bit for each position that is won or illegal with the attacker to move, for judging material.
    Closed,
}

impl Column {
    pub(super) const ALL: [Column; 3] = [Column::Losses, Column::Wins, Column::Closed];

    /// The distances that a move of this side's leads to.
    pub(super) fn after(role: Role) -> Column {
        if role == Role::Attacker { Column::Losses } else { Column::Wins }
    }

    /// The bytes of a row that has so many entries.
    pub(super) fn row_bytes(self, row_length: usize) -> usize {
        if self == Column::Closed { row_length / 8 } else { row_length }
    }
}

/// One column of one stage, row after row. The entries of illegal positions mean nothing.
#[derive(Default)]
pub(super) struct Sheet {
    /// Plane `n` holds byte `n` of each entry, and is there only if some entry needs it.
    pub(super) planes: Vec<Buffer<u8>>,
}

impl Sheet {
    pub(super) fn get(&self, entry: usize) -> u32 {
        self.planes.iter().rev().fold(0, |sum, plane| sum << PLANE_BITS | u32::from(plane[entry]))
    }

    pub(super) fn bytes(&self) -> u64 {
        self.planes.iter().map(|plane| plane.len() as u64).sum()
    }
}

/// How many planes hold this entry.
pub(super) fn planes_for(entry: u32) -> usize {
    (u32::BITS - entry.leading_zeros()).div_ceil(PLANE_BITS) as usize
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

    #[test]
    fn both_planes_are_read_across_a_promotion() {
        let table = Table::new(BoardSize::CHESS, &["P".parse().unwrap()], &Default::default());
        let stats = table.unwrap().stats().clone();
        assert_eq!((stats.white_won(), stats.longest_mate()), (124_960, Some(28)));
    }
}
