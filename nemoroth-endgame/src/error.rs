//! What can go wrong.

use thiserror::Error;

/// Why a piece, board, position or move is refused, or a table was not made.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Error {
    /// A piece's notation or letter is wrong or unsupported.
    #[error("{0}")]
    Piece(String),
    /// A board's size is wrong.
    #[error("{0}")]
    Board(String),
    /// A FEN is wrong, or its position is impossible or not one of the table's.
    #[error("{0}")]
    Position(String),
    /// A move is unreadable, ambiguous or illegal.
    #[error("{0}")]
    Move(String),
    /// The table has no position of the kind asked for.
    #[error("{0}")]
    NoSuchPosition(String),
    /// An option is outside its limits.
    #[error("{0}")]
    Option(String),
    /// A saved table is unreadable, damaged or of a later version, or a tablebase cannot be written.
    #[error("{0}")]
    File(String),
    /// The table would pass the memory limit.
    #[error("the table needs {} MiB, and the memory limit is {} MiB", .needed.div_ceil(1 << 20), .limit >> 20)]
    #[non_exhaustive]
    TooLarge {
        /// The bytes needed.
        needed: u64,
        /// The bytes allowed.
        limit: u64,
    },
    /// The system has too little memory for a table within the limit.
    #[error("the system has too little memory for this table")]
    OutOfMemory,
    /// The progress callback ended the work.
    #[error("cancelled")]
    Cancelled,
}

/// As much of a user's text as a message should repeat, in quotes.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).flat_map(char::escape_debug).collect();
    format!("\"{shown}{}\"", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
