//! What the referee asks of a player, and the player that is an engine in this process.

use std::time::Duration;

use nemoroth_core::{Color, Game, Move};

use super::limit::Limit;
use crate::{Clock, Engine, Limits, Score, Stop};

/// One side at one board. It lasts from game to game.
pub trait Player {
    /// How long it may think.
    fn limit(&self) -> Limit;

    /// Gets ready for a new game.
    fn begin_game(&mut self) -> Result<(), Fault>;

    /// Chooses a move in a game that is not over.
    fn think(&mut self, turn: &Turn<'_>) -> Result<Reply, Fault>;

    /// Tells it that it has forfeited the game, so that it can start afresh for the next.
    fn dismiss(&mut self) {}
}

/// A request for a move.
#[derive(Debug)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// The game so far.
    pub game: &'a Game,
    /// The time after which the mover has lost, if it can lose on time.
    pub deadline: Option<Duration>,
    /// Requested once the move is no longer wanted.
    pub stop: &'a Stop,
    /// White's, then Black's.
    pub(super) clocks: [Option<Clock>; 2],
}

impl Turn<'_> {
    /// A side's clock, if its limit is one.
    pub fn clock(&self, color: Color) -> Option<Clock> {
        self.clocks[color as usize]
    }
}

/// A player's move, and what it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The move.
    pub best: Move,
    /// The time to take from the player's clock.
    pub elapsed: Duration,
    /// The depth searched in plies, or 0.
    pub depth: u32,
    /// How the player thinks that it stands, if it says.
    pub score: Option<Score>,
}

impl Reply {
    /// A reply with no depth and no score.
    pub fn new(best: Move, elapsed: Duration) -> Reply {
        Reply { best, elapsed, depth: 0, score: None }
    }
}

/// Why a player loses a game that the rules had not decided.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Its program could not be started, for this reason.
    #[error("could not be started: {0}")]
    Unstartable(String),
    /// Its program closed its input or its output.
    #[error("crashed")]
    Crash,
    /// It did not answer within its timeout.
    #[error("stopped answering")]
    Hang,
    /// Its clock ran out.
    #[error("ran out of time")]
    Time,
    /// Its move was unreadable or illegal, for this reason.
    #[error("played an illegal move: {0}")]
    IllegalMove(String),
}

impl Fault {
    /// The heading under which it is counted: `crash`, `hang`, `time` or `illegal move`.
    pub fn cause(&self) -> &'static str {
        match self {
            Self::Unstartable(_) | Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Time => "time",
            Self::IllegalMove(_) => "illegal move",
        }
    }
}

/// An [`Engine`] in this process. It is cleared before each game.
#[derive(Debug)]
#[non_exhaustive]
pub struct EnginePlayer {
    /// The engine, whose settings may change between games.
    pub engine: Engine,
    /// How long it thinks.
    pub limit: Limit,
    /// The [`Clock::overhead`] that it allows for; none by default, since no pipe delays its moves.
    pub overhead: Duration,
}

impl EnginePlayer {
    /// A player that searches each move within `limit`.
    pub fn new(engine: Engine, limit: Limit) -> EnginePlayer {
        EnginePlayer { engine, limit, overhead: Duration::ZERO }
    }

    fn limits(&self, turn: &Turn<'_>) -> Limits {
        match self.limit {
            Limit::MoveTime(time) => Limits::time(time),
            Limit::Depth(depth) => Limits::depth(depth),
            Limit::Nodes(nodes) => Limits::nodes(nodes),
            Limit::Clock { .. } => {
                let clock = turn.clock(turn.game.position().turn());
                let clock = clock.map(|clock| Clock { overhead: self.overhead, ..clock });
                Limits { clock, ..Limits::default() }
            }
        }
    }
}

impl Player for EnginePlayer {
    fn limit(&self) -> Limit {
        self.limit
    }

    fn begin_game(&mut self) -> Result<(), Fault> {
        self.engine.clear();
        Ok(())
    }

    fn think(&mut self, turn: &Turn<'_>) -> Result<Reply, Fault> {
        let limits = self.limits(turn);
        let analysis = self.engine.analyse_with(turn.game, &limits, turn.stop, |_| {});
        let no_move = || Fault::IllegalMove("the game is over".to_owned());
        Ok(Reply {
            best: analysis.best.ok_or_else(no_move)?,
            elapsed: analysis.elapsed,
            depth: analysis.depth,
            score: analysis.lines.first().map(|line| line.score),
        })
    }
}

/// Lets players of different types meet.
impl<P: Player + ?Sized> Player for Box<P> {
    fn limit(&self) -> Limit {
        (**self).limit()
    }

    fn begin_game(&mut self) -> Result<(), Fault> {
        (**self).begin_game()
    }

    fn think(&mut self, turn: &Turn<'_>) -> Result<Reply, Fault> {
        (**self).think(turn)
    }

    fn dismiss(&mut self) {
        (**self).dismiss();
    }
}
