//! A book as PGN, and as the text of the built-in book.

use std::collections::HashSet;

use nemoroth_core::{Game, Move, NodeId, Position, Record};

use super::{Book, BookError, children};
use crate::book::{Lookup, text};
use crate::{Score, Standing};

/// With a comment on each, so many moves still make a file that can be read.
pub(super) const MAX_MOVES: usize = 200_000;

/// A move that is in the record, and whose replies are still to be added.
struct Branch {
    id: NodeId,
    mv: Option<Move>,
    /// The plies from the exported position, with this move.
    ply: usize,
}

/// A move to a position that the book has.
struct Reply {
    mv: Move,
    next: Position,
    score: Option<Score>,
    words: String,
}

impl Book {
    /// The game, and the book's moves for so many `plies` more, the best first. Each has as a comment
    /// the assessment that holds after its line. A position that was reached before is not gone through
    /// again.
    pub fn to_record(&self, game: &Game, plies: usize) -> Result<Record, BookError> {
        let mut record = Record::from_game(game);
        let root = record.main_line().last().unwrap_or(NodeId::ROOT);
        let mut seen: HashSet<_> = game.positions().iter().copied().collect();
        let mut line = game.clone();
        let mut pending = vec![Branch { id: root, mv: None, ply: 0 }];
        let mut written = 0;
        while let Some(Branch { id, mv, ply }) = pending.pop() {
            while line.moves().len() > game.moves().len() + ply.saturating_sub(1) {
                line.undo();
            }
            if ply == plies || mv.is_some_and(|mv| line.play(mv).is_err()) {
                continue;
            }
            let mut deeper = Vec::new();
            for Reply { mv, next, words, .. } in self.replies(&mut line) {
                let Ok(added) = record.add_line(id, &[mv]) else { continue };
                let is_new = seen.insert(next);
                if let Some(node) = record.node_mut(added) {
                    node.add_comment(&(words + if is_new { "" } else { "; transposes" }));
                }
                deeper.extend(is_new.then_some(Branch { id: added, mv: Some(mv), ply: ply + 1 }));
                written += 1;
            }
            pending.extend(deeper.into_iter().rev());
            if written > MAX_MOVES {
                return Err(BookError::TooLarge);
            }
        }
        Ok(record)
    }

    /// Best first. The game ends as it began.
    fn replies(&self, game: &mut Game) -> Vec<Reply> {
        let position = *game.position();
        let mut replies = Vec::new();
        for (mv, next) in children(&position) {
            if !self.has(&next) || game.play(mv).is_err() {
                continue;
            }
            let score = self.assessment(game).map(|assessment| assessment.score);
            game.undo();
            let words = match score.map(|score| Standing { turn: next.turn(), score }) {
                Some(standing) if self.is_proved(&next) => format!("proved: {standing}"),
                Some(standing) => format!("estimated: {standing}"),
                None if self.score(&next).is_some() => "not judged after a repetition".to_owned(),
                None => "not searched yet".to_owned(),
            };
            replies.push(Reply { mv, next, score, words });
        }
        replies.sort_by_key(|reply| (reply.score.map_or((2, 0), Score::rank), reply.mv));
        replies
    }

    /// The judged positions, as [`BuiltIn`](crate::book::BuiltIn) reads them. Past the first
    /// two plies, the moves of a proved position are left out.
    pub fn to_compact_text(&self, roots: &[Game]) -> String {
        let mut pending: Vec<_> = roots.iter().map(|game| (*game.position(), 0)).collect();
        let mut seen = HashSet::new();
        let mut lines = Vec::new();
        while let Some((position, ply)) = pending.pop() {
            if !self.has(&position) || !seen.insert(position) {
                continue;
            }
            lines.extend(self.stored(&position).map(|it| (text::name(&position), it.to_text())));
            if ply < 2 || !self.is_proved(&position) {
                pending.extend(children(&position).map(|(_, next)| (next, ply + 1)));
            }
        }
        lines.sort();
        lines.iter().map(|(name, assessment)| format!("{name};{assessment}\n")).collect()
    }
}
