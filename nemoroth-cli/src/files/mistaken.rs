//! Naming the right command for a file that was given in place of a game. The crate that owns a
//! format says whether the file has it.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use nemoroth_core::ProofGraph;
use nemoroth_endgame::Table;
use nemoroth_search::book::BookFile;
use nemoroth_search::{Network, NetworkError};

use super::names::name;

/// Refuses a mate table, a network or a book. The file at `path` begins with `bytes`.
pub(super) fn refuse_binary(path: &Path, bytes: &[u8]) -> Result<()> {
    if !bytes.contains(&0) {
        return Ok(());
    }
    let name = name(path);
    if Table::has_signature(bytes) {
        bail!(
            "{name}: it is a mate table; `nemoroth endgame stats --table {}` reads it",
            word(path)
        );
    }
    if !matches!(Network::from_bytes(bytes), Err(NetworkError::NotANetwork)) {
        bail!("{name}: it is a network; `nemoroth analyse --network {}` uses it", word(path));
    }
    if BookFile::has_signature(bytes) {
        bail!(
            "{name}: it is a book; `nemoroth book list {0}` shows its moves, and \
             `nemoroth book export {0}` writes them as PGN",
            word(path)
        );
    }
    Ok(())
}

pub(super) fn refuse_proof_graph(path: &Path, text: &str) -> Result<()> {
    ensure!(
        text.parse::<ProofGraph>().is_err(),
        "{}: it is a proof graph; `nemoroth solve --check {}` checks it",
        name(path),
        word(path)
    );
    Ok(())
}

/// The path as one word of a command line.
fn word(path: &Path) -> String {
    let path = path.display().to_string();
    if path.contains(' ') { format!("\"{path}\"") } else { path }
}
