//! The sizes that a short search gives a position and its moves, for the prover's network to learn.

use nemoroth_core::{Color, Game, Move, Position};

use super::choice::{Knowledge, size_above};
use super::estimate::Estimator;
use super::search::{Node, Search};
use super::state::Status;
use super::table::Table;
use super::{Goal, size};
use crate::{EngineError, Network};

const HASH_MB: usize = 4;

/// Estimates the sizes of proofs, each as the binary logarithm of the number of its lines.
///
/// This serves `nemoroth-lab`, and is no part of the stable interface.
pub struct Surveyor {
    table: Table,
    estimator: Estimator,
    /// Keeps what was found for earlier roots from being recalled. Labels that rest on a long
    /// experience are too noisy to learn from.
    salt: u64,
}

/// What a [`Surveyor`] has found.
pub struct Survey {
    /// What the prover's network should say of the position, for the mover and in hundredths.
    pub value: i32,
    /// The size of the position's proof.
    pub size: f32,
    /// The size after each move.
    pub moves: Vec<(Move, f32)>,
}

impl Surveyor {
    /// It searches with this network, or else with the prover's own.
    pub fn new(network: Option<Network>) -> Result<Surveyor, EngineError> {
        let estimator = Estimator::new(&network.unwrap_or_else(super::network));
        Ok(Surveyor { table: Table::new(HASH_MB)?, estimator, salt: 0 })
    }

    /// Forgets all that it has searched.
    pub fn forget(&mut self) {
        // The step must differ from an attacker's salt, or one side would recall the other's results.
        self.salt = self.salt.wrapping_add(0xd6e8_feb8_6659_fd93);
        self.table.age();
    }

    /// Judges every move, and searches so many nodes more. There is no survey if the game is over, or
    /// if the attacker's win was given up, which says little of the position itself.
    pub fn survey(&mut self, game: &Game, attacker: Color, nodes: u64) -> Option<Survey> {
        let position = game.position();
        let mut goal = Goal::new(game, attacker, &self.table);
        goal.salt ^= self.salt;
        let mut goes_on = |_| true;
        let mut search = Search::new(&goal, &mut self.estimator, &mut goes_on);
        search.judge_every_move(position);
        let state = search.run(nodes);
        search.judge_every_move(position);
        let children = &search.children;
        if children.is_empty() || matches!(state.status, Status::GivenUp) {
            return None;
        }
        let side = goal.side(position, 0.0);
        let size = size_above(children, side);
        let attackers = size::to_networks_value(size, side.is_attacker, children.len());
        let value = if side.is_attacker { attackers } else { -attackers };
        let moves = children.iter().map(|child| (child.mv, child.state.size)).collect();
        Some(Survey { value: value as i32, size, moves })
    }
}

impl Search<'_> {
    fn judge_every_move(&mut self, root: &Position) {
        self.children.clear();
        let node = Node { position: root, ply: 0, side: self.goal.side(root, 0.0), first: 0 };
        self.expand(node, false);
        for index in 0..self.children.len() {
            if self.children[index].knowledge == Knowledge::Guessed {
                self.glance(node, index);
            }
        }
    }
}
