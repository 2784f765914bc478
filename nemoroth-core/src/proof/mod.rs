//! Proofs of a win, and their checkers, which use the rules alone.

mod graph;
mod text;
mod tree;

use thiserror::Error;

pub use graph::{ProofGraph, ReplayedProof};

use crate::{Color, Game, Record};

/// What a record or a graph proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The side that wins against every defence.
    pub winner: Color,
    /// The plies of the game that lead to the proved position.
    pub ply: usize,
    /// The winner's moves in the longest line. A faster win may exist.
    pub mate_in: u32,
    /// The lines, each of which ends with the loser having no turn.
    pub lines: usize,
    /// The positions that the checker looked at. In a graph, many lines share them.
    pub positions: usize,
}

/// Why a text proves nothing. A `line` is the moves from the proved position, in algebraic form.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The record does not say who wins.
    #[error("the record names no winner: its result must be 1-0 or 0-1")]
    NoWinner,
    /// The tag that says where the proof starts names no place.
    #[error("the {} tag must be a number of plies within the main line", Record::PROOF_PLY_TAG)]
    BadStart,
    /// A legal move of the loser is not answered.
    #[error("{}, the defence {defence} is left out", place(line))]
    #[non_exhaustive]
    DefenceLeftOut {
        /// Where.
        line: String,
        /// The move, in algebraic form.
        defence: String,
    },
    /// A line ends on the winner's turn.
    #[error("{}, no move is given for {winner}", place(line))]
    #[non_exhaustive]
    Unfinished {
        /// Where.
        line: String,
        /// The side that was to win.
        winner: Color,
    },
    /// The text is neither plain PGN nor a whole graph of a known version.
    #[error("{cause}")]
    #[non_exhaustive]
    Unreadable {
        /// What is wrong with it.
        cause: String,
    },
    /// A graph is larger than [`ProofGraph::MAX_CHOICES`] or deeper than [`ProofGraph::MAX_PLIES`].
    #[error(
        "the proof has more than {} of the winner's moves, or a line of more than {} plies",
        ProofGraph::MAX_CHOICES,
        ProofGraph::MAX_PLIES
    )]
    TooLarge,
}

fn unreadable(cause: impl ToString) -> ProofError {
    ProofError::Unreadable { cause: cause.to_string() }
}

fn place(line: &str) -> String {
    if line.is_empty() { "at the start".to_owned() } else { format!("after {line}") }
}

impl Proof {
    /// Reads a proof, as PGN or as a [graph](ProofGraph), and checks it. Returns the game up to the
    /// proved position too.
    pub fn check(text: &str) -> Result<(Game, Proof), ProofError> {
        if text::is_graph(text) {
            let graph: ProofGraph = text.parse()?;
            return Ok((graph.game().clone(), graph.check()?));
        }
        let record = Record::read_proof(text).map_err(unreadable)?;
        let proof = record.check_proof()?;
        let mut game = record.game();
        while game.moves().len() > proof.ply {
            game.undo();
        }
        Ok((game, proof))
    }
}
