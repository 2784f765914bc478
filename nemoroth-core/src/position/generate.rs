//! Move generation, as sets of destinations.

use super::Position;
use super::army::PieceSet;
use crate::fright::Fright;
use crate::geometry::{self, Direction, FAR_RANK, HUMAN_STEPS, SLIDES};
use crate::{Color, Move, MoveList, PieceKind, Rules, Square, SquareSet};

/// Takes the turns of a position in bulk, to list, count or sift them.
pub(super) trait Sink {
    /// One piece may move to each of `targets`, or scream if its own square is among them.
    fn piece(&mut self, kind: PieceKind, from: Square, targets: SquareSet);

    /// Each of `targets` may be entered by a Human's step in this direction.
    #[inline(always)]
    fn humans(&mut self, direction: Direction, targets: SquareSet) {
        for to in targets {
            self.piece(PieceKind::Human, geometry::step_back(to, direction), to.bit());
        }
    }
}

/// Hands each move to a closure.
struct EachMove<F> {
    crowded: SquareSet,
    visit: F,
}

impl<F: FnMut(Move)> Sink for EachMove<F> {
    #[inline(always)]
    fn piece(&mut self, kind: PieceKind, from: Square, targets: SquareSet) {
        let in_crowd = self.crowded.contains(from);
        for to in targets {
            (self.visit)(Move::new(kind, from, to, in_crowd & (to != from)));
        }
    }
}

struct Count(usize);

impl Sink for Count {
    #[inline(always)]
    fn piece(&mut self, _: PieceKind, _: Square, targets: SquareSet) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn humans(&mut self, _: Direction, targets: SquareSet) {
        self.0 += targets.len();
    }
}

impl Position {
    /// The legal turns, without the repetition ban, in no particular order.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.for_each_legal_move(|mv| moves.push(mv));
        moves
    }

    /// Visits the moves of [`legal_moves`](Position::legal_moves) without making a list.
    #[inline(always)]
    pub fn for_each_legal_move(&self, visit: impl FnMut(Move)) {
        self.generate_legal(&mut EachMove { crowded: self.footprint.crowded, visit });
    }

    /// Whether the move is one of [`legal_moves`](Position::legal_moves).
    pub fn is_legal(&self, mv: Move) -> bool {
        let kind = mv.kind();
        let from = mv.from();
        let to = mv.to();
        let is_well_formed = mv == self.make_move(kind, from, to);
        let has_mover = || (self.army.on(from) & self.army.live(self.turn, kind)).not_empty();
        let can_arrive = || self.targets(kind, from).contains(to);
        is_well_formed && has_mover() && can_arrive() && self.meets_compulsion(mv)
    }

    pub(crate) fn make_move(&self, kind: PieceKind, from: Square, to: Square) -> Move {
        Move::new(kind, from, to, from != to && self.footprint.crowded.contains(from))
    }

    #[inline(always)]
    pub(super) fn count_legal_moves(&self) -> usize {
        let mut count = Count(0);
        self.generate_legal(&mut count);
        count.0
    }

    #[inline(always)]
    fn generate_legal(&self, sink: &mut impl Sink) {
        let compelled = self.compelled_squares(self.turn);
        if compelled.is_empty() {
            self.generate(sink)
        } else {
            self.generate_saving(compelled, sink)
        }
    }

    /// Every turn that would be legal if no piece were compelled.
    #[inline(always)]
    pub(super) fn generate(&self, sink: &mut impl Sink) {
        // A constant side makes the piece numbers and the Humans' shifts constants too.
        match self.turn {
            Color::White => Obstacles::new(self, Color::White).generate(sink),
            Color::Black => Obstacles::new(self, Color::Black).generate(sink),
        }
    }

    /// The squares from which no Ghast bars this side's Humans.
    #[inline(always)]
    pub(super) fn bold_squares(&self, color: Color) -> SquareSet {
        match self.rules.contains(Rules::BOLD_PROMOTION) {
            true => FAR_RANK[color as usize],
            false => SquareSet::EMPTY,
        }
    }

    /// Where the mover's live piece may go, compulsion aside. Its own square stands for a scream.
    #[inline]
    pub(super) fn targets(&self, kind: PieceKind, from: Square) -> SquareSet {
        Obstacles::new(self, self.turn).targets(kind, from)
    }
}

/// What stands in one side's way.
pub(super) struct Obstacles<'a> {
    position: &'a Position,
    color: Color,
    blocked: SquareSet,
    /// The squares from which a Ghast can bar a Human.
    timid: SquareSet,
    own_ghast: &'static Fright,
    enemy_ghast: &'static Fright,
}

