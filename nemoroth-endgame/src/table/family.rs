//! An ending with all the smaller ones that it can turn into.

use std::collections::HashMap;
use std::ops::Range;

use super::links::{MoveSort, move_sorts, squares_of};
use super::part::{Lineup, Link, Man, Part, Role, SLOTS, Target};
use crate::BoardSize;
use crate::roster::{Kind, Roster};
use crate::symmetry::{Symmetry, Transform};

/// The number of the part with all the men, in which White attacks.
pub(super) const ROOT: usize = 0;

pub(super) struct Family {
    pub(super) size: BoardSize,
    pub(super) parts: Vec<Part>,
    /// The number of each lineup's part.
    numbers: HashMap<Lineup, usize>,
    symmetries: Vec<Symmetry>,
    /// For each kind of man, its [`invariance`].
    invariances: Vec<u8>,
}

/// Where a part keeps the positions that have the attacker's king on some square.
pub(super) struct Home<'a> {
    /// The slice's number in the family.
    pub(super) slice: usize,
    /// How the board is turned or mirrored in that slice.
    pub(super) transform: &'a Transform,
}

impl Family {
    /// The first of the `roots` is the [`ROOT`]. Parts are numbered as they are met, and a table's
    /// file has them in that order, so the order must not change.
    pub(super) fn new(size: BoardSize, roster: &Roster, roots: &[Lineup]) -> Family {
        let mut family = Family {
            size,
            parts: Vec::new(),
            numbers: HashMap::new(),
            symmetries: Vec::new(),
            invariances: roster.kinds().map(|kind| invariance(kind, roster)).collect(),
        };
        for root in roots {
            family.add(root, roster);
        }
        // Linking a part adds those that it leads to, which are then linked in their turn.
        let mut next = 0;
        while next < family.parts.len() {
            family.link(next, roster);
            next += 1;
        }
        family
    }

    pub(super) fn find(&self, lineup: &Lineup) -> Option<usize> {
        self.numbers.get(lineup).copied()
    }

    #[inline(always)]
    pub(super) fn symmetry(&self, part: &Part) -> &Symmetry {
        &self.symmetries[part.symmetry]
    }

    #[inline(always)]
    pub(super) fn home(&self, part: &Part, king: usize) -> Home<'_> {
        let symmetry = self.symmetry(part);
        let folding = symmetry.foldings[king];
        Home {
            slice: part.slices.start + folding.orbit,
            transform: &symmetry.transforms[folding.transform],
        }
    }

    /// The part of each slice, in the order of the slices.
    pub(super) fn slice_parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().flat_map(|part| std::iter::repeat_n(part, part.slices.len()))
    }

    /// Adds up a count for each of a part's slices to one over all its placements, mirror images
    /// included.
    pub(super) fn total(&self, part: usize, count: impl Fn(usize) -> u64) -> u64 {
        let part = &self.parts[part];
        let orbits = part.slices.clone().zip(&self.symmetry(part).orbits);
        orbits.map(|(slice, orbit)| count(slice) * orbit.weight).sum()
    }

    /// The number of a lineup's part, which is added if it is new.
    fn add(&mut self, lineup: &Lineup, roster: &Roster) -> usize {
        if let Some(number) = self.find(lineup) {
            return number;
        }
        let symmetry = self.add_symmetry(lineup);
        let ranges: Vec<Range<usize>> =
            lineup.men.iter().map(|&man| squares_of(man, self.size, roster)).collect();
        let first_slice = self.parts.last().map_or(0, |part| part.slices.end);
        let slices = first_slice..first_slice + self.symmetries[symmetry].orbits.len();

        let number = self.parts.len();
        self.parts.push(Part::new(lineup.clone(), ranges, symmetry, slices));
        self.numbers.insert(lineup.clone(), number);
        number
    }

    /// The index of the symmetry that all of a lineup's men share, which is added if it is new.
    fn add_symmetry(&mut self, lineup: &Lineup) -> usize {
        let kinds = lineup.men.iter().map(|man| man.kind).chain(lineup.kings);
        let shared = kinds.fold(u8::MAX, |all, kind| all & self.invariances[usize::from(kind)]);
        if let Some(index) = self.symmetries.iter().position(|known| known.invariance == shared) {
            return index;
        }
        self.symmetries.push(Symmetry::new(self.size, shared));
        self.symmetries.len() - 1
    }

    /// Gives a part a link for each sort of move that its men have.
    fn link(&mut self, part: usize, roster: &Roster) {
        let lineup = self.parts[part].lineup.clone();
        for role in [Role::Attacker, Role::Defender] {
            if !self.parts[part].has_turn(role) {
                continue;
            }
            for sort in move_sorts(&lineup, role, self.size, roster) {
                let target = self.add_target(&lineup, &sort, roster);
                let MoveSort { mover, kind, gait, victim, to_victim, ends, .. } = sort;
                let link = Link { mover, kind, gait, victim, to_victim, ends, target };
                self.parts[part].links[role as usize].push(link);
            }
        }
    }

    /// Where a sort of move leads. That part is added if it is new.
    fn add_target(&mut self, lineup: &Lineup, sort: &MoveSort, roster: &Roster) -> Target {
        // Any move ends the right to take a pawn en passant.
        let after_move = |slot: usize| {
            let man = lineup.men[slot];
            if slot == sort.mover { sort.becomes } else { Man::new(man.role, man.kind) }
        };
        let mut survivors: Vec<usize> =
            (0..lineup.men.len()).filter(|&slot| Some(slot) != sort.victim).collect();
        survivors.sort_by_key(|&slot| after_move(slot));
        let men = survivors.iter().map(|&slot| after_move(slot)).collect();
        let part = self.add(&Lineup { kings: lineup.kings, men }, roster);

        let mut target = Target { part, slots: Target::SAME_SLOTS, strides: [0; SLOTS] };
        for (new_slot, &old_slot) in survivors.iter().enumerate() {
            target.slots[old_slot] = new_slot;
            target.strides[old_slot] = self.parts[part].strides[new_slot];
        }
        if let Some(victim) = sort.victim {
            target.slots[victim] = target.slots[sort.mover];
        }
        target
    }
}

/// The turns and mirrorings that leave a kind of man unchanged, and all that it can become.
fn invariance(kind: Kind, roster: &Roster) -> u8 {
    let of_kind = |kind| Symmetry::invariance(roster.piece(kind));
    let promotions = if roster.piece(kind).is_pawn() { &roster.promotions[..] } else { &[] };
    promotions.iter().fold(of_kind(kind), |all, &promotion| all & of_kind(promotion))
}
