//! Compelled pieces, and the turns that save one.

use std::fmt;

use super::Position;
use super::army::{Id, PieceSet};
use super::generate::Sink;
use crate::fright::{Fright, distance};
use crate::geometry::{self, Direction};
use crate::{Color, Move, Piece, PieceKind, Rules, Square, SquareSet};

/// A compelled piece, and what compels it. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Compelled {
    /// The piece.
    pub piece: Piece,
    /// Its square.
    pub square: Square,
    /// Whether it stands on ichor.
    pub on_ichor: bool,
    /// Whether its square is crowded.
    pub crowded: bool,
    /// The square of the enemy Ghast, if that frightens it.
    pub ghast: Option<Square>,
    /// Whether easing one of these saves it.
    any_relief: bool,
}

impl fmt::Display for Compelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let needs: Vec<String> = [
            self.ghast.map(|ghast| format!("flee the Ghast on {ghast}")),
            self.on_ichor.then(|| "get off the ichor".to_owned()),
            self.crowded.then(|| "leave its crowded square".to_owned()),
        ]
        .into_iter()
        .flatten()
        .collect();
        let needs = needs.join(if self.any_relief { " or " } else { " and " });
        write!(f, "the {} on {} must {needs}", self.piece.kind(), self.square)
    }
}

/// Where a live piece stands, and what compels it there.
#[derive(Clone, Copy)]
struct Plight {
    square: Square,
    on_ichor: bool,
    crowded: bool,
    ghast: Option<Square>,
}

impl Plight {
    /// Whether a turn that leaves the piece as it is `now` has saved it.
    #[inline(always)]
    fn is_relieved(self, now: Plight, rules: Rules) -> bool {
        let has_fled = now.ghast.is_none_or(|new| {
            self.ghast.is_some_and(|old| distance(new, now.square) > distance(old, self.square))
        });
        let mut on_ichor = now.on_ichor;
        let mut crowded = now.crowded;
        if rules.contains(Rules::PUSH_SAVES) && now.square != self.square {
            on_ichor &= !self.on_ichor;
            crowded &= !self.crowded;
        }
        if has_fled && !on_ichor && !crowded {
            return true;
        }
        if !rules.contains(Rules::ANY_RELIEF) {
            return false;
        }
        let has_left_ichor = self.on_ichor && !on_ichor;
        let has_left_crowd = self.crowded && !crowded;
        let has_left_ghast = self.ghast.is_some() && has_fled;
        has_left_ichor || has_left_crowd || has_left_ghast
    }
}

impl Position {
    /// Whether the side to move has a compelled piece, and so must save one.
    #[inline]
    pub fn is_compelled(&self) -> bool {
        !self.compelled_squares(self.turn).is_empty()
    }

    /// A side's compelled pieces, in the order of their squares.
    pub fn compelled(&self, color: Color) -> Vec<Compelled> {
        let describe = |id| {
            let Plight { square, on_ichor, crowded, ghast } = self.plight(id, color);
            let any_relief = self.rules.contains(Rules::ANY_RELIEF);
            Compelled { piece: self.army.piece(id), square, on_ichor, crowded, ghast, any_relief }
        };
        let squares = self.compelled_squares(color);
        let mut all: Vec<_> = self.live_pieces_on(squares, color).map(describe).collect();
        all.sort_unstable_by_key(|compelled| (compelled.square, compelled.piece));
        all
    }

    /// The squares of a side's compelled pieces.
    #[inline(always)]
    pub fn compelled_squares(&self, color: Color) -> SquareSet {
        let mut frightening = self.range(!color);
        // A Zombie that hides another piece here stands in a crowd, which compels them both.
        for id in self.army.of_kind(color, PieceKind::Zombie) {
            frightening &= !self.army.square(id).bit();
        }
        self.live(color) & (frightening | self.footprint.crowded | self.ichorous())
    }

    #[inline(always)]
    fn plight(&self, id: Id, color: Color) -> Plight {
        let square = self.army.square(id);
        let frightened = !self.army.zombies.has(id) && self.range(!color).contains(square);
        Plight {
            square,
            on_ichor: self.ichorous().contains(square),
            crowded: self.footprint.crowded.contains(square),
            ghast: self.ghast_square(!color).filter(|_| frightened),
        }
    }

    #[inline]
    fn live_pieces_on(&self, squares: SquareSet, color: Color) -> PieceSet {
        let all = squares.into_iter().fold(PieceSet::default(), |all, at| all | self.army.on(at));
        all & PieceSet::side(color) & !self.army.statues
    }

