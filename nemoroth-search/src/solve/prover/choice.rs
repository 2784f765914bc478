//! Proof and disproof numbers: which child to search next, and for how long.

use nemoroth_core::Move;

use super::Win;
use super::table::{HOPELESS, Numbers, State};

/// A child is searched until its number is so many times its best rival's. That saves going back
/// and forth between them (the 1+ε trick).
const PATIENCE: f32 = 1.9;
/// However the floats round, a child's numbers may grow by this much, so each visit gets somewhere.
const LEAST_GROWTH: f32 = 1.15;

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) key: u64,
    pub(super) mv: Move,
    pub(super) state: State,
    /// Whether the line has had the position. It is then given up, unless it is known to be won.
    pub(super) repeats: bool,
    /// Whether its numbers come from its parent's score, and not yet from its own.
    pub(super) is_guess: bool,
}

/// The most proving child.
pub(super) struct Choice {
    pub(super) index: usize,
    pub(super) parent: Numbers,
    own: Numbers,
    /// The number of the next best child.
    rival: f32,
}

/// The proof and disproof numbers as the mover sees them.
#[derive(Clone, Copy)]
struct MoversNumbers {
    /// The number of which the mover takes its children's least.
    minimised: f32,
    /// The number that it adds up over its children.
    added: f32,
}

impl MoversNumbers {
    #[inline(always)]
    fn of(Numbers { proof, disproof }: Numbers, attacking: bool) -> MoversNumbers {
        if attacking {
            MoversNumbers { minimised: proof, added: disproof }
        } else {
            MoversNumbers { minimised: disproof, added: proof }
        }
    }

    #[inline(always)]
    fn for_attacker(self, attacking: bool) -> Numbers {
        if attacking {
            Numbers { proof: self.minimised, disproof: self.added }
        } else {
            Numbers { proof: self.added, disproof: self.minimised }
        }
    }
}

impl Choice {
    /// The error is the parent's state, if its children decide that. `visitors` counts the other
    /// threads in a child, which make it look worse (virtual proof numbers).
    #[inline(always)]
    pub(super) fn among(
        children: &[Child],
        attacking: bool,
        visitors: impl Fn(u64) -> u8,
    ) -> Result<Choice, State> {
        let mut best = f32::INFINITY;
        let mut rival = f32::INFINITY;
        let mut chosen = None;
        let mut parent = MoversNumbers { minimised: HOPELESS, added: 0.0 };
        let mut longest = Win { plies: 0, best: None };
        for (index, child) in children.iter().enumerate() {
            let own = match child.state {
                State::Won(win) if attacking => {
                    return Err(State::Won(Win { plies: win.plies + 1, best: Some(child.mv) }));
                }
                State::Won(win) => {
                    longest = longest.max(Win { plies: win.plies + 1, best: Some(child.mv) });
                    continue;
                }
                State::Open(own) => own,
            };
            let MoversNumbers { minimised, added } = MoversNumbers::of(own, attacking);
            parent.minimised = parent.minimised.min(minimised);
            parent.added += added;
            let number = minimised * (1.0 + f32::from(visitors(child.key)));
            rival = rival.min(best.max(number));
            if number < best {
                best = number;
                chosen = Some((index, own));
            }
        }
        let parent = parent.for_attacker(attacking);
        match chosen {
            _ if parent.proof >= HOPELESS => Err(State::FAILED),
            Some((index, own)) => Ok(Choice { index, parent, own, rival }),
            None => Err(State::Won(longest)),
        }
    }

    /// The child's threshold, given its parent's.
    #[inline(always)]
    pub(super) fn threshold(&self, parents: Numbers, attacking: bool) -> Numbers {
        let most = MoversNumbers::of(parents, attacking);
        let own = MoversNumbers::of(self.own, attacking);
        let others_added = MoversNumbers::of(self.parent, attacking).added - own.added;
        let minimised = most.minimised.min(self.rival * PATIENCE).max(own.minimised * LEAST_GROWTH);
        let added = (most.added - others_added).max(own.added * LEAST_GROWTH);
        MoversNumbers { minimised, added }.for_attacker(attacking)
    }
}
