//! How a part is cut into stages, and where each of its arrays is stored.
//!
//! Of placements that are mirror images, or differ only by a swap of like men, one is stored. With
//! one-way men, it is they that choose the image. Without, there is one stage, and the attacker's king does.
//!
//! Nothing here depends on the order of the slots, so a stored part serves every family that has it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::links::squares_of;
use super::part::{KING, Lineup, Man, Role, SLOTS, Squares, offset, square_of, with_square};
use crate::BoardSize;
use crate::roster::Roster;
use crate::symmetry::{Orbit, Symmetry, Transform};

/// A row has a multiple of so many entries, so that it can be handled in words.
pub(super) const ROW_STEP: usize = 8;

pub(super) struct Layout {
    pub(super) size: BoardSize,
    /// The entries of a row: one for each square of the defender's king, and some padding.
    pub(super) row_length: usize,
    /// The slots of the men that move within a stage. Rows go through the squares of the first fastest.
    pub(super) free: Vec<usize>,
    /// The slots of the one-way men.
    pub(super) fixed: Vec<usize>,
    /// For each slot, the squares on which its man can stand.
    pub(super) ranges: Vec<Range<usize>>,
    /// The square of the attacker's king in each of a stage's slices.
    pub(super) kings: Vec<Orbit>,
    /// The rows of a slice.
    pub(super) slice_rows: usize,
    pub(super) symmetry: Arc<Symmetry>,
    men: Vec<Man>,
    /// For each slot, how much a row's number rises when its man stands one square higher.
    row_strides: [usize; SLOTS],
    /// The same for the number of a placement of the one-way men.
    placement_strides: [usize; SLOTS],
    /// Pairs of slots with like free men. Putting each in order, in turn, sorts them all.
    like_pairs: Vec<[usize; 2]>,
    /// It can be large, so it is left until the memory limit has been checked.
    staging: OnceLock<Staging>,
}

/// The positions of a part with its one-way men on certain squares.
pub(super) struct Stage {
    /// Only those of the one-way men count.
    pub(super) squares: Squares,
    /// How many placements it stands for.
    pub(super) weight: u64,
    /// A move that leads to another stage of the same men leads to a lower level.
    pub(super) level: usize,
}

struct Staging {
    /// The lowest level first.
    stages: Vec<Stage>,
    /// By the number of a placement; nothing for one that cannot be.
    sites: Vec<Option<Site>>,
}

/// The stage that stands for a placement, and the transform that leads to it.
#[derive(Clone, Copy)]
struct Site {
    stage: u32,
    transform: u8,
}

/// Where an array is stored.
#[derive(Clone, Copy)]
pub(super) struct Location<'a> {
    pub(super) stage: usize,
    pub(super) row: usize,
    /// How the board is turned or mirrored there.
    pub(super) transform: &'a Transform,
}

impl Layout {
    /// The levels that an advance of one rank is worth. The one between is for the right to capture en passant.
    pub(super) const LEVELS_PER_RANK: usize = 2;

    pub(super) fn new(
        size: BoardSize,
        lineup: &Lineup,
        roster: &Roster,
        symmetry: Arc<Symmetry>,
    ) -> Layout {
        let men = lineup.men.clone();
        let mut slots: Vec<usize> = (0..men.len()).collect();
        // The solver is slowest at moving the first free man, so that is the attacker's with the fewest moves.
        slots.sort_by_cached_key(|&slot| {
            let piece = roster.piece(men[slot].kind);
            (men[slot].role, piece.leaps.len(), piece.to_string(), men[slot].is_passant)
        });
        let (fixed, mut free): (Vec<usize>, Vec<usize>) =
            slots.into_iter().partition(|&slot| roster.is_one_way(men[slot].kind));
        // The defender's men come next, so that the search for an escape stays in the cache.
        if let Some(others) = free.get_mut(1..) {
            others.sort_by_key(|&slot| men[slot].role == Role::Attacker);
        }
        let strides = |slots: &[usize]| {
            let mut strides = [0; SLOTS];
            for (&slot, power) in slots.iter().zip(0..) {
                strides[slot] = size.area().pow(power);
            }
            strides
        };
        let kings = if fixed.is_empty() {
            symmetry.orbits.clone()
        } else {
            (0..size.area()).map(|king| Orbit { king, weight: 1 }).collect()
        };
        Layout {
            size,
            row_length: size.area().next_multiple_of(ROW_STEP),
            ranges: men.iter().map(|&man| squares_of(man, size, roster)).collect(),
            kings,
            slice_rows: size.area().pow(free.len() as u32),
            symmetry,
            row_strides: strides(&free),
            placement_strides: strides(&fixed),
            like_pairs: like_pairs(&men, &free),
            staging: OnceLock::new(),
            men,
            free,
            fixed,
        }
    }

