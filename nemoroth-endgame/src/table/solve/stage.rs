//! The retrograde analysis of one stage, a ply at a time.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use super::attack::{Reached, find_wins};
use super::defence::find_losses;
use super::exits::{Exit, Exits};
use super::groups::{Batch, Grid, LANES};
use super::scribe::Slab;
use super::slice::{Slice, count_quiet, set_up};
use super::workers::{Headway, Pulse, each};
use crate::Error;
use crate::bits::Bits;
use crate::table::buffer::Buffer;
use crate::table::layout::Stage;
use crate::table::outlook::Split;
use crate::table::part::Role;
use crate::table::rules::PartRules;
use crate::table::sheet::{Goal, MAX_PLANES, Sheet, planes_for};
use crate::table::summary::Summary;

/// A thread takes as many slices at a time as have about so many groups.
const GROUPS_PER_JOB: usize = 1024;

/// What is wanted of each stage of a part.
pub(super) struct Brief {
    pub(super) goal: Goal,
    pub(super) with_wins: bool,
    pub(super) with_closed: bool,
    /// Whether the quiet positions are counted.
    pub(super) with_quiet: bool,
    pub(super) split: Split,
    /// Whether the memory limit leaves room for entries of two bytes.
    pub(super) room_for_long_entries: Result<(), Error>,
}

pub(super) struct Solution {
    pub(super) losses: Sheet,
    pub(super) wins: Sheet,
    pub(super) closed: Sheet,
    pub(super) summary: Summary,
}

/// The positions that were lost at one ply, by slice.
type Lost<const W: usize> = Vec<Vec<Batch<W>>>;

struct Analysis<'a, const W: usize> {
    grid: Grid<'a, W>,
    brief: &'a Brief,
    threads: usize,
    slices: Vec<Slice<'a, W>>,
    /// The defender's.
    exits: Exits<'a, W>,
    losses: Sheet,
    wins: Sheet,
    /// One for each thread that has needed one.
    scratch: Mutex<Vec<Reached<W>>>,
}

pub(super) fn solve<const W: usize>(
    rules: &PartRules<'_, W>,
    stage: &Stage,
    exits: Vec<Exit<'_, W>>,
    brief: &Brief,
    threads: usize,
    pulse: Pulse<'_>,
) -> Result<Solution, Error> {
    let grid = Grid::new(rules, stage);
    let (attacks, defences): (Vec<_>, Vec<_>) =
        exits.into_iter().partition(|exit| exit.passage.role == Role::Attacker);
    let attacks = Exits::new(attacks);
    let per_slice = 2 * grid.groups.len();
    let mut sets = Buffer::<Bits<W>>::zeros(grid.layout.kings.len() * per_slice * LANES)?;
    let jobs = sets.as_chunks_mut().0.chunks_mut(slices_per_job(&grid) * per_slice);
    let jobs = jobs.zip((0..).step_by(slices_per_job(&grid)));
    let slices = each(threads, jobs, pulse, &|(sets, first), _| {
        let numbered = sets.chunks_mut(per_slice).zip(first..);
        let slices = numbered.map(|(sets, it)| set_up(&grid, &attacks, it, sets, brief.split));
        slices.collect::<Result<Vec<_>, _>>()
    })?;
    drop(attacks);
    let mut analysis = Analysis {
        grid,
        brief,
        threads,
        slices: slices.into_iter().flatten().collect(),
        exits: Exits::new(defences),
        losses: Sheet::default(),
        wins: Sheet::default(),
        scratch: Mutex::default(),
    };
    analysis.run(pulse)?;
    analysis.finish()
}

fn slices_per_job<const W: usize>(grid: &Grid<'_, W>) -> usize {
    GROUPS_PER_JOB.div_ceil(grid.groups.len())
}

