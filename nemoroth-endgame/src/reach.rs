//! How a piece moves and attacks on one board, as sets of squares.

use crate::bits::{Bits, WIDEST};
use crate::board::Offset;
use crate::roster::{Kind, Roster};
use crate::{BoardSize, Color, Pawn};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gait {
    /// To an empty square, without a promotion.
    Move,
    /// With a promotion or without.
    Capture,
    DoubleStep,
    /// To an empty square, with a promotion.
    Promotion,
}

/// The far end of a move, with the squares on the way that must be empty.
#[derive(Clone, Copy)]
struct Route<const W: usize> {
    end: usize,
    clear: Bits<W>,
}

/// A route that also needs a man on one square, the screen.
#[derive(Clone, Copy)]
struct Hop<const W: usize> {
    route: Route<W>,
    screen: Bits<W>,
}

/// The routes of one gait from one square, or towards it. What stands on their ends is not asked.
#[derive(Clone)]
pub(crate) struct Fan<const W: usize> {
    routes: Vec<Route<W>>,
    hops: Vec<Hop<W>>,
    /// The ends of all routes and hops.
    pub(crate) all: Bits<W>,
    /// The ends on an empty board.
    free: Bits<W>,
    /// The squares on which a man would open or close a route.
    sensitive: Bits<W>,
}

impl<const W: usize> Fan<W> {
    const NONE: Self = Fan {
        routes: Vec::new(),
        hops: Vec::new(),
        all: Bits::NONE,
        free: Bits::NONE,
        sensitive: Bits::NONE,
    };

    fn add(&mut self, end: usize, clear: Bits<W>, screen: Option<usize>) {
        self.all |= Bits::only(end);
        if let Some(screen) = screen.map(Bits::only) {
            self.hops.push(Hop { route: Route { end, clear }, screen });
            self.sensitive |= screen;
        } else {
            self.routes.push(Route { end, clear });
            self.free |= Bits::only(end);
            self.sensitive |= clear;
        }
    }

    /// Whether no man can open or close a route.
    pub(crate) fn is_plain(&self) -> bool {
        self.sensitive.is_empty()
    }

    /// The ends that can be reached among these men.
    #[inline(always)]
    pub(crate) fn ends(&self, men: Bits<W>) -> Bits<W> {
        if !self.sensitive.meets(men) {
            return self.free;
        }
        let hops = self.hops.iter().filter(|hop| hop.screen.meets(men)).map(|hop| &hop.route);
        self.routes
            .iter()
            .chain(hops)
            .filter(|route| !route.clear.meets(men))
            .map(|route| route.end)
            .collect()
    }

    /// Gives each route's end, and the squares where one more man may stand if the route is to be
    /// open. That is how a table tries a move for all squares of a king at once.
    #[inline(always)]
    pub(crate) fn each(&self, men: Bits<W>, mut visit: impl FnMut(usize, Bits<W>)) {
        for route in &self.routes {
            visit(route.end, if route.clear.meets(men) { Bits::NONE } else { !route.clear });
        }
        for Hop { route, screen } in self.hops.iter().filter(|hop| !hop.route.clear.meets(men)) {
            visit(route.end, if screen.meets(men) { !route.clear } else { *screen });
        }
    }

    /// As `each`, for eight places of a further man at once. `places_on` says which of them are among some
    /// squares, with a bit for each, and `visit` is also given those that close the route.
    #[inline(always)]
    pub(crate) fn each_with_extra_man(
        &self,
        men: Bits<W>,
        places_on: impl Fn(Bits<W>) -> u8,
        mut visit: impl FnMut(usize, Bits<W>, u8),
    ) {
        for &Route { end, clear } in &self.routes {
            visit(end, if clear.meets(men) { Bits::NONE } else { !clear }, places_on(clear));
        }
        for &Hop { route: Route { end, clear }, screen } in &self.hops {
            if !clear.meets(men) {
                visit(end, if screen.meets(men) { !clear } else { screen }, places_on(clear));
                visit(end, !clear, !places_on(screen));
            }
        }
    }

    /// Whether no two routes share an end, and none is a hop.
    pub(crate) fn is_simple(&self) -> bool {
        self.hops.is_empty() && self.routes.len() as u64 == self.all.len()
    }

