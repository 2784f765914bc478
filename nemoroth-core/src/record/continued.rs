//! Carrying a record on with the moves played, so that it loses nothing that it held.

use super::{NodeId, Record};
use crate::Game;

impl Record {
    /// A copy whose main line begins with `game`; `None` if their starts or rules differ.
    ///
    /// The main line goes on past the game where the record did. If the game leaves the old main
    /// line, that becomes a variation, with its result in a comment.
    ///
    /// ```
    /// use nemoroth_core::{Game, Record};
    ///
    /// let record: Record = "1. Bd3 0-1".parse()?;
    /// let mut game = Game::default();
    /// game.play_text("Ab1")?;
    /// let text = record.continued_with(&game).unwrap().to_string();
    /// assert!(text.contains("1. Ab1 (1. Bd3 {The result here was 0-1.}) *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn continued_with(&self, game: &Game) -> Option<Record> {
        if self.start() != game.start() {
            return None;
        }
        let mut record = self.clone();
        let mut id = record.add_line(NodeId::ROOT, game.moves()).ok()?;
        while let Some(parent) = record.node(id)?.parent() {
            record.promote(id).ok()?;
            id = parent;
        }

        let old_line = self.game();
        let new_line = record.game();
        if new_line == old_line {
            return Some(record);
        }
        // The result was the old line's, and stays with it unless the board shows it.
        let result = self.tag("Result").unwrap_or("*");
        if result != "*" && old_line.outcome().is_none() {
            let old_end = self.main_line().last().unwrap_or(NodeId::ROOT);
            record.node_mut(old_end)?.add_comment(&format!("The result here was {result}."));
        }
        record.set_winner(new_line.outcome().map(|outcome| outcome.winner));
        Some(record)
    }
}
