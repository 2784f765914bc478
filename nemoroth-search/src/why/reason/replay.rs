//! A line played out by the rules, with what befalls each piece on it.

use nemoroth_core::{Color, Effect, EffectKind, Game, Move, Piece, PieceKind};
use nemoroth_core::{Position, Square, Trapped};

/// A move, or with `None` a supposed pass.
pub(super) type Turn = Option<Move>;

/// Names a piece throughout a line, and in every line from the same position.
pub(super) type Identity = usize;

/// One position of a line.
pub(super) struct Place {
    pub(super) position: Position,
    pub(super) trapped: Vec<Trapped>,
    pub(super) legal_moves: usize,
    /// What the turn that led here did.
    pub(super) events: Vec<Event>,
    /// Each piece by its identity, while it is on the board.
    pieces: Vec<Option<(Square, Piece)>>,
}

/// An effect on a piece that was there from the start.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub(super) identity: Identity,
    pub(super) piece: Piece,
    pub(super) effect: Effect,
}

impl Event {
    /// Where the piece is afterwards, or was last.
    pub(super) fn destination(&self) -> Square {
        self.effect.to.unwrap_or(self.effect.square)
    }
}

pub(super) struct Replay<'a> {
    start: &'a Game,
    end: Game,
    pub(super) turns: Vec<Turn>,
    /// Item N is the place after N turns.
    pub(super) places: Vec<Place>,
}

impl<'a> Replay<'a> {
    /// Plays the turns as far as they are legal.
    pub(super) fn new(start: &'a Game, turns: impl IntoIterator<Item = Turn>) -> Replay<'a> {
        let pieces = start.position().pieces().map(Some).collect();
        let places = vec![Place::of(start, pieces, Vec::new())];
        let mut replay = Replay { start, end: start.clone(), turns: Vec::new(), places };
        replay.extend(turns);
        replay
    }

    /// Plays more turns as far as they are legal.
    pub(super) fn extend(&mut self, turns: impl IntoIterator<Item = Turn>) {
        for turn in turns {
            let effects = turn.and_then(|mv| self.end.position().effects(mv).ok());
            if !take(&mut self.end, turn) {
                return;
            }
            let mut pieces = self.last().pieces.clone();
            let effects = effects.into_iter().flatten();
            let events = effects.filter_map(|effect| follow(&mut pieces, effect)).collect();
            self.places.push(Place::of(&self.end, pieces, events));
            self.turns.push(turn);
        }
    }

    pub(super) fn start(&self) -> &'a Game {
        self.start
    }

    pub(super) fn end(&self) -> &Game {
        &self.end
    }

    pub(super) fn last(&self) -> &Place {
        &self.places[self.turns.len()]
    }

    /// The game after so many turns.
    pub(super) fn game_at(&self, ply: usize) -> Game {
        let mut game = self.start.clone();
        for &turn in &self.turns[..ply] {
            take(&mut game, turn);
        }
        game
    }

    /// The index of the pass among the turns, if there is one.
    pub(super) fn pass(&self) -> Option<usize> {
        self.turns.iter().position(Option::is_none)
    }

    /// The moves among the first `plies` turns: those before any pass, and those after it.
    pub(super) fn split(&self, plies: usize) -> (Vec<Move>, Vec<Move>) {
        let (played, threat) =
            self.turns[..plies].split_at(self.pass().unwrap_or(plies).min(plies));
        (played.iter().flatten().copied().collect(), threat.iter().flatten().copied().collect())
    }

    /// The side that has lost at the end of the line, if one has.
    pub(super) fn loser(&self) -> Option<Color> {
        (self.last().legal_moves == 0).then(|| self.last().position.turn())
    }

    /// The events of the first `plies` turns, each with the ply at which it has happened.
    pub(super) fn events(&self, plies: usize) -> impl Iterator<Item = (usize, Event)> {
        let places = self.places.iter().enumerate().take(plies + 1);
        places.flat_map(|(ply, place)| place.events.iter().map(move |&event| (ply, event)))
    }
}

impl Place {
    fn of(game: &Game, pieces: Vec<Option<(Square, Piece)>>, events: Vec<Event>) -> Place {
        let legal_moves = game.legal_moves().len();
        Place { position: *game.position(), trapped: game.trapped(), legal_moves, events, pieces }
    }

    /// Where a piece is now, and in what state.
    pub(super) fn find(&self, identity: Identity) -> Option<(Square, Piece)> {
        self.pieces[identity]
    }

    pub(super) fn trapped_on(&self, square: Square) -> Option<&Trapped> {
        self.trapped.iter().find(|one| one.compelled.square == square)
    }
}

/// Returns whether the turn was legal.
fn take(game: &mut Game, turn: Turn) -> bool {
    match turn {
        Some(mv) => game.play(mv).is_ok(),
        None => {
            *game = game.after_pass();
            true
        }
    }
}

/// Applies an effect to the piece that it names.
fn follow(pieces: &mut [Option<(Square, Piece)>], effect: Effect) -> Option<Event> {
    let piece = effect.piece?;
    let color = piece.color()?;
    // Digestion changes with no effect to tell of it.
    let fresh = Piece::new(color, piece.kind());
    let plain = if piece.is_statue() { fresh.petrified() } else { fresh };
    let is_named = |one: &Option<(Square, Piece)>| {
        one.is_some_and(|(square, one)| {
            square == effect.square && (one == plain || one == plain.digesting())
        })
    };
    let identity = pieces.iter().position(is_named)?;
    pieces[identity] = match effect.kind {
        EffectKind::Moved | EffectKind::Pushed => Some((effect.to?, plain)),
        EffectKind::Petrified => Some((effect.square, plain.petrified())),
        EffectKind::Promoted => Some((effect.square, Piece::new(color, PieceKind::Zombie))),
        EffectKind::Engulfed
        | EffectKind::Destroyed
        | EffectKind::PushedOff
        | EffectKind::Dissolved => None,
        _ => return None,
    };
    Some(Event { identity, piece, effect })
}
