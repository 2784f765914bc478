//! What goes wrong for one side on a line and not on another, by the rules alone.

use nemoroth_core::{Color, EffectKind, PieceKind, Square, SquareSet, Trapped};

use super::replay::{Event, Replay};
use super::{Branch, Fact, FactKind};
use crate::why::danger::frightened;

/// A harm counts as the answer to another, or as met with on the other line too, within so many plies.
pub(super) const SEQUEL: usize = 3;

/// Past this ply, that a Ghast frightens some pieces says too little of the first move.
const FRIGHT_HORIZON: usize = 7;

pub(super) struct Harm {
    pub(super) victim: Color,
    /// The turns that have been played when all of it is seen.
    pub(super) ply: usize,
    pub(super) kind: HarmKind,
}

pub(super) enum HarmKind {
    /// These pieces are trapped from here until the victim is checkmated.
    Doom(Vec<Trapped>),
    Stalemate,
    /// These pieces are trapped now, and still at the victim's next turn.
    Trap(Vec<Trapped>),
    /// Officers are gone or petrified, each at its ply. The opponent's are what the victim gets back.
    Losses(Vec<(usize, Event)>),
    /// Either side's Ghast is pushed.
    GhastPushed(Event),
    /// The opponent gets a Zombie.
    Promotion(Event),
    /// The opponent's Ghast arrives, and frightens the pieces on these squares.
    Fright {
        ghast: Event,
        frightened: SquareSet,
    },
}

/// How the victim loses at the end of the line, if it does.
pub(super) fn ending(line: &Replay, victim: Color) -> Option<Harm> {
    if line.loser() != Some(victim) {
        return None;
    }
    let ply = line.turns.len();
    let doomed = line.places[ply].trapped.clone();
    if doomed.is_empty() {
        return Some(Harm { victim, ply, kind: HarmKind::Stalemate });
    }
    let (ply, doomed) = trace_back(line, ply, doomed, line.pass().unwrap_or(0) + 1);
    Some(Harm { victim, ply, kind: HarmKind::Doom(doomed) })
}

/// The trap out of which the move at this ply gets its player, from where it began.
pub(super) fn trap_escaped(line: &Replay, ply: usize) -> Option<Harm> {
    let next = line.places.get(ply + 2)?;
    let mut trapped = line.places[ply].trapped.clone();
    trapped.retain(|one| next.trapped_on(square_of(one)).is_none());
    let first = line.pass().map_or(1, |pass| pass + 2);
    let victim = line.places[ply].position.turn();
    let (ply, trapped) = trace_back(line, ply, trapped, first);
    (ply >= first && !trapped.is_empty()).then_some(Harm {
        victim,
        ply,
        kind: HarmKind::Trap(trapped),
    })
}

/// The earliest ply, from `first` on, since which some of these pieces have been trapped at every
/// turn; and those pieces as they stand there.
fn trace_back(
    line: &Replay,
    mut ply: usize,
    mut trapped: Vec<Trapped>,
    first: usize,
) -> (usize, Vec<Trapped>) {
    while ply >= first + 2 {
        let mut earlier = line.places[ply - 2].trapped.clone();
        earlier.retain(|one| trapped.iter().any(|later| square_of(later) == square_of(one)));
        if earlier.is_empty() {
            break;
        }
        trapped = earlier;
        ply -= 2;
    }
    (ply, trapped)
}

/// All that may have harmed the victim at this ply of the line, and is missing from the other.
pub(super) fn at(line: &Replay, other: &Replay, victim: Color, ply: usize) -> Vec<Harm> {
    let mut harms: Vec<Harm> = losses(line, other, victim, ply).into_iter().collect();
    let mut add = |kind| harms.push(Harm { victim, ply, kind });
    let place = &line.places[ply];
    if place.position.turn() == victim {
        let mut trapped = still_trapped(line, ply);
        trapped.retain(|one| !is_trapped_on(other, one, ply + SEQUEL));
        if !trapped.is_empty() {
            add(HarmKind::Trap(trapped));
        }
    }
    for &event in &place.events {
        let is_shared = other.events(ply + SEQUEL).any(|(_, twin)| {
            let is_alike =
                twin.effect.kind == event.effect.kind && twin.effect.to == event.effect.to;
            twin.identity == event.identity && is_alike
        });
        let is_on_board = place.find(event.identity).is_some();
        if is_shared || !is_on_board {
            continue;
        }
        let is_ghast = event.piece.kind() == PieceKind::Ghast;
        let is_opponents = event.piece.color() == Some(!victim);
        if is_ghast && event.effect.kind == EffectKind::Pushed {
            add(HarmKind::GhastPushed(event));
        }
        if is_opponents && event.effect.kind == EffectKind::Promoted {
            add(HarmKind::Promotion(event));
        }
        if is_ghast && is_opponents && event.effect.to.is_some() && place.position.turn() == victim
        {
            let frightened = frightened(&place.position, victim);
            if frightened.len() > 1 && ply <= FRIGHT_HORIZON {
                add(HarmKind::Fright { ghast: event, frightened });
            }
        }
    }
    harms
}

