//! What can go wrong with a record, and where.

use thiserror::Error;

use super::{Record, single_spaced};
use crate::{Color, FenError, IllegalMove, MoveError, ParseError, Rules};

/// Why a game could not be read, or a warning about one that was, and the place in the text.
#[derive(Clone, Debug, Error)]
#[error("line {line}, column {column}: {consequence}{fault}")]
pub struct RecordError {
    line: usize,
    column: usize,
    fault: Box<RecordFault>,
    pub(super) consequence: &'static str,
}

impl RecordError {
    /// The line of the whole text, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character within the line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The cause.
    pub fn fault(&self) -> &RecordFault {
        &self.fault
    }

    /// Whether the fault is the whole text's and not one game's, so that nothing more is read.
    pub fn ends_reading(&self) -> bool {
        use RecordFault::{NotPlainText, TextTooLong, TooManyGames};
        matches!(*self.fault, NotPlainText(_) | TextTooLong | TooManyGames)
    }
}

/// The cause of a [`RecordError`].
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum RecordFault {
    /// A move is unreadable, ambiguous or illegal.
    #[error("move {label}: {cause}")]
    #[non_exhaustive]
    Move {
        /// The move as it was written, after its number: `2... Gd5`.
        label: String,
        /// What is wrong with it.
        cause: MoveError,
    },
    /// A move cannot be played, and the number before it is not the one that was due.
    #[error("move {label} is numbered `{written}`, so a move may be missing or repeated: {cause}")]
    #[non_exhaustive]
    Misnumbered {
        /// The move as it was written, after the number that was due.
        label: String,
        /// The number that it has.
        written: String,
        /// What is wrong with it.
        cause: MoveError,
    },
    /// A player passes. The text is the null move as it was written, after its number: `2... Z0`.
    #[error("move {0} is a null move, and in Nemoroth a player cannot pass")]
    NullMove(String),
    /// A move's number is not the one that was due.
    #[error("move {due} is numbered `{written}`, so a move may be missing or repeated")]
    #[non_exhaustive]
    WrongNumber {
        /// The number that it has.
        written: String,
        /// The number that was due.
        due: String,
    },
    /// The main line's numbers go back.
    #[error("move {number} comes after move {earlier}; a scoresheet must be in one column")]
    #[non_exhaustive]
    OutOfOrder {
        /// The number here.
        number: u32,
        /// The one before it.
        earlier: u32,
    },
    /// Prose or a `;` comment has what looks like moves.
    #[error("`{0}` is kept as a comment, and no move in it is played")]
    UnplayedMoves(String),
    /// An item among a move's effects is not among those that the move had, and may be the next move.
    #[error(
        "`{0}` stands among the effects of the move before, so it is kept as a comment and not played"
    )]
    MoveAmongEffects(String),
    /// A comment, a link or another tag has a FEN, and the game has none.
    #[error("the game does not start from `{0}`; for that, give it in a FEN tag")]
    UnusedFen(String),
    /// The text speaks of a rule option that the game does not have.
    #[error("the game is not played under {0}; for that, add [Variant \"nemoroth-{0}\"]")]
    UnusedRules(Rules),
    /// The `Variant` tag names an option that is not known.
    #[error("in the Variant tag, {0}")]
    UnknownRules(ParseError),
    /// This side has won on the board, and the result says otherwise.
    #[error("{0} has won on the board, which contradicts the game's result")]
    WrongResult(Color),
    /// This many warnings are left out, past [`Record::MAX_WARNINGS`].
    #[error("from here on, the game's other warnings are left out: {0} in all")]
    MoreWarnings(usize),
    /// The quoted move or position belongs to orthodox chess.
    #[error("this looks like orthodox chess, not Nemoroth: `{0}` cannot be played")]
    OrthodoxChess(String),
    /// The `Variant` tag names another game.
    #[error("the Variant tag says that this is a game of {0}, not of Nemoroth")]
    OtherVariant(String),
    /// The starting position is wrong.
    #[error("the starting position is wrong: {0}")]
    Fen(FenError),
    /// A tag is not of the form `[Name "value"]`.
    #[error("`{0}` is not a tag of the form [Name \"value\"]")]
    MalformedTag(String),
    /// The record gives two different results, or two starting positions.
    #[error("`{later}` contradicts the earlier `{earlier}`")]
    #[non_exhaustive]
    Contradiction {
        /// What the record said first.
        earlier: String,
        /// What it says here.
        later: String,
    },
    /// The moves begin at this number, and no position is given to begin from.
    #[error("the moves begin at number {0}: give the earlier ones, or the position in a FEN tag")]
    LateStart(u32),
    /// A `{` has no `}`.
    #[error("this comment is never closed with `}}`")]
    UnclosedComment,
    /// A `(` has no `)`.
    #[error("this variation is never closed with `)`")]
    UnclosedVariation,
    /// A variation or a mark has no move to belong to.
    #[error("a variation or a mark must follow a move")]
    NoMoveBefore,
    /// Text among the moves means nothing.
    #[error("`{0}` is not a move, a mark or a result; a comment goes in {{braces}}")]
    Unexpected(String),
    /// The text has neither moves nor tags.
    #[error("no game found: this is not a text of games, such as PGN or `1. Bd3 Gb6`")]
    NoGame,
    /// One game was asked for, and the text has more.
    #[error("a second game begins here, where only one was expected")]
    SecondGame,
    /// The text is the inside of a binary file.
    #[error("this is {0}; save the game as plain text")]
    NotPlainText(&'static str),
    /// A move has replacement characters in it.
    #[error("a character here is garbled: the file is not text, or was read in the wrong encoding")]
    Garbled,
    /// The text passes [`Record::MAX_BYTES`].
    #[error("the text is over the limit of {} MiB", Record::MAX_BYTES >> 20)]
    TextTooLong,
    /// The text passes [`Record::MAX_GAMES`].
    #[error("the text is over the limit of {} games, so the rest is not read", Record::MAX_GAMES)]
    TooManyGames,
    /// The game passes [`Record::MAX_TOKENS`].
    #[error(
        "the game is over the limit of {} moves, numbers, notes and other tokens",
        Record::MAX_TOKENS
    )]
    TooManyTokens,
    /// The variations pass [`Record::MAX_NESTING`].
    #[error("the variations are nested past the limit of {} deep", Record::MAX_NESTING)]
    NestedTooDeep,
}

