//! The moves that leave a stage: captures, promotions, and all those of one-way men.
//!
//! They lead to stages that are finished, so what each is worth can be looked up before the analysis starts.

use std::sync::Arc;

use multiversion::multiversion;
use wide::{i16x8, u8x16};

use super::times::{NEVER, STEPS, Times};
use crate::Error;
use crate::bits::Bits;
use crate::reach::{Fan, Gait};
use crate::table::buffer::Buffer;
use crate::table::layout::{Layout, Location, ROW_STEP, Stage};
use crate::table::part::{KING, Link, Role, Squares, Target, with_square};
use crate::table::rules::{Capturer, PartRules, men};
use crate::table::sheet::{Column, Goal, PLANE_BITS, Sheet};

/// A link's moves that lead from one stage to one other.
#[derive(Clone, Copy)]
pub(super) struct Passage<'a> {
    pub(super) role: Role,
    pub(super) link: &'a Link,
    pub(super) target: &'a Target,
    /// Its number among the stages of the target.
    pub(super) stage: usize,
    /// Where the move ends, if the mover is a one-way man.
    end: Option<u8>,
}

/// A passage, with the results that it leads to.
pub(super) struct Exit<'a, const W: usize> {
    pub(super) passage: Passage<'a>,
    pub(super) target_rules: &'a PartRules<'a, W>,
    pub(super) sheet: Arc<Sheet>,
    /// Whether the sheet is a [`crop`](Passage::crop).
    pub(super) is_cropped: bool,
    pub(super) timing: Timing,
}

/// The ply at which a move decides something, from the entry that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    scale: i16,
    shift: i16,
    /// The highest entry that the two above apply to.
    last_in_time: i16,
    /// The ply for any higher one.
    late: i16,
}

impl Timing {
    /// `stored` is what the entries measure, which for zeroing moves need not be the `goal`.
    pub(super) fn new(goal: Goal, stored: Goal, passage: Passage<'_>) -> Timing {
        let least = stored.least_plies(Column::after(passage.role));
        if goal == Goal::Mate || !passage.link.is_zeroing {
            let scale = stored.unit() as i16;
            return Timing { scale, shift: least as i16 + 1 - scale, last_in_time: NEVER, late: 0 };
        }
        let limit = goal.limit().min(NEVER as u32 - 2);
        let last_in_time = stored.entry(limit - least) as i16;
        Timing { scale: 0, shift: 1, last_in_time, late: limit as i16 + 1 }
    }

    #[inline(always)]
    fn plies(self, entries: i16x8) -> i16x8 {
        let in_time = entries * i16x8::splat(self.scale) + i16x8::splat(self.shift);
        let is_late = entries.simd_gt(i16x8::splat(self.last_in_time));
        let plies = is_late.select(i16x8::splat(self.late), in_time);
        entries.simd_eq(i16x8::ZERO).select(i16x8::splat(NEVER), plies)
    }
}

/// All the ways out of a stage. `parts` has the rules of each of the family's parts.
pub(super) fn passages<'a, const W: usize>(
    parts: &'a [PartRules<'a, W>],
    part: usize,
    stage: &Stage,
) -> Vec<Passage<'a>> {
    let rules = &parts[part];
    let is_fixed = |slot: usize| rules.part.layout.fixed.contains(&slot);
    let mut all = Vec::new();
    for role in Role::ALL {
        for link in rules.part.links[role as usize].iter().filter(|link| link.is_exit) {
            let mut add = |end: Option<u8>| {
                let mut moved = stage.squares;
                end.inspect(|&end| moved[link.mover] = end);
                let mut targets = [&link.target].into_iter().chain(&link.uncontested);
                all.extend(targets.find_map(|target| {
                    let place = parts[target.part].part.layout.locate(target.squares(moved))?;
                    Some(Passage { role, link, target, stage: place.stage, end })
                }));
            };
            if !is_fixed(link.mover) {
                add(None);
                continue;
            }
            let from = usize::from(stage.squares[link.mover]);
            let fan = &rules.common.reach(link.kind, role).forth(link.gait)[from];
            for end in fan.all.squares().filter(|end| link.ends.contains(end)) {
                let is_missed =
                    |victim: usize| is_fixed(victim) && link.end_for(stage.squares[victim]) != end;
                let file = |square: usize| rules.part.layout.size.square(square).file as i8;
                let slants_otherwise =
                    link.gait == Gait::DoubleStep && file(from) - file(end) != 2 * link.slant;
                if !link.victim.is_some_and(is_missed) && !slants_otherwise {
                    add(Some(end as u8));
                }
            }
        }
    }
    all
}

impl Link {
    /// Where a capture ends, if its victim stands on this square.
    #[inline(always)]
    fn end_for(&self, victim: u8) -> usize {
        usize::from(victim).wrapping_add_signed(-self.to_victim)
    }
}

impl Passage<'_> {
    /// Whether it needs only a small share of the stage that it leads to. That is so if a one-way man
    /// becomes a free one, which can stand anywhere there.
    pub(super) fn is_narrow(&self, own: &Layout, target: &Layout) -> bool {
        target.free.len() > own.free.len()
    }

    /// The rows of the target's sheet that it leads to, in the order of those that it leads from.
    pub(super) fn crop(
        &self,
        own: &Layout,
        stage: &Stage,
        target: &Layout,
        sheet: &Sheet,
    ) -> Result<Sheet, Error> {
        let length = own.row_length;
        let area = own.size.area();
        let end = self.end.map_or(0, usize::from);
        let mut planes = Vec::new();
        for plane in &sheet.planes {
            let mut cropped = Buffer::zeros(own.rows() * length)?;
            for (number, row) in cropped.chunks_exact_mut(length).enumerate() {
                let moved = with_square(own.array(stage, number), self.link.mover, end);
                if let Some(place) = target.locate(self.target.squares(moved)) {
                    place.transform.restore_row(&plane[place.row * length..], &mut row[..area]);
                }
            }
            planes.push(cropped);
        }
        Ok(Sheet { planes })
    }
}