/// The victim's loss of an officer at this ply, with all others so far and those that answer it.
fn losses(line: &Replay, other: &Replay, victim: Color, ply: usize) -> Option<Harm> {
    let is_shared = |event: &Event| {
        let mut twins = other.events(ply + SEQUEL).filter(|(_, twin)| fate(twin).is_some());
        twins.any(|(_, twin)| twin.identity == event.identity)
    };
    let is_victims = |event: &Event| event.piece.color() == Some(victim);
    let mut lost: Vec<(usize, Event)> = line
        .events(ply + SEQUEL)
        .filter(|(_, event)| fate(event).is_some() && !is_shared(event))
        .filter(|(when, event)| *when <= ply || !is_victims(event))
        .collect();
    // A Fiend is worth so little that beside another officer it only lengthens the tale.
    let is_fiend = |event: &Event| event.piece.kind() == PieceKind::Fiend;
    if lost.iter().any(|(_, event)| is_victims(event) && !is_fiend(event)) {
        lost.retain(|(_, event)| !is_fiend(event));
    }
    let is_new = lost.iter().any(|(when, event)| *when == ply && is_victims(event));
    let last = lost.last()?.0;
    is_new.then_some(Harm { victim, ply: last, kind: HarmKind::Losses(lost) })
}

/// How an event puts an officer out of play. A Ghast's statue still frightens, so its loss counts.
pub(super) fn fate(event: &Event) -> Option<FactKind> {
    let kind = event.piece.kind();
    let counts = kind == PieceKind::Ghast || (event.piece.is_live() && kind != PieceKind::Human);
    let fate = match event.effect.kind {
        EffectKind::Engulfed => FactKind::Engulfed,
        EffectKind::Destroyed => FactKind::Destroyed,
        EffectKind::Petrified => FactKind::Petrified,
        EffectKind::PushedOff => FactKind::PushedOff,
        EffectKind::Dissolved => FactKind::Dissolved,
        _ => return None,
    };
    counts.then_some(fate)
}

pub(super) fn square_of(trapped: &Trapped) -> Square {
    trapped.compelled.square
}

/// The pieces that are trapped at this ply, and again at their owner's next turn.
fn still_trapped(line: &Replay, ply: usize) -> Vec<Trapped> {
    let Some(next) = line.places.get(ply + 2) else { return Vec::new() };
    let trapped = line.places[ply].trapped.iter();
    trapped.filter(|one| next.trapped_on(square_of(one)).is_some()).cloned().collect()
}

fn is_trapped_on(line: &Replay, trapped: &Trapped, plies: usize) -> bool {
    let is_it = |one: &Trapped| {
        square_of(one) == square_of(trapped) && one.compelled.piece == trapped.compelled.piece
    };
    (0..=plies.min(line.turns.len())).any(|ply| still_trapped(line, ply).iter().any(is_it))
}

impl Harm {
    /// The ply of a loss that the victim brings about by its own move.
    pub(super) fn sacrifice(&self, line: &Replay) -> Option<usize> {
        let HarmKind::Losses(lost) = &self.kind else { return None };
        let &(ply, _) = lost.iter().rfind(|(_, event)| event.piece.color() == Some(self.victim))?;
        (line.places[ply - 1].position.turn() == self.victim).then_some(ply)
    }

    pub(super) fn facts(&self, line: &Replay, branch: Branch) -> Vec<Fact> {
        let fact = |kind| Fact::at(kind, line, branch, self.ply);
        match &self.kind {
            HarmKind::Doom(trapped) | HarmKind::Trap(trapped) => {
                let describe = |one: &Trapped| Fact {
                    squares: one.bars.iter().map(|&(square, _)| square).collect(),
                    ..fact(FactKind::Trapped).about(one.compelled.piece, square_of(one))
                };
                trapped.iter().map(describe).collect()
            }
            HarmKind::Stalemate => vec![fact(FactKind::Stalemated)],
            HarmKind::Losses(lost) => {
                let describe = |&(ply, event): &(usize, Event)| {
                    let fact = Fact::at(fate(&event)?, line, branch, ply);
                    Some(fact.about(event.piece, event.effect.square))
                };
                let mut facts: Vec<Fact> = lost.iter().filter_map(describe).collect();
                facts.sort_by_key(|fact| {
                    fact.piece.and_then(|one| one.color()) != Some(self.victim)
                });
                facts
            }
            HarmKind::GhastPushed(event) => vec![Fact {
                squares: event.effect.square.into(),
                ..fact(FactKind::GhastPushed).about(event.piece, event.destination())
            }],
            HarmKind::Promotion(event) => {
                vec![fact(FactKind::Promoted).about(event.piece, event.effect.square)]
            }
            HarmKind::Fright { ghast, frightened } => vec![Fact {
                squares: *frightened,
                ..fact(FactKind::Frightens).about(ghast.piece, ghast.destination())
            }],
        }
    }
}
