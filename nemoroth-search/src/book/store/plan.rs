//! Choosing where effort pays.
//!
//! Every position has a cost, and the cheapest work is done first (drop-out expansion, after Lincke).
//! A ply adds to the cost, and more if its move is worse than the best, so the book grows along the
//! lines that good players choose. A position that looks decided is not widened but handed to the
//! solver, with more nodes at each attempt. Once those have grown large it is split: the winner's
//! best moves, and all of the loser's, become work of their own.
//!
//! Costs are in doublings of effort.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use nemoroth_core::Position;

use super::{Book, children, lead};
use crate::Score;
use crate::book::Lookup;

/// From this lead on, in hundredths, a position looks decided.
const DECIDED: i32 = 300;
/// A lead that is so much short of `SURE` doubles the nodes that a proof may be expected to take.
const PER_DOUBLING: f64 = 150.0;
const SURE: i32 = 1200;

const FIRST_ATTEMPT: u64 = 1 << 20;
/// The attempts after which a position is split, with the loser to move and with the winner.
const LAST_ATTEMPTS: [u64; 2] = [1 << 22, 1 << 24];

const PLY: f64 = 4.0;
/// For a ply of the player's own games, or within a split position.
const SHORT_PLY: f64 = 0.5;
/// For a move that gives the whole chance of winning away.
const REGRET: f64 = 40.0;

/// A plan gets one more piece of work for so many steps, so that a piece's share of the planning
/// stays small in any book.
const STEPS_PER_WORK: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    Search,
    /// With so many nodes.
    Prove(u64),
}

struct Planner<'a> {
    book: &'a Book,
    plies: usize,
    /// Each position to look at: its cost in hundredths, and its place in `steps`.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    steps: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    position: Position,
    cost: f64,
    ply: usize,
    /// Known once the position has been looked at.
    work: Option<Work>,
}

impl Book {
    /// The `count` positions from `root` on where effort pays most. The tree is widened to at most
    /// `plies`; proofs and the player's own lines go deeper.
    pub fn frontier(&self, root: &Position, plies: usize, count: usize) -> Vec<Position> {
        self.plan(root, plies, count)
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
    ) -> Vec<(Position, Work)> {
        let mut planner =
            Planner { book: self, plies, queue: BinaryHeap::new(), steps: Vec::new() };
        planner.push(Step { position: *root, cost: 0.0, ply: 0, work: None });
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
        let position = &step.position;
        let Some(score) = book.score(position) else {
            return self.push(Step { work: Some(Work::Search), ..step });
        };
        let child = |position, cost| Step {
            position,
            cost: step.cost + cost,
            ply: step.ply + 1,
            work: None,
        };
        for (_, next) in children(position) {
            if book.is_own(&next) {
                self.push(child(next, SHORT_PLY));
            }
        }
        let own = lead(score);
        let tried = book.entries.get(position).map_or(0, |entry| entry.tried);
        let last = LAST_ATTEMPTS[usize::from(own > 0)];
        let doublings = |nodes: u64| (nodes as f64 / FIRST_ATTEMPT as f64).log2();
        let is_decided = own.abs() >= DECIDED;
        if book.is_proved(position) || (!is_decided && step.ply >= self.plies) {
            return;
        }
        if is_decided && tried < last {
            let nodes = FIRST_ATTEMPT.max(4 * tried);
            let doubt = f64::from((SURE - own.abs()).max(0)) / PER_DOUBLING;
            let cost = step.cost + doublings(nodes) + doubt;
            return self.push(Step { cost, work: Some(Work::Prove(nodes)), ..step });
        }
        for (_, next) in children(position) {
            let worth = book.score(&next).map(Score::for_last_mover);
            let cost = match worth {
                _ if is_decided && own < 0 => SHORT_PLY + doublings(last),
                _ if is_decided => {
                    let shortfall = (own - worth.map_or(own, lead)).max(0);
                    SHORT_PLY + doublings(last) + f64::from(shortfall) / PER_DOUBLING
                }
                // That a blunder loses is worth knowing, however bad it is.
                Some(worth) if lead(worth).abs() < DECIDED => {
                    PLY + REGRET * (score.winning_chance() - worth.winning_chance()).max(0.0)
                }
                _ => PLY,
            };
            self.push(child(next, cost));
        }
    }
}
