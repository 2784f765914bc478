//! The king endings of chess and fairy chess: mate tables made on the spot, practice against them,
//! and verdicts on insufficient material.
//!
//! ```
//! use nemoroth_endgame::{BoardSize, Table, TableOptions, Value};
//!
//! let table = Table::new(BoardSize::CHESS, &["rook".parse()?], &TableOptions::default())?;
//! assert_eq!(table.stats().longest_mate(), Some(16));
//!
//! let position = "k7/8/1K6/8/8/8/8/7R w".parse()?;
//! assert_eq!(table.probe(&position)?, Value::Win { plies: 1 });
//! assert_eq!(table.moves(&position)?[0].0.to_string(), "h1h8");
//! # Ok::<(), nemoroth_endgame::Error>(())
//! ```

mod bits;
mod board;
mod castling;
mod diagram;
mod epd;
mod error;
mod fen;
#[cfg(feature = "serde")]
pub mod json;
mod legend;
mod limit;
mod material;
mod piece;
mod position;
mod practice;
mod reach;
mod referee;
mod roster;
mod survey;
mod symmetry;
mod table;
mod variant;

pub use board::{BoardSize, Color, Move, Square};
pub use error::Error;
pub use legend::Legend;
pub use limit::{Category, MoveLimit, Ruling};
pub use material::{DrawRule, Material, Verdict};
pub use piece::{
    Armies, Click, Landing, Mode, Picture, Piece, Ray, Special, SpecialKind, Stride, Symmetry, Tool,
};
pub use position::Position;
pub use practice::{Ending, Judgement, Practice, PracticeOptions};
pub use survey::Survey;
pub use table::{
    ClockedTable, Counts, Outlook, Progress, Question, Start, Stats, Table, TableOptions,
    Tablebase, Value, Zugzwang,
};
pub use variant::{Pawn, Variant};
