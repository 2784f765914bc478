//! Compelled pieces that no turn saves, and what bars each of their moves.

use super::{Compelled, Position};
use crate::{Game, Move, Piece, PieceKind, Reason, Square, geometry};

/// A compelled piece that no legal turn saves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trapped {
    /// The piece, and what compels it.
    pub compelled: Compelled,
    /// Each square that it could reach on an empty board, with what bars it. A Fiend has only the
    /// adjacent ones here.
    pub bars: Vec<(Square, Bar)>,
}

/// Why a move does not save its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bar {
    /// The Ghast on this square forbids the step.
    Ghast(Square),
    /// The square has ichor.
    Ichor,
    /// A statue stands there.
    Statue,
    /// A Mummy lies there.
    Mummy,
    /// A live piece stands there.
    LivePiece,
    /// The move would bring a position about for the third time.
    Repetition,
    /// It may go there, and would be no further from the Ghast.
    NoFurther,
}

impl Position {
    /// Whether a legal move saves a compelled piece on this square.
    pub fn saves(&self, mv: Move, square: Square) -> bool {
        self.saves_any(mv, square.bit())
    }

    fn bar(&self, kind: PieceKind, from: Square, to: Square) -> Bar {
        let holds = |test: fn(&Piece) -> bool| self.occupants(to).iter().any(test);
        let objection =
            self.objection_to_step(kind, from, to).filter(|_| kind != PieceKind::Zombie);
        match objection {
            Some(Reason::Ichor { .. }) => Bar::Ichor,
            Some(Reason::ApproachesGhast { ghast } | Reason::KeepsDistance { ghast }) => {
                Bar::Ghast(ghast)
            }
            Some(_) if holds(|piece| piece.is_statue()) => Bar::Statue,
            Some(_) if holds(|piece| piece.kind() == PieceKind::Mummy) => Bar::Mummy,
            Some(_) => Bar::LivePiece,
            None if self.saves(self.make_move(kind, from, to), from) => Bar::Repetition,
            None => Bar::NoFurther,
        }
    }
}

impl Game {
    /// The mover's compelled pieces that no legal turn saves.
    ///
    /// ```
    /// use nemoroth_core::{Bar, Game};
    ///
    /// let game = Game::new("8/8/8/8/8/8/6g1/7H w".parse()?);
    /// let trapped = game.trapped();
    /// assert_eq!(trapped[0].compelled.square, "h1".parse()?);
    /// assert!(trapped[0].bars.contains(&("g1".parse()?, Bar::Ghast("g2".parse()?))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trapped(&self) -> Vec<Trapped> {
        let position = self.position();
        let moves = self.legal_moves();
        let mut compelled = position.compelled(position.turn());
        compelled.dedup();
        compelled.retain(|one| !moves.iter().any(|&mv| position.saves(mv, one.square)));
        let describe = |compelled: Compelled| {
            let kind = compelled.piece.kind();
            let from = compelled.square;
            let mut reach = geometry::reach(position.turn, kind, from);
            if kind == PieceKind::Fiend {
                reach &= geometry::adjacent(from);
            }
            let bars = reach.into_iter().map(|to| (to, position.bar(kind, from, to))).collect();
            Trapped { compelled, bars }
        };
        compelled.into_iter().map(describe).collect()
    }
}
