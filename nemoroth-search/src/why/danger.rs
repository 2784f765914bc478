//! What one leap of a Ghast would do, by the rules alone.

use nemoroth_core::{Color, Game, Move, PieceKind, Position, Square, SquareSet};

/// A leap of a Ghast, and the pieces that it would frighten.
///
/// ```
/// use nemoroth_core::{Color, Record};
/// use nemoroth_search::Danger;
///
/// let game = "1. Bd3 Gb6 2. Be5".parse::<Record>()?.game();
/// let dangers = Danger::to(Color::White, &game);
/// assert_eq!(dangers[0].leap.to_string(), "b6d4");
/// assert_eq!(dangers[0].trapped, "d2".parse::<nemoroth_core::Square>()?.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Danger {
    /// The leap, which is legal if the Ghast's side is to move.
    pub leap: Move,
    /// The squares of the frightened pieces that no move would save.
    pub trapped: SquareSet,
    /// The square of each frightened piece, with the squares to which it could flee.
    pub flights: Vec<(Square, SquareSet)>,
}

impl Danger {
    /// The leaps of the enemy Ghast that would frighten a piece of this side. If it is this side's
    /// turn, they are those that would follow a pass.
    pub fn to(side: Color, game: &Game) -> Vec<Danger> {
        if game.outcome().is_some() {
            return Vec::new();
        }
        let is_to_move = game.position().turn() == side;
        let mut game = if is_to_move { game.after_pass() } else { game.clone() };
        let mut leaps = game.legal_moves();
        leaps.retain(|mv| mv.kind() == PieceKind::Ghast);
        leaps.sort_unstable();
        let mut dangers = Vec::new();
        for leap in leaps {
            if game.play(leap).is_err() {
                continue;
            }
            let frightened = frightened(game.position(), side);
            let trapped: SquareSet =
                game.trapped().iter().map(|one| one.compelled.square).collect();
            let flights = frightened.into_iter().map(|square| (square, flights(&game, square)));
            if !frightened.is_empty() {
                let flights = flights.collect();
                dangers.push(Danger { leap, trapped: trapped & frightened, flights });
            }
            game.undo();
        }
        dangers
    }
}

/// The squares of a side's pieces that must flee the enemy Ghast.
pub(super) fn frightened(position: &Position, side: Color) -> SquareSet {
    let compelled = position.compelled(side);
    compelled.iter().filter(|one| one.ghast.is_some()).map(|one| one.square).collect()
}

/// Where the mover's compelled piece can go to save itself.
pub(super) fn flights(game: &Game, square: Square) -> SquareSet {
    let position = game.position();
    if !position.compelled_squares(position.turn()).contains(square) {
        return SquareSet::EMPTY;
    }
    let is_flight =
        |mv: &Move| mv.from() == square && !mv.is_scream() && position.saves(*mv, square);
    game.legal_moves().into_iter().filter(is_flight).map(Move::to).collect()
}
