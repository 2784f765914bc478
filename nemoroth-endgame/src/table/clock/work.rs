//! What a question needs worked out first: the DTZ of some parts, and the positions with a right to castle.
//!
//! A part needs a DTZ of its own only if that is asked for, or if it has mates that are longer than the
//! limit. To a zeroing move from elsewhere, any other part is as good as its distances to mate say.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::{ClockedTable, Question};
use crate::table::family::ROOT;
use crate::table::metric::Metric;
use crate::table::part::{Need, Role};
use crate::table::solve::Job;
use crate::table::{Listener, Progress, Value};
use crate::{Color, Error, Position};

impl<'a> Question<'a> {
    fn position(self) -> Option<&'a Position> {
        match self {
            Question::Probe(position) | Question::Moves(position) | Question::DtzOf(position) => {
                Some(position)
            }
            Question::Stats | Question::Dtz | Question::Highlights => None,
        }
    }
}

impl ClockedTable {
    /// Whether the answer has yet to be worked out. A position that is not the table's needs nothing.
    pub fn needs_work(&self, question: Question<'_>) -> bool {
        if matches!(question, Question::Highlights) {
            return self.table.highlights.get().is_none();
        }
        let position = question.position();
        if position.is_some_and(|position| self.table.plan.validate(position).is_err()) {
            return false;
        }
        let lacks = |metric: Metric<'_>| position.is_some_and(|it| !metric.castling_values.has(it));
        let lacks_dtz = || {
            let parts = self.parts_for(question)?;
            Ok::<_, Error>(
                !parts.is_empty() && (lacks(self.metric()) || !self.missing(parts)?.is_empty()),
            )
        };
        // An error is left for the work to report.
        lacks(self.table.to_mate()) || lacks_dtz().unwrap_or(true)
    }

    /// Does the work that a question needs, if any, calling `progress` as
    /// [`Table::new_with`](crate::Table::new_with) does. Its `mate_in` stays 0, except for the highlights.
    pub fn prepare(
        &self,
        question: Question<'_>,
        mut progress: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if !self.needs_work(question) {
            return Ok(());
        }
        if matches!(question, Question::Highlights) {
            return self.table.highlights(&mut progress).map(drop);
        }
        solve_castling(self.table.to_mate(), question, &mut progress)?;
        let parts = self.parts_for(question)?;
        if parts.is_empty() {
            return Ok(());
        }
        self.solve(&self.missing(parts)?, &mut progress)?;
        solve_castling(self.metric(), question, &mut progress)
    }

    /// The parts whose DTZ a question needs.
    fn parts_for(&self, question: Question<'_>) -> Result<Vec<usize>, Error> {
        let table = &self.table;
        let mut parts = Vec::new();
        match question {
            Question::Highlights => {}
            Question::Dtz => parts.extend(table.plan.family.hosts()),
            Question::Stats => {
                for part in [ROOT].into_iter().chain(table.plan.blacks_part()) {
                    parts.extend(self.has_long_mates(part)?.then_some(part));
                }
            }
            Question::Probe(position) | Question::Moves(position) | Question::DtzOf(position) => {
                let mut values = vec![table.probe(position)?];
                if matches!(question, Question::DtzOf(_)) {
                    parts.extend(self.parts_to_measure(position, values[0]));
                }
                if !matches!(question, Question::Probe(_)) {
                    for successor in table.successors(position)? {
                        values.push(table.to_mate().worth(&successor.next)?);
                    }
                }
                for value in values.into_iter().filter(|&value| !self.fits(position, value)) {
                    parts.extend(self.parts_to_measure(position, value));
                }
            }
        }
        // Only the totals need a DTZ that is the same as the distance to mate.
        if !matches!(question, Question::Stats) {
            parts.retain(|&part| !self.mates_directly(part));
        }
        Ok(parts)
    }