    /// Whether an otherwise legal move saves a compelled piece, or none needs saving.
    pub(super) fn meets_compulsion(&self, mv: Move) -> bool {
        let compelled = self.compelled_squares(self.turn);
        compelled.is_empty() || self.saves_any(mv, compelled)
    }

    /// The rule itself: play the move and look at each compelled piece again.
    #[inline(never)]
    pub(super) fn saves_any(&self, mv: Move, compelled: SquareSet) -> bool {
        let after = self.play_unchecked(mv);
        let pieces = self.live_pieces_on(compelled, self.turn);
        (pieces & (after.army.statues | !after.army.present)).not_empty()
            || pieces.into_iter().any(|id| {
                self.plight(id, self.turn).is_relieved(after.plight(id, self.turn), self.rules)
            })
    }

    #[inline(never)]
    pub(super) fn generate_saving(&self, compelled: SquareSet, sink: &mut impl Sink) {
        let drying = !(compelled & self.ichor.drying()).is_empty();
        let strict = Fright::of(self.army.ghast(!self.turn), Rules::STRICT_FLIGHT);
        self.generate(&mut Saving { position: self, compelled, drying, strict, sink });
    }
}

/// Passes on the turns that save a piece, playing out only those that geometry leaves in doubt.
struct Saving<'a, S> {
    position: &'a Position,
    compelled: SquareSet,
    /// Whether ichor is about to dry under a compelled piece, so that any turn may save it.
    drying: bool,
    /// The enemy Ghast under strict flight, which allows just the moves that gain distance.
    strict: &'static Fright,
    sink: &'a mut S,
}

impl<S: Sink> Sink for Saving<'_, S> {
    #[inline(always)]
    fn piece(&mut self, kind: PieceKind, from: Square, targets: SquareSet) {
        let position = self.position;
        // A piece that moves by itself ends alone and off ichor, so distance is all that counts.
        let (mut saving, doubtful) = if self.compelled.contains(from) {
            let no_further = self.strict.barred_from(from);
            (targets & !(no_further | from.bit()), targets)
        } else if self.drying {
            (SquareSet::EMPTY, targets)
        } else {
            (SquareSet::EMPTY, targets & self.helpful_targets(kind, from, targets))
        };
        for to in doubtful & !saving {
            if position.saves_any(position.make_move(kind, from, to), self.compelled) {
                saving |= to.bit();
            }
        }
        self.sink.piece(kind, from, saving);
    }

    #[inline(always)]
    fn humans(&mut self, direction: Direction, targets: SquareSet) {
        let position = self.position;
        let fleeing = geometry::shifted(self.compelled, direction);
        let no_further = self.strict.barred_steps[direction];
        let mut saving = targets & fleeing & !no_further;
        for to in if self.drying { targets } else { targets & fleeing } & !saving {
            let mv = position.make_move(PieceKind::Human, geometry::step_back(to, direction), to);
            if position.saves_any(mv, self.compelled) {
                saving |= to.bit();
            }
        }
        self.sink.humans(direction, saving);
    }
}

impl<S> Saving<'_, S> {
    /// The destinations at which a piece that is not compelled could save another.
    #[inline(always)]
    fn helpful_targets(&self, kind: PieceKind, from: Square, targets: SquareSet) -> SquareSet {
        let position = self.position;
        let ghast = || position.squares_of(!position.turn, PieceKind::Ghast);
        match kind {
            PieceKind::LeafPile => self.compelled,
            PieceKind::Zombie => self.compelled | ghast(),
            PieceKind::Basilisk => {
                let petrifies = |&to: &Square| {
                    !(geometry::reach(position.turn, kind, to) & self.compelled).is_empty()
                };
                targets.into_iter().filter(petrifies).collect()
            }
            PieceKind::GoAway => {
                // A push moves what is adjacent and lands on the ring beyond; a pushed Basilisk
                // gazes further still.
                let basilisks = position.squares_of(Color::White, PieceKind::Basilisk)
                    | position.squares_of(Color::Black, PieceKind::Basilisk);
                let struck = from.ghast_range();
                let touched =
                    (struck & (self.compelled | ghast())) | (geometry::adjacent(from) & basilisks);
                if touched.is_empty() { SquareSet::EMPTY } else { from.bit() }
            }
            _ => SquareSet::EMPTY,
        }
    }
}
