//! Where each of a side's pieces could go, in the bulk that an evaluation needs.

use super::Position;
use super::army::{Army, KINDS};
use super::generate::Obstacles;
use crate::fright::Fright;
use crate::geometry::{self, HUMAN_STEPS, Place};
use crate::{Color, PieceKind, Rules, Square, SquareSet};

/// One side's moves as if it were its turn and nothing were compelled. Screams do not count.
///
/// It is for an evaluation, which wants sets of squares and no list of moves. The officers are the
/// pieces of the first rank.
///
/// ```
/// use nemoroth_core::{Color, Mobility, Position};
///
/// let mobility = Mobility::of(&Position::default(), Color::White);
/// let [basilisk, ..] = mobility.targets;
/// assert!(basilisk.contains("d3".parse()?));
/// assert!(mobility.immobile().contains("a1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mobility {
    /// Each officer's square, in the order `BGLLAAWW`; empty unless it is live.
    pub officers: [SquareSet; 8],
    /// Where each of them can go.
    pub targets: [SquareSet; 8],
    /// The digesting Leaf Piles.
    pub digesting: SquareSet,
    /// The squares, of either side, with ichor that has at most three turns left.
    pub old_ichor: SquareSet,
    /// The squares, of either side, with a statue or a Mummy.
    pub inert: SquareSet,
    /// The statues, of either side, that still engulf.
    pub stone_leaf_piles: SquareSet,
    /// The statues, of either side, that still leave ichor.
    pub stone_fiends: SquareSet,
    color: Color,
    places: [Square; 8],
    /// The targets by which each officer could begin a flight.
    exits: [SquareSet; 8],
    humans: SquareSet,
    human_steps: [SquareSet; 5],
}

impl Mobility {
    /// Surveys one side's pieces.
    #[inline(always)]
    pub fn of(position: &Position, color: Color) -> Mobility {
        let army = &position.army;
        let obstacles = Obstacles::new(position, color);
        let [_, _, fours, eights] = position.ichor.planes;
        let statues = |kind| {
            let all = army.of_kind(Color::White, kind) | army.of_kind(Color::Black, kind);
            (all & army.statues).map(|id| army.square(id)).collect()
        };
        let mut mobility = Mobility {
            officers: [SquareSet::EMPTY; 8],
            targets: [SquareSet::EMPTY; 8],
            digesting: SquareSet::EMPTY,
            old_ichor: position.ichorous() & SquareSet(!(fours | eights)),
            inert: position.footprint.inert,
            stone_leaf_piles: statues(PieceKind::LeafPile),
            stone_fiends: statues(PieceKind::Fiend),
            color,
            places: [Square::wrapping(0); 8],
            exits: [SquareSet::EMPTY; 8],
            humans: position.live_of(color, PieceKind::Human),
            human_steps: [SquareSet::EMPTY; 5],
        };
        // Spelled out, so that each officer's kind is a constant.
        mobility.survey::<0>(army, &obstacles);
        mobility.survey::<1>(army, &obstacles);
        mobility.survey::<2>(army, &obstacles);
        mobility.survey::<3>(army, &obstacles);
        mobility.survey::<4>(army, &obstacles);
        mobility.survey::<5>(army, &obstacles);
        mobility.survey::<6>(army, &obstacles);
        mobility.survey::<7>(army, &obstacles);
        for (steps, direction) in mobility.human_steps.iter_mut().zip(HUMAN_STEPS[color as usize]) {
            *steps = obstacles.human_steps(direction);
        }
        mobility
    }

    #[inline(always)]
    fn survey<const SLOT: usize>(&mut self, army: &Army, obstacles: &Obstacles) {
        let id = 16 * self.color as usize + SLOT;
        let kind = KINDS[SLOT];
        let from = army.square(id);
        let all_if = |yes| SquareSet(u64::wrapping_neg(yes));
        let alive = all_if((army.present & !army.statues).has(id).into());
        let targets = obstacles.targets(kind, from) & !from.bit() & alive;
        self.places[SLOT] = from;
        self.officers[SLOT] = from.bit() & alive;
        self.targets[SLOT] = targets;
        self.exits[SLOT] =
            if kind == PieceKind::Fiend { targets & geometry::adjacent(from) } else { targets };
        if kind == PieceKind::LeafPile {
            self.digesting |= from.bit() & alive & all_if(army.digesting.has(id).into());
        }
    }

    /// The live pieces that cannot move.
    #[inline(always)]
    pub fn immobile(&self) -> SquareSet {
        self.stuck(&[SquareSet::EMPTY; 8], |_| SquareSet::EMPTY)
    }

    /// The live pieces that a Ghast on this square would frighten and leave no flight.
    #[inline(always)]
    pub fn cornered_by(&self, ghast: Square) -> SquareSet {
        let fright = Fright::of(ghast.index() as Place, Rules::STRICT_FLIGHT);
        self.stuck(&fright.barred_steps, |from| fright.barred_from(from)) & fright.range
    }

    #[inline(always)]
    fn stuck(
        &self,
        barred_steps: &[SquareSet; 8],
        barred_from: impl Fn(Square) -> SquareSet,
    ) -> SquareSet {
        let mut stuck = self.humans;
        for (steps, direction) in self.human_steps.into_iter().zip(HUMAN_STEPS[self.color as usize])
        {
            let allowed = steps & !barred_steps[direction];
            stuck &= !geometry::shifted(allowed, geometry::opposite(direction));
        }
        for slot in 0..8 {
            let exits = self.exits[slot] & !barred_from(self.places[slot]);
            stuck |= if exits.is_empty() { self.officers[slot] } else { SquareSet::EMPTY };
        }
        stuck
    }
}
