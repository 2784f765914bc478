//! Spending nodes and time.

use std::time::Duration;

use super::SolveLimits;
use crate::job::{Stop, Stopwatch};

/// The nodes between looks at the clock and the stop flag: well under a millisecond.
const POLL_INTERVAL: u64 = 1024;

/// A limit was reached before the answer.
#[derive(Debug)]
pub(crate) struct Spent;

/// A meter's limits from before a part of them was held back.
pub(super) struct Allowance {
    node_limit: u64,
    time: Option<Duration>,
}

pub(crate) struct Meter {
    pub(super) stop: Stop,
    pub(super) nodes: u64,
    node_limit: u64,
    stopwatch: Stopwatch,
    time: Option<Duration>,
}

impl Meter {
    pub(crate) fn new(limits: &SolveLimits, stop: &Stop) -> Meter {
        Meter {
            stop: stop.clone(),
            nodes: 0,
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            stopwatch: stop.stopwatch(),
            time: limits.time,
        }
    }

    #[inline(always)]
    pub(crate) fn spend_node(&mut self) -> Result<(), Spent> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) { self.check() } else { Ok(()) }
    }

    #[cold]
    pub(super) fn check(&self) -> Result<(), Spent> {
        let late = self.time_left() == Some(Duration::ZERO);
        let spent = late || self.stop.is_requested() || self.nodes >= self.node_limit;
        if spent { Err(Spent) } else { Ok(()) }
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.nodes)
    }

    /// Holds back all but so many nodes, and returns the limits for [`restore`](Meter::restore).
    pub(super) fn allow(&mut self, nodes: u64) -> Allowance {
        let whole = Allowance { node_limit: self.node_limit, time: self.time };
        self.node_limit = self.node_limit.min(self.nodes.saturating_add(nodes));
        whole
    }

    /// Holds back half of what is left, and returns the limits for [`restore`](Meter::restore).
    pub(super) fn reserve_half(&mut self) -> Allowance {
        let whole = self.allow(self.nodes_left().div_ceil(2));
        self.time = self.time.zip(self.time_left()).map(|(time, left)| time - left / 2);
        whole
    }

    pub(super) fn restore(&mut self, whole: Allowance) {
        self.node_limit = whole.node_limit;
        self.time = whole.time;
    }

    pub(super) fn time_left(&self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.elapsed()))
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }
}
