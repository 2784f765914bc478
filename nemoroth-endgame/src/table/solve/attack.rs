//! Finding wins, by taking back the attacker's moves from the positions that were lost last.
//!
//! A slice gathers from the others and writes only to itself, so threads need no locks.

use std::mem::take;

use multiversion::multiversion;

use super::groups::{
    Batch, Grid, LANES, Lanes, Marks, by_lane, is_empty, occupied, union, unless_blocked,
};
use super::scribe::{Scribe, Slab};
use super::slice::{Slice, Suspects};
use crate::Error;
use crate::bits::Bits;
use crate::reach::Gait;
use crate::table::buffer::Buffer;
use crate::table::part::{KING, Role, SLOTS, square_of};
use crate::table::rules::men;
use crate::table::sheet::Goal;
use crate::table::summary::{Sample, grown_to};

/// A slice gives at most about so many samples of each length of mate.
const SAMPLES_PER_SLICE: usize = 128;

/// The positions of a slice that have a move to a lost one. Illegal ones may be among them.
pub(super) struct Reached<const W: usize> {
    kings: Buffer<Bits<W>>,
    marks: Marks,
}

impl<const W: usize> Reached<W> {
    pub(super) fn new(groups: usize) -> Result<Reached<W>, Error> {
        Ok(Reached { kings: Buffer::zeros(groups * LANES)?, marks: Marks::new(groups)? })
    }

    #[inline(always)]
    fn add(&mut self, group: usize, kings: Lanes<W>) {
        let all = &mut self.kings.as_chunks_mut::<LANES>().0[group];
        *all = by_lane(|lane| all[lane] | kings[lane]);
        self.marks.set(group);
    }

    /// `lane` is a number among all those of the slice.
    #[inline(always)]
    fn add_lane(&mut self, lane: usize, kings: Bits<W>) {
        self.kings[lane] |= kings;
        self.marks.set(lane / LANES);
    }
}

/// Finds the wins at so many `plies`, from the positions that were `lost` one ply sooner, which are
/// listed by slice. It leaves `reached` empty, as it finds it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn find_wins<const W: usize>(
    grid: &Grid<'_, W>,
    slice: &mut Slice<'_, W>,
    goal: Goal,
    plies: u32,
    lost: &[Vec<Batch<W>>],
    reached: &mut Reached<W>,
    slab: &mut Slab<'_>,
) {
    for event in slice.conversions.get_mut(plies as usize).map(take).unwrap_or_default() {
        let mut kings = Bits::NONE;
        kings.0[event.word as usize % W] = event.squares;
        reached.add_lane(event.word as usize / W, kings);
    }
    if grid.king_moves[Role::Attacker as usize] {
        take_back_king(grid, slice.king, lost, reached);
    }
    for batch in &lost[grid.layout.slice_of(slice.king).0] {
        take_back_men(grid, slice.king, batch, reached);
    }

    let mut scribe = Scribe::new(grid, slice, slab, goal.entry(plies));
    let mut samples = Vec::new();
    let spacing = grid.groups.len().div_ceil(SAMPLES_PER_SLICE);
    let mut until_sample = if goal == Goal::Mate { 0 } else { usize::MAX };
    reached.marks.drain(
        #[inline(always)]
        |number| {
            let kings = take(&mut reached.kings.as_chunks_mut::<LANES>().0[number]);
            let closed = &mut slice.closed[number];
            let won = by_lane(|lane| kings[lane] & !closed[lane]);
            if is_empty(&won) {
                return;
            }
            *closed = by_lane(|lane| closed[lane] | won[lane]);
            scribe.write(&grid.groups[number], &won);
            add_suspects(grid, number, union(&won), &mut slice.suspects);
            if until_sample == 0 {
                let batch = Batch { group: number, kings: won };
                samples.extend(sample_of(grid, slice.king, &batch, samples.len()));
                until_sample = spacing;
            }
            until_sample -= 1;
        },
    );

    let counts = scribe.finish();
    let summary = &mut slice.summary;
    if counts != [0; 2] {
        *grown_to(&mut summary.wins, plies as usize) = counts.iter().sum();
        *grown_to(&mut summary.samples, plies.div_ceil(2) as usize) = samples;
    }
    if plies <= goal.limit() {
        summary.counts.iter_mut().zip(counts).for_each(|(all, won)| all.white_won += won);
    }
}