/// Why a record was left as it was.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum EditError {
    /// The node was removed, or belongs to another record.
    #[error("the record has no such move")]
    NoSuchMove,
    /// The move cannot be played there.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The value of this tag, `Variant`, `SetUp` or `FEN`, contradicts the record's start or rules.
    #[error("the {0} tag follows from the game, and this value disagrees with its start or rules")]
    ProtectedTag(String),
}

/// A fault whose line and column are not yet worked out.
pub(super) struct Placed {
    /// In bytes, from the start of the whole text.
    pub offset: usize,
    pub fault: RecordFault,
}

impl RecordFault {
    pub(super) fn at(self, offset: usize) -> Placed {
        Placed { offset, fault: self }
    }
}

pub(super) fn contradiction(earlier: &str, later: &str) -> RecordFault {
    RecordFault::Contradiction { earlier: excerpt(earlier), later: excerpt(later) }
}

/// Enough of a user's text to recognise it in a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => single_spaced(&text[..end]) + "…",
        None => single_spaced(text),
    }
}

/// Turns rising byte offsets into lines and columns, in one pass however many games are bad.
pub(super) struct Locator<'a> {
    pub text: &'a str,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1, column: 1 }
    }

    pub fn error(&mut self, offset: usize, fault: RecordFault) -> RecordError {
        for c in self.text.get(self.offset..offset).unwrap_or("").chars() {
            self.offset += c.len_utf8();
            match c {
                '\u{feff}' => {}
                '\r' if self.text[self.offset..].starts_with('\n') => {}
                '\r' | '\n' => {
                    self.line += 1;
                    self.column = 1;
                }
                _ => self.column += 1,
            }
        }
        RecordError {
            line: self.line,
            column: self.column,
            fault: Box::new(fault),
            consequence: "",
        }
    }
}