impl<const W: usize> Analysis<'_, W> {
    /// Each round finds the wins at one ply, and the losses at the next. A mate's wins are all at odd plies,
    /// but either side can make a zeroing move.
    fn run(&mut self, pulse: Pulse<'_>) -> Result<(), Error> {
        let goal = self.brief.goal;
        let mut lost = VecDeque::from([self.round(0, None, pulse)?]);
        if goal != Goal::Mate {
            lost.push_back(self.round(1, None, pulse)?);
        }
        let mut lacks_quiet = self.brief.with_quiet;
        let mut plies = 1;
        loop {
            if lost.iter().flatten().all(Vec::is_empty) {
                let Some(next) = self.next_event(plies) else { break };
                plies = next;
            }
            if plies > goal.limit() && std::mem::take(&mut lacks_quiet) {
                self.count_quiet(pulse)?;
            }
            pulse(Headway { plies, won: self.share_won() })?;
            let earlier = lost.pop_front().unwrap_or_default();
            lost.push_back(self.round(plies + 1, Some(&earlier), pulse)?);
            for (slice, mut list) in self.slices.iter_mut().zip(earlier) {
                list.clear();
                slice.spare = list;
            }
            plies += goal.unit();
        }
        if lacks_quiet { self.count_quiet(pulse) } else { Ok(()) }
    }

    /// The first round from this one on in which an exit decides something.
    fn next_event(&self, plies: u32) -> Option<u32> {
        let first = |events: &[Vec<_>], lag: usize| {
            events.iter().skip(plies as usize + lag).position(|events| !events.is_empty())
        };
        let waits =
            self.slices.iter().flat_map(|it| [first(&it.conversions, 0), first(&it.closings, 1)]);
        Some(plies + waits.flatten().min()? as u32)
    }

    fn share_won(&self) -> f64 {
        let counts = || self.slices.iter().flat_map(|slice| &slice.summary.counts);
        let weights = self.grid.layout.kings.iter().flat_map(|orbit| [orbit.weight; 2]);
        let mut won = 0;
        let mut legal = 0;
        for (counts, weight) in counts().zip(weights) {
            won += weight * counts.white_won;
            legal += weight * counts.white_legal;
        }
        won as f64 / legal.max(1) as f64
    }

    /// Finds the losses at so many `plies`, and before them the wins that the `earlier` losses give.
    fn round(
        &mut self,
        plies: u32,
        earlier: Option<&Lost<W>>,
        pulse: Pulse<'_>,
    ) -> Result<Lost<W>, Error> {
        let goal = self.brief.goal;
        self.make_room(goal.entry(plies))?;
        let grid = &self.grid;
        let scratch = || self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let bytes = grid.layout.slice_rows * grid.layout.row_length;
        let slabs = slabs(&mut self.wins, bytes).zip(slabs(&mut self.losses, bytes));
        let mut work: Vec<_> = self.slices.iter_mut().zip(slabs).collect();
        let lost = each(self.threads, work.chunks_mut(slices_per_job(grid)), pulse, &|job, _| {
            let unused = scratch().pop();
            let mut reached = unused.map_or_else(|| Reached::new(grid.groups.len()), Ok)?;
            let mut lost = Vec::with_capacity(job.len());
            for (slice, (wins, losses)) in job {
                if let Some(earlier) = earlier {
                    find_wins(grid, slice, goal, plies - 1, earlier, &mut reached, wins);
                }
                lost.push(find_losses(grid, slice, &self.exits, goal, plies, losses));
            }
            scratch().push(reached);
            Ok(lost)
        })?;
        Ok(lost.into_iter().flatten().collect())
    }

    /// Gives the sheets the planes that an entry needs.
    fn make_room(&mut self, entry: u32) -> Result<(), Error> {
        let layout = self.grid.layout;
        while self.losses.planes.len() < planes_for(entry).min(MAX_PLANES) {
            if !self.losses.planes.is_empty() {
                self.brief.room_for_long_entries.clone()?;
            }
            self.losses.planes.push(Buffer::zeros(layout.rows() * layout.row_length)?);
            if self.brief.with_wins {
                self.wins.planes.push(Buffer::zeros(layout.rows() * layout.row_length)?);
            }
        }
        Ok(())
    }

    fn count_quiet(&mut self, pulse: Pulse<'_>) -> Result<(), Error> {
        let grid = &self.grid;
        each(self.threads, self.slices.chunks_mut(slices_per_job(grid)), pulse, &|job, _| {
            job.iter_mut().for_each(|slice| count_quiet(grid, slice));
            Ok(())
        })?;
        Ok(())
    }

    fn finish(self) -> Result<Solution, Error> {
        let Analysis { grid, brief, slices, mut losses, mut wins, .. } = self;
        let layout = grid.layout;
        let mut summary = Summary::default();
        for (slice, orbit) in slices.iter().zip(&layout.kings) {
            summary.add(&slice.summary, orbit.weight);
        }
        for (sheet, counts) in [(&mut losses, &summary.losses), (&mut wins, &summary.wins)] {
            let longest = counts.len().checked_sub(1);
            let entry = longest.map_or(0, |plies| brief.goal.entry(plies as u32));
            sheet.planes.truncate(planes_for(entry));
        }

        let mut closed = Sheet::default();
        if brief.with_closed && !summary.wins.is_empty() {
            let row_bytes = layout.row_length / 8;
            let mut plane = Buffer::zeros(layout.rows() * row_bytes)?;
            let sets = slices.iter().flat_map(|slice| {
                let groups = grid.groups.iter().zip(&*slice.closed);
                groups.flat_map(|(group, lanes)| &lanes[..group.len()])
            });
            for (row, set) in plane.chunks_exact_mut(row_bytes).zip(sets) {
                row.copy_from_slice(&set.0.map(u64::to_le_bytes).as_flattened()[..row_bytes]);
            }
            closed.planes.push(plane);
        }
        Ok(Solution { losses, wins, closed, summary })
    }
}

/// A sheet's share for each slice, without end.
fn slabs(sheet: &mut Sheet, bytes: usize) -> impl Iterator<Item = Slab<'_>> {
    let mut planes = sheet.planes.iter_mut().map(|plane| plane.chunks_exact_mut(bytes));
    let mut shares: [_; MAX_PLANES] = std::array::from_fn(|_| planes.next());
    std::iter::repeat_with(move || {
        shares.each_mut().map(|plane| plane.as_mut().and_then(Iterator::next).unwrap_or_default())
    })
}
