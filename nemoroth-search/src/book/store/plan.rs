//! Choosing where effort pays.
//!
//! Every position has a cost, and the cheapest work is done first (drop-out expansion, after Lincke).
//! A ply adds to the cost, and more if its move is worse than the best, so the book grows along the
//! lines that good players choose. A position that looks decided is not widened but handed to the
//! solver, with more nodes at each attempt, and costs what its [`Outlook`] says. Once the attempts have
//! grown large it is split: all of the loser's moves become work of their own, and the winner's by how
//! far their outlooks fall short of the best. Going deeper into a proof costs nothing more.
//!
//! Costs are in doublings of effort.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use nemoroth_core::{Color, Position};

use super::outlook::{FIRST_ATTEMPT, Outlook, Outlooks, Sizes};
use super::{Book, children};
use crate::Score;
use crate::book::Lookup;

/// Within a proof, smaller attempts come first by this much for each doubling.
const PER_DOUBLING_WITHIN: f64 = 0.05;

const PLY: f64 = 4.0;
/// For a ply of the player's own games.
const SHORT_PLY: f64 = 0.5;
/// For a move that gives the whole chance of winning away.
const REGRET: f64 = 40.0;

/// A plan gets one more piece of work for so many steps, so that a piece's share of the planning
/// stays small in any book.
const STEPS_PER_WORK: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    Search,
    Prove { winner: Color, nodes: u64 },
}

struct Planner<'a> {
    book: &'a Book,
    plies: usize,
    outlooks: Outlooks<'a>,
    /// Each position to look at: its cost in hundredths, and its place in `steps`.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    steps: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    position: Position,
    cost: f64,
    ply: usize,
    /// Whether it is a part of a split position, whose cost includes its own.
    is_within_proof: bool,
    /// Known once the position has been looked at.
    work: Option<Work>,
}

impl Book {
    /// The `count` positions from `root` on where effort pays most. The tree is widened to at most
    /// `plies`; proofs and the player's own lines go deeper.
    pub fn frontier(&self, root: &Position, plies: usize, count: usize) -> Vec<Position> {
        self.plan(root, plies, count, &Sizes::new())
            .into_iter()
            .take(count)
            .map(|(position, _)| position)
            .collect()
    }

    /// The cheapest work: `count` pieces, and more if they take long to find.
    pub(super) fn plan(
        &self,
        root: &Position,
        plies: usize,
        count: usize,
        sizes: &Sizes,
    ) -> Vec<(Position, Work)> {
        let outlooks = Outlooks::new(self, sizes);
        let mut planner =
            Planner { book: self, plies, outlooks, queue: BinaryHeap::new(), steps: Vec::new() };
        planner.push(Step {
            position: *root,
            cost: 0.0,
            ply: 0,
            is_within_proof: false,
            work: None,
        });
        let mut seen = HashSet::new();
        let mut plan = Vec::new();
        while let Some(Reverse((_, index))) = planner.queue.pop()
            && plan.len() < count.saturating_add(planner.steps.len() / STEPS_PER_WORK)
        {
            let step = planner.steps[index];
            match step.work {
                Some(work) => plan.push((step.position, work)),
                None if seen.insert(step.position) => planner.look_at(step),
                None => {}
            }
        }
        plan
    }
}

impl Planner<'_> {
    fn push(&mut self, step: Step) {
        self.queue.push(Reverse(((100.0 * step.cost) as u64, self.steps.len())));
        self.steps.push(step);
    }

    fn look_at(&mut self, step: Step) {
        let book = self.book;
        let Some(score) = book.score(&step.position) else {
            return self.push(Step { work: Some(Work::Search), ..step });
        };
        for (_, next) in children(&step.position) {
            if book.is_own(&next) {
                self.push(Step { is_within_proof: false, ..step.child(next, SHORT_PLY) });
            }
        }
        match book.likely_winner(&step.position) {
            _ if book.is_proved(&step.position) => {}
            Some(winner) => self.prove(step, winner),
            None if step.ply < self.plies => self.widen(step, score),
            None => {}
        }
    }

    fn widen(&mut self, step: Step, score: Score) {
        for (_, next) in children(&step.position) {
            let regret = match self.book.score(&next).map(Score::for_last_mover) {
                // That a blunder loses is worth knowing, however bad it is.
                Some(worth) if self.book.likely_winner(&next).is_none() => {
                    (score.winning_chance() - worth.winning_chance()).max(0.0)
                }
                _ => 0.0,
            };
            self.push(step.child(next, PLY + REGRET * regret));
        }
    }

    fn prove(&mut self, mut step: Step, winner: Color) {
        if !step.is_within_proof {
            step.cost += self.outlooks.of(&step.position, winner).cost().max(0.0);
            step.is_within_proof = true;
        }
        if let Some(nodes) = self.book.next_attempt(&step.position, winner) {
            let cost =
                step.cost + PER_DOUBLING_WITHIN * (nodes as f64 / FIRST_ATTEMPT as f64).log2();
            return self.push(Step { cost, work: Some(Work::Prove { winner, nodes }), ..step });
        }
        let outlook = |(_, next)| (next, self.outlooks.of(&next, winner));
        let parts: Vec<(Position, Outlook)> = children(&step.position).map(outlook).collect();
        let least = parts.iter().map(|(_, part)| part.cost()).fold(f64::INFINITY, f64::min);
        for (next, part) in parts {
            if self.book.score(&next).is_none() {
                self.push(step.child(next, 0.0));
            } else if self.book.likely_winner(&next) == Some(winner) {
                let shortfall =
                    if step.position.turn() == winner { part.cost() - least } else { 0.0 };
                self.push(step.child(next, shortfall));
            }
        }
    }
}

impl Step {
    fn child(&self, position: Position, cost: f64) -> Step {
        Step { position, cost: self.cost + cost, ply: self.ply + 1, work: None, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::book::Assessment;
    use crate::book::store::entry::Entry;

    /// White leads by 4.00 everywhere, and the line of first moves is split for so many plies.
    fn split_book(plies: usize) -> (Book, Vec<Position>) {
        let entry = |position: Position, tried| {
            let lead = if position.turn() == Color::White { 400 } else { -400 };
            let assessment = Some(Assessment { score: Score::Centipawns(lead), pv: Vec::new() });
            (position, Entry { assessment, tried, is_own: false })
        };
        let mut line = vec![Position::default()];
        let mut entries = Vec::new();
        for ply in 0..plies {
            entries.push(entry(line[ply], 1 << 25));
            entries.extend(children(&line[ply]).map(|(_, next)| entry(next, 0)));
            let (_, first) = children(&line[ply]).next().unwrap();
            line.push(first);
        }
        (Book::of(entries.into_iter().collect()), line)
    }

    #[test]
    fn a_split_goes_on_with_the_smallest_proof_however_deep() {
        let (book, line) = split_book(4);
        let defences = |ply: usize| children(&line[ply]).map(|(_, next)| next);
        let small = |position: Position| ((position.key(), Color::White), 10.0);
        let sizes: Sizes = defences(1).chain(defences(3)).map(small).collect();
        let wanted: HashSet<_> = defences(1).skip(1).chain(defences(3)).collect();
        let plan = book.plan(&line[0], 0, wanted.len(), &sizes);
        assert_eq!(HashSet::from_iter(plan.into_iter().map(|(position, _)| position)), wanted);
    }
}
