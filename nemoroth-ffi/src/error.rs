//! Error numbers, and the details of a failure.

use std::ffi::{CStr, CString};
use std::fmt::Display;

use libc::c_char;
use nemoroth_core::{FenError, IllegalMove, MoveError, Reason, RecordError, SetupError};
use nemoroth_endgame::Error as EndgameError;
use nemoroth_search::job::JobError;
use nemoroth_search::{EngineError, ProveError};

/// The result of a call. The numbers never change.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum nemoroth_status {
    /// Success.
    Ok = 0,
    /// A pointer that is needed is NULL.
    NullPointer = 1,
    /// The buffer is short; the size needed has been written.
    BufferTooSmall = 2,
    /// Text is not UTF-8.
    InvalidUtf8 = 3,
    /// A number is outside its limits.
    OutOfRange = 4,
    /// A struct's `size` is impossible, or it sets a field that this library does not know.
    BadStruct = 5,
    /// The system gave no memory or no thread.
    OutOfMemory = 6,
    /// The engine is searching, or the solver is solving.
    Busy = 7,
    /// What was asked for does not exist, such as a move to undo or a tag.
    NotFound = 8,
    /// A bug in the library. Free the handles that the call was given.
    Internal = 9,
    /// The time ran out while waiting.
    Timeout = 10,
    /// The work was ended before it had a result.
    Cancelled = 11,
    /// A table would pass the memory limit, or a proof its greatest size.
    TooLarge = 12,
    /// A file cannot be opened or read.
    UnreadableFile = 13,
    /// A file cannot be written.
    UnwritableFile = 14,
    /// A FEN or a setup is no valid position.
    InvalidPosition = 20,
    /// Text has the shape of no move.
    UnreadableMove = 21,
    /// Several legal moves fit.
    AmbiguousMove = 22,
    /// The move breaks a rule; nemoroth_error_reason says which.
    IllegalMove = 23,
    /// A game record cannot be read.
    InvalidRecord = 24,
    /// A king ending has a piece that is unreadable, unsupported or undefined, or too few or many.
    InvalidPiece = 25,
    /// Text fits no legal move of a king ending, or several.
    NoSuchMove = 26,
    /// A file is no network, is damaged, or has a format that this library does not know.
    InvalidNetwork = 27,
    /// A text is no proof, or the proof does not hold.
    InvalidProof = 28,
    /// A file is no mate table, is damaged, or has a format that this library does not know.
    InvalidTable = 29,
    /// A value of the tag Variant, FEN or SetUp contradicts the record's start or rules.
    ProtectedTag = 30,
    /// A file is no opening book, is damaged, or has a format that this library does not know.
    InvalidBook = 31,
}

const MESSAGES: &[(nemoroth_status, &CStr)] = &[
    (nemoroth_status::Ok, c"success"),
    (nemoroth_status::NullPointer, c"a pointer that is needed is NULL"),
    (nemoroth_status::BufferTooSmall, c"the buffer is too small"),
    (nemoroth_status::InvalidUtf8, c"the text is not UTF-8"),
    (nemoroth_status::OutOfRange, c"a number is out of range"),
    (nemoroth_status::BadStruct, c"a struct has a wrong size, or sets a field of a newer library"),
    (nemoroth_status::OutOfMemory, c"there is not enough memory"),
    (nemoroth_status::Busy, c"the engine is searching"),
    (nemoroth_status::NotFound, c"there is no such thing"),
    (nemoroth_status::Internal, c"the library met an internal error"),
    (nemoroth_status::Timeout, c"the time ran out"),
    (nemoroth_status::Cancelled, c"the work was cancelled"),
    (nemoroth_status::TooLarge, c"the table would pass the memory limit"),
    (nemoroth_status::UnreadableFile, c"the file cannot be read"),
    (nemoroth_status::UnwritableFile, c"the file cannot be written"),
    (nemoroth_status::InvalidPosition, c"the position is not valid"),
    (nemoroth_status::UnreadableMove, c"the text is not a move"),
    (nemoroth_status::AmbiguousMove, c"several legal moves fit"),
    (nemoroth_status::IllegalMove, c"the move is illegal"),
    (nemoroth_status::InvalidRecord, c"the game record cannot be read"),
    (nemoroth_status::InvalidPiece, c"the pieces are not valid"),
    (nemoroth_status::NoSuchMove, c"the text fits no single legal move"),
    (nemoroth_status::InvalidNetwork, c"the network file is not valid"),
    (nemoroth_status::InvalidProof, c"the proof does not hold"),
    (nemoroth_status::InvalidTable, c"the table's file is not valid"),
    (
        nemoroth_status::ProtectedTag,
        c"the tag follows from the game, and this value disagrees with it",
    ),
    (nemoroth_status::InvalidBook, c"the book's file is not valid"),
];

