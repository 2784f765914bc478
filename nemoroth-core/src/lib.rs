//! The rules of Nemoroth, Ralph Betza's chess variant, with its notation and diagrams.
//!
//! A [`Position`] is a small value that knows its legal turns. A [`Game`] adds the history, and with
//! it the ban on a third repetition, undo and the [`Outcome`]. A search of your own keeps that ban with
//! a [`Path`], and may evaluate by [`Mobility`].
//!
//! ```
//! use nemoroth_core::Game;
//!
//! let mut game = Game::default();
//! for text in ["Bd3", "Gb6", "Be5", "Gd4"] {
//!     game.play_text(text)?;
//! }
//! assert_eq!(game.legal_moves().len(), 3);
//!
//! let refusal = game.play_text("Hhh3").unwrap_err();
//! assert!(refusal.to_string().contains("must flee the Ghast on d4"));
//! # Ok::<(), nemoroth_core::MoveError>(())
//! ```

mod diagram;
mod effect;
mod fright;
mod game;
mod geometry;
mod guide;
mod illegal;
#[cfg(feature = "serde")]
mod json;
pub mod learning;
mod moves;
mod notation;
mod path;
mod piece;
mod position;
mod proof;
mod record;
mod rules;
mod square;

pub use diagram::Diagram;
pub use effect::{Effect, EffectKind, Effects};
pub use game::{Ending, Game, Outcome};
pub use illegal::{IllegalMove, Reason};
pub use moves::{Move, MoveList};
pub use notation::{FenError, MoveError, ParseError};
pub use path::Path;
pub use piece::{Color, Piece, PieceKind};
pub use position::{Bar, Compelled, Fault, Mobility, Position, Setup, SetupError, Trapped};
pub use proof::{Proof, ProofError, ProofGraph, ReplayedProof};
pub use record::{Arrow, ArrowColor, Command, CommentPart, Eval};
pub use record::{
    EditError, MoveNumber, Node, NodeId, Numbering, Record, RecordError, RecordFault,
};
pub use rules::{RuleOption, Rules};
pub use square::{Square, SquareSet, Squares};
