//! What a Ghast can do next, by the rules.

use nemoroth_core::{Color, Compelled, Move, PieceKind, Position, Square};

/// The squares that White's Ghast can reach by itself.
pub const HOME_SQUARES: [&str; 8] = ["d1", "h1", "b3", "f3", "d5", "h5", "b7", "f7"];

pub fn square(position: &Position, color: Color) -> Option<Square> {
    position.live_of(color, PieceKind::Ghast).first()
}

/// The legal leaps of the mover's Ghast.
pub fn leaps(position: &Position) -> Vec<Move> {
    position.legal_moves().into_iter().filter(|mv| mv.kind() == PieceKind::Ghast).collect()
}

/// The mover's pieces that a Ghast frightens, each with the number of legal turns that save it.
pub fn flights(position: &Position) -> Vec<(Compelled, usize)> {
    let mut frightened = position.compelled(position.turn());
    frightened.retain(|one| one.ghast.is_some());
    let moves = position.legal_moves();
    let count = |square| moves.iter().filter(|&&mv| position.saves(mv, square)).count();
    frightened.into_iter().map(|one| (one, count(one.square))).collect()
}

/// The fewest flights that a leap of the mover's Ghast can leave a piece, if any leap frightens one.
pub fn fewest_flights(position: &Position) -> Option<usize> {
    let after_each = leaps(position).into_iter().map(|leap| position.play_unchecked(leap));
    after_each.flat_map(|after| flights(&after)).map(|(_, count)| count).min()
}

pub fn touches_enemy_go_away(position: &Position, color: Color, ghast: Square) -> bool {
    let is_next = |other: Square| {
        ghast.file().abs_diff(other.file()).max(ghast.rank().abs_diff(other.rank())) == 1
    };
    position.live_of(!color, PieceKind::GoAway).into_iter().any(is_next)
}

/// A square as it would be named if this side were White.
pub fn as_white(square: Square, color: Color) -> Square {
    match color {
        Color::White => square,
        Color::Black => Square::new(square.file(), 7 - square.rank()).unwrap_or(square),
    }
}