    /// The parts that have the DTZ of a position, or of a move from it, with this `value`.
    pub(super) fn parts_to_measure(&self, position: &Position, value: Value) -> Vec<usize> {
        let plan = &self.table.plan;
        let part_of = |attacker: Color| plan.place(position, attacker).map(|place| place.part);
        let mut parts = match value {
            Value::Draw => Vec::new(),
            // A right to castle can change a distance in any ending that it lasts into, for either side.
            _ if !position.castling.is_empty() => {
                let own = Color::ALL.into_iter().filter_map(part_of);
                plan.family.in_order(own, |_| Ok::<_, ()>(true)).unwrap_or_default()
            }
            Value::Win { .. } => Vec::from_iter(part_of(position.turn)),
            Value::Loss { .. } => Vec::from_iter(part_of(!position.turn)),
        };
        parts.retain(|&part| !self.mates_directly(part));
        parts
    }

    /// Whether no zeroing move has a share in any of a part's wins, so that the DTZ is the distance to mate.
    fn mates_directly(&self, part: usize) -> bool {
        let table = &self.table;
        let own = &table.plan.family.parts[part];
        let has_none = |mates: Result<bool, Error>| mates == Ok(false);
        let smaller = own.needs.iter().map(|need| need.part);
        has_none(table.leads_to_mates([part].into_iter()))
            || (own.layout.fixed.is_empty() && has_none(table.leads_to_mates(smaller)))
    }

    pub(super) fn has_long_mates(&self, part: usize) -> Result<bool, Error> {
        Ok(self.table.summary(part)?.longest().is_some_and(|plies| plies > self.limit.plies()))
    }

    /// Whether the distances to mate will not do for a part that another one needs.
    fn needs_own_dtz(&self, need: Need) -> Result<bool, Error> {
        let summary = self.table.summary(need.part)?;
        let lacks_wins = need.role == Role::Defender && !summary.has_wins;
        let has_mates = summary.longest().is_some();
        Ok(self.has_long_mates(need.part)? || (has_mates && (lacks_wins || !need.is_zeroing)))
    }

    /// Those of some parts, and of all that they need, whose DTZ is not at hand. Each comes after its needs.
    pub(super) fn missing(&self, parts: Vec<usize>) -> Result<Vec<usize>, Error> {
        let plan = &self.table.plan;
        let mut missing = Vec::new();
        for part in plan.family.in_order(parts, |need| self.needs_own_dtz(need))? {
            if self.distances.opened(part).is_none() && !plan.is_barren(part) {
                missing.push(part);
            }
        }
        Ok(missing)
    }

    /// Opens those of the `missing` parts that a tablebase has, and solves the rest.
    pub(super) fn solve(&self, missing: &[usize], listener: Listener<'_>) -> Result<(), Error> {
        if missing.is_empty() {
            return Ok(());
        }
        let plan = &self.table.plan;
        let store = &self.distances;
        // These may rest on distances to mate that stood in for what is about to be solved.
        self.castling_values.clear();
        for &part in missing.iter().filter(|&&part| store.has(plan, part)) {
            store.record(plan, part)?;
        }
        let to_mate = Some(&self.table.store);
        Job { plan, options: &self.table.options, store, to_mate, inspector: None }
            .run(missing, listener)
    }
}

fn solve_castling(
    metric: Metric<'_>,
    question: Question<'_>,
    listener: Listener<'_>,
) -> Result<(), Error> {
    let Some(position) = question.position().filter(|position| !position.castling.is_empty())
    else {
        return Ok(());
    };
    let listener = RefCell::new(listener);
    let go_on = || match listener.borrow_mut()(&Progress::default()) {
        ControlFlow::Break(()) => Err(Error::Cancelled),
        ControlFlow::Continue(()) => Ok(()),
    };
    let metric = Metric { go_on: &go_on, ..metric };
    // A position's value may be settled before all of its moves have been looked at.
    for successor in metric.table.referee().successors(position) {
        metric.value(&successor.next)?;
    }
    metric.value(position).map(drop)
}
