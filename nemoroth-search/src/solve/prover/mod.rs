//! Finding long wins, by depth-first proof-number search (df-pn), guided by a network that has
//! learned the sizes of proofs, and by its experience of the proof in hand.
//!
//! Only its wins count, and they do not depend on the path. A line that comes back to a position is
//! given up, unless that position is known to be won, and the defender gets every move that the game
//! itself does not ban. Each win therefore rests on shorter ones, so no line of it has a position
//! twice, and the ban can bar none of the attacker's moves.
//!
//! The price is that a position may be given up which another path would win (the graph history
//! interaction), and that wins which need the ban are left to the other searches.

mod appraiser;
mod choice;
mod estimate;
mod expansion;
mod experience;
mod goal;
mod likeness;
mod search;
mod side;
mod simulation;
pub(crate) mod size;
mod state;
mod survey;
mod table;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};
use std::thread;

use nemoroth_core::{Color, Game, Position};

pub use survey::{Survey, Surveyor};

use super::Meter;
use crate::{Network, Stop};
use estimate::Estimator;
use goal::Goal;
use search::{Search, Visitors};
use state::{State, Win};
use table::Table;

/// The network that has learned the sizes of proofs.
#[cfg(not(target_family = "wasm"))]
fn network() -> Network {
    Network::built_in(include_bytes!("sizes.nnue"))
}

/// A page would be a third larger with a second network, and the playing one's values do nearly as well.
#[cfg(target_family = "wasm")]
fn network() -> Network {
    Network::default()
}

/// The table grows so many times at once.
const GROWTH: usize = 8;

pub(super) struct Prover {
    /// Made when it is first needed, since short wins do without it.
    table: Option<Arc<Table>>,
    most_mb: usize,
    /// All that it has searched.
    nodes: u64,
    /// Decoded when it is first needed.
    network: Option<Network>,
    /// One for each thread that has worked so far.
    estimators: Vec<Estimator>,
    pub(super) threads: usize,
    last_root: u32,
}

impl Prover {
    pub(super) fn new(most_mb: usize) -> Prover {
        Prover {
            table: None,
            most_mb,
            nodes: 0,
            network: None,
            estimators: Vec::new(),
            threads: 1,
            last_root: 0,
        }
    }

    /// Another prover with the same table, which is made at its full size.
    #[cfg(feature = "book-store")]
    pub(super) fn colleague(&mut self) -> Prover {
        Prover { table: self.table(u64::MAX), ..Prover::new(0) }
    }

    pub(super) fn network(&mut self) -> Network {
        self.network.get_or_insert_with(network).clone()
    }

    /// The table, grown for so many more nodes. A short search would take longer to clear a large one.
    fn table(&mut self, nodes: u64) -> Option<Arc<Table>> {
        let present_mb = self.table.as_ref().map_or(0, |table| table.hash_mb);
        let wanted_mb = Table::hash_mb_for(self.nodes.saturating_add(nodes));
        while present_mb < wanted_mb.min(self.most_mb) {
            let mut hash_mb = self.most_mb;
            while hash_mb / GROWTH >= wanted_mb {
                hash_mb /= GROWTH;
            }
            match Table::new(hash_mb) {
                Ok(table) => {
                    self.table.iter().for_each(|old| table.absorb(old));
                    self.table = Some(Arc::new(table));
                    break;
                }
                // The memory is a limit, not a need.
                Err(_) => self.most_mb = hash_mb / 2,
            }
        }
        self.table.clone()
    }

    /// Seeks the attacker's win, from where earlier calls left off, until the meter runs out.
    pub(super) fn prove(&mut self, game: &Game, attacker: Color, meter: &mut Meter) -> Option<Win> {
        meter.check().ok()?;
        let table = self.table(meter.nodes_left())?;
        let visitors: &Visitors = &std::array::from_fn(|_| AtomicU8::new(0));
        let mut goal = Goal::new(game, attacker, &table);
        goal.visitors = (self.threads > 1).then_some(visitors);
        let goal = &goal;
        if std::mem::replace(&mut self.last_root, goal.root) != goal.root {
            table.age();
        }
        if self.estimators.len() < self.threads {
            let network = self.network();
            self.estimators.resize_with(self.threads, || Estimator::new(&network));
        }
        let (own, others) = self.estimators[..self.threads].split_first_mut()?;
        let dismissed = &Stop::default();
        let assisted = &AtomicU64::new(0);
        let assist = move |estimator| {
            let mut goes_on = |nodes| {
                assisted.fetch_add(nodes, Relaxed);
                !dismissed.is_requested()
            };
            Search::new(goal, estimator, &mut goes_on).run(u64::MAX);
        };
        let mut lead = || {
            let most = meter.nodes_left();
            let mut goes_on = |nodes| {
                let nodes = nodes + assisted.swap(0, Relaxed);
                meter.nodes += nodes;
                self.nodes += nodes;
                meter.check().is_ok()
            };
            Search::new(goal, own, &mut goes_on).run(most).win()
        };
        if others.is_empty() {
            return lead();
        }
        thread::scope(|scope| {
            let _dismissal = dismissed.on_drop();
            for estimator in others {
                // If the system has no more threads to give, those that started do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || assist(estimator));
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
        self.stored(position, attacker, bans_key)?.win()
    }

    /// The estimated [size] of the attacker's proof, if the position has been searched.
    pub(super) fn size(&self, position: &Position, attacker: Color, bans_key: u64) -> Option<f32> {
        Some(self.stored(position, attacker, bans_key)?.size)
    }

    fn stored(&self, position: &Position, attacker: Color, bans_key: u64) -> Option<State> {
        let key = position.key() ^ goal::salt(attacker, bans_key);
        Some(self.table.as_ref()?.probe(key, self.last_root)?.state)
    }
}

#[cfg(test)]
mod tests {
    use nemoroth_core::{Path, ProofGraph};

    use super::*;
    use crate::SolveLimits;

    /// Lines in these soon repeat.
    const CAGES: [&str; 4] = [
        "5M1h/5M2/5MMM/8/8/MMM5/2M5/A1M5 w - 1",
        "4M2l/4MMMM/8/8/8/8/MMMM4/H2M4 w - 1",
        "4M2h/4MMMM/8/8/8/MMM5/2M5/L1M5 b - 1",
        "8/8/8/8/8/8/Ah6/8 w - 1",
    ];

    /// The other searches would settle such positions before the prover had a turn.
    #[test]
    fn every_win_under_a_games_bans_passes_the_checker() {
        let mut prover = Prover::new(4);
        let mut random = fastrand::Rng::with_seed(1);
        let mut wins_under_bans = 0;
        for fen in CAGES.repeat(20) {
            let mut game = Game::new(fen.parse().unwrap());
            while let Some(mv) = random.choice(game.legal_moves())
                && game.moves().len() < 24
            {
                let bans = Path::new(&game, 0).bans_key();
                for attacker in Color::ALL {
                    let meter = &mut Meter::new(&SolveLimits::nodes(300), &Stop::default());
                    let Some(win) = prover.prove(&game, attacker, meter) else { continue };
                    let recall = |game: &Game| prover.recall(game.position(), attacker, bans)?.best;
                    let graph = ProofGraph::of_strategy(&game, attacker, recall);
                    let proof = graph.and_then(|graph| graph.check());
                    let proof = proof.unwrap_or_else(|_| panic!("{fen} {:?}", game.moves()));
                    assert!(proof.mate_in <= win.moves());
                    wins_under_bans += usize::from(bans != 0);
                }
                game.play(mv).unwrap();
            }
        }
        assert!(wins_under_bans > 20, "{wins_under_bans}");
    }
}
