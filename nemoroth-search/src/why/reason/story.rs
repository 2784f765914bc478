//! A harm in words: what happens, and what a beginner needs to see that it matters.

use nemoroth_core::{Color, EffectKind, Move, Piece, PieceKind, Square, Trapped};

use super::FactKind;
use super::harm::{Harm, HarmKind, fate, square_of};
use super::replay::{Event, Place, Replay};
use crate::why::danger::frightened;
use crate::why::words::{bars, list};

pub(super) struct Story {
    /// What happens, to follow words such as "After 2. Be5 Gd4+,".
    pub(super) clause: String,
    /// Whole sentences.
    pub(super) remarks: Vec<String>,
}

impl Story {
    /// What befell pieces in the first `told` turns is left out.
    pub(super) fn of(harm: &Harm, line: &Replay, told: usize) -> Story {
        let victim = harm.victim;
        let place = &line.places[harm.ply];
        let mut remarks = Vec::new();
        let clause = match &harm.kind {
            HarmKind::Doom(trapped) | HarmKind::Trap(trapped) => {
                // A threat is told in brief.
                if line.pass().is_none() {
                    remarks.extend(trap_remarks(harm, line, trapped));
                }
                let is_ghast_push = |event: &&Event| {
                    event.piece.kind() == PieceKind::Ghast
                        && event.effect.kind == EffectKind::Pushed
                        && event.effect.to == trapped[0].compelled.ghast
                };
                match place.events.iter().find(is_ghast_push) {
                    Some(push) => format!("{}, so {}", pushed(push), trap(victim, trapped)),
                    None => trap(victim, trapped),
                }
            }
            HarmKind::Stalemate => {
                if line.end().is_lost_by_ban() {
                    remarks
                        .push("Each move would bring a position about for the third time.".into());
                }
                format!("{victim} has no legal move, and so has lost")
            }
            HarmKind::Losses(lost) => {
                let is_victims = |(_, event): &&(usize, Event)| event.piece.color() == Some(victim);
                let (mut own, returns): (Vec<_>, Vec<_>) = lost.iter().partition(is_victims);
                if !returns.is_empty() {
                    let kinds = returns.iter().map(|(_, event)| format!("a {}", name(event.piece)));
                    let kinds = list(kinds, " and ");
                    let gainer = !victim;
                    remarks.push(format!(
                        "{gainer} loses {kinds} too, but that is estimated to matter less."
                    ));
                }
                own.retain(|&(ply, _)| ply > told);
                losses(line, &own)
            }
            HarmKind::GhastPushed(event) => {
                remarks.extend(push_remarks(victim, place, event));
                pushed(event)
            }
            HarmKind::Promotion(event) => {
                remarks.push("A Zombie destroys whatever it steps on, and fears no Ghast.".into());
                format!("{} becomes a Zombie on {}", owned(event.piece), event.effect.square)
            }
            HarmKind::Fright { ghast, frightened } => {
                let is_compelled = |place: &&Place| place.position.is_compelled();
                let turns = line.places[harm.ply..].iter().step_by(2).take_while(is_compelled);
                let turns = turns.count();
                if turns > 1 && line.pass().is_none() {
                    remarks.push(format!(
                        "On this line {victim} spends its next {turns} moves saving pieces."
                    ));
                }
                let squares = list(*frightened, " and ");
                let ghast = ghast.destination();
                format!("{victim}'s pieces on {squares} must flee the Ghast on {ghast}")
            }
        };
        Story { clause, remarks }
    }
}

/// "Go Away", or "petrified Ghast".
fn name(piece: Piece) -> String {
    format!("{}{}", if piece.is_statue() { "petrified " } else { "" }, piece.kind())
}

/// "White's Go Away".
fn owned(piece: Piece) -> String {
    piece.color().map_or_else(|| name(piece), |color| format!("{color}'s {}", name(piece)))
}

fn pushed(event: &Event) -> String {
    let from = event.effect.square;
    format!("a scream pushes {} from {from} to {}", owned(event.piece), event.destination())
}

fn push_remarks(victim: Color, place: &Place, ghast: &Event) -> Vec<String> {
    let is_victims = ghast.piece.color() == Some(victim);
    let mut remarks = Vec::new();
    let fleeing = frightened(&place.position, victim);
    if !is_victims && !fleeing.is_empty() {
        let pieces = if fleeing.len() == 1 { "piece" } else { "pieces" };
        let squares = list(fleeing, " and ");
        remarks.push(format!("There it frightens {victim}'s {pieces} on {squares}."));
    }
    if ghast.piece.is_live() {
        let worth = if is_victims { "worse" } else { "better" };
        remarks.push(format!(
            "A Ghast can only ever leap to eight squares, and the push gives it eight others, which \
             the engine estimates to be {worth}."
        ));
    }
    remarks
}

