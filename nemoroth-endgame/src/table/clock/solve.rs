//! The distances to zeroing, by retrograde analysis of one phase after another.
//!
//! Within a phase it is the table's own analysis without the zeroing moves, cut off at the limit. A
//! square that is closed in an earlier phase is won from a clock of 0, which is all that a zeroing move
//! asks. Either side may make that move, so the count goes by plies and not by moves.

use std::slice::from_ref;

use super::phases::{Phases, is_zeroing};
use super::totals::Tally;
use crate::bits::Bits;
use crate::table::batch::Batch;
use crate::table::build::Footprint;
use crate::table::escape::Escapes;
use crate::table::losses::{Losses, planes_for, zeros};
use crate::table::part::{Role, Squares};
use crate::table::rules::FamilyRules;
use crate::table::workers::{Slice, Workers};
use crate::table::{Listener, Plan, Stats, Table, census};
use crate::{Error, MoveLimit};

/// The positions that were decided at one ply, by slice.
type Found<const W: usize> = Vec<Vec<Batch<W>>>;

pub(super) struct Solution {
    /// For each slice, the DTZ of the losses, if they were to be kept.
    pub(super) distances: Vec<Losses>,
    pub(super) stats: Stats,
}

pub(super) fn solve(
    table: &Table,
    limit: MoveLimit,
    keeps_distances: bool,
    listener: Listener<'_>,
) -> Result<Solution, Error> {
    check_memory(table, keeps_distances, 0)?;
    match table.size().area().div_ceil(64) {
        1 => solve_in::<1>(table, limit, keeps_distances, listener),
        2 => solve_in::<2>(table, limit, keeps_distances, listener),
        3 => solve_in::<3>(table, limit, keeps_distances, listener),
        _ => solve_in::<4>(table, limit, keeps_distances, listener),
    }
}

fn check_memory(table: &Table, keeps_distances: bool, plies: u32) -> Result<(), Error> {
    let planes = if keeps_distances { planes_for(plies) } else { 0 };
    // The closed squares and the conversions; the last ply's losses, and wins and losses beside them.
    let footprint = Footprint { held: table.memory(), planes, sets: 2, lists: 3 };
    table.plan.check_footprint(&table.options, footprint)
}

fn solve_in<const W: usize>(
    table: &Table,
    limit: MoveLimit,
    keeps_distances: bool,
    listener: Listener<'_>,
) -> Result<Solution, Error> {
    let plan = &table.plan;
    let family = &plan.family;
    let rules = FamilyRules::<W>::new(family, &plan.referee.roster);
    let parts: Vec<_> = family.parts.iter().map(|part| rules.of_part(part)).collect();
    let mut workers = Workers::new(&parts, plan.threads(&table.options), listener)?;
    let mut closed = vec![Vec::new(); family.slice_parts().count()];
    workers.each(&mut closed, |slice, closed, _| slice.close_illegal(closed))?;
    let conversions = family.slice_parts().map(|part| zeros(part.arrays));
    let mut solver = Solver {
        table,
        keeps_distances,
        workers,
        conversions: conversions.collect::<Result<_, _>>()?,
        distances: closed.iter().map(|_| Losses::default()).collect(),
        closed,
        tally: Tally::default(),
    };

    let last_phases = family.parts.iter().map(|part| *Phases::new(plan, part).range.end());
    for phase in 0..=last_phases.max().unwrap_or(0) {
        solver.solve_phase(phase, limit)?;
    }

    let Solver { mut workers, closed, distances, tally, .. } = solver;
    let mut in_time = Stats::default();
    census::count(plan, &mut workers, &closed, &distances, &mut in_time)?;
    Ok(Solution { distances, stats: tally.stats(table.stats(), &in_time, limit) })
}

struct Solver<'a, 'b, const W: usize> {
    table: &'a Table,
    keeps_distances: bool,
    workers: Workers<'a, 'b, W>,
    /// As a table's, but a square is closed only by a win within the limit.
    closed: Vec<Vec<u64>>,
    /// For each slice and array, the squares with which the attacker has a zeroing move that wins.
    conversions: Vec<Vec<Bits<W>>>,
    distances: Vec<Losses>,
    tally: Tally,
}

impl<const W: usize> Solver<'_, '_, W> {
    fn solve_phase(&mut self, phase: usize, limit: MoveLimit) -> Result<(), Error> {
        let (mates, mut lost) = self.find_ends(phase)?;
        self.record_losses(&mates, 0)?;
        let mut won = self.find_wins(&mates, Some(phase))?;
        drop(mates);
        for plies in 1.. {
            self.record_losses(&lost, plies)?;
            let is_finished = won.iter().chain(&lost).all(Vec::is_empty);
            if is_finished || plies == limit.plies() {
                break;
            }
            // The next losses come first, while no win of the next ply has closed its square.
            let next_lost = self.find_losses(&won)?;
            won.clear();
            won = self.find_wins(&lost, None)?;
            lost = next_lost;
        }
        Ok(())
    }

