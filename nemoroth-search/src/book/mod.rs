//! Opening books: positions with their proved results or searched scores.
//!
//! A book knows nothing of how a position was reached. Its proofs repeat no position, so they hold
//! in any game that bans none which could still come about; other games get nothing from it.
//!
//! Every book is read through [`Lookup`]. [`BuiltIn`] is always there, and the feature `book-store`
//! adds `BookFile`, a book in a file that can be added to and grown. An engine plays from
//! any of them after [`set_book`](crate::Engine::set_book).
//!
//! ```
//! use nemoroth_core::Game;
//! use nemoroth_search::book::{BuiltIn, Lookup};
//!
//! let game = Game::default();
//! let lines = BuiltIn.moves(&game);
//! assert_eq!(lines.len(), game.legal_moves().len());
//! println!("the book's choice is {}", game.algebraic(lines[0].pv[0]));
//! ```

mod built_in;
mod play;
#[cfg(feature = "book-store")]
mod store;
mod text;

use std::cmp::Reverse;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use nemoroth_core::{Game, Move, Path, Position};

pub use built_in::BuiltIn;
#[doc(hidden)]
pub use built_in::CompactBook;
#[cfg(feature = "book-store")]
pub use store::{Book, BookError, BookFile, Damage, Findings, Growth, Progress, Tally, check};
pub(crate) use text::name as position_name;

use crate::{Line, Score};

/// What a book says of a position. A mate has passed the checker; any other score is an estimate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    /// From the mover's side.
    pub score: Score,
    /// A line of the proof, or the best move. It is empty if the game is over.
    pub pv: Vec<Move>,
}

/// A position's moves, best first, with what is proved apart from what is estimated.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Listing {
    /// Of the position itself.
    pub score: Option<Score>,
    /// The moves that are proved to win or to lose.
    pub proved: Vec<Line>,
    /// The moves that have only a searched score.
    pub estimated: Vec<Line>,
    /// The number of the other legal moves.
    pub unjudged: usize,
}

/// A book that engines can hold, on any thread.
pub type SharedBook = Arc<dyn Lookup + Send + Sync + RefUnwindSafe>;

/// Reading a book. A book of your own needs only [`stored`](Lookup::stored).
pub trait Lookup {
    /// What it has of a position, which holds if a game starts there.
    fn stored(&self, position: &Position) -> Option<Assessment>;

    /// Whether a position is from the user's own games.
    fn is_own(&self, _position: &Position) -> bool {
        false
    }

    /// The moves with which the user's own games go on from a game's position.
    fn own_moves(&self, game: &Game) -> Vec<Move> {
        let position = game.position();
        if !self.is_own(position) {
            return Vec::new();
        }
        let stays_own = |mv: &Move| self.is_own(&position.play_unchecked(*mv));
        game.legal_moves().into_iter().filter(stays_own).collect()
    }

    /// What it says of a game's position. Every answer for a game comes from here.
    fn assessment(&self, game: &Game) -> Option<Assessment> {
        self.stored(game.position()).filter(|_| applies_to(game))
    }

    /// The best line of a game's position.
    fn line(&self, game: &Game) -> Option<Line> {
        let Assessment { score, pv } = self.assessment(game)?;
        (!pv.is_empty()).then_some(Line { score, pv })
    }

    /// The moves whose positions it has judged, best first, each with its score for the mover.
    fn moves(&self, game: &Game) -> Vec<Line> {
        let mut copy = None;
        let line = |mv: Move| {
            // A long game is costly to copy, and mostly out of the book.
            self.stored(&game.position().play_unchecked(mv))?;
            let next: &mut Game = copy.get_or_insert_with(|| game.clone());
            next.play(mv).ok()?;
            let assessment = self.assessment(next);
            next.undo();
            let Assessment { score, pv } = assessment?;
            Some(Line { score: score.for_last_mover(), pv: [vec![mv], pv].concat() })
        };
        let mut lines: Vec<Line> = game.legal_moves().into_iter().filter_map(line).collect();
        lines.sort_by_key(|line| (Reverse(line.score.rank()), line.pv[0]));
        lines
    }

    /// All that it says of a game's position and of each move.
    fn listing(&self, game: &Game) -> Listing {
        let own = self.line(game);
        let mut lines = self.moves(game);
        // A proof has the winning move, though the book may not have the position after it.
        if let Some(win) = own.clone().filter(is_win)
            && !lines.iter().any(is_win)
        {
            lines.retain(|line| line.pv[0] != win.pv[0]);
            lines.insert(0, win);
        }
        let unjudged = game.legal_moves().len() - lines.len();
        let (proved, estimated) =
            lines.into_iter().partition(|line| matches!(line.score, Score::Mate(_)));
        Listing { score: own.map(|line| line.score), proved, estimated, unjudged }
    }

    /// The lines to choose a move from: a proved win, or every legal move if all are judged.
    fn choices(&self, game: &Game) -> Vec<Line> {
        match (self.line(game).filter(is_win), self.moves(game)) {
            (Some(win), _) => vec![win],
            (None, all) if all.len() == game.legal_moves().len() => all,
            _ => Vec::new(),
        }
    }
}

fn is_win(line: &Line) -> bool {
    matches!(line.score, Score::Mate(1..))
}

/// Whether what a book has of the game's position holds in this game.
pub fn applies_to(game: &Game) -> bool {
    Path::new(game, 0).bans_key() == 0
}
