//! Players that are UCI programs.

mod engine;
mod error;
mod offer;
mod player;
mod process;

pub use engine::{UciEngine, UciOption};
pub use error::UciError;
pub use player::UciPlayer;
