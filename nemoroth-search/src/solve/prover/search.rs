//! One thread's df-pn.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use nemoroth_core::{Move, Path, Position};

use super::Goal;
use super::choice::{Allowance, Child, Choice, Knowledge, size_above};
use super::estimate::Estimator;
use super::side::Side;
use super::state::{MAX_PLIES, Numbers, State, Status};

/// The nodes after which a thread asks whether to go on, and looks at what the others have proved.
const POLL_INTERVAL: u64 = 512;

/// How many threads are in the positions with these low bits of their keys.
pub(super) type Visitors = [AtomicU8; 1 << 12];

/// A position that is being searched.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) ply: usize,
    pub(super) side: &'static Side,
    /// The place of its first child in the search's list.
    pub(super) first: usize,
}

pub(super) struct Search<'a> {
    pub(super) goal: &'a Goal<'a>,
    pub(super) path: Path<'a>,
    pub(super) estimator: &'a mut Estimator,
    /// The children of each position on the path, one list after another.
    pub(super) children: Vec<Child>,
    pub(super) nodes: u64,
    pub(super) last_mate: Option<Move>,
    /// It is told the nodes since it was last asked.
    goes_on: &'a mut dyn FnMut(u64) -> bool,
    last_poll: u64,
    /// The keys of the positions on the path, from the root on.
    line: Vec<u64>,
    /// The search returns from every position at this ply or beyond.
    abandoned_from: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        goal: &'a Goal<'a>,
        estimator: &'a mut Estimator,
        goes_on: &'a mut dyn FnMut(u64) -> bool,
    ) -> Search<'a> {
        Search {
            goal,
            path: Path::new(goal.game, MAX_PLIES),
            estimator,
            children: Vec::new(),
            nodes: 0,
            last_mate: None,
            goes_on,
            last_poll: 0,
            line: vec![goal.key(goal.game.position())],
            abandoned_from: usize::MAX,
        }
    }

    /// Searches until the root is decided, it has had about so many nodes, or it is not to go on.
    pub(super) fn run(&mut self, nodes: u64) -> State {
        let end = self.nodes.saturating_add(nodes);
        let allowance = Allowance { threshold: Numbers::UNLIMITED, end };
        let work = self.goal.probe(self.line[0]).map_or(0.0, |stored| stored.work);
        // Even a new root's children may be known.
        let state = self.search(self.goal.game.position(), allowance, work.max(1.0));
        self.poll();
        state
    }

    /// Searches a position that has had so much `work`, until it is decided or the allowance is used up.
    fn search(&mut self, position: &Position, allowance: Allowance, work: f32) -> State {
        let ply = self.line.len() - 1;
        if ply >= MAX_PLIES {
            return State::GIVEN_UP;
        }
        let before = self.nodes;
        let first = self.children.len();
        let mut node = Node { position, ply, side: self.goal.side(position, work), first };
        self.expand(node, work == 0.0);
        let expanded = self.nodes;
        let state = loop {
            let side = self.goal.side(position, work + (self.nodes - before) as f32);
            if !std::ptr::eq(side, node.side) {
                node.side = side;
                self.children[first..].iter_mut().for_each(|child| child.guess(child.state, side));
            }
            let children = &self.children[first..];
            let visitors = |child: &Child| self.counter(child.key).map_or(0, |it| it.load(Relaxed));
            let choice = match Choice::among(children, side, visitors) {
                Ok(choice) => choice,
                Err(decided) => break decided,
            };
            let Numbers { proof, disproof } = choice.parent;
            let is_used_up = proof >= allowance.threshold.proof
                || disproof >= allowance.threshold.disproof
                || (self.nodes >= allowance.end && self.nodes > expanded);
            if is_used_up || ply >= self.abandoned_from {
                if let Some(won) = self.win_of_another_thread(ply) {
                    break won;
                }
                let size = size_above(children, side);
                break State { status: Status::Open(choice.parent), size };
            }
            let index = first + choice.index;
            if self.children[index].knowledge == Knowledge::Guessed {
                self.glance(node, index);
            } else {
                let allowance = choice.allowance(allowance, side, self.nodes);
                self.descend(node, index, allowance);
            }
        };
        let spent = self.nodes - before;
        self.estimator.appraiser.learn(
            self.goal,
            node,
            &self.children[first..],
            state,
            spent as f32,
        );
        self.children.truncate(first);
        self.goal.store(self.line[ply], state, spent);
        state
    }

    /// Searches the child at this place of the list.
    #[inline(always)]
    fn descend(&mut self, node: Node<'_>, index: usize, allowance: Allowance) {
        let Node { position, side, .. } = node;
        let Child { mv, key, work, .. } = self.children[index];
        let next = position.play_unchecked(mv);
        let before = self.nodes;
        self.path.try_push(&next);
        self.line.push(key);
        self.counter(key).map(|count| count.fetch_add(1, Relaxed));
        let state = self.search(&next, allowance, work);
        self.counter(key).map(|count| count.fetch_sub(1, Relaxed));
        self.line.pop();
        self.path.pop();
        let spent = self.nodes - before;
        self.children[index].judge(state, work + spent as f32, side);
        if self.abandoned_from >= self.line.len() {
            self.abandoned_from = usize::MAX;
        }
        if self.goal.visitors.is_some() {
            self.catch_up(node, spent);
        }
        if side.is_attacker {
            self.estimator.learn(mv, state.win().is_some());
        } else if state.win().is_some() {
            self.simulate_siblings(node, &next, state.size);
        }
    }

    /// Counts a position, and returns whether the line that leads to it is still wanted.
    #[inline(always)]
    pub(super) fn spend_node(&mut self) -> bool {
        self.nodes += 1;
        if self.nodes >= self.last_poll + POLL_INTERVAL {
            self.poll();
        }
        self.abandoned_from == usize::MAX
    }

    /// After a long visit to one child, other threads may have got on with the rest.
    fn catch_up(&mut self, Node { side, first, .. }: Node<'_>, spent: u64) {
        let children = &mut self.children[first..];
        if spent < 2 * children.len() as u64 {
            return;
        }
        for child in children.iter_mut().filter(|child| child.is_open()) {
            if child.knowledge == Knowledge::Judged
                && let Some(stored) = self.goal.probe(child.key)
            {
                child.judge(stored.state, stored.work, side);
            }
        }
    }

    #[inline(always)]
    fn win_of_another_thread(&self, ply: usize) -> Option<State> {
        self.goal.visitors.and_then(|_| self.goal.stored_win(self.line[ply]))
    }

    #[cold]
    fn poll(&mut self) {
        let nodes = self.nodes - std::mem::replace(&mut self.last_poll, self.nodes);
        self.goal.table.count(nodes);
        if !(self.goes_on)(nodes) {
            self.abandoned_from = 0;
        } else if let Some(ply) =
            (0..self.line.len()).find(|&ply| self.win_of_another_thread(ply).is_some())
        {
            self.abandoned_from = self.abandoned_from.min(ply);
        }
    }

    #[inline(always)]
    fn counter(&self, key: u64) -> Option<&'a AtomicU8> {
        self.goal.visitors.map(|visitors| &visitors[key as usize % visitors.len()])
    }
}
