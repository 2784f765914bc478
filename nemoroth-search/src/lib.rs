//! A search engine for Nemoroth. [`Engine`] estimates, and [`Solver`] proves.
//!
//! ```
//! use nemoroth_core::Game;
//! use nemoroth_search::{Engine, Limits, Score};
//!
//! let mut game = Game::default();
//! for text in ["Bd3", "Gb6", "Be5", "Gd4"] {
//!     game.play_text(text)?;
//! }
//! let analysis = Engine::default().analyse(&game, &Limits::depth(12));
//! assert_eq!(analysis.lines[0].score, Score::Mate(-3));
//! # Ok::<(), nemoroth_core::MoveError>(())
//! ```

mod analysis;
mod best_line;
pub mod book;
pub mod drill;
mod engine;
mod error;
#[cfg(feature = "files")]
pub mod files;
mod forcing;
mod handicap;
pub mod job;
#[cfg(feature = "serde")]
mod json;
mod level;
mod limits;
#[cfg(feature = "matches")]
pub mod matches;
mod network;
mod options;
mod powers;
mod puzzle;
mod resignation;
mod review;
mod search;
mod slots;
mod solve;
mod suggestion;
mod table;
mod value;
mod why;

pub use analysis::{Analysis, Line, Score};
pub use engine::Engine;
pub use error::EngineError;
pub use job::Stop;
pub use level::Level;
pub use limits::{Clock, Limits};
#[doc(hidden)]
pub use network::NetworkInputs;
pub use network::{Network, NetworkError};
pub use options::Options;
pub use puzzle::{
    ListedPuzzle, Puzzle, PuzzleError, PuzzleFilter, PuzzleKind, PuzzleLog, PuzzleLogError,
    PuzzleResult, Response, Theme,
};
pub use review::{
    Judgement, Mistake, NoteError, OtherGame, Retry, RetryError, Review, ReviewNote,
    ReviewProgress, Standing, TurningPoint,
};
#[doc(hidden)]
pub use search::Tuning;
pub use solve::{Fate, FirstMoves, ProveError, Solution, SolveLimits, Solver};
#[doc(hidden)]
pub use solve::{Survey, Surveyor};
pub use suggestion::{PastGame, Suggestion};
pub use why::{Branch, Danger, Fact, FactKind, Reason, Why};

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
