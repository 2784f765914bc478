//! What the solver's tables still hold of a win that has been found.

use nemoroth_core::{Game, Move, Path, Position};

use super::{Fate, Solver};
use crate::analysis::WinningMove;

impl Solver {
    /// The mover's fastest stored win under these bans.
    pub(super) fn recall(&self, position: &Position, bans_key: u64) -> Option<WinningMove> {
        let provers = self.prover.recall(position, position.turn(), bans_key);
        let provers =
            provers.and_then(|win| Some(WinningMove { mv: win.best?, mate_in: win.moves() }));
        let engines = self.engine.as_ref().and_then(|engine| engine.recall_win(position, bans_key));
        provers.into_iter().chain(engines).min_by_key(|win| win.mate_in)
    }

    /// The line of a result in so many `moves`. After `start`, the loser takes
    /// the longest way that is stored.
    pub(super) fn line(
        &self,
        game: &Game,
        result: Fate,
        mut moves: u32,
        start: Vec<Move>,
    ) -> Vec<Move> {
        let mut line = game.clone();
        let bans_key = Path::new(game, 0).bans_key();
        let mut is_winners = result == Fate::Win;
        let mut given = start.into_iter();
        loop {
            let win = |position: &Position| {
                self.recall(position, bans_key).filter(|win| win.mate_in <= moves)
            };
            let next = given.next().or_else(|| match is_winners {
                true => Some(win(line.position())?.mv),
                false => {
                    let length = |mv| Some((win(&line.position().play_unchecked(mv))?.mate_in, mv));
                    line.legal_moves().into_iter().filter_map(length).max().map(|(_, mv)| mv)
                }
            });
            if moves == 0 || next.is_none_or(|mv| line.play(mv).is_err()) {
                return line.moves()[game.moves().len()..].to_vec();
            }
            moves -= u32::from(is_winners);
            is_winners = !is_winners;
        }
    }
}
