//! Checking a proof that is a record's tree of variations.

use super::{Proof, ProofError};
use crate::{Game, Node, NodeId, Record};

impl Record {
    /// The tag that says after how many plies of the main line a proof starts; without it, 0. The
    /// moves before it count toward the repetition ban.
    pub const PROOF_PLY_TAG: &str = "ProofPly";

    /// Checks that the record's winner wins by force: the tree answers every legal move of the
    /// loser, and every line ends with the loser having none. Of the winner's moves in a position,
    /// only the first counts.
    pub fn check_proof(&self) -> Result<Proof, ProofError> {
        let winner = self.winner().ok_or(ProofError::NoWinner)?;
        let ply = self.tag(Record::PROOF_PLY_TAG).map_or(Ok(0), |text| text.trim().parse());
        let ply: usize = ply.map_err(|_| ProofError::BadStart)?;
        let root = [NodeId::ROOT].into_iter().chain(self.main_line()).nth(ply);
        let root = root.ok_or(ProofError::BadStart)?;
        let start = self.game_at(root).ok_or(ProofError::BadStart)?;
        let line = |game: &Game| start.algebraic_line(&game.moves()[ply..]);
        let played = |id: &NodeId| self.node(*id).and_then(Node::played);

        let mut proof = Proof { winner, ply, mate_in: 0, lines: 0, positions: 0 };
        let mut game = start.clone();
        // Each node that is still to be checked, with the plies that lead to its move.
        let mut pending = vec![(root, ply)];
        while let Some((id, before)) = pending.pop() {
            while game.moves().len() > before {
                game.undo();
            }
            if let Some(mv) = played(&id).filter(|_| id != root) {
                game.play(mv).map_err(|_| ProofError::Unfinished { line: line(&game), winner })?;
            }
            let mut replies = self.node(id).map_or(&[][..], Node::children);
            if game.position().turn() == winner {
                let unfinished = || ProofError::Unfinished { line: line(&game), winner };
                replies = replies.get(..1).ok_or_else(unfinished)?;
            } else {
                let is_answered = |mv| replies.iter().any(|reply| played(reply) == Some(mv));
                if let Some(mv) = game.legal_moves().into_iter().find(|&mv| !is_answered(mv)) {
                    let line = line(&game);
                    let defence = game.algebraic(mv);
                    return Err(ProofError::DefenceLeftOut { line, defence });
                }
            }
            let plies = game.moves().len();
            proof.positions += 1;
            proof.lines += usize::from(replies.is_empty());
            proof.mate_in = proof.mate_in.max((plies - ply).div_ceil(2) as u32);
            pending.extend(replies.iter().rev().map(|&reply| (reply, plies)));
        }
        Ok(proof)
    }
}
