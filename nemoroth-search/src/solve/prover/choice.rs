//! Proof and disproof numbers: which child to search next, and for how long.

use nemoroth_core::Move;

use super::side::{LEAST_GROWTH, Side};
use super::size;
use super::state::{Numbers, State, Status, Win};

/// How much is known of a child.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Knowledge {
    /// Its state comes from its parent's policy, and its position may not have been made yet.
    Guessed,
    /// Its state comes from the network, or from searching it.
    Judged,
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) mv: Move,
    pub(super) state: State,
    pub(super) knowledge: Knowledge,
    /// The nodes that have been searched below it.
    pub(super) work: f32,
    /// Its key in the table, once its position has been made.
    pub(super) key: u64,
    reluctance: f32,
}

impl Child {
    #[inline(always)]
    pub(super) fn unknown(mv: Move) -> Child {
        let knowledge = Knowledge::Guessed;
        Child { mv, state: State::GIVEN_UP, knowledge, work: 0.0, key: 0, reluctance: 0.0 }
    }

    #[inline(always)]
    pub(super) fn judge(&mut self, state: State, work: f32, side: &Side) {
        self.knowledge = Knowledge::Judged;
        self.work = work;
        self.guess(state.within_reach(), side);
    }

    #[inline(always)]
    pub(super) fn guess(&mut self, state: State, side: &Side) {
        self.state = state;
        if let Status::Open(numbers) = state.status {
            self.reluctance = side.reluctance(numbers, state.size, self.work);
        }
    }

    #[inline(always)]
    pub(super) fn is_open(&self) -> bool {
        matches!(self.state.status, Status::Open(_))
    }
}

/// What a visit to a position may take.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) threshold: Numbers,
    /// The count of nodes at which it ends.
    pub(super) end: u64,
}

/// The most proving child.
pub(super) struct Choice {
    pub(super) index: usize,
    pub(super) parent: Numbers,
    own: Numbers,
    work: f32,
    /// How many times the next best child's reluctance is its own.
    lead: f32,
}

/// The size of a position's proof, by its children's.
#[inline(always)]
pub(super) fn size_above(children: &[Child], side: &Side) -> f32 {
    let sizes = children.iter().map(|child| child.state.size);
    if side.is_attacker { size::of_any(sizes) } else { size::of_all(sizes) }
}

impl Choice {
    /// The error is the parent's state, if its children decide that. `visitors` counts the other
    /// threads in a child.
    #[inline(always)]
    pub(super) fn among(
        children: &[Child],
        side: &Side,
        visitors: impl Fn(&Child) -> u8,
    ) -> Result<Choice, State> {
        let mut best = f32::INFINITY;
        let mut rival = f32::INFINITY;
        let mut chosen = None;
        let mut least = f32::INFINITY;
        let mut sum = 0.0;
        for (index, child) in children.iter().enumerate() {
            let own = match child.state.status {
                Status::Won(win) if side.is_attacker => {
                    return Err(State::won_by(child.mv, win, child.state.size));
                }
                Status::GivenUp if !side.is_attacker => return Err(State::GIVEN_UP),
                Status::Won(_) | Status::GivenUp => continue,
                Status::Open(own) => own,
            };
            let (minimised, added) = side.view(own.proof, own.disproof);
            least = least.min(minimised);
            sum += added;
            let reluctance = child.reluctance * (1.0 + side.crowding * f32::from(visitors(child)));
            rival = rival.min(best.max(reluctance));
            if reluctance < best || chosen.is_none() {
                best = reluctance;
                chosen = Some((index, own));
            }
        }
        let Some((index, own)) = chosen else { return Err(without_open_moves(children, side)) };
        let (proof, disproof) = side.view(least, sum);
        let parent = Numbers { proof, disproof };
        Ok(Choice { index, parent, own, work: children[index].work, lead: rival / best })
    }

    /// The child's allowance, given its parent's and the count of `nodes` so far.
    #[inline(always)]
    pub(super) fn allowance(&self, parents: Allowance, side: &Side, nodes: u64) -> Allowance {
        let view = |numbers: Numbers| side.view(numbers.proof, numbers.disproof);
        let (most_minimised, most_added) = view(parents.threshold);
        let (own_minimised, own_added) = view(self.own);
        let others_added = view(self.parent).1 - own_added;
        let minimised = most_minimised.min(own_minimised * self.lead * side.patience);
        let (proof, disproof) = side.view(
            minimised.max(own_minimised * side.least_growth),
            (most_added - others_added).max(own_added * LEAST_GROWTH),
        );
        let work = side.work_until_outdone(self.work, self.lead);
        let end = parents.end.min(nodes.saturating_add(work as u64));
        Allowance { threshold: Numbers { proof, disproof }, end }
    }
}

/// The state of a position whose attacks are all given up, or whose defences all lose.
#[inline(always)]
fn without_open_moves(children: &[Child], side: &Side) -> State {
    if side.is_attacker {
        return State::GIVEN_UP;
    }
    let wins = children.iter().filter_map(|child| Some(child.state.win()?.before(child.mv)));
    let longest = wins.max().unwrap_or(Win::GAME_OVER);
    State { status: Status::Won(longest), size: size_above(children, side) }
}
