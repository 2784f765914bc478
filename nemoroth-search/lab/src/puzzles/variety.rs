//! Choosing the puzzles that are least alike.

use nemoroth_core::PieceKind;
use nemoroth_search::{Puzzle, Theme};

/// What makes puzzles alike.
struct Traits {
    themes: Vec<Theme>,
    first_mover: PieceKind,
    last_move: String,
}

impl Traits {
    fn of(puzzle: &Puzzle) -> Traits {
        let line = puzzle.pv();
        let last_move = line[line.len() - 1].to_string();
        Traits { themes: puzzle.themes(), first_mover: line[0].kind(), last_move }
    }

    fn likeness(&self, other: &Traits) -> usize {
        usize::from(self.themes == other.themes) * 3
            + usize::from(self.first_mover == other.first_mover)
            + usize::from(self.last_move == other.last_move) * 10
    }
}

/// A puzzle that has not been taken yet.
struct Contender {
    puzzle: Puzzle,
    traits: Traits,
    /// Its likeness to all those that have been.
    likeness: usize,
}

/// Takes, again and again, the puzzle least like those already taken.
pub fn most_varied(pool: Vec<Puzzle>, count: usize) -> Vec<Puzzle> {
    let enter = |puzzle| Contender { traits: Traits::of(&puzzle), puzzle, likeness: 0 };
    let mut pool: Vec<Contender> = pool.into_iter().map(enter).collect();
    let mut taken = Vec::new();
    while taken.len() < count
        && let Some(index) = (0..pool.len()).min_by_key(|&index| pool[index].likeness)
    {
        let chosen = pool.remove(index);
        for other in &mut pool {
            other.likeness += chosen.traits.likeness(&other.traits);
        }
        taken.push(chosen.puzzle);
    }
    taken
}
