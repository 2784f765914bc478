//! Finding the positions of a book that a change concerns. Moves cannot be generated backwards.

use std::collections::BTreeSet;

use nemoroth_core::Position;

use super::{Book, children};

/// The unproved positions of a book, by the positions that their moves lead to.
pub(super) struct Parents {
    positions: Vec<Position>,
    /// For each move, the tag of where it leads and the place in `positions` of where it starts.
    moves: BTreeSet<(u32, u32)>,
}

impl Parents {
    pub(super) fn within(book: &Book) -> Parents {
        let open = book.entries.iter().filter(|(_, entry)| !entry.is_proved());
        let positions: Vec<Position> = open.map(|(position, _)| *position).collect();
        let moves = (0..).zip(&positions).flat_map(|(place, it)| moves(it, place)).collect();
        Parents { positions, moves }
    }

    pub(super) fn add(&mut self, position: &Position) {
        self.moves.extend(moves(position, self.positions.len() as u32));
        self.positions.push(*position);
    }

    /// All that have a move to `child`, and now and then another.
    pub(super) fn of(&self, child: &Position) -> impl Iterator<Item = Position> {
        let tag = tag(child);
        let moves = self.moves.range((tag, 0)..=(tag, u32::MAX));
        moves.map(|&(_, place)| self.positions[place as usize])
    }
}

fn moves(position: &Position, place: u32) -> impl Iterator<Item = (u32, u32)> {
    children(position).map(move |(_, next)| (tag(&next), place))
}

/// Half a key saves memory, and a false match costs only a look.
fn tag(position: &Position) -> u32 {
    position.key() as u32
}