    /// The words in the solver's sets of squares. Three are no faster than four.
    pub(super) fn words(size: BoardSize) -> usize {
        size.area().div_ceil(64).next_power_of_two()
    }

    /// The rows of a stage.
    pub(super) fn rows(&self) -> usize {
        self.kings.len() * self.slice_rows
    }

    /// The bytes of one plane of a stage's distances.
    pub(super) fn plane_bytes(&self) -> u64 {
        self.kings.len() as u64 * self.slice_rows as u64 * self.row_length as u64
    }

    /// About how many stages there are, without listing them.
    pub(super) fn stage_estimate(&self) -> u64 {
        let placements: u64 =
            self.fixed.iter().map(|&slot| self.ranges[slot].len() as u64).product();
        placements.div_ceil(self.symmetry.transforms.len() as u64)
    }

    pub(super) fn stages(&self) -> &[Stage] {
        &self.staging().stages
    }

    /// The slots, in an order that is the same in every family.
    pub(super) fn slots(&self) -> impl Iterator<Item = usize> {
        self.free.iter().chain(&self.fixed).copied()
    }

    /// The slice of a stage that has the attacker's king on a square, and how the board is turned in it.
    #[inline(always)]
    pub(super) fn slice_of(&self, king: usize) -> (usize, &Transform) {
        let transforms = &self.symmetry.transforms;
        if self.fixed.is_empty() {
            let folding = self.symmetry.foldings[king];
            (folding.orbit, &transforms[folding.transform])
        } else {
            (king, &transforms[0])
        }
    }

