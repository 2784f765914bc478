//! One thread's df-pn.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use nemoroth_core::{Move, Path, Position};

use super::choice::{Child, Choice};
use super::estimate::Estimator;
use super::table::{HOPELESS, Numbers, State};
use super::{Goal, Win};
use crate::{Network, SolveLimits};

/// The longest win that is looked for.
pub(super) const MAX_PLIES: usize = 2 * SolveLimits::MAX_MOVES as usize;

/// How many threads are in the positions with these low bits of their keys.
pub(super) type Visitors = [AtomicU8; 1 << 12];

pub(super) struct Search<'a> {
    pub(super) goal: &'a Goal<'a>,
    pub(super) path: Path<'a>,
    estimator: Estimator,
    /// None if the thread is alone.
    visitors: Option<&'a Visitors>,
    /// The children of each position on the path, one list after another.
    pub(super) children: Vec<Child>,
    pub(super) nodes: u64,
    /// The count of nodes at which the search returns to the root.
    end: u64,
    last_mate: Option<Move>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        goal: &'a Goal<'a>,
        network: &Network,
        visitors: Option<&'a Visitors>,
    ) -> Search<'a> {
        let path = Path::new(goal.game, MAX_PLIES);
        let estimator = Estimator::new(network);
        let children = Vec::new();
        let last_mate = None;
        Search { goal, path, estimator, visitors, children, nodes: 0, end: 0, last_mate }
    }

    /// Searches about so many nodes more, adds them to `spent`, and returns the root's state.
    pub(super) fn advance(&mut self, nodes: u64, spent: &AtomicU64) -> State {
        self.nodes = 0;
        self.end = nodes;
        let unlimited = Numbers { proof: HOPELESS, disproof: HOPELESS };
        let state = self.search(self.goal.game.position(), unlimited, 0);
        spent.fetch_add(self.nodes, Relaxed);
        state
    }

    /// Searches until the position is decided, or one of its numbers reaches its threshold.
    fn search(&mut self, position: &Position, threshold: Numbers, ply: usize) -> State {
        if ply >= MAX_PLIES {
            return State::FAILED;
        }
        let attacking = position.turn() == self.goal.attacker;
        let before = self.nodes;
        let first = self.children.len();
        self.expand(position, attacking);
        let state = loop {
            let visitors = |key| self.counter(key).map_or(0, |count| count.load(Relaxed));
            let choice = match Choice::among(&self.children[first..], attacking, visitors) {
                Ok(choice) => choice,
                Err(decided) => break decided,
            };
            let Numbers { proof, disproof } = choice.parent;
            if proof >= threshold.proof || disproof >= threshold.disproof || self.nodes >= self.end
            {
                break State::Open(choice.parent);
            }
            let Child { key, mv, is_guess, .. } = self.children[first + choice.index];
            let next = position.play_unchecked(mv);
            if is_guess {
                let state = self.glance_at_defence(&next, mv);
                self.goal.table.store(key, state, 0);
                let child = &mut self.children[first + choice.index];
                child.state = state;
                child.is_guess = false;
                continue;
            }
            self.path.try_push(&next);
            self.counter(key).map(|count| count.fetch_add(1, Relaxed));
            let state = self.search(&next, choice.threshold(threshold, attacking), ply + 1);
            self.counter(key).map(|count| count.fetch_sub(1, Relaxed));
            self.path.pop();
            self.children[first + choice.index].state = within_reach(state);
            if attacking {
                self.estimator.learn(mv, matches!(state, State::Won(_)));
            } else if matches!(state, State::Won(_)) {
                self.simulate_siblings(position, first, &next, ply);
            }
        };
        self.children.truncate(first);
        self.goal.table.store(position.key() ^ self.goal.salt, state, self.nodes - before);
        state
    }

    /// Lists the legal moves with what is known or guessed of each, until one decides the position.
    #[inline(never)]
    fn expand(&mut self, position: &Position, attacking: bool) {
        let mut next = *position;
        let first = self.children.len();
        for &mv in &position.legal_moves() {
            position.play_unchecked_into(mv, &mut next);
            let key = next.key() ^ self.goal.salt;
            let repeats = self.path.has_had(&next);
            // The path has no second occurrences, so any ban is the game's, and part of the salt.
            if !(repeats && self.path.bans(&next)) {
                self.goal.table.prefetch(key);
                self.children.push(Child {
                    key,
                    mv,
                    state: State::FAILED,
                    repeats,
                    is_guess: false,
                });
            }
        }
        self.nodes += (self.children.len() - first) as u64 + 1;
        let mut lead = None;
        for index in first..self.children.len() {
            let Child { key, mv, repeats, .. } = self.children[index];
            let state = match self.goal.table.probe(key) {
                Some(won @ State::Won(_)) => within_reach(won),
                _ if repeats => State::FAILED,
                Some(open) => open,
                None => {
                    position.play_unchecked_into(mv, &mut next);
                    if attacking
                        && !next.is_compelled()
                        && let replies @ 1.. = next.perft(1)
                    {
                        let lead = *lead.get_or_insert_with(|| self.estimator.lead(position));
                        let child = &mut self.children[index];
                        child.state = State::Open(self.estimator.guess(lead, mv, replies));
                        child.is_guess = true;
                        continue;
                    }
                    let state = if attacking {
                        self.glance_at_defence(&next, mv)
                    } else {
                        self.glance_at_attack(&next)
                    };
                    self.goal.table.store(key, state, 0);
                    state
                }
            };
            self.children[index].state = state;
            match state {
                State::Won(_) if attacking => return,
                State::Open(numbers) if !attacking && numbers.proof >= HOPELESS => return,
                _ => {}
            }
        }
    }

    /// The first state of the position after the attacker's move.
    #[inline(always)]
    fn glance_at_defence(&mut self, position: &Position, after: Move) -> State {
        match position.perft(1) {
            0 => {
                self.last_mate = Some(after);
                State::Won(Win { plies: 0, best: None })
            }
            replies => State::Open(self.estimator.after_attack(position, after, replies)),
        }
    }

    /// The first state of a position with the attacker to move. The last mate often mates again,
    /// and no ban can bar it, since no game goes on from there.
    #[inline(always)]
    fn glance_at_attack(&mut self, position: &Position) -> State {
        let mates = |&mv: &Move| position.is_legal(mv) && position.play_unchecked(mv).perft(1) == 0;
        match self.last_mate.filter(mates) {
            Some(mate) => State::Won(Win { plies: 1, best: Some(mate) }),
            None => State::Open(self.estimator.after_defence(position)),
        }
    }

    #[inline(always)]
    fn counter(&self, key: u64) -> Option<&AtomicU8> {
        self.visitors.map(|visitors| &visitors[key as usize % visitors.len()])
    }
}

/// A child's state, unless its win would make its parent's too long.
#[inline(always)]
pub(super) fn within_reach(state: State) -> State {
    match state {
        State::Won(win) if usize::from(win.plies) >= MAX_PLIES => State::FAILED,
        _ => state,
    }
}
