//! Arrays in groups of eight, which vector instructions handle together.
//!
//! The arrays of a group differ only in the square of the first free man, the lane man. A move of any
//! other man leads from a whole group to a whole group.

use crate::Error;
use crate::bits::Bits;
use crate::reach::{Fan, Gait};
use crate::table::buffer::zeros;
use crate::table::layout::{Layout, Stage};
use crate::table::part::{KING, Role, SLOTS, Squares, offset};
use crate::table::rules::PartRules;

pub(super) const LANES: usize = 8;

/// Some squares of the defender's king, for each array of a group.
pub(super) type Lanes<const W: usize> = [Bits<W>; LANES];

/// For each set of lanes, a mask that clears them.
static CLEARING: [[u64; LANES]; 256] = {
    let mut masks = [[0; LANES]; 256];
    let mut index = 0;
    while index < 256 * LANES {
        if (index / LANES) >> (index % LANES) & 1 == 0 {
            masks[index / LANES][index % LANES] = u64::MAX;
        }
        index += 1;
    }
    masks
};

/// As `array::from_fn`, which the compiler does not always inline and vectorise.
#[inline(always)]
pub(super) fn by_lane<const W: usize>(set_of: impl Fn(usize) -> Bits<W>) -> Lanes<W> {
    let mut lanes = [Bits::NONE; LANES];
    for (lane, set) in lanes.iter_mut().enumerate() {
        *set = set_of(lane);
    }
    lanes
}

/// A set for each lane: `squares`, or nothing in the `blocked` lanes.
#[inline(always)]
pub(super) fn unless_blocked<const W: usize>(squares: Bits<W>, blocked: u8) -> Lanes<W> {
    let masks = &CLEARING[usize::from(blocked)];
    by_lane(|lane| squares & Bits([masks[lane]; W]))
}

#[inline(always)]
pub(super) fn is_empty<const W: usize>(lanes: &Lanes<W>) -> bool {
    union(lanes).is_empty()
}

#[inline(always)]
pub(super) fn union<const W: usize>(lanes: &Lanes<W>) -> Bits<W> {
    lanes.iter().fold(Bits::NONE, |all, &set| all | set)
}

/// The lanes whose sets are not empty.
#[inline(always)]
pub(super) fn occupied<const W: usize>(lanes: &Lanes<W>) -> impl Iterator<Item = usize> + use<W> {
    occupied_lanes(lanes).squares().map(|lane| lane % LANES)
}

/// The same, as a bit for each.
#[inline(always)]
pub(super) fn occupied_lanes<const W: usize>(lanes: &Lanes<W>) -> Bits<1> {
    Bits([(0..LANES).fold(0, |all, lane| all | u64::from(!lanes[lane].is_empty()) << lane)])
}

/// Positions that were decided together.
#[derive(Clone, Copy)]
pub(super) struct Batch<const W: usize> {
    pub(super) group: usize,
    pub(super) kings: Lanes<W>,
}

/// What a group is in every slice of its stage.
#[derive(Clone, Copy)]
pub(super) struct Group<const W: usize> {
    /// The squares of its men, other than the kings and the lane man.
    pub(super) men: Bits<W>,
    /// The array of its first lane, without the king.
    pub(super) squares: Squares,
    /// That array's row in the slice. Those of the other lanes follow it.
    pub(super) row: u32,
    /// Which byte of a set of squares has those of the lane man.
    byte: u8,
    /// A bit for each lane that has the lane man on the board.
    lanes: u8,
}

impl<const W: usize> Group<W> {
    /// The lanes in which the lane man stands on one of these squares.
    #[inline(always)]
    pub(super) fn lanes_on(&self, squares: Bits<W>) -> u8 {
        squares.byte(self.byte.into()) & self.lanes
    }

    /// How many of its lanes have an array.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.lanes.count_ones().max(1) as usize
    }
}

/// A man that moves within a stage, other than a king.
pub(super) struct Mover<'a, const W: usize> {
    pub(super) slot: usize,
    /// How much a group's number rises when it stands one square higher; 0 for the lane man.
    pub(super) stride: usize,
    pub(super) forth: &'a [Fan<W>],
    pub(super) back: &'a [Fan<W>],
}