    /// The positions of a phase in which the defender is mated, and those in which it has only zeroing
    /// moves, all of which lose.
    fn find_ends(&mut self, phase: usize) -> Result<(Found<W>, Found<W>), Error> {
        let plan = &self.table.plan;
        let area = plan.family.size.area();
        let closed = &self.closed;
        let mut to_mate: Vec<&Losses> = self.table.contents.losses.iter().collect();
        let ends = self.workers.each(&mut to_mate, |slice, to_mate, _| {
            let Slice { rules, king } = slice;
            let mut mates = Vec::new();
            let mut forced = Vec::new();
            if to_mate.planes.is_empty() {
                return Ok((mates, forced));
            }
            let escapes = Escapes::new(rules, king, closed);
            slice.each_array_of(plan, phase, |array, squares| {
                let stuck = escapes.cornered(squares, rules.standing(squares));
                let add = |list: &mut Vec<Batch<W>>, fits: fn(u32) -> bool| {
                    // The table tells these two sorts from each other, and from stalemates.
                    let is_wanted =
                        |&king: &usize| to_mate.get(array * area + king).is_some_and(fits);
                    let kings: Bits<W> = stuck.squares().filter(is_wanted).collect();
                    if !kings.is_empty() {
                        list.push(Batch::new(array, squares, kings));
                    }
                };
                add(&mut mates, |moves| moves == 0);
                add(&mut forced, |moves| moves > 0);
            });
            Ok((mates, forced))
        })?;
        Ok(ends.into_iter().unzip())
    }

    /// Finds and closes the wins by a move to one of the `lost` positions that is not zeroing. At the
    /// first ply of a phase, its conversions win too.
    fn find_wins(&mut self, lost: &Found<W>, new_phase: Option<usize>) -> Result<Found<W>, Error> {
        let plan = &self.table.plan;
        let mut slices: Vec<_> = self.closed.iter_mut().zip(&self.conversions).collect();
        let won = self.workers.each(&mut slices, |slice, (closed, conversions), reached| {
            let mut is_marked = slice.take_back_sort(plan, Role::Attacker, false, lost, reached);
            if let Some(phase) = new_phase {
                slice.each_array_of(plan, phase, |array, _| {
                    reached[array] |= conversions[array];
                    is_marked = true;
                });
            }
            Ok(if is_marked { slice.close_reached(closed, reached) } else { Vec::new() })
        })?;
        self.tally.add_wins(plan, &won);
        let white_legal = self.table.stats().white_legal.max(1);
        self.workers.progress.won = self.tally.white_won as f64 / white_legal as f64;
        Ok(won)
    }

    /// Finds the losses in which the defender's last escape was one of the positions just `won`.
    fn find_losses(&mut self, won: &Found<W>) -> Result<Found<W>, Error> {
        let plan = &self.table.plan;
        let closed = &self.closed;
        self.workers.each(&mut self.distances, |slice, _, reached| {
            let Slice { rules, king } = slice;
            let mut lost = Vec::new();
            if slice.take_back_sort(plan, Role::Defender, false, won, reached) {
                let escapes = Escapes::new(rules, king, closed);
                rules.part.drain(king, reached, |array, squares, kings| {
                    escapes.add_if_lost(Batch::new(array, squares, kings), &mut lost)
                });
            }
            Ok(lost)
        })
    }

    /// Counts and stores some losses, and notes the zeroing moves that lead to them for later phases.
    fn record_losses(&mut self, lost: &Found<W>, plies: u32) -> Result<(), Error> {
        if lost.iter().all(Vec::is_empty) {
            return Ok(());
        }
        let plan = &self.table.plan;
        let keeps_distances = self.keeps_distances;
        check_memory(self.table, keeps_distances, plies)?;
        self.tally.add_losses(plan, lost);
        let mut slices: Vec<_> =
            self.conversions.iter_mut().zip(&mut self.distances).zip(lost).collect();
        self.workers.each(&mut slices, |slice, ((conversions, distances), own), _| {
            slice.take_back_sort(plan, Role::Attacker, true, lost, conversions);
            if keeps_distances {
                distances.mark(slice.rules.part, plan.family.size, own, plies)?;
            }
            Ok(())
        })?;
        Ok(())
    }
}

impl<const W: usize> Slice<'_, W> {
    /// Goes through the arrays of one phase.
    fn each_array_of(self, plan: &Plan, phase: usize, mut visit: impl FnMut(usize, Squares)) {
        let phases = Phases::new(plan, self.rules.part);
        if phases.range.contains(&phase) {
            self.rules.part.each_array(self.king, |array, squares| {
                if phases.of(squares) == phase {
                    visit(array, squares);
                }
            });
        }
    }

    /// Takes back one side's zeroing moves, or all its others.
    fn take_back_sort(
        self,
        plan: &Plan,
        role: Role,
        zeroing: bool,
        decided: &Found<W>,
        reached: &mut [Bits<W>],
    ) -> bool {
        let mut is_marked = false;
        for link in &self.rules.part.links[role as usize] {
            if is_zeroing(plan, link) == zeroing {
                is_marked |=
                    self.rules.take_back(self.king, role, from_ref(link), decided, reached);
            }
        }
        is_marked
    }
}
