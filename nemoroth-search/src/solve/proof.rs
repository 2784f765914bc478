//! Writing a win out: one move for the winner, and every move for the loser.

use nemoroth_core::{Game, Move, NodeId, ProofError, ProofGraph, Record};
use thiserror::Error;

use super::strategy::Strategy;
use super::{Solution, SolveLimits, Solver};
use crate::Stop;

/// Why no proof was written.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ProveError {
    /// The solution is unknown, or belongs to another game.
    #[error("no win or loss has been proved for this position")]
    Unsolved,
    /// A limit was reached, or a stop requested.
    #[error("the limit was reached before the proof was written out")]
    Cancelled,
    /// The tree has more than [`Solver::MAX_PROOF_MOVES`] moves.
    #[error("the proof has more than {} moves", Solver::MAX_PROOF_MOVES)]
    TooLarge,
    /// The graph passes one of [`ProofGraph`]'s limits.
    #[error("{}", ProofError::TooLarge)]
    GraphTooLarge,
}

impl Solver {
    /// The most moves that a proof may have as a record.
    pub const MAX_PROOF_MOVES: usize = 500_000;

    /// The game, followed by the tree that proves its `solution`, as
    /// [`Record::check_proof`] reads it. Of the limits, only time and nodes count.
    pub fn proof(
        &mut self,
        game: &Game,
        solution: &Solution,
        limits: &SolveLimits,
    ) -> Result<Record, ProveError> {
        self.proof_with(game, solution, limits, &Stop::default())
    }

    /// As [`proof`](Solver::proof), but `stop` ends it too.
    pub fn proof_with(
        &mut self,
        game: &Game,
        solution: &Solution,
        limits: &SolveLimits,
        stop: &Stop,
    ) -> Result<Record, ProveError> {
        let strategy = Strategy::new(self, game, solution, limits, stop)?;
        let mut record = Record::from_game(game);
        let root = record.main_line().last().unwrap_or(NodeId::ROOT);
        record.set_winner(Some(strategy.winner));
        _ = record.set_tag(Record::PROOF_PLY_TAG, game.moves().len().to_string());
        let mut tree = Tree { strategy, game: game.clone(), record, written: 0 };
        tree.grow(root)?;
        Ok(tree.record)
    }

    /// As [`proof_with`](Solver::proof_with), but as a graph, which goes through each position
    /// once and so holds far larger proofs.
    pub fn proof_graph(
        &mut self,
        game: &Game,
        solution: &Solution,
        limits: &SolveLimits,
        stop: &Stop,
    ) -> Result<ProofGraph, ProveError> {
        let mut strategy = Strategy::new(self, game, solution, limits, stop)?;
        let winner = strategy.winner;
        let mut failure = ProveError::Unsolved;
        let choose = |game: &Game| strategy.choose(game).map_err(|cause| failure = cause).ok();
        match ProofGraph::of_strategy(game, winner, choose) {
            Ok(graph) => Ok(graph),
            Err(ProofError::TooLarge) => Err(ProveError::GraphTooLarge),
            Err(_) => Err(failure),
        }
    }
}

struct Tree<'a> {
    strategy: Strategy<'a>,
    game: Game,
    record: Record,
    written: usize,
}

impl Tree<'_> {
    /// Adds all below a node, with the longest line as the main one, and returns that line's plies.
    fn grow(&mut self, node: NodeId) -> Result<u32, ProveError> {
        if self.game.position().turn() == self.strategy.winner {
            let chosen = self.strategy.choose(&self.game)?;
            return Ok(self.add(node, chosen)?.1);
        }
        let mut replies = self.game.legal_moves();
        replies.sort_unstable();
        let mut longest = 0;
        for reply in replies {
            let (added, plies) = self.add(node, reply)?;
            if plies > longest {
                longest = plies;
                self.record.promote(added).map_err(|_| ProveError::Unsolved)?;
            }
        }
        Ok(longest)
    }

    fn add(&mut self, node: NodeId, mv: Move) -> Result<(NodeId, u32), ProveError> {
        self.written += 1;
        if self.written > Solver::MAX_PROOF_MOVES {
            return Err(ProveError::TooLarge);
        }
        self.game.play(mv).map_err(|_| ProveError::Unsolved)?;
        let added = self.record.add_line(node, &[mv]).map_err(|_| ProveError::Unsolved)?;
        let plies = self.grow(added)?;
        self.game.undo();
        Ok((added, plies + 1))
    }
}
