//! A user's files: reading one within a size limit, and writing one so that nothing else is lost.

mod destination;
mod format;
mod games;
mod kept;
mod mistaken;
mod names;
mod origin;
mod text;

pub use destination::Destination;
pub use format::Format;
pub use games::{NewGames, replace_games};
pub use kept::{Kept, Stored};
pub use mistaken::in_place_of_book;
pub use names::{is_folder, is_stdin, is_stdout, name, names_a_folder};
pub use origin::{Origin, note_warnings};
pub use text::TextFile;

/// Makes a write past `ulimit -f` fail as on a full disk. By default it kills the program.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGXFSZ).thread_block();
}
