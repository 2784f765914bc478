//! The Universal Chess Interface, as described in `docs/uci.md`.
//!
//! What is public here reads commands. It prints nothing and opens no file.

mod command;
mod game;
mod go;
mod inbox;
mod meanwhile;
mod options;
mod output;
mod perft;
pub(crate) mod session;

pub use command::{Command, Verb};
pub use game::CurrentGame;
pub use go::{Go, Search};
pub use options::Settings;
