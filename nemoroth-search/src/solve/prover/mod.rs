//! Finding long wins, by depth-first proof-number search (df-pn).
//!
//! Only its wins count, and they do not depend on the path. A line that comes back to a position is
//! given up, unless that position is known to be won, and the defender gets every move that the game
//! itself does not ban. Each win therefore rests on shorter ones, so no line of it has a position
//! twice, and the ban can bar none of the attacker's moves.
//!
//! The price is that a position may be given up which another path would win (the graph history
//! interaction), and that wins which need the ban are left to the other searches.

mod choice;
mod estimate;
mod search;
mod simulation;
mod table;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};
use std::thread;

use nemoroth_core::{Color, Game, Move, Path, Position};

use super::Meter;
use crate::{Network, Stop};
use search::{Search, Visitors};
use table::{HOPELESS, State, Table};

/// The nodes after which a thread returns to the root, looks at the limits, and so also notices what
/// the others have proved: a few milliseconds.
const SLICE: u64 = 16_000;

pub(super) struct Prover {
    /// Made when it is first needed, since short wins do without it.
    table: Option<Table>,
    hash_mb: usize,
    pub(super) threads: usize,
    /// The position and the bans that the table's numbers are for.
    root: u64,
}

/// The attacker wins within so many plies. The move is its best, or the longest defence.
/// A longer win is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Win {
    plies: u8,
    pub(super) best: Option<Move>,
}

impl Win {
    /// The attacker's moves.
    pub(super) fn moves(self) -> u32 {
        u32::from(self.plies).div_ceil(2)
    }
}

/// One side's win in one game, and what all threads seek it with.
struct Goal<'a> {
    game: &'a Game,
    attacker: Color,
    table: &'a Table,
    salt: u64,
}

fn salt(attacker: Color, bans_key: u64) -> u64 {
    bans_key ^ [0, 0x9e37_79b9_7f4a_7c15][attacker as usize]
}

impl Prover {
    pub(super) fn new(hash_mb: usize) -> Prover {
        Prover { table: None, hash_mb, threads: 1, root: 0 }
    }

    /// Seeks the attacker's win, from where the last call left off, until the meter runs out.
    pub(super) fn prove(&mut self, game: &Game, attacker: Color, meter: &mut Meter) -> Option<Win> {
        while self.table.is_none() && self.hash_mb > 0 {
            self.table = Table::new(self.hash_mb).ok();
            // The memory is a limit, not a need.
            self.hash_mb /= 2;
        }
        let table = self.table.as_mut()?;
        let bans_key = Path::new(game, 0).bans_key();
        let root = game.position().key() ^ bans_key;
        if std::mem::replace(&mut self.root, root) != root {
            table.age();
        }
        let goal = &Goal { game, attacker, table, salt: salt(attacker, bans_key) };
        let visitors: &Visitors = &std::array::from_fn(|_| AtomicU8::new(0));
        let visitors = (self.threads > 1).then_some(visitors);
        let network = &Network::default();
        let dismissed = &Stop::default();
        let nodes = &AtomicU64::new(0);
        let assist = move || {
            let mut search = Search::new(goal, network, visitors);
            while !dismissed.is_requested() && is_open(search.advance(SLICE, nodes)) {}
        };
        let mut search = Search::new(goal, network, visitors);
        let mut lead = || {
            while meter.check().is_ok() {
                let state = search.advance(SLICE.min(meter.nodes_left()), nodes);
                meter.nodes += nodes.swap(0, Relaxed);
                match state {
                    State::Won(win) => return Some(win),
                    _ if is_open(state) => {}
                    _ => break,
                }
            }
            None
        };
        if self.threads == 1 {
            return lead();
        }
        thread::scope(|scope| {
            let _dismissal = dismissed.on_drop();
            for _ in 1..self.threads {
                // If the system has no more threads to give, those that started do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, assist);
            }
            lead()
        })
    }

    /// The attacker's win in a position, if one is stored that holds under these bans.
    pub(super) fn recall(
        &self,
        position: &Position,
        attacker: Color,
        bans_key: u64,
    ) -> Option<Win> {
        match self.table.as_ref()?.probe(position.key() ^ salt(attacker, bans_key))? {
            State::Won(win) => Some(win),
            State::Open(_) => None,
        }
    }
}

fn is_open(state: State) -> bool {
    matches!(state, State::Open(numbers) if numbers.proof < HOPELESS)
}
