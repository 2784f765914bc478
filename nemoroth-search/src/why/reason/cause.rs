//! What a move has to do with a trap: how it leads to one, or keeps out of one.

use nemoroth_core::{SquareSet, Trapped};

use super::harm::square_of;
use super::replay::{Place, Replay};
use crate::why::danger::{Danger, flights};

pub(super) enum Cause {
    /// The move put the piece there.
    WalkedIn,
    /// Without the move, the piece could flee to these squares.
    FlightTaken(SquareSet),
    /// Without the move, the same moves would have trapped it too.
    ThreatIgnored,
}

/// Plays the line again with a pass in place of its first move, and looks at the piece.
pub(super) fn of(line: &Replay, ply: usize, trapped: &Trapped) -> Option<Cause> {
    let first = line.turns[0].filter(|_| line.pass().is_none() && ply > 1)?;
    let square = square_of(trapped);
    let piece = trapped.compelled.piece;
    let is_movers = piece.color() == Some(line.start().position().turn());
    let stays = |place: &Place| place.position.occupants(square).contains(&piece);
    let was_moved_there =
        !first.is_scream() && first.to() == square && first.kind() == piece.kind();
    if is_movers && was_moved_there && line.places[1..=ply].iter().all(stays) {
        return Some(Cause::WalkedIn);
    }
    let turns = [None].into_iter().chain(line.turns[1..ply].iter().copied());
    let without = Replay::new(line.start(), turns);
    let place = without.places.get(ply)?;
    if !stays(place) {
        return None;
    }
    if place.trapped_on(square).is_some() {
        let could_pass = !line.start().position().is_compelled();
        return (is_movers && could_pass).then_some(Cause::ThreatIgnored);
    }
    let flights = flights(without.end(), square);
    (!flights.is_empty()).then_some(Cause::FlightTaken(flights))
}

/// A leap that would trap a piece before the move to this ply, if none would after it.
pub(super) fn danger_averted(line: &Replay, ply: usize) -> Option<Danger> {
    let side = line.places[ply - 1].position.turn();
    let trap_at = |ply| {
        Danger::to(side, &line.game_at(ply)).into_iter().find(|danger| !danger.trapped.is_empty())
    };
    trap_at(ply - 1).filter(|_| trap_at(ply).is_none())
}
