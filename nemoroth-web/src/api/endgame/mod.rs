//! Checkmate practice: pieces, their tables, and games against those.

pub mod article;
pub mod design;
mod material;
pub mod position;
pub mod practice;
pub mod tables;

use nemoroth_endgame::Error;

use super::ApiError;

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        match error {
            Error::Move(_) => Self::new("illegal_move", error),
            Error::TooLarge { .. } => {
                Self::over_limit(format!("{error}; take a smaller board, or use the command line"))
            }
            Error::OutOfMemory => Self::over_limit(error),
            Error::Cancelled => Self::cancelled(),
            _ => Self::bad_request(error),
        }
    }
}
