//! How a side's view is turned toward the enemy Ghast, as chess engines turn theirs to the king.
//!
//! By itself a Ghast reaches only eight squares, its orbit, and where a piece is safe depends on
//! which of the eight orbits that is. They are mirror images in pairs. So a view is mirrored if the
//! Ghast is on the a, c, e or g file, and the pieces' squares have a set of weights for each of the
//! four orbits that remain. A stance changes only when a Ghast is pushed or lost.

use nemoroth_core::{Color, PieceKind, Position};

use super::features::{PLACEMENT_WORDS, TALLY_WORDS, WORDS};

/// Each bit of a word has a row for its own side's view, and one for the opponent's.
pub(super) const ROWS_PER_WORD: usize = 2 * 64;
const PLACEMENT_ROWS: usize = PLACEMENT_WORDS * ROWS_PER_WORD;
/// The set of weights for a side whose enemy has no Ghast, after the four orbits' sets.
const NO_GHAST: usize = 4;
/// The rows of every word, and then the placements' rows for each set after the first.
pub(super) const ROWS: usize = WORDS * ROWS_PER_WORD + NO_GHAST * PLACEMENT_ROWS;

/// For each word, what turns an input into its mirror image.
const MIRRORS: [u8; WORDS.next_power_of_two()] = {
    let mut mirrors = [2 * 7; WORDS.next_power_of_two()];
    let mut tally = 0;
    while tally < TALLY_WORDS.len() {
        mirrors[TALLY_WORDS[tally]] = 0;
        tally += 1;
    }
    mirrors
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stance {
    pub(super) is_mirrored: bool,
    /// How many rows further on the placements' weights are.
    offset: u16,
}

impl Stance {
    #[inline(always)]
    pub(super) fn of(position: &Position, color: Color) -> Stance {
        let ghast = |color| position.squares_of(color, PieceKind::Ghast).first();
        let hunter = ghast(!color);
        let is_mirrored = hunter.or(ghast(color)).is_some_and(|square| square.file() % 2 == 0);
        let set = hunter.map_or(NO_GHAST, |square| {
            let file = if is_mirrored { 7 - square.file() } else { square.file() };
            let advance = if color == Color::White { 7 - square.rank() } else { square.rank() };
            // A leap changes both by two. The orbit in which a Ghast begins is the first.
            usize::from(advance % 2 + 2 * ((advance / 2 + file / 2 + 1) % 2))
        });
        let later_set = |earlier| WORDS * ROWS_PER_WORD + earlier * PLACEMENT_ROWS;
        Stance { is_mirrored, offset: set.checked_sub(1).map_or(0, later_set) as u16 }
    }

    /// The row of weights for one of White's inputs, in the view of `color`.
    #[inline(always)]
    pub(super) fn row(self, input: u16, color: Color) -> usize {
        let input = usize::from(input) ^ color as usize;
        let mirror = MIRRORS[input / ROWS_PER_WORD % MIRRORS.len()] * u8::from(self.is_mirrored);
        let offset = if input < PLACEMENT_ROWS { self.offset } else { 0 };
        (input ^ usize::from(mirror)) + usize::from(offset)
    }
}

#[cfg(test)]
mod tests {
    use nemoroth_core::{Piece, Setup, Square};

    use super::*;

    fn stance_toward(ghast: Square) -> Stance {
        let mut setup: Setup = Position::default().to_setup();
        setup.pieces = vec![(ghast, Piece::new(Color::Black, PieceKind::Ghast))];
        Stance::of(&Position::from_setup(&setup).unwrap(), Color::White)
    }

    #[test]
    fn a_ghast_keeps_to_one_of_eight_stances() {
        let mut stances = Vec::new();
        for from in Square::all() {
            let stance = stance_toward(from);
            for to in Piece::new(Color::Black, PieceKind::Ghast).reach(from) {
                assert_eq!(stance_toward(to), stance, "{from} to {to}");
            }
            if !stances.contains(&stance) {
                stances.push(stance);
            }
        }
        assert_eq!(stances.len(), 8);
        let at_the_start = Color::ALL.map(|color| Stance::of(&Position::default(), color));
        assert_eq!(at_the_start, [Stance::default(); 2]);
    }
}