/// The rule that an illegal move breaks.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum nemoroth_reason {
    /// The error is not about an illegal move.
    None = 0,
    /// The game has ended.
    GameOver = 1,
    /// The square holds no piece, or none of the kind named.
    NoPiece = 2,
    /// No piece of the kind named moves in a way that ends on the square.
    NoneReaches = 3,
    /// The piece belongs to the other side.
    OpponentsPiece = 4,
    /// The piece is a statue or a Mummy.
    Immobile = 5,
    /// That kind of piece does not move so.
    OutOfReach = 6,
    /// The move enters an occupied square.
    Occupied = 7,
    /// A Leaf Pile enters a square with a statue or a Mummy.
    Inedible = 8,
    /// The move enters a square with ichor.
    Ichor = 9,
    /// The move ends in a Ghast's range, closer than it began.
    ApproachesGhast = 10,
    /// Under strict flight, the move ends in a Ghast's range at the same distance.
    KeepsDistance = 11,
    /// A Fiend slides past a gazed square.
    PassesGaze = 12,
    /// A Go Away screams with nothing adjacent.
    NothingToPush = 13,
    /// The turn saves no compelled piece.
    SavesNothing = 14,
    /// The turn brings about a position for the third time.
    Repetition = 15,
    /// The move was made for another position.
    OtherPosition = 16,
    /// The game has reached its limit of 100,000 plies.
    GameTooLong = 17,
}

/// The details of a failure.
#[derive(Clone, Debug)]
pub struct nemoroth_error {
    pub(crate) status: nemoroth_status,
    message: Option<CString>,
    reason: nemoroth_reason,
}

impl nemoroth_error {
    pub(crate) fn new(status: nemoroth_status, message: impl Display) -> Self {
        let message = CString::new(message.to_string().replace('\0', " ")).ok();
        nemoroth_error { message, ..status.into() }
    }
}

impl nemoroth_error {
    pub(crate) fn reworded(self, message: impl ToString) -> Self {
        nemoroth_error { reason: self.reason, ..Self::new(self.status, message.to_string()) }
    }
}

impl From<nemoroth_status> for nemoroth_error {
    fn from(status: nemoroth_status) -> Self {
        nemoroth_error { status, message: None, reason: nemoroth_reason::None }
    }
}

impl From<FenError> for nemoroth_error {
    fn from(error: FenError) -> Self {
        Self::new(nemoroth_status::InvalidPosition, error)
    }
}

impl From<SetupError> for nemoroth_error {
    fn from(error: SetupError) -> Self {
        Self::new(nemoroth_status::InvalidPosition, error)
    }
}

impl From<RecordError> for nemoroth_error {
    fn from(error: RecordError) -> Self {
        Self::new(nemoroth_status::InvalidRecord, error)
    }
}

impl From<EngineError> for nemoroth_error {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::OutOfMemory { .. } | EngineError::NoRoomForThreads => {
                Self::new(nemoroth_status::OutOfMemory, error)
            }
            _ => Self::new(nemoroth_status::OutOfRange, error),
        }
    }
}

impl From<EndgameError> for nemoroth_error {
    fn from(error: EndgameError) -> Self {
        let status = match error {
            EndgameError::Piece(_) => nemoroth_status::InvalidPiece,
            EndgameError::Position(_) => nemoroth_status::InvalidPosition,
            EndgameError::Move(_) => nemoroth_status::NoSuchMove,
            EndgameError::File(_) => nemoroth_status::InvalidTable,
            EndgameError::NoSuchPosition(_) => nemoroth_status::NotFound,
            EndgameError::TooLarge { .. } => nemoroth_status::TooLarge,
            EndgameError::OutOfMemory => nemoroth_status::OutOfMemory,
            EndgameError::Cancelled => nemoroth_status::Cancelled,
            _ => nemoroth_status::OutOfRange,
        };
        Self::new(status, error)
    }
}

