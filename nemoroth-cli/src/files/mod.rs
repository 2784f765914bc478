//! A user's files: reading one within a size limit, and writing one so that nothing else is lost.

mod destination;
mod format;
mod games;
mod mistaken;
mod origin;
mod text;

use std::path::Path;

use anyhow::Result;
use nemoroth_search::Network;

pub use destination::Destination;
pub use format::Format;
pub use games::{NewGames, replace_games};
pub use origin::{Origin, note_warnings};
pub use text::TextFile;

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether `path` ends in a slash, so that it can be no file.
pub fn names_a_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

/// What messages call the input at `path`.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The network in a file. The fuzzer of UCI replaces this, so that it opens none.
pub fn read_network(path: &Path) -> Result<Network> {
    Ok(Network::load(path)?)
}

/// Makes a write past `ulimit -f` fail as on a full disk. By default it kills the program.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGXFSZ).thread_block();
}
