//! Finding losses: the positions in which the defender has no escape left.
//!
//! This takes the place of H. G. Muller's counting of escapes. A count becomes the set of squares
//! that are still open, so one operation serves every square of the defender's king.

use std::mem::take;

use multiversion::multiversion;

use super::exits::{Exits, Origin};
use super::groups::{
    Batch, Grid, LANES, Lanes, by_lane, is_empty, occupied, occupied_lanes, unless_blocked,
};
use super::scribe::{Scribe, Slab};
use super::slice::Slice;
use super::times::Times;
use crate::bits::Bits;
use crate::table::part::{Role, square_of};
use crate::table::rules::men;
use crate::table::sheet::Goal;
use crate::table::summary::grown_to;

/// Finds the losses at so many `plies`. The wins of one ply less must be closed, and no later ones.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn find_losses<const W: usize>(
    grid: &Grid<'_, W>,
    slice: &mut Slice<'_, W>,
    exits: &Exits<'_, W>,
    goal: Goal,
    plies: u32,
    slab: &mut Slab<'_>,
) -> Vec<Batch<W>> {
    for event in slice.closings.get_mut(plies as usize).map(take).unwrap_or_default() {
        let lane = event.word as usize / W;
        let mut kings = Bits::NONE;
        kings.0[event.word as usize % W] = event.squares;
        slice.pending.as_flattened_mut()[lane] |= kings;
        slice.suspects.add(lane / LANES, kings);
    }

    let mut scribe = Scribe::new(grid, slice, slab, goal.entry(plies));
    let mut lost = take(&mut slice.spare);
    let summary = &mut slice.summary;
    let mut times = Times::new(Role::Defender);
    slice.suspects.marks.drain(
        #[inline(always)]
        |number| {
            let pending = &mut slice.pending[number];
            let suspects = take(&mut slice.suspects.kings[number]);
            let suspects = by_lane(|lane| pending[lane] & suspects);
            let Some(mut kings) = cornered(grid, slice.king, slice.closed, number, suspects) else {
                return;
            };

            // Exits are looked up only when they are all that is left, which in many arrays is never.
            let group = &grid.groups[number];
            let examined = &mut slice.examined[number];
            for lane in (occupied_lanes(&kings) & !Bits([(*examined).into()])).squares() {
                let lane = lane % LANES;
                let squares = grid.array(group, lane, slice.king);
                let row = slice.first_row + group.row as usize + lane;
                exits.follow(Origin { squares, row, kings: pending[lane] }, &mut times);
                let saved = times.take(number * LANES + lane, plies, &mut slice.closings);
                pending[lane] &= !saved;
                kings[lane] &= !saved;
                *examined |= 1 << lane;
            }

            *pending = by_lane(|lane| pending[lane] & !kings[lane]);
            if plies == 0 {
                // Nothing is won yet, so the squares that are closed are those of the checks.
                let checks = &slice.closed[number];
                let stalemates = (0..LANES).map(|lane| (kings[lane] & !checks[lane]).len());
                summary.stalemates += stalemates.sum::<u64>();
                if !grid.rules.common.stalemate_wins {
                    kings = by_lane(|lane| kings[lane] & checks[lane]);
                }
            }
            if !is_empty(&kings) {
                scribe.write(group, &kings);
                lost.push(Batch { group: number, kings });
            }
        },
    );

    let counts = scribe.finish();
    if !lost.is_empty() {
        *grown_to(&mut summary.losses, plies as usize) = counts.iter().sum();
    }
    if plies <= goal.limit() {
        summary.counts.iter_mut().zip(counts).for_each(|(all, lost)| all.black_lost += lost);
    }
    lost
}

/// Those of some positions of a group in which every move within the stage leads to a closed square,
/// if there are any.
#[inline(always)]
fn cornered<const W: usize>(
    grid: &Grid<'_, W>,
    king: usize,
    closed: &[Lanes<W>],
    number: usize,
    mut kings: Lanes<W>,
) -> Option<Lanes<W>> {
    if is_empty(&kings) {
        return None;
    }
    let group = &grid.groups[number];
    if grid.king_moves[Role::Defender as usize] {
        let own = &closed[number];
        if grid.rules.is_chess_king {
            let steps = &grid.rules.common.steps;
            kings = by_lane(
                #[inline(always)]
                |lane| kings[lane] & !steps.neighbours(!own[lane]),
            );
        } else {
            for lane in occupied(&kings) {
                kings[lane] &= !grid.rules.origins(!own[lane], men(grid.array(group, lane, king)));
            }
        }
    }

    let men = group.men | Bits::only(king);
    for mover in &grid.movers[Role::Defender as usize] {
        if is_empty(&kings) {
            return None;
        }
        let from = usize::from(square_of(group.squares, mover.slot));
        if mover.stride > 0 {
            let without_mover = number - from * mover.stride;
            mover.forth[from].each_with_extra_man(
                men,
                #[inline(always)]
                |squares| group.lanes_on(squares),
                #[inline(always)]
                |to, open, blocked| {
                    let open = unless_blocked(open, blocked);
                    let after = &closed[without_mover + to * mover.stride];
                    kings = by_lane(|lane| kings[lane] & (!open[lane] | after[lane]));
                },
            );
        } else {
            let line = closed[number - from / LANES..][..grid.width].as_flattened();
            let mut left = kings;
            for lane in occupied(&kings) {
                mover.forth[from + lane].each(men, |to, open| left[lane] &= !open | line[to]);
            }
            kings = left;
        }
    }
    (!is_empty(&kings)).then_some(kings)
}