impl Obstacles<'_> {
    #[inline(always)]
    pub(super) fn new(position: &Position, color: Color) -> Obstacles<'_> {
        Obstacles {
            position,
            color,
            blocked: position.footprint.occupied | position.ichorous(),
            timid: !position.bold_squares(color),
            own_ghast: position.fright(color),
            enemy_ghast: position.fright(!color),
        }
    }

    #[inline(always)]
    fn generate(&self, sink: &mut impl Sink) {
        self.generate_officers(PieceKind::Basilisk, sink);
        self.generate_officers(PieceKind::Ghast, sink);
        self.generate_officers(PieceKind::LeafPile, sink);
        self.generate_officers(PieceKind::GoAway, sink);
        self.generate_officers(PieceKind::Fiend, sink);
        for from in self.position.live_of(self.color, PieceKind::Zombie) {
            sink.piece(PieceKind::Zombie, from, self.targets(PieceKind::Zombie, from));
        }
        let [a, b, c, d, e] = HUMAN_STEPS[self.color as usize];
        sink.humans(a, self.human_steps(a));
        sink.humans(b, self.human_steps(b));
        sink.humans(c, self.human_steps(c));
        sink.humans(d, self.human_steps(d));
        sink.humans(e, self.human_steps(e));
    }

    /// The moves of a kind of which a side has one or two.
    #[inline(always)]
    fn generate_officers(&self, kind: PieceKind, sink: &mut impl Sink) {
        let army = &self.position.army;
        let live = army.live(self.color, kind);
        let mut numbers = PieceSet::side(self.color) & PieceSet::numbers_for(kind);
        let first = numbers.next().filter(|&id| live.has(id)).map(|id| army.square(id));
        if let Some(from) = first {
            sink.piece(kind, from, self.targets(kind, from));
        }
        let second = numbers.next().filter(|&id| live.has(id)).map(|id| army.square(id));
        // Twins on one square make one move.
        if let Some(from) = second.filter(|_| second != first) {
            sink.piece(kind, from, self.targets(kind, from));
        }
    }

    #[inline(always)]
    pub(super) fn targets(&self, kind: PieceKind, from: Square) -> SquareSet {
        let position = self.position;
        let reach = geometry::reach(self.color, kind, from);
        let enemy_bars = self.enemy_ghast.barred_from(from);
        let ghasts_bar = enemy_bars | self.own_ghast.barred_from(from);
        match kind {
            PieceKind::Zombie | PieceKind::Mummy => reach,
            PieceKind::Ghast => reach & !(self.blocked | enemy_bars),
            PieceKind::LeafPile => {
                reach & !(position.footprint.inert | position.ichorous() | ghasts_bar)
            }
            PieceKind::Basilisk => reach & !(self.blocked | ghasts_bar),
            PieceKind::Human => reach & !(self.blocked | (ghasts_bar & self.timid)),
            PieceKind::GoAway => {
                let mut targets = reach & !(self.blocked | ghasts_bar);
                targets.set(
                    from,
                    !(geometry::adjacent(from) & position.footprint.occupied).is_empty(),
                );
                targets
            }
            // Fiends are often walled in for much of a game.
            PieceKind::Fiend if (reach & geometry::adjacent(from) & !self.blocked).is_empty() => {
                SquareSet::EMPTY
            }
            PieceKind::Fiend => {
                let [a, b, c, d] = SLIDES;
                self.slide(from, a)
                    | self.slide(from, b)
                    | self.slide(from, c)
                    | self.slide(from, d)
            }
        }
    }

    #[inline(always)]
    fn slide(&self, from: Square, direction: Direction) -> SquareSet {
        let past_gaze = geometry::shifted(self.position.gazed, direction);
        geometry::slide(from, direction, self.blocked | self.ghasts_bar(direction) | past_gaze)
    }

    #[inline(always)]
    pub(super) fn human_steps(&self, direction: Direction) -> SquareSet {
        let humans = self.position.footprint.live_humans[self.color as usize];
        let barred = self.ghasts_bar(direction) & self.timid;
        geometry::shifted(humans, direction) & !(self.blocked | barred)
    }

    #[inline(always)]
    fn ghasts_bar(&self, direction: Direction) -> SquareSet {
        self.own_ghast.barred_steps[direction] | self.enemy_ghast.barred_steps[direction]
    }
}
