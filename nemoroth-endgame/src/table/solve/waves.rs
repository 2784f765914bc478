//! Solving a part, in waves: the stages of one level need only those of lower ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Job;
use super::exits::{Exit, Passage, Timing, passages};
use super::stage::{self, Brief, Solution};
use super::workers::{Headway, Pulse, each};
use crate::Error;
use crate::bits::Bits;
use crate::table::layout::{Layout, Stage};
use crate::table::part::{Role, Squares};
use crate::table::rules::{FamilyRules, PartRules};
use crate::table::sheet::{Column, Goal, Sheet};
use crate::table::store::blocks::{self, Codec};
use crate::table::store::{Body, PackedSheet, Record};
use crate::table::summary::{SAMPLES, Summary, thin};

/// No move of a one-way man passes more ranks.
const LONGEST_ADVANCE: usize = 2;

/// A stage of some part of the family.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct StageId {
    part: usize,
    stage: usize,
}

/// A stage whose sheets are still at hand, by column.
struct Recent {
    level: usize,
    sheets: [Arc<Sheet>; 3],
}

/// One stage's results.
struct Finished {
    sheets: [Arc<Sheet>; 3],
    /// Empty if they stay plain, or are not stored.
    packed: Vec<PackedSheet>,
    summary: Summary,
}

/// Hears how a wave is getting on. It is given the shares of the part that lie before and within it.
pub(super) type WavePulse<'a> = &'a mut dyn FnMut([f64; 2], Headway) -> Result<(), Error>;

pub(super) struct Waves<'a, const W: usize> {
    job: &'a Job<'a>,
    parts: &'a [PartRules<'a, W>],
    host: usize,
    brief: Brief,
    /// Nothing if the part stays plain.
    codec: Option<Codec>,
    recent: BTreeMap<StageId, Recent>,
}

/// Solves a part whose needs are solved.
pub(super) fn solve<const W: usize>(
    job: &Job<'_>,
    rules: &FamilyRules<'_, W>,
    host: usize,
    codec: Option<Codec>,
    pulse: WavePulse<'_>,
) -> Result<Record, Error> {
    let parts: Vec<_> = job.plan.family.parts.iter().map(|part| rules.of_part(part)).collect();
    let brief = job.brief(host);
    Waves { job, parts: &parts, host, brief, codec, recent: BTreeMap::new() }.run(pulse)
}

