//! An ending with all the smaller ones that it can turn into.

use std::collections::HashMap;
use std::sync::Arc;

use super::layout::Layout;
use super::links::{MoveSort, move_sorts};
use super::part::{KING, Lineup, Link, Man, Need, Part, Role, SLOTS, Target};
use crate::BoardSize;
use crate::roster::{Kind, Roster};
use crate::symmetry::Symmetry;

/// The number of the part with all the men, in which White attacks.
pub(super) const ROOT: usize = 0;

pub(super) struct Family {
    pub(super) size: BoardSize,
    pub(super) parts: Vec<Part>,
    /// The number of each lineup's part.
    numbers: HashMap<Lineup, usize>,
    symmetries: Vec<Arc<Symmetry>>,
    /// For each kind of man, its [`invariance`].
    invariances: Vec<u8>,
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
        for part in 0..family.parts.len() {
            family.note_needs(part);
        }
        family
    }

    pub(super) fn find(&self, lineup: &Lineup) -> Option<usize> {
        self.numbers.get(lineup).copied()
    }

    /// The numbers of the parts that are stored.
    pub(super) fn hosts(&self) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(|&part| self.parts[part].host == part)
    }

    /// Some parts, and all that they lead to by needs that are `followed`. Each comes after those that
    /// it needs.
    pub(super) fn in_order<E>(
        &self,
        parts: impl IntoIterator<Item = usize>,
        mut is_followed: impl FnMut(Need) -> Result<bool, E>,
    ) -> Result<Vec<usize>, E> {
        let mut order = Vec::new();
        for part in parts {
            self.add_in_order(part, &mut is_followed, &mut order)?;
        }
        Ok(order)
    }

    fn add_in_order<E>(
        &self,
        part: usize,
        is_followed: &mut impl FnMut(Need) -> Result<bool, E>,
        order: &mut Vec<usize>,
    ) -> Result<(), E> {
        if !order.contains(&part) {
            for &need in &self.parts[part].needs {
                if is_followed(need)? {
                    self.add_in_order(need.part, is_followed, order)?;
                }
            }
            order.push(part);
        }
        Ok(())
    }

    /// The number of a lineup's part, which is added if it is new.
    fn add(&mut self, lineup: &Lineup, roster: &Roster) -> usize {
        if let Some(number) = self.find(lineup) {
            return number;
        }
        let number = self.parts.len();
        let symmetry = self.add_symmetry(lineup);
        self.parts.push(Part {
            lineup: lineup.clone(),
            layout: Layout::new(self.size, lineup, roster, symmetry),
            links: Default::default(),
            host: self.find(&lineup.without_passant()).unwrap_or(number),
            needs: Vec::new(),
        });
        self.numbers.insert(lineup.clone(), number);
        number
    }

    /// The symmetry that all of a lineup's men share, which is added if it is new.
    fn add_symmetry(&mut self, lineup: &Lineup) -> Arc<Symmetry> {
        let kinds = lineup.men.iter().map(|man| man.kind).chain(lineup.kings);
        // In a mirror, a slanting double step would have come from the other side.
        let is_slanted = lineup.men.iter().any(|man| man.slant != 0);
        let most = if is_slanted { Symmetry::IDENTITY } else { u8::MAX };
        let shared = kinds.fold(most, |all, kind| all & self.invariances[usize::from(kind)]);
        if let Some(known) = self.symmetries.iter().find(|known| known.invariance == shared) {
            return known.clone();
        }
        let symmetry = Arc::new(Symmetry::new(self.size, shared));
        self.symmetries.push(symmetry.clone());
        symmetry
    }

    /// Gives a part a link for each sort of move that its men have.
    fn link(&mut self, part: usize, roster: &Roster) {
        let lineup = self.parts[part].lineup.clone();
        for role in Role::ALL.into_iter().filter(|&role| lineup.has_turn(role)) {
            for sort in move_sorts(&lineup, role, self.size, roster) {
                let target = self.add_target(&lineup, &sort, sort.becomes, roster);
                let uncontested = sort
                    .becomes
                    .is_passant
                    .then(|| self.add_target(&lineup, &sort, Man::new(role, sort.kind), roster));
                let MoveSort { mover, kind, gait, victim, to_victim, slant, ends, .. } = sort;
                self.parts[part].links[role as usize].push(Link {
                    mover,
                    kind,
                    gait,
                    victim,
                    to_victim,
                    slant,
                    ends,
                    is_zeroing: victim.is_some()
                        || sort.becomes.kind != kind
                        || roster.piece(kind).is_pawn(),
                    is_exit: target.part != part || roster.is_one_way(kind),
                    target,
                    uncontested,
                });
            }
        }
    }

    /// Where a sort of move leads. That part is added if it is new.
    fn add_target(
        &mut self,
        lineup: &Lineup,
        sort: &MoveSort,
        becomes: Man,
        roster: &Roster,
    ) -> Target {
        // Any move ends the right to take a pawn en passant.
        let after_move = |slot: usize| {
            let man = lineup.men[slot];
            if slot == sort.mover { becomes } else { Man::new(man.role, man.kind) }
        };
        let mut survivors: Vec<usize> =
            (0..lineup.men.len()).filter(|&slot| Some(slot) != sort.victim).collect();
        survivors.sort_by_key(|&slot| after_move(slot));
        let men = survivors.iter().map(|&slot| after_move(slot)).collect();
        let mut sources = [KING; SLOTS + 1];
        sources[..survivors.len()].copy_from_slice(&survivors);
        Target { part: self.add(&Lineup { kings: lineup.kings, men }, roster), sources }
    }

    /// Adds the parts that a part's links lead to, to the needs of its host.
    fn note_needs(&mut self, part: usize) {
        let host = self.parts[part].host;
        let mut needs = std::mem::take(&mut self.parts[host].needs);
        for role in Role::ALL {
            for link in &self.parts[part].links[role as usize] {
                let part = self.parts[link.target.part].host;
                let need = Need { part, role, is_zeroing: link.is_zeroing };
                if part != host && !needs.contains(&need) {
                    needs.push(need);
                }
            }
        }
        self.parts[host].needs = needs;
    }
}

/// The turns and mirrorings that leave a kind of man unchanged, and all that it can become.
fn invariance(kind: Kind, roster: &Roster) -> u8 {
    let of_kind = |kind| Symmetry::invariance(roster.piece(kind));
    if !roster.promotes(kind) {
        return of_kind(kind);
    }
    // The zone lies at one end of the board.
    let own = of_kind(kind) & (Symmetry::IDENTITY | Symmetry::FILES_MIRRORED);
    roster.promotions.iter().fold(own, |all, &promotion| all & of_kind(promotion))
}
