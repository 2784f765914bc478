//! What one side can force within a few moves, found by trying every line. It uses only the rules,
//! so a task's answers do not change with the network.

use nemoroth_core::{Game, Move, PieceKind};
use serde::Deserialize;

/// What the hunter is after. Winning the game always counts.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    Win,
    /// The prey has a compelled piece.
    Compel,
    /// The prey's Ghast is gone, or is a statue.
    TakeGhast,
}

impl Feat {
    /// Whether the hunter, who has just moved, has done it.
    pub fn is_done(self, game: &Game) -> bool {
        let position = game.position();
        let is_met = match self {
            Feat::Win => false,
            Feat::Compel => position.is_compelled(),
            Feat::TakeGhast => position.live_of(position.turn(), PieceKind::Ghast).is_empty(),
        };
        is_met || game.legal_moves().is_empty()
    }

    /// Whether the hunter, who has just moved, has done it or can force it in `left` more moves.
    fn is_forced(self, game: &mut Game, left: u32) -> bool {
        if self.is_done(game) {
            return true;
        }
        left > 0 && game.legal_moves().into_iter().all(|reply| !self.escapes(game, reply, left))
    }

    /// Whether this move of the prey's outlasts the hunter's next `left` moves.
    pub fn escapes(self, game: &mut Game, reply: Move, left: u32) -> bool {
        after(game, reply, |game| {
            game.legal_moves().into_iter().all(|mv| !self.forces(game, mv, left))
        })
    }

    /// Whether this move of the hunter's does it within `left` moves, itself included.
    pub fn forces(self, game: &mut Game, mv: Move, left: u32) -> bool {
        left > 0 && after(game, mv, |game| self.is_forced(game, left - 1))
    }

    /// The hunter's move that does it soonest, and within `left` moves.
    pub fn fastest(self, game: &mut Game, left: u32) -> Option<Move> {
        let moves = choices(game);
        (1..=left)
            .find_map(|length| moves.iter().copied().find(|&mv| self.forces(game, mv, length)))
    }

    /// The prey's moves that hold out longest, where the hunter needs at most `left` more.
    pub fn longest_defences(self, game: &mut Game, left: u32) -> Vec<Move> {
        let mut replies = choices(game);
        for length in 1..left {
            let mut lasting = replies.clone();
            lasting.retain(|&reply| self.escapes(game, reply, length));
            if lasting.is_empty() {
                break;
            }
            replies = lasting;
        }
        replies
    }
}

/// The legal moves in a fixed order, those that compel first.
pub fn choices(game: &Game) -> Vec<Move> {
    let mut moves = game.legal_moves().into_vec();
    moves.sort_by_cached_key(|&mv| (!game.position().play_unchecked(mv).is_compelled(), mv));
    moves
}

/// Looks at the game after a legal move, and takes the move back.
pub fn after<T>(game: &mut Game, mv: Move, look: impl FnOnce(&mut Game) -> T) -> T {
    let is_played = game.play(mv).is_ok();
    let seen = look(game);
    if is_played {
        game.undo();
    }
    seen
}