impl<'a, const W: usize> Waves<'a, W> {
    fn layout(&self, part: usize) -> &'a Layout {
        &self.parts[part].part.layout
    }

    fn stage(&self, id: StageId) -> &'a Stage {
        &self.layout(id.part).stages()[id.stage]
    }

    fn run(mut self, pulse: WavePulse<'_>) -> Result<Record, Error> {
        let mut ids = Vec::new();
        for part in (0..self.parts.len()).filter(|&part| self.parts[part].part.host == self.host) {
            ids.extend((0..self.layout(part).stages().len()).map(|stage| StageId { part, stage }));
        }
        ids.sort_by_key(|&id| self.stage(id).level);
        let waves: Vec<_> =
            ids.chunk_by(|&one, &next| self.stage(one).level == self.stage(next).level).collect();

        let stages = self.layout(self.host).stages().len();
        let mut summary =
            Summary { has_wins: self.job.keeps_wins(self.host), ..Summary::default() };
        let mut body = Body::new(self.codec.is_some());
        let mut done = 0.0;
        for wave in waves {
            let level = self.stage(wave[0]).level;
            let furthest = LONGEST_ADVANCE * Layout::LEVELS_PER_RANK + 1;
            self.recent.retain(|_, recent| recent.level + furthest >= level);
            let share = wave.len() as f64 / ids.len() as f64;
            let results = self.solve_wave(wave, &mut |headway| pulse([done, share], headway))?;
            done += share;
            for (&id, mut finished) in wave.iter().zip(results) {
                self.recent.insert(id, Recent { level, sheets: finished.sheets.clone() });
                if id.part != self.host {
                    continue;
                }
                if let Some(inspect) = self.job.inspector {
                    inspect(id.part, self.stage(id), &finished.sheets)?;
                }
                let samples = finished.summary.samples.iter_mut();
                samples.for_each(|samples| thin(samples, SAMPLES.div_ceil(stages)));
                summary.add(&finished.summary, self.stage(id).weight);
                if !summary.has_wins {
                    finished.sheets[Column::Wins as usize] = Arc::default();
                }
                body.push(finished.sheets, finished.packed)?;
            }
        }
        summary.samples.iter_mut().for_each(|samples| thin(samples, SAMPLES));
        Ok(Record { summary, body })
    }

    /// Threads share out the stages, and those that are left over share each stage's slices.
    fn solve_wave(&self, wave: &[StageId], pulse: Pulse<'_>) -> Result<Vec<Finished>, Error> {
        let exits = self.exits(wave, pulse)?;
        let threads = self.job.options.threads;
        let inner = (threads / wave.len()).max(1);
        each(threads, wave.iter().zip(exits), pulse, &|(&id, exits), pulse| {
            let rules = &self.parts[id.part];
            let solution = stage::solve(rules, self.stage(id), exits, &self.brief, inner, pulse)?;
            let Solution { losses, wins, closed, summary } = solution;
            let sheets = [losses, wins, closed].map(Arc::new);
            let mut packed = Vec::new();
            if let Some(codec) = self.codec
                && id.part == self.host
            {
                for (column, sheet) in Column::ALL.into_iter().zip(&sheets) {
                    packed.push(self.pack(id, column, sheet, codec, inner, pulse)?);
                }
            }
            Ok(Finished { sheets, packed, summary })
        })
    }

    /// The exits of each stage of a wave. Each sheet that they lead to is unpacked once.
    fn exits(&self, wave: &[StageId], pulse: Pulse<'_>) -> Result<Vec<Vec<Exit<'a, W>>>, Error> {
        let mut users: BTreeMap<(StageId, Role), Vec<(usize, Passage<'a>)>> = BTreeMap::new();
        for (place, &id) in wave.iter().enumerate() {
            for passage in passages(self.parts, id.part, self.stage(id)) {
                let target = StageId { part: passage.target.part, stage: passage.stage };
                users.entry((target, passage.role)).or_default().push((place, passage));
            }
        }

        let mut exits: Vec<Vec<Exit<'a, W>>> = wave.iter().map(|_| Vec::new()).collect();
        for ((target, role), users) in users {
            let column = Column::after(role);
            let layout = self.layout(target.part);
            let (stored, sheet) = match self.recent.get(&target) {
                Some(recent) => (self.brief.goal, recent.sheets[column as usize].clone()),
                None => self.unpack(target, column, pulse)?,
            };
            // An exit of the attacker's that never wins is as good as none.
            if role == Role::Attacker && sheet.planes.is_empty() {
                continue;
            }
            let threads = if sheet.bytes() > 1 << 24 { self.job.options.threads } else { 1 };
            let made = each(threads, users, pulse, &|(place, passage), _| {
                let own = self.layout(wave[place].part);
                let is_cropped = passage.is_narrow(own, layout);
                let sheet = if is_cropped {
                    Arc::new(passage.crop(own, self.stage(wave[place]), layout, &sheet)?)
                } else {
                    sheet.clone()
                };
                let timing = Timing::new(self.brief.goal, stored, passage);
                let target_rules = &self.parts[target.part];
                Ok((place, Exit { passage, target_rules, sheet, is_cropped, timing }))
            })?;
            made.into_iter().for_each(|(place, exit)| exits[place].push(exit));
        }
        Ok(exits)
    }

    /// A sheet of another part, and what it measures.
    fn unpack(
        &self,
        id: StageId,
        column: Column,
        pulse: Pulse<'_>,
    ) -> Result<(Goal, Arc<Sheet>), Error> {
        let store = self.job.source(id.part);
        let sheet = match store.record(self.job.plan, id.part)? {
            Some(record) => {
                let mut go_on = || pulse(Headway::default());
                record.sheet(self.layout(id.part), id.stage, column, &mut go_on)?
            }
            None => Arc::default(),
        };
        Ok((store.goal, sheet))
    }

    fn pack(
        &self,
        id: StageId,
        column: Column,
        sheet: &Sheet,
        codec: Codec,
        threads: usize,
        pulse: Pulse<'_>,
    ) -> Result<PackedSheet, Error> {
        if column == Column::Wins && !self.job.keeps_wins(id.part) {
            return Ok(PackedSheet::new());
        }
        let rules = &self.parts[id.part];
        let layout = self.layout(id.part);
        let stage = self.stage(id);
        let is_reachable = self.reachable_by_defender();
        let wanted = |row: usize| {
            let squares = layout.array(stage, row);
            match column {
                Column::Closed => !Bits::NONE,
                _ if !layout.is_stored(squares) => Bits::NONE,
                Column::Losses => rules.standing(squares),
                Column::Wins if is_reachable(squares) => rules.unchecked(squares),
                Column::Wins => Bits::NONE,
            }
        };
        let row_bytes = column.row_bytes(layout.row_length);
        each(threads, blocks::of(sheet, row_bytes), pulse, &|block, _| block.pack(codec, &wanted))
    }

    /// Whether a move of the defender's in another part can lead to an array. With the most men, that move
    /// is a promotion, so one of the defender's free men stands in the promotion zone.
    fn reachable_by_defender(&self) -> impl Fn(Squares) -> bool + Sync {
        let layout = self.layout(self.host);
        let men = &self.parts[self.host].part.lineup.men;
        let mut zone = Bits::<W>::NONE;
        for transform in &layout.symmetry.transforms {
            let ranks = self.job.plan.referee.roster.zone(layout.size, Role::Defender.color());
            zone |= ranks.map(|square| usize::from(transform.forward[square])).collect();
        }
        let follows_captures = men.len() < crate::Table::MAX_PIECES;
        move |squares| {
            let is_promoted =
                |&slot: &usize| men[slot].role == Role::Defender && zone.has(squares[slot].into());
            follows_captures || layout.free.iter().any(is_promoted)
        }
    }
}