/// The array whose moves are being looked up.
#[derive(Clone, Copy)]
pub(super) struct Origin<const W: usize> {
    pub(super) squares: Squares,
    /// Its row in the stage.
    pub(super) row: usize,
    /// The squares of the defender's king that are legal with the mover to move.
    pub(super) kings: Bits<W>,
}

/// How the mover of an exit gets about.
enum Routes<'a, const W: usize> {
    /// The defender's king, with its routes towards each square.
    King(&'a [Fan<W>]),
    /// Another man that captures the victim of this slot.
    Capture(Capturer<'a, W>, usize),
    /// Another man that moves, with its routes from each square.
    Move(&'a [Fan<W>]),
}

/// All of one side's exits from a stage.
pub(super) struct Exits<'a, const W: usize>(Vec<(Routes<'a, W>, Exit<'a, W>)>);

impl<'a, const W: usize> Exits<'a, W> {
    pub(super) fn new(exits: impl IntoIterator<Item = Exit<'a, W>>) -> Exits<'a, W> {
        let routes = |exit: &Exit<'a, W>| {
            let Passage { role, link, .. } = exit.passage;
            let rules = exit.target_rules.common;
            let reach = rules.reach(link.kind, role);
            let is_defending_king = role == Role::Defender && link.mover == KING;
            match link.victim {
                _ if is_defending_king => Routes::King(reach.back(link.gait)),
                Some(victim) => {
                    Routes::Capture(rules.capturer(link.mover, link.kind, role), victim)
                }
                None => Routes::Move(reach.forth(link.gait)),
            }
        };
        Exits(exits.into_iter().map(|exit| (routes(&exit), exit)).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds those that an array has to the `times`.
    #[inline(always)]
    pub(super) fn follow(&self, origin: Origin<W>, times: &mut Times) {
        let squares = origin.squares;
        let men = men(squares);
        for (routes, exit) in &self.0 {
            let Passage { link, end, .. } = exit.passage;
            let is_allowed =
                |to: usize| end.map_or(link.ends.contains(&to), |end| usize::from(end) == to);
            match *routes {
                Routes::King(fans) => {
                    let ends =
                        link.victim.map_or(!men, |victim| Bits::only(squares[victim].into()));
                    exit.follow_king(fans, origin, ends, times);
                }
                Routes::Capture(capturer, victim) => {
                    let to = link.end_for(squares[victim]);
                    let kings = origin.kings & capturer.open_to(squares, to, men);
                    if !kings.is_empty() && is_allowed(to) {
                        follow_man(exit, Origin { kings, ..origin }, to, times);
                    }
                }
                Routes::Move(fans) => {
                    let fan = &fans[usize::from(squares[link.mover])];
                    for to in fan.all.squares().filter(|&to| is_allowed(to)) {
                        let kings = origin.kings & fan.open_to(to, men);
                        follow_man(exit, Origin { kings, ..origin }, to, times);
                    }
                }
            }
        }
    }
}

/// A move that leaves the defender's king where it is leads from a row to a row.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn follow_man<const W: usize>(exit: &Exit<'_, W>, origin: Origin<W>, to: usize, times: &mut Times) {
    let Passage { role, link, target, .. } = exit.passage;
    let rules = exit.target_rules;
    let layout = &rules.part.layout;
    let after = target.squares(with_square(origin.squares, link.mover, to));
    let legal = if role == Role::Attacker { rules.standing(after) } else { rules.unchecked(after) };
    let kings = origin.kings & legal;
    if kings.is_empty() {
        return;
    }
    let place = match exit.is_cropped {
        true => {
            Some(Location { stage: 0, row: origin.row, transform: &layout.symmetry.transforms[0] })
        }
        false => layout.locate(after),
    };
    let Some(Location { row, transform, .. }) = place else { return };
    let mut entries = [[i16x8::ZERO; STEPS]; W];
    for (plane, shift) in exit.sheet.planes.iter().zip([0, PLANE_BITS]) {
        let mut bytes = [[0; 64]; W];
        let own = &mut bytes.as_flattened_mut()[..layout.size.area()];
        transform.restore_row(&plane[row * layout.row_length..], own);
        let steps = bytes.as_flattened().as_chunks::<ROW_STEP>().0;
        for (entries, step) in entries.as_flattened_mut().iter_mut().zip(steps) {
            let step: u8x16 = bytemuck::cast([*step, [0; ROW_STEP]]);
            *entries |= i16x8::from_u8x16_low(step) << shift;
        }
    }
    times.add(
        kings,
        #[inline(always)]
        |word, step| exit.timing.plies(entries[word][step]),
    );
}

impl<const W: usize> Exit<'_, W> {
    /// A move of the defender's king leads to one entry from several squares.
    #[inline(always)]
    fn follow_king(&self, fans: &[Fan<W>], origin: Origin<W>, ends: Bits<W>, times: &mut Times) {
        let rules = self.target_rules;
        let layout = &rules.part.layout;
        let after = self.passage.target.squares(origin.squares);
        for to in (ends & rules.unchecked(after)).squares() {
            let kings = origin.kings & fans[to].ends(men(origin.squares));
            if let Some(place) = layout.locate(after) {
                let square = usize::from(place.transform.forward[to]);
                let entry = self.sheet.get(place.row * layout.row_length + square);
                let plies = self.timing.plies(i16x8::splat(entry as i16));
                times.add(kings, |_, _| plies);
            }
        }
    }
}
