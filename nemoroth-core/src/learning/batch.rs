//! Many games, stepped together.

use std::mem;

use thiserror::Error;

use crate::{Game, IllegalMove, Move, Position};

/// Games that each get a move in one call, and start again when they end.
#[derive(Clone, Debug)]
pub struct Batch {
    start: Position,
    games: Vec<Game>,
    /// The games that the last step ended, in the places that they had.
    ended: Vec<Option<Game>>,
    max_plies: usize,
}

/// What a move did to its game in a [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The game goes on.
    Continues,
    /// The move won, and a new game has begun.
    Won,
    /// The game reached its limit on plies, and a new one has begun.
    CutOff,
}

/// Why a [`Batch`] was not made, or not stepped.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line describes its fields")]
pub enum BatchError {
    /// The number of games or their length is 0, or past a limit.
    #[error(
        "a batch holds 1 to {} games of 1 to {} plies, and at most {} plies in all",
        Batch::MAX_GAMES,
        Game::MAX_PLIES,
        Batch::MAX_TOTAL_PLIES
    )]
    Size,
    /// The starting position has no legal move.
    #[error("the game is over in the starting position")]
    GameOver,
    /// There is not one index for each game.
    #[error("the batch has {games} games, but got {given} moves")]
    #[non_exhaustive]
    Count { games: usize, given: usize },
    /// A game's index is no move's.
    #[error("game {game}: {index} is not the index of a move")]
    #[non_exhaustive]
    NoSuchMove { game: usize, index: usize },
    /// A game's move is illegal.
    #[error("game {game}: {cause}")]
    #[non_exhaustive]
    Illegal { game: usize, cause: IllegalMove },
}

impl Batch {
    /// The most games.
    pub const MAX_GAMES: usize = 1 << 16;
    /// The limit on the number of games times their greatest length. A ply takes about 500 bytes.
    pub const MAX_TOTAL_PLIES: usize = 1 << 23;

    /// So many games from `start`, each to be cut off after `max_plies`.
    pub fn new(start: Position, games: usize, max_plies: usize) -> Result<Batch, BatchError> {
        let fits = (1..=Batch::MAX_TOTAL_PLIES).contains(&games.saturating_mul(max_plies));
        if !fits || games > Batch::MAX_GAMES || max_plies > Game::MAX_PLIES {
            return Err(BatchError::Size);
        }
        let game = Game::new(start);
        match game.outcome() {
            Some(_) => Err(BatchError::GameOver),
            None => {
                Ok(Batch { start, games: vec![game; games], ended: vec![None; games], max_plies })
            }
        }
    }

    /// The games, none of which is over.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The games as the last step left them, before any started again. A learner needs the last
    /// position of one that was cut off, to estimate what would have followed.
    pub fn final_games(&self) -> impl ExactSizeIterator<Item = &Game> {
        self.ended.iter().zip(&self.games).map(|(ended, game)| ended.as_ref().unwrap_or(game))
    }

    /// Starts every game again.
    pub fn reset(&mut self) {
        self.games.iter_mut().for_each(Game::restart);
        self.ended.fill(None);
    }

    /// Plays in each game the move of that [index](Position::move_index). If any is illegal, no game
    /// changes.
    pub fn step(&mut self, indices: &[usize]) -> Result<Vec<Step>, BatchError> {
        if indices.len() != self.games.len() {
            return Err(BatchError::Count { games: self.games.len(), given: indices.len() });
        }
        let check = |(number, (game, &index)): (usize, (&Game, &usize))| {
            let mv = game.position().move_at(index);
            let mv = mv.ok_or(BatchError::NoSuchMove { game: number, index })?;
            game.check(mv).map(|()| mv).map_err(|cause| BatchError::Illegal { game: number, cause })
        };
        let moves: Vec<Move> =
            self.games.iter().zip(indices).enumerate().map(check).collect::<Result<_, _>>()?;
        let advance = |((game, ended), mv): ((&mut Game, &mut Option<Game>), Move)| {
            // The new game has no move yet, and takes over the memory of the one that ended.
            if let Some(old) = ended.take() {
                *game = old;
                game.restart();
            }
            game.play_checked(mv);
            let step = match game.outcome() {
                Some(_) => Step::Won,
                None if game.moves().len() == self.max_plies => Step::CutOff,
                None => return Step::Continues,
            };
            *ended = Some(mem::replace(game, Game::new(self.start)));
            step
        };
        Ok(self.games.iter_mut().zip(&mut self.ended).zip(moves).map(advance).collect())
    }
}