    /// Where an array is stored, unless its one-way men cannot stand so.
    #[inline(always)]
    pub(super) fn locate(&self, squares: Squares) -> Option<Location<'_>> {
        let king = usize::from(squares[KING]);
        let (stage, slice, transform) = if self.fixed.is_empty() {
            let (slice, transform) = self.slice_of(king);
            (0, slice, transform)
        } else {
            let site = self.staging().sites[offset(squares, self.placement_strides)]?;
            let transform = &self.symmetry.transforms[usize::from(site.transform)];
            (site.stage as usize, transform.forward[king].into(), transform)
        };
        let turned = sorted(transform.apply(squares), &self.like_pairs);
        let row = slice * self.slice_rows + offset(turned, self.row_strides);
        Some(Location { stage, row, transform })
    }

    /// Whether `locate` can lead to the row of this array. The others repeat it, with like men swapped.
    #[inline(always)]
    pub(super) fn is_stored(&self, squares: Squares) -> bool {
        self.like_pairs.iter().all(|&[low, high]| squares[low] <= squares[high])
    }

    /// The array of a row.
    #[inline(always)]
    pub(super) fn array(&self, stage: &Stage, row: usize) -> Squares {
        let area = self.size.area() as u32;
        let mut rest = row as u32;
        let mut squares = stage.squares;
        for &slot in &self.free {
            squares = with_square(squares, slot, (rest % area) as usize);
            rest /= area;
        }
        self.with_king(squares, self.kings[rest as usize].king)
    }

    #[inline(always)]
    pub(super) fn with_king(&self, squares: Squares, king: usize) -> Squares {
        let men = (1 << (8 * self.men.len())) - 1;
        let kings = u32::from_le_bytes([king as u8; SLOTS + 1]);
        (u32::from_le_bytes(squares) & men | kings & !men).to_le_bytes()
    }

    #[inline(always)]
    fn staging(&self) -> &Staging {
        self.staging.get_or_init(|| self.list_stages())
    }

    fn list_stages(&self) -> Staging {
        let area = self.size.area();
        let pairs = like_pairs(&self.men, &self.fixed);
        let placement = |number: usize| {
            let mut squares = [0; SLOTS + 1];
            for &slot in &self.fixed {
                squares[slot] = (number / self.placement_strides[slot] % area) as u8;
            }
            squares
        };
        let count = area.pow(self.fixed.len() as u32);
        let mut possible: Vec<usize> =
            (0..count).filter(|&number| self.admits(placement(number))).collect();
        possible.sort_by_cached_key(|&number| self.level(placement(number)));

        // The image with the lowest number stands for the rest.
        let lowest_image = |number: usize| {
            let images = self.symmetry.transforms.iter().map(|transform| {
                offset(sorted(transform.apply(placement(number)), &pairs), self.placement_strides)
            });
            images.zip(0..).min().unwrap_or((number, 0))
        };
        let mut stages = Vec::new();
        let mut sites = vec![None; count];
        for &number in possible.iter().filter(|&&number| lowest_image(number).0 == number) {
            sites[number] = Some(Site { stage: stages.len() as u32, transform: 0 });
            let squares = placement(number);
            stages.push(Stage { squares, weight: 0, level: self.level(squares) });
        }
        for number in possible {
            let (lowest, transform) = lowest_image(number);
            if let Some(Site { stage, .. }) = sites[lowest] {
                stages[stage as usize].weight += 1;
                sites[number] = Some(Site { stage, transform });
            }
        }
        Staging { stages, sites }
    }

    /// Whether the one-way men can stand so. A pawn that may be taken en passant has an enemy beside it.
    fn admits(&self, squares: Squares) -> bool {
        self.fixed.iter().all(|&slot| {
            let square = usize::from(squares[slot]);
            let mut others = self.fixed.iter().filter(|&&other| other != slot);
            let is_alone = others.clone().all(|&other| squares[other] != squares[slot]);
            let is_taker = |&other: &usize| {
                let mut takers = self.size.takers_of(square, self.men[slot].slant);
                self.men[other].role != self.men[slot].role
                    && takers.any(|taker| taker == usize::from(squares[other]))
            };
            self.ranges[slot].contains(&square)
                && is_alone
                && (!self.men[slot].is_passant || others.any(is_taker))
        })
    }

    fn level(&self, squares: Squares) -> usize {
        let level_of = |&slot: &usize| {
            let man = self.men[slot];
            let rank = self.size.square(squares[slot].into()).rank;
            let to_go = if man.role == Role::Attacker { self.size.ranks() - rank } else { rank };
            Layout::LEVELS_PER_RANK * usize::from(to_go) + usize::from(man.is_passant)
        };
        self.fixed.iter().map(level_of).sum()
    }
}

fn like_pairs(men: &[Man], slots: &[usize]) -> Vec<[usize; 2]> {
    let pairs =
        (0..slots.len()).flat_map(|low| (low + 1..slots.len()).map(move |high| [low, high]));
    let pairs = pairs.map(|pair| pair.map(|place| slots[place]));
    pairs.filter(|&[low, high]| men[low] == men[high]).collect()
}

#[inline(always)]
fn sorted(mut squares: Squares, pairs: &[[usize; 2]]) -> Squares {
    for &[low, high] in pairs {
        let one = usize::from(square_of(squares, low));
        let other = usize::from(square_of(squares, high));
        squares = with_square(with_square(squares, low, one.min(other)), high, one.max(other));
    }
    squares
}