/// Each square that the attacker's king can move to is in a slice of its own.
#[inline(always)]
fn take_back_king<const W: usize>(
    grid: &Grid<'_, W>,
    king: usize,
    lost: &[Vec<Batch<W>>],
    reached: &mut Reached<W>,
) {
    let kind = grid.rules.part.lineup.kings[Role::Attacker as usize];
    let fan = &grid.rules.common.reach(kind, Role::Attacker).forth(Gait::Move)[king];
    let is_plain = fan.is_plain();
    for to in fan.all.squares() {
        let (slice, transform) = grid.layout.slice_of(to);
        if transform.is_identity && is_plain {
            for batch in &lost[slice] {
                reached.add(batch.group, batch.kings);
            }
            continue;
        }
        let stored_king = grid.layout.kings[slice].king;
        for batch in &lost[slice] {
            for lane in occupied(&batch.kings) {
                let stored = grid.array(&grid.groups[batch.group], lane, stored_king);
                let squares = stored.map(|square| transform.back[usize::from(square)]);
                let mut kings = transform.restore(batch.kings[lane]);
                if !is_plain {
                    kings &= fan.open_to(to, men(squares));
                }
                reached.add_lane(grid.lane_of(squares), kings);
            }
        }
    }
}

#[inline(always)]
fn take_back_men<const W: usize>(
    grid: &Grid<'_, W>,
    king: usize,
    batch: &Batch<W>,
    reached: &mut Reached<W>,
) {
    let group = &grid.groups[batch.group];
    let men = group.men | Bits::only(king);
    let kings = batch.kings;
    for mover in &grid.movers[Role::Attacker as usize] {
        let to = usize::from(square_of(group.squares, mover.slot));
        if mover.stride > 0 {
            let without_mover = batch.group - to * mover.stride;
            mover.back[to].each_with_extra_man(
                men,
                #[inline(always)]
                |squares| group.lanes_on(squares),
                #[inline(always)]
                |from, open, blocked| {
                    let open = unless_blocked(open, blocked);
                    let origin = without_mover + from * mover.stride;
                    reached.add(origin, by_lane(|lane| kings[lane] & open[lane]));
                },
            );
            continue;
        }
        let first_group = batch.group - to / LANES;
        let line = &mut reached.kings[first_group * LANES..][..grid.width * LANES];
        for lane in occupied(&kings) {
            mover.back[to + lane].each(men, |from, open| line[from] |= kings[lane] & open);
        }
        (first_group..first_group + grid.width).for_each(|group| reached.marks.set(group));
    }
}

/// Adds the positions from which the defender may have a move to this group, with its king on the `won` squares.
#[inline(always)]
fn add_suspects<const W: usize>(
    grid: &Grid<'_, W>,
    number: usize,
    won: Bits<W>,
    suspects: &mut Suspects<W>,
) {
    let rules = grid.rules;
    suspects.add(
        number,
        if rules.is_chess_king { rules.common.steps.neighbours(won) } else { !Bits::NONE },
    );
    for mover in &grid.movers[Role::Defender as usize] {
        let to = usize::from(square_of(grid.groups[number].squares, mover.slot));
        if mover.stride > 0 {
            let without_mover = number - to * mover.stride;
            for from in mover.back[to].all.squares() {
                suspects.add(without_mover + from * mover.stride, won);
            }
        } else {
            let first_group = number - to / LANES;
            (first_group..first_group + grid.width).for_each(|group| suspects.add(group, won));
        }
    }
}

/// One position of a batch. Successive values of `turn` pick different ones.
fn sample_of<const W: usize>(
    grid: &Grid<'_, W>,
    king: usize,
    batch: &Batch<W>,
    turn: usize,
) -> Option<Sample> {
    let lane = occupied(&batch.kings).nth(turn % occupied(&batch.kings).count())?;
    let kings = batch.kings[lane];
    let squares = grid.array(&grid.groups[batch.group], lane, king);
    let mut sample = [squares[KING]; SLOTS + 2];
    sample.iter_mut().zip(grid.layout.slots()).for_each(|(square, slot)| *square = squares[slot]);
    sample[SLOTS + 1] = kings.squares().nth(turn % kings.len() as usize)? as u8;
    Some(sample)
}