fn trap(victim: Color, trapped: &[Trapped]) -> String {
    let first = trapped[0].compelled;
    let kind = first.piece.kind();
    let are_alike = trapped.iter().all(|one| one.compelled.piece.kind() == kind);
    let named = |one: &Trapped| format!("{} on {}", one.compelled.piece.kind(), square_of(one));
    let pieces = match trapped {
        [_, _, ..] if are_alike => {
            format!("{kind}s on {}", list(trapped.iter().map(square_of), " and "))
        }
        _ => list(trapped.iter().map(named), " and "),
    };
    let have = if trapped.len() == 1 { "has" } else { "have" };
    let are_all = |test: fn(&Trapped) -> bool| trapped.iter().all(test);
    let need = match first.ghast {
        Some(ghast) if are_all(|one| one.compelled.ghast.is_some()) => {
            format!("flee the Ghast on {ghast}")
        }
        _ if are_all(|one| one.compelled.crowded) => "leave a crowded square".to_owned(),
        _ if are_all(|one| one.compelled.on_ichor) => "get off the ichor".to_owned(),
        _ => "be saved".to_owned(),
    };
    format!("{victim}'s {pieces} must {need} and {have} no flight")
}

fn trap_remarks(harm: &Harm, line: &Replay, trapped: &[Trapped]) -> Vec<String> {
    let mut remarks = if let [one] = trapped { bars(one) } else { Vec::new() };
    if matches!(harm.kind, HarmKind::Doom(_)) {
        remarks.push(match harm.ply == line.turns.len() {
            true => "That is checkmate.".to_owned(),
            false => format!("{} loses as soon as it has no other piece to save.", harm.victim),
        });
    }
    remarks
}

/// Pieces that meet one fate in one turn are told together.
fn losses(line: &Replay, lost: &[(usize, Event)]) -> String {
    let is_one_blow = |(ply, event): &(usize, Event), (next_ply, next): &(usize, Event)| {
        let is_shared = match fate(event) {
            Some(FactKind::PushedOff) => true,
            Some(FactKind::Petrified) => {
                let place = &line.places[*ply];
                gazer(place, event.effect.square) == gazer(place, next.effect.square)
            }
            _ => false,
        };
        ply == next_ply && fate(event) == fate(next) && is_shared
    };
    list(lost.chunk_by(is_one_blow).map(|blow| loss(line, blow)), ", and ")
}

/// The side and the square of a Basilisk that gazes at a square.
fn gazer(place: &Place, square: Square) -> Option<(Color, Square)> {
    let position = &place.position;
    let side = Color::ALL.into_iter().find(|&side| position.gaze(side).contains(square))?;
    Some((side, position.squares_of(side, PieceKind::Basilisk).first()?))
}

/// How one turn puts these pieces of one side out of play.
fn loss(line: &Replay, blow: &[(usize, Event)]) -> String {
    let (ply, event) = blow[0];
    let place = &line.places[ply];
    let mover = !place.position.turn();
    let owner = event.piece.color().unwrap_or(mover);
    let square = event.effect.square;
    let piece = owned(event.piece);
    let placed =
        |(_, one): &(usize, Event)| format!("{} on {}", name(one.piece), one.effect.square);
    let pieces = format!("{owner}'s {}", list(blow.iter().map(placed), " and "));
    let prey = if owner == mover {
        format!("its own side's {}", name(event.piece))
    } else {
        piece.clone()
    };
    let is_scream = line.turns[ply - 1].is_some_and(Move::is_scream);
    let is_push = |one: &Event| one.identity == event.identity && one.effect.to.is_some();
    let was_pushed = is_scream && place.events.iter().any(is_push);
    match fate(&event) {
        Some(FactKind::Engulfed) if was_pushed => {
            format!("a scream pushes {piece} into the Leaf Pile on {square}, which engulfs it")
        }
        Some(FactKind::Engulfed) if is_scream => {
            format!("a scream pushes a Leaf Pile onto {square}, where it engulfs {piece}")
        }
        Some(FactKind::Engulfed) => format!("{mover}'s Leaf Pile engulfs {prey} on {square}"),
        Some(FactKind::Destroyed) => format!("{mover}'s Zombie destroys {prey} on {square}"),
        Some(FactKind::PushedOff) => format!("a scream pushes {pieces} off the board"),
        Some(FactKind::Petrified) => {
            let basilisk = match gazer(place, square) {
                Some((side, at)) if side == owner => format!("{owner}'s own Basilisk on {at}"),
                Some((_, at)) => format!("the Basilisk on {at}"),
                None => "a Basilisk".to_owned(),
            };
            match (is_scream, blow.len()) {
                (true, _) => {
                    format!("a scream leaves {pieces} in the gaze of {basilisk}, petrified")
                }
                (false, 1) => format!("{pieces} is petrified by {basilisk}"),
                (false, _) => format!("{pieces} are petrified by {basilisk}"),
            }
        }
        _ => format!("{piece} dissolves in the ichor on {square}"),
    }
}