    /// As `each`, for all the routes to one end together.
    #[inline(always)]
    pub(crate) fn open_to(&self, wanted: usize, men: Bits<W>) -> Bits<W> {
        let mut all = Bits::NONE;
        if self.all.has(wanted) {
            self.each(men, |end, open| all |= if end == wanted { open } else { Bits::NONE });
        }
        all
    }
}

/// All that one side's piece can do.
pub(crate) struct Reach<const W: usize = WIDEST> {
    /// By gait, then by square.
    forth: [Vec<Fan<W>>; 4],
    back: [Vec<Fan<W>>; 4],
}

impl<const W: usize> Reach<W> {
    /// Black's pieces face down the board.
    pub(crate) fn new(size: BoardSize, roster: &Roster, kind: Kind, color: Color) -> Reach<W> {
        let piece = roster.piece(kind);
        let none = || [(); 4].map(|()| vec![Fan::NONE; size.area()]);
        let mut reach = Reach { forth: none(), back: none() };
        let sign = if color == Color::White { 1 } else { -1 };
        let slants = if piece.is_pawn() { roster.double_step_slants(size) } else { &[] };
        // The Berolina pawn moves where that of chess captures, and the reverse.
        let is_berolina = piece.is_pawn() && roster.pawn == Pawn::Berolina;
        let unpromoted_ends = roster.unpromoted_ends(kind, size, color);
        let zone = if roster.promotes(kind) { roster.zone(size, color) } else { 0..0 };
        for from in roster.squares_of(kind, size, color) {
            let at = |offset: Offset| size.offset(from, (sign * offset.0, sign * offset.1));
            for leap in &piece.leaps {
                // A move is left out if any square of it is off the board, even one on its way.
                let Some(to) = at(leap.to) else { continue };
                let Some(clear) = leap.path.iter().map(|&step| at(step)).collect() else {
                    continue;
                };
                let screen = leap.screen.and_then(at);
                if leap.screen.is_some() && screen.is_none() {
                    continue;
                }
                if leap.captures != is_berolina {
                    reach.add(Gait::Capture, from, to, clear, screen);
                    continue;
                }
                if unpromoted_ends.contains(&to) {
                    reach.add(Gait::Move, from, to, clear, screen);
                }
                if zone.contains(&to) {
                    reach.add(Gait::Promotion, from, to, clear, screen);
                }
            }
            for &slant in slants {
                if size.rank_of(color, 1).contains(&from)
                    && let Some(passed) = at((slant, 1))
                    && let Some(to) = at((2 * slant, 2))
                {
                    reach.add(Gait::DoubleStep, from, to, Bits::only(passed), None);
                }
            }
        }
        reach
    }

    fn add(&mut self, gait: Gait, from: usize, to: usize, clear: Bits<W>, screen: Option<usize>) {
        self.forth[gait as usize][from].add(to, clear, screen);
        self.back[gait as usize][to].add(from, clear, screen);
    }

    /// The routes from each square.
    #[inline(always)]
    pub(crate) fn forth(&self, gait: Gait) -> &[Fan<W>] {
        &self.forth[gait as usize]
    }

    /// The routes towards each square, whose ends are where they start.
    #[inline(always)]
    pub(crate) fn back(&self, gait: Gait) -> &[Fan<W>] {
        &self.back[gait as usize]
    }
}

/// A chess king's steps from many squares at once.
pub(crate) struct Steps<const W: usize = WIDEST> {
    pub(crate) board: Bits<W>,
    has_left: Bits<W>,
    has_right: Bits<W>,
    files: u32,
}

impl<const W: usize> Steps<W> {
    pub(crate) fn new(size: BoardSize) -> Steps<W> {
        let beside = |files| {
            (0..size.area()).filter(|&square| size.offset(square, (files, 0)).is_some()).collect()
        };
        Steps {
            board: beside(0),
            has_left: beside(-1),
            has_right: beside(1),
            files: size.files().into(),
        }
    }

    /// The squares a king's step from any of these.
    #[inline(always)]
    pub(crate) fn neighbours(&self, squares: Bits<W>) -> Bits<W> {
        let beside = (squares & self.has_right).raised(1) | (squares & self.has_left).lowered(1);
        let row = beside | squares;
        (beside | row.raised(self.files) | row.lowered(self.files)) & self.board
    }
}
