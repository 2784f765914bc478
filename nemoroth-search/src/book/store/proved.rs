//! The one way in which a book comes to call a position proved: by the checker.

use std::collections::HashMap;

use nemoroth_core::{Color, Game, Move, NodeId, Position, ProofGraph, Record, ReplayedProof};

use super::entry::{Entry, Finding};
use super::{BookError, children};
use crate::Score;
use crate::book::Assessment;

/// The winner's moves, by the keys of their positions. What is made from them is checked, so a
/// false match can do no harm.
#[derive(Default)]
pub(super) struct Moves(HashMap<u64, Known>);

#[derive(Clone, Copy)]
struct Known {
    mv: Move,
    /// To the end of the game.
    plies: u32,
}

impl Moves {
    /// Adds the moves of a proof. The first that was proved in a position stays, so none leads in a
    /// circle.
    pub(super) fn learn(&mut self, graph: &ProofGraph) -> Result<ReplayedProof, BookError> {
        Ok(graph.replay(|game, mv, plies| self.add(game.position(), mv, plies))?)
    }

    /// Adds the moves of a proof in PGN that has passed the checker.
    pub(super) fn learn_record(&mut self, record: &Record, winner: Color, start_ply: usize) {
        let mut pending = vec![(NodeId::ROOT, *record.start(), 0)];
        let mut found = Vec::new();
        while let Some((id, position, ply)) = pending.pop() {
            let is_forced = ply < start_ply || position.turn() == winner;
            let replies = record.node(id).map_or(&[][..], |node| node.children());
            for &reply in replies.iter().take(if is_forced { 1 } else { usize::MAX }) {
                let Some(mv) = record.node(reply).and_then(|node| node.played()) else { continue };
                found.extend((is_forced && ply >= start_ply).then_some((position.key(), mv)));
                pending.push((reply, position.play_unchecked(mv), ply + 1));
            }
        }
        for (key, mv) in found.into_iter().rev() {
            self.0.entry(key).or_insert(Known { mv, plies: 0 });
        }
    }

    pub(super) fn add(&mut self, position: &Position, mv: Move, plies: u32) {
        self.0.entry(position.key()).or_insert(Known { mv, plies });
    }

    /// Proves a position by these moves, as the first of a game.
    pub(super) fn prove(self, position: &Position, winner: Color) -> Result<Finding, BookError> {
        let choose = |game: &Game| Some(self.0.get(&game.position().key())?.mv);
        let graph = ProofGraph::of_strategy(&Game::new(*position), winner, choose)?;
        drop(self);
        Finding::checked(graph)
    }

    /// The winner's move, or the loser's that holds out longest.
    fn next(&self, position: &Position, winner: Color) -> Option<Move> {
        let known = |position: &Position| self.0.get(&position.key()).copied();
        if position.turn() == winner {
            return Some(known(position)?.mv);
        }
        let defences = children(position).filter_map(|(mv, next)| Some((known(&next)?.plies, mv)));
        defences.max().map(|(_, mv)| mv)
    }
}

impl Finding {
    /// What a proof shows, if it holds after any history.
    pub(super) fn checked(graph: ProofGraph) -> Result<Finding, BookError> {
        let position = *graph.game().position();
        let winner = graph.winner();
        let mut moves = Moves::default();
        let ReplayedProof { proof, is_lasting, .. } = moves.learn(&graph)?;
        if !graph.game().moves().is_empty() {
            return moves.prove(&position, winner).or(Err(BookError::NeedsBan));
        }
        if !is_lasting {
            return Err(BookError::NeedsBan);
        }
        let mut line = graph.game().clone();
        while moves.next(line.position(), winner).is_some_and(|mv| line.play(mv).is_ok()) {}
        let sign = if position.turn() == winner { 1 } else { -1 };
        let assessment = Assessment {
            score: Score::Mate(sign * proof.mate_in as i32),
            pv: line.moves().to_vec(),
        };
        let entry = Entry { assessment: Some(assessment), ..Entry::default() };
        Ok(Finding { position, entry, proof: Some(graph) })
    }
}
