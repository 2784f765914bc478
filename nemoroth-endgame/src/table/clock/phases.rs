//! The order in which positions are solved, so that a zeroing move always leads to a finished one.
//!
//! A position's phase is the sum of its men's weights. A piece weighs 1, and a pawn 1 more for each
//! rank that it has yet to go.

use std::ops::RangeInclusive;

use crate::table::Plan;
use crate::table::part::{Link, Part, Role, Squares};

/// The phases of one part's arrays.
pub(super) struct Phases {
    /// By slot, then by square.
    weights: Vec<Vec<usize>>,
    pub(super) range: RangeInclusive<usize>,
}

impl Phases {
    pub(super) fn new(plan: &Plan, part: &Part) -> Phases {
        let size = plan.family.size;
        let mut weights = Vec::new();
        let mut lowest = 0;
        let mut highest = 0;
        for (man, squares) in part.lineup.men.iter().zip(&part.ranges) {
            let is_pawn = plan.referee.roster.piece(man.kind).is_pawn();
            let weight = |square: usize| match man.role {
                _ if !is_pawn => 1,
                Role::Attacker => usize::from(size.ranks() - size.square(square).rank),
                Role::Defender => usize::from(size.square(square).rank + 1),
            };
            lowest += squares.clone().map(weight).min().unwrap_or(0);
            highest += squares.clone().map(weight).max().unwrap_or(0);
            weights.push((0..size.area()).map(weight).collect());
        }
        Phases { weights, range: lowest..=highest }
    }

    #[inline(always)]
    pub(super) fn of(&self, squares: Squares) -> usize {
        self.weights.iter().zip(squares).map(|(weights, square)| weights[usize::from(square)]).sum()
    }
}

pub(super) fn is_zeroing(plan: &Plan, link: &Link) -> bool {
    link.victim.is_some() || plan.referee.roster.piece(link.kind).is_pawn()
}
