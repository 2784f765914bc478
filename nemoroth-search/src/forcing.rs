//! This game's forcing moves: engulfing, destroying, petrifying, promoting and compelling.

use nemoroth_core::{Color, Move, Piece, PieceKind, Position, SquareSet};

/// How a move bears on the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Force {
    Quiet,
    /// A Ghast's leap or a scream compels pieces on this many squares.
    Frightens(i32),
    /// Material is won: roughly this many pieces. Humans are worth too little to count.
    Gains(i32),
}

impl Force {
    #[inline(always)]
    pub(crate) fn of(position: &Position, mv: Move) -> Force {
        let to = mv.to();
        let turn = position.turn();
        let prey = officers(position, !turn);
        match mv.kind() {
            PieceKind::Human if matches!(to.rank(), 0 | 7) && to.rank() != mv.from().rank() => {
                Force::Gains(3)
            }
            PieceKind::LeafPile | PieceKind::Zombie if prey.contains(to) => Force::Gains(2),
            PieceKind::Basilisk => {
                match count(Piece::new(turn, PieceKind::Basilisk).reach(to) & prey) {
                    0 => Force::Quiet,
                    victims => Force::Gains(victims),
                }
            }
            PieceKind::Ghast => Force::compelling(to.ghast_range() & position.live(!turn)),
            PieceKind::GoAway if mv.is_scream() => Force::of_scream(position, mv),
            _ => Force::Quiet,
        }
    }

    #[inline(always)]
    fn compelling(victims: SquareSet) -> Force {
        if victims.is_empty() { Force::Quiet } else { Force::Frightens(count(victims)) }
    }

    /// A scream can do nearly anything, so one that reaches the enemy or moves the Ghast is played.
    #[inline(never)]
    fn of_scream(position: &Position, mv: Move) -> Force {
        let turn = position.turn();
        let adjacent = Piece::new(turn, PieceKind::Zombie).reach(mv.to());
        let within_two = mv.to().ghast_range();
        let ghast = position.squares_of(turn, PieceKind::Ghast);
        if ((within_two & position.live(!turn)) | (adjacent & ghast)).is_empty() {
            return Force::Quiet;
        }
        let after = position.play_unchecked(mv);
        let material = |position: &Position, color| {
            count(officers(position, color)) + 4 * i32::from(!position.range(color).is_empty())
        };
        let lead = |position| material(position, turn) - material(position, !turn);
        match lead(&after) - lead(position) {
            ..0 => Force::Quiet,
            0 => Force::compelling(after.compelled_squares(!turn)),
            gain => Force::Gains(gain.min(4)),
        }
    }
}

/// The squares of a side's live pieces other than Humans.
#[inline(always)]
pub(crate) fn officers(position: &Position, color: Color) -> SquareSet {
    position.live(color) & !position.live_of(color, PieceKind::Human)
}

/// For sets so small that this beats plain x86-64's way of counting bits.
#[inline(always)]
fn count(squares: SquareSet) -> i32 {
    squares.into_iter().count() as i32
}

#[cfg(test)]
mod tests {
    use nemoroth_core::Game;

    use super::*;

    #[test]
    fn a_scream_is_judged_by_what_it_does() {
        let force = |board: &str| {
            let game = Game::new(format!("{board} w").parse().unwrap());
            Force::of(game.position(), game.parse_move("b4b4").unwrap())
        };
        assert_eq!(force("7h/8/8/8/gA6/8/8/8"), Force::Gains(4));
        assert_eq!(force("7h/8/8/8/1AhM4/8/8/8"), Force::Frightens(1));
        assert_eq!(force("7h/8/8/8/1Ah5/8/8/8"), Force::Quiet);
        assert_eq!(force("7h/8/8/8/LAhM4/8/8/8"), Force::Quiet);
    }
}