/// A stage's groups, and the moves between them.
pub(super) struct Grid<'a, const W: usize> {
    pub(super) rules: &'a PartRules<'a, W>,
    pub(super) layout: &'a Layout,
    pub(super) groups: Vec<Group<W>>,
    /// By role.
    pub(super) movers: [Vec<Mover<'a, W>>; 2],
    /// By role, whether the king has moves within the stage.
    pub(super) king_moves: [bool; 2],
    /// The groups that the lane man's squares fill.
    pub(super) width: usize,
    /// The lane man's slot, or the king's if no man is free.
    lane_slot: usize,
    /// For each slot, how much the number of a lane among all the slice's rises with its man's square.
    lane_strides: [usize; SLOTS],
}

impl<'a, const W: usize> Grid<'a, W> {
    pub(super) fn new(rules: &'a PartRules<'a, W>, stage: &Stage) -> Grid<'a, W> {
        let part = rules.part;
        let layout = &part.layout;
        let area = layout.size.area();
        let lane_man = layout.free.first().copied();
        let line = if lane_man.is_some() { area } else { 1 };
        let width = line.div_ceil(LANES);
        let mut lane_strides = [0; SLOTS];
        for (&slot, stride) in layout.free.iter().zip([1, width * LANES, width * LANES * area]) {
            lane_strides[slot] = stride;
        }

        let group = |number: usize| {
            let first = number % width * LANES;
            let row = number / width * line + first;
            let squares = layout.array(stage, row);
            let others = layout.slots().filter(|&slot| Some(slot) != lane_man);
            let count = if lane_man.is_some() { LANES.min(area - first) } else { 0 };
            Group {
                men: others.map(|slot| usize::from(squares[slot])).collect(),
                squares,
                row: row as u32,
                byte: (first / LANES) as u8,
                lanes: ((1_u32 << count) - 1) as u8,
            }
        };
        let within = |role: Role| part.links[role as usize].iter().filter(|link| !link.is_exit);
        let movers = Role::ALL.map(|role| {
            let men = within(role).filter(|link| link.mover != KING);
            men.map(|link| {
                let reach = rules.common.reach(link.kind, role);
                Mover {
                    slot: link.mover,
                    stride: lane_strides[link.mover] / LANES,
                    forth: reach.forth(Gait::Move),
                    back: reach.back(Gait::Move),
                }
            })
            .collect()
        });
        Grid {
            rules,
            layout,
            groups: (0..layout.slice_rows / line * width).map(group).collect(),
            movers,
            king_moves: Role::ALL.map(|role| within(role).any(|link| link.mover == KING)),
            width,
            lane_slot: lane_man.unwrap_or(KING),
            lane_strides,
        }
    }

    /// The array of a lane.
    #[inline(always)]
    pub(super) fn array(&self, group: &Group<W>, lane: usize, king: usize) -> Squares {
        let raised = u32::from_le_bytes(group.squares) + ((lane as u32) << (8 * self.lane_slot));
        self.layout.with_king(raised.to_le_bytes(), king)
    }

    /// The number of an array's lane among all those of its slice.
    #[inline(always)]
    pub(super) fn lane_of(&self, squares: Squares) -> usize {
        offset(squares, self.lane_strides)
    }
}

/// A flag for each group of a slice.
pub(super) struct Marks(Vec<[u8; 8]>);

impl Marks {
    pub(super) fn new(groups: usize) -> Result<Marks, Error> {
        zeros(groups.div_ceil(8)).map(Marks)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, group: usize) {
        self.0.as_flattened_mut()[group] = 1;
    }

    /// Goes through the groups that are marked, and clears them.
    #[inline(always)]
    pub(super) fn drain(&mut self, mut visit: impl FnMut(usize)) {
        for (number, flags) in self.0.iter_mut().enumerate() {
            if *flags != [0; 8] {
                for bit in Bits([u64::from_le_bytes(std::mem::take(flags))]).squares() {
                    visit(8 * number + bit / 8);
                }
            }
        }
    }
}
