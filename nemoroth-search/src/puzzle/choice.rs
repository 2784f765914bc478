//! The solver's level, and the puzzle that suits it next.
//!
//! The level follows a weighted staircase: a step up for a success and two down for a failure. It
//! settles where two puzzles in three are solved.

use std::collections::HashMap;

use super::log::Entry;
use super::{ListedPuzzle, PuzzleKind, PuzzleLog, PuzzleResult};
use crate::Level;

const STEPS_PER_LEVEL: u8 = 3;
const STEPS_DOWN: u8 = 2;
const TOP_STEP: u8 = 10 * STEPS_PER_LEVEL - 1;

/// The other attempts after which a failed puzzle comes back. Each further failure doubles them.
const WAIT: usize = 5;
const MOST_DOUBLINGS: u32 = 4;

impl PuzzleLog {
    /// The level of the puzzles that suit the solver. It starts at the lowest.
    pub fn level(&self) -> Level {
        Standing::after(&self.entries).staircase.level()
    }

    /// The numbers of the puzzles that were failed and not solved since, in rising order.
    pub fn failed(&self) -> Vec<usize> {
        let pasts = Standing::after(&self.entries).pasts.into_iter();
        let mut numbers: Vec<usize> =
            pasts.filter(|(_, past)| past.failures > 0).map(|(number, _)| number).collect();
        numbers.sort_unstable();
        numbers
    }

    /// The one of `puzzles` to pose next; `None` only if there are none.
    ///
    /// A failed puzzle comes back once it has waited, but not straight after another that came
    /// back. Otherwise it is a new one, as near to the solver's level as there is, and of the kind
    /// that has rested longest. Of those it is the shortest, and then the first. When none is new,
    /// the unsolved come before the solved, and then the one that has rested longest.
    pub fn next<'a>(&self, puzzles: &'a [ListedPuzzle]) -> Option<&'a ListedPuzzle> {
        let standing = Standing::after(&self.entries);
        puzzles.iter().min_by_key(|listed| standing.claim_of(listed))
    }
}

/// A puzzle's claim to be next. The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Due { seen: usize },
    New { distance: u8, is_easier: bool, kind_seen: Option<usize>, within: u32 },
    Unsolved { seen: usize },
    Solved { seen: usize },
    JustSeen,
}

/// What has happened to one puzzle.
#[derive(Default)]
struct Past {
    /// The place of its last attempt in the log.
    seen: usize,
    /// The failures since it was last solved.
    failures: u32,
    /// Whether it has ever been solved or failed.
    was_tried: bool,
}

/// What a log comes to.
#[derive(Default)]
struct Standing {
    attempts: usize,
    staircase: Staircase,
    pasts: HashMap<usize, Past>,
    /// The place in the log of each kind's last attempt.
    kinds_seen: HashMap<PuzzleKind, usize>,
    /// Whether the last attempt was at a puzzle that had been failed.
    ends_in_return: bool,
}

impl Standing {
    fn after(entries: &[Entry]) -> Standing {
        let puzzles = ListedPuzzle::all();
        let mut standing = Standing::default();
        for entry in entries {
            // A later release's log may name puzzles that this one lacks.
            if let Some(listed) = entry.number.checked_sub(1).and_then(|index| puzzles.get(index)) {
                standing.note(listed, entry.result);
            }
        }
        standing
    }

    fn note(&mut self, listed: &ListedPuzzle, result: PuzzleResult) {
        self.attempts += 1;
        self.kinds_seen.insert(listed.puzzle.kind(), self.attempts);
        let past = self.pasts.entry(listed.number).or_default();
        past.seen = self.attempts;
        self.ends_in_return = past.failures > 0;
        match result {
            PuzzleResult::Solved => past.failures = 0,
            PuzzleResult::Failed => past.failures += 1,
            PuzzleResult::Skipped => return,
        }
        // A later try shows what the solver remembers, and not how well it solves.
        if !past.was_tried {
            self.staircase.step(listed.level, result);
        }
        past.was_tried = true;
    }

    fn claim_of(&self, listed: &ListedPuzzle) -> Claim {
        let Some(past) = self.pasts.get(&listed.number) else {
            let level = self.staircase.level();
            return Claim::New {
                distance: listed.level.get().abs_diff(level.get()),
                is_easier: listed.level < level,
                kind_seen: self.kinds_seen.get(&listed.puzzle.kind()).copied(),
                within: listed.puzzle.within(),
            };
        };
        let seen = past.seen;
        let waited = self.attempts - seen;
        let wait = WAIT << past.failures.saturating_sub(1).min(MOST_DOUBLINGS);
        match past.failures {
            _ if waited == 0 => Claim::JustSeen,
            0 if past.was_tried => Claim::Solved { seen },
            1.. if waited >= wait && !self.ends_in_return => Claim::Due { seen },
            _ => Claim::Unsolved { seen },
        }
    }
}

#[derive(Default)]
struct Staircase {
    steps: u8,
    has_failed: bool,
}

impl Staircase {
    fn level(&self) -> Level {
        Level::new(1 + self.steps / STEPS_PER_LEVEL).unwrap_or(Level::MAX)
    }

    /// Solving an easier puzzle, or failing a harder one, says nothing new. Until the first failure
    /// a success is worth a whole level, so that a strong solver is soon where it belongs.
    fn step(&mut self, puzzle: Level, result: PuzzleResult) {
        match result {
            PuzzleResult::Solved if puzzle >= self.level() => {
                let rise = if self.has_failed { 1 } else { STEPS_PER_LEVEL };
                self.steps = (self.steps + rise).min(TOP_STEP);
            }
            PuzzleResult::Failed if puzzle <= self.level() => {
                self.steps = self.steps.saturating_sub(STEPS_DOWN);
                self.has_failed = true;
            }
            _ => {}
        }
    }
}
