//! When a search ends.

use std::time::Duration;

use nemoroth_core::Move;

use crate::Analysis;

/// The limits of one search; the first that is reached ends it. With none, it runs until it is
/// stopped, reaches [`Limits::MAX_DEPTH`], or has long settled on a mate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The depth in plies.
    pub depth: Option<u32>,
    /// The number of positions to visit.
    pub nodes: Option<u64>,
    /// The time for this search.
    pub time: Option<Duration>,
    /// The mover's game clock, of which the engine takes what it sees fit.
    pub clock: Option<Clock>,
    /// Ends the search on finding a win in this many moves or fewer. As the only limit, it also
    /// ends the search once it is proved that there is none.
    pub mate: Option<u32>,
    /// If any of these moves is legal, only they are searched.
    pub root_moves: Vec<Move>,
}

impl Limits {
    /// The deepest search, in plies.
    pub const MAX_DEPTH: u32 = 100;

    /// A limit by depth alone.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A limit by nodes alone.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A limit by time alone.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// The depth, the moves, and the nodes and time that a search has left for another.
    pub(crate) fn left_after(&self, search: &Analysis) -> Limits {
        let time = self.time.into_iter().chain(self.clock.map(|clock| clock.allowance())).min();
        Limits {
            nodes: self.nodes.map(|nodes| nodes.saturating_sub(search.nodes)),
            time: time.map(|time| time.saturating_sub(search.elapsed)),
            clock: None,
            mate: None,
            ..self.clone()
        }
    }
}

/// The mover's clock in a timed game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until more time is given, if it will be.
    pub moves_to_go: Option<u32>,
    /// The time that each move loses outside the engine; 10 ms by default.
    pub overhead: Duration,
}

impl Clock {
    /// A clock for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, moves_to_go: None, overhead: Duration::from_millis(10) }
    }

    /// The time that an ordinary move takes on this clock.
    pub fn allowance(&self) -> Duration {
        const HORIZON: u32 = 20;
        let moves = self.moves_to_go.unwrap_or(HORIZON).clamp(1, HORIZON);
        (self.usable() / moves).saturating_add(self.increment / 4 * 3).min(self.usable() / 2)
    }

    /// The most that a hard move may take.
    pub(crate) fn ceiling(&self) -> Duration {
        self.allowance().saturating_mul(4).min(self.usable() / 5 * 3)
    }

    /// A reserve of twenty overheads rides out a busy machine's pauses.
    fn usable(&self) -> Duration {
        let reserve =
            self.overhead.saturating_mul(20).min(self.remaining / 4 * 3).max(self.overhead);
        self.remaining.saturating_sub(reserve)
    }
}
