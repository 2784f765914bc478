//! A slice while it is being solved, and how it is set up and counted.

use multiversion::multiversion;

use super::exits::{Exits, Origin};
use super::groups::{Batch, Grid, LANES, Lanes, Marks};
use super::times::{Events, Times};
use crate::Error;
use crate::bits::Bits;
use crate::table::buffer::zeros;
use crate::table::outlook::Split;
use crate::table::part::Role;
use crate::table::summary::Summary;

pub(super) struct Slice<'a, const W: usize> {
    /// The square of the attacker's king.
    pub(super) king: usize,
    /// The number of its first row in the stage.
    pub(super) first_row: usize,
    /// By group, the squares that are no escape: with the attacker to move, the position is won or illegal.
    pub(super) closed: &'a mut [Lanes<W>],
    /// By group, the legal positions with the defender to move that are not yet lost, nor known to have an
    /// exit that holds out longer.
    pub(super) pending: &'a mut [Lanes<W>],
    /// By group, the lanes whose exits of the defender's have been looked up.
    pub(super) examined: Vec<u8>,
    pub(super) suspects: Suspects<W>,
    /// The attacker's exits, by the ply at which they win.
    pub(super) conversions: Events,
    /// The positions that an exit of the defender's saves for now, by the ply at which the last one loses.
    pub(super) closings: Events,
    /// An empty list, whose memory is used again.
    pub(super) spare: Vec<Batch<W>>,
    pub(super) summary: Summary,
    pub(super) split: Split,
}

/// The positions in which the defender may just have lost its last escape.
pub(super) struct Suspects<const W: usize> {
    /// By group, their squares of the defender's king, in any of its lanes.
    pub(super) kings: Vec<Bits<W>>,
    pub(super) marks: Marks,
}

impl<const W: usize> Suspects<W> {
    #[inline(always)]
    pub(super) fn add(&mut self, group: usize, kings: Bits<W>) {
        self.kings[group] |= kings;
        self.marks.set(group);
    }
}

/// Finds the positions that are illegal, and what the attacker's exits are worth. The slice keeps its closed
/// and its pending squares in the `sets`, which are empty so far.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn set_up<'a, const W: usize>(
    grid: &Grid<'_, W>,
    exits: &Exits<'_, W>,
    number: usize,
    sets: &'a mut [Lanes<W>],
    split: Split,
) -> Result<Slice<'a, W>, Error> {
    let Grid { rules, layout, groups, .. } = grid;
    let (closed, pending) = sets.split_at_mut(groups.len());
    let mut slice = Slice {
        king: layout.kings[number].king,
        first_row: number * layout.slice_rows,
        closed,
        pending,
        examined: zeros(groups.len())?,
        suspects: Suspects { kings: zeros(groups.len())?, marks: Marks::new(groups.len())? },
        conversions: Events::new(),
        closings: Events::new(),
        spare: Vec::new(),
        summary: Summary::default(),
        split,
    };
    let mut times = Times::new(Role::Attacker);
    let defender_has_turn = rules.part.lineup.has_turn(Role::Defender);

    for (index, group) in groups.iter().enumerate() {
        slice.closed[index] = [!Bits::NONE; LANES];
        slice.suspects.add(index, !Bits::NONE);
        for lane in 0..group.len() {
            let squares = grid.array(group, lane, slice.king);
            let unchecked = rules.unchecked(squares);
            let standing = rules.standing(squares);
            let counts = &mut slice.summary.counts[split.side_of(layout.size, &squares)];
            counts.white_legal += unchecked.len();
            counts.black_legal += standing.len();
            slice.closed[index][lane] = !unchecked;
            if defender_has_turn {
                slice.pending[index][lane] = standing;
            }
            if !exits.is_empty() {
                let row = slice.first_row + group.row as usize + lane;
                exits.follow(Origin { squares, row, kings: unchecked }, &mut times);
                times.take::<W>(index * LANES + lane, 0, &mut slice.conversions);
            }
        }
    }
    Ok(slice)
}

/// Counts the quiet positions, and those of them that are won so far.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn count_quiet<const W: usize>(grid: &Grid<'_, W>, slice: &mut Slice<'_, W>) {
    for (group, closed) in grid.groups.iter().zip(&*slice.closed) {
        for (lane, &closed) in closed.iter().enumerate().take(group.len()) {
            let squares = grid.array(group, lane, slice.king);
            let quiet = grid.rules.quiet(squares);
            let colors = slice.split.side_of(grid.layout.size, &squares);
            let counts = &mut slice.summary.counts[colors];
            counts.quiet_legal += quiet.len();
            counts.quiet_won += (quiet & closed).len();
        }
    }
}
