//! When the engine offers to resign.

use nemoroth_core::{Color, Game};

use crate::{Engine, Limits};

/// A side with less than this chance of winning is hopeless.
const HOPELESS: f64 = 0.02;
/// After so many of its moves in a row, it offers to resign.
const MOVES: usize = 6;
/// Of a search that only has to tell whether a game is lost.
const GLANCE_NODES: u64 = 2000;

impl Engine {
    /// Whether the side that has just moved should offer to resign: each of its last six moves has
    /// left it less than a 2% chance against an equal opponent, and the game is not over.
    ///
    /// The positions are judged afresh, by short searches with this engine's network. So the answer
    /// depends on the game alone, and not on the level or on what the engine has searched before.
    pub fn offers_to_resign(&self, game: &Game) -> bool {
        let is_long_enough = game.moves().len() >= 2 * MOVES - 1;
        if !is_long_enough || game.outcome().is_some() {
            return false;
        }
        let side = !game.position().turn();
        let mut judge = self.small_twin();
        let mut earlier = game.clone();
        (0..MOVES).all(|_| {
            let chance = judge.glance_at_chance(&earlier, side);
            earlier.undo();
            earlier.undo();
            chance < HOPELESS
        })
    }

    /// A side's chance of winning, by a short search.
    pub(crate) fn glance_at_chance(&mut self, game: &Game, side: Color) -> f64 {
        let analysis = self.analyse(game, &Limits::nodes(GLANCE_NODES));
        let movers = analysis.lines.first().map_or(0.0, |line| line.score.winning_chance());
        if side == game.position().turn() { movers } else { 1.0 - movers }
    }
}