impl From<MoveError> for nemoroth_error {
    fn from(error: MoveError) -> Self {
        match error {
            MoveError::Illegal(illegal) => illegal.into(),
            MoveError::Ambiguous { .. } => Self::new(nemoroth_status::AmbiguousMove, error),
            _ => Self::new(nemoroth_status::UnreadableMove, error),
        }
    }
}

impl From<IllegalMove> for nemoroth_error {
    fn from(error: IllegalMove) -> Self {
        let reason = match error.reason() {
            Reason::GameOver { .. } => nemoroth_reason::GameOver,
            Reason::NoPiece { .. } => nemoroth_reason::NoPiece,
            Reason::NoneReaches { .. } => nemoroth_reason::NoneReaches,
            Reason::OpponentsPiece { .. } => nemoroth_reason::OpponentsPiece,
            Reason::Immobile { .. } => nemoroth_reason::Immobile,
            Reason::OutOfReach { .. } => nemoroth_reason::OutOfReach,
            Reason::Occupied { .. } => nemoroth_reason::Occupied,
            Reason::Inedible { .. } => nemoroth_reason::Inedible,
            Reason::Ichor { .. } => nemoroth_reason::Ichor,
            Reason::ApproachesGhast { .. } => nemoroth_reason::ApproachesGhast,
            Reason::KeepsDistance { .. } => nemoroth_reason::KeepsDistance,
            Reason::PassesGaze { .. } => nemoroth_reason::PassesGaze,
            Reason::NothingToPush => nemoroth_reason::NothingToPush,
            Reason::SavesNothing { .. } => nemoroth_reason::SavesNothing,
            Reason::Repetition => nemoroth_reason::Repetition,
            Reason::GameTooLong => nemoroth_reason::GameTooLong,
            _ => nemoroth_reason::OtherPosition,
        };
        nemoroth_error { reason, ..Self::new(nemoroth_status::IllegalMove, error) }
    }
}

/// A short general message for any status number. It is never NULL, and never freed.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_status_message(status: i32) -> *const c_char {
    let known = MESSAGES.iter().find(|&&(known, _)| known as i32 == status);
    known.map_or(c"unknown status", |&(_, message)| message).as_ptr()
}

/// The status of the call that failed; NEMOROTH_STATUS_OK for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_error_status(error: Option<&nemoroth_error>) -> nemoroth_status {
    error.map_or(nemoroth_status::Ok, |error| error.status)
}

/// The place and the cause, in words for the user. It is never NULL, and lives as long as `error`.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_error_message(error: Option<&nemoroth_error>) -> *const c_char {
    match error.and_then(|error| error.message.as_ref()) {
        Some(message) => message.as_ptr(),
        None => nemoroth_status_message(nemoroth_error_status(error) as i32),
    }
}

/// The rule that an illegal move breaks; NEMOROTH_REASON_NONE for other errors and for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_error_reason(error: Option<&nemoroth_error>) -> nemoroth_reason {
    error.map_or(nemoroth_reason::None, |error| error.reason)
}

/// Releases an error.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_error_free(error: Option<Box<nemoroth_error>>) {
    drop(error);
}

impl From<JobError> for nemoroth_error {
    fn from(error: JobError) -> Self {
        match error {
            JobError::Busy => nemoroth_status::Busy.into(),
            JobError::NoThread(_) => Self::new(nemoroth_status::OutOfMemory, error),
            JobError::Timeout => nemoroth_status::Timeout.into(),
            _ => nemoroth_status::Internal.into(),
        }
    }
}

impl From<ProveError> for nemoroth_error {
    fn from(error: ProveError) -> Self {
        let status = match error {
            ProveError::Unsolved => nemoroth_status::NotFound,
            ProveError::TooLarge | ProveError::GraphTooLarge => nemoroth_status::TooLarge,
            _ => nemoroth_status::Cancelled,
        };
        Self::new(status, error)
    }
}
