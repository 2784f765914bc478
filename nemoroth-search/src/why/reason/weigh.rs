//! Estimating what a harm costs, by changing the board and searching again.

use nemoroth_core::{Color, Game, Piece, PieceKind, Position, Square};

use super::harm::{Harm, HarmKind, square_of};
use super::probe::{Prober, lead};
use super::replay::Replay;

/// A piece taken off the board, and perhaps another put on it.
struct Change {
    taken: (Square, Piece),
    put: Option<(Square, Piece)>,
}

/// The victim's loss in hundredths, if it can be estimated. The harm happens on `line` alone.
pub(super) fn cost(prober: &mut Prober, harm: &Harm, line: &Replay, other: &Replay) -> Option<i32> {
    let place = &line.places[harm.ply];
    let undoing = match &harm.kind {
        HarmKind::Doom(_) | HarmKind::Stalemate => return None,
        HarmKind::Fright { .. } => return cost_of_last_move(prober, line, harm.ply),
        // A lost piece has no square to come back to, so the other line loses it too.
        HarmKind::Losses(lost) => {
            let place = other.places.get(1)?;
            let mut changes: Vec<Change> = Vec::new();
            for (_, event) in lost {
                let taken = place.find(event.identity)?;
                let is_statue = line.places[harm.ply].find(event.identity).is_some();
                if changes.iter().all(|change| change.taken != taken) {
                    changes.push(if is_statue { petrifying(taken) } else { removing(taken) });
                }
            }
            return Some(-gain(prober, harm.victim, &place.position, &changes)?);
        }
        // A statue is compelled by nothing, and otherwise leaves the board as it is.
        HarmKind::Trap(trapped) => {
            trapped.iter().map(|one| petrifying((square_of(one), one.compelled.piece))).collect()
        }
        HarmKind::GhastPushed(event) => {
            let taken = place.find(event.identity)?;
            vec![Change { taken, put: Some((event.effect.square, event.piece)) }]
        }
        HarmKind::Promotion(event) => vec![removing(place.find(event.identity)?)],
    };
    gain(prober, harm.victim, &place.position, &undoing)
}

/// How much more the move that leads to this ply gains than any other.
pub(super) fn cost_of_last_move(prober: &mut Prober, line: &Replay, ply: usize) -> Option<i32> {
    let last = line.turns[ply - 1]?;
    let game = line.game_at(ply - 1);
    let with_it = prober.probe(&game, |mv| mv == last)?;
    let without = prober.probe(&game, |mv| mv != last)?;
    Some(lead(with_it.score) - lead(without.score))
}

fn removing(taken: (Square, Piece)) -> Change {
    Change { taken, put: None }
}

/// A Zombie is never a statue, so it is removed.
fn petrifying(taken: (Square, Piece)) -> Change {
    let (square, piece) = taken;
    let put = (piece.kind() != PieceKind::Zombie).then(|| (square, piece.petrified()));
    Change { taken, put }
}

/// What a side gains by the changes, if they leave a valid position.
fn gain(prober: &mut Prober, side: Color, position: &Position, changes: &[Change]) -> Option<i32> {
    let mut setup = position.to_setup();
    for change in changes {
        let (square, piece) = change.taken;
        let is_taken = |&(at, one): &(Square, Piece)| {
            at == square && (one == piece || one == piece.digesting())
        };
        setup.pieces.swap_remove(setup.pieces.iter().position(is_taken)?);
        setup.pieces.extend(change.put);
    }
    let changed = Position::from_setup(&setup).ok()?;
    Some(prober.lead_of(side, &Game::new(changed))? - prober.lead_of(side, &Game::new(*position))?)
}
