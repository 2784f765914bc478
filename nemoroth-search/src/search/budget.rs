//! Spending nodes and time.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Aborted;
use super::team::Team;
use crate::job::Stopwatch;
use crate::{Limits, Stop};

/// The nodes between looks at the clock and the stop flag: well under a millisecond.
const POLL_INTERVAL: u64 = 256;

/// One thread's account. A clone has the same deadline, however late its thread starts.
#[derive(Clone)]
pub(super) struct Budget<'a> {
    pub(super) team: &'a Team,
    stop: &'a Stop,
    stopwatch: Stopwatch,
    /// When the search is broken off.
    deadline: Option<Duration>,
    /// What a game clock allows an ordinary move.
    allowance: Option<Duration>,
    node_limit: u64,
    /// The depth under way, which is broken off once another thread has finished it.
    pub(super) depth: u32,
    next_poll: u64,
    /// The nodes that the team has yet to hear of.
    nodes: u64,
}

impl<'a> Budget<'a> {
    pub(super) fn new(limits: &Limits, stop: &'a Stop, team: &'a Team) -> Budget<'a> {
        Budget {
            team,
            stop,
            stopwatch: stop.stopwatch(),
            deadline: limits
                .time
                .into_iter()
                .chain(limits.clock.map(|clock| clock.ceiling()))
                .min(),
            allowance: limits.clock.map(|clock| clock.allowance()),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            next_poll: POLL_INTERVAL.min(limits.nodes.unwrap_or(u64::MAX)),
            depth: u32::MAX,
            nodes: 0,
        }
    }

    #[inline(always)]
    pub(super) fn spend_node(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_poll {
            self.poll()?;
            if self.team.depth() >= self.depth {
                return Err(Aborted);
            }
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    pub(super) fn poll(&mut self) -> Result<(), Aborted> {
        let late = self.deadline.is_some_and(|deadline| self.elapsed() >= deadline);
        let spent = self.team.nodes.fetch_add(self.nodes, Relaxed) + self.nodes;
        self.nodes = 0;
        self.next_poll = 0;
        let stopped = self.stop.is_requested() || self.team.dismissed.is_requested();
        if late || stopped || spent >= self.node_limit {
            return Err(Aborted);
        }
        self.next_poll = POLL_INTERVAL.min(self.node_limit - spent);
        Ok(())
    }

    /// Whether a game clock has no time for another depth, given that this move deserves `share`
    /// of an ordinary one's time.
    pub(super) fn clock_says_move(&self, share: f64) -> bool {
        self.allowance
            .is_some_and(|usual| self.elapsed().as_secs_f64() >= usual.as_secs_f64() * share)
    }

    pub(super) fn nodes(&self) -> u64 {
        self.team.nodes.load(Relaxed) + self.nodes
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Clock;

    /// Times of every order of magnitude, from none to many days.
    fn times() -> impl Strategy<Value = Duration> {
        (any::<u32>(), 0..=32).prop_map(|(ms, shift)| Duration::from_millis(u64::from(ms) >> shift))
    }

    proptest! {
        #[test]
        fn a_clock_is_never_spent_whole(
            remaining in times(),
            increment in times(),
            overhead in times(),
            moves_to_go in proptest::option::of(0..50_u32),
            time in proptest::option::of(times()),
        ) {
            let clock = Clock { remaining, increment, moves_to_go, overhead };
            let limits = Limits { clock: Some(clock), time, ..Limits::default() };
            let stop = Stop::default();
            let team = Team::default();
            let deadline = Budget::new(&limits, &stop, &team).deadline.unwrap();
            prop_assert!(deadline <= remaining.saturating_sub(overhead) / 5 * 3);
            prop_assert!(deadline >= clock.allowance().min(time.unwrap_or(Duration::MAX)));
        }
    }
}
