//! Naming the right command for a file that was given in place of a game or a book. The crate that
//! owns a format says whether the file has it.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, bail};
use encoding_rs::UTF_8;
use nemoroth_core::{ProofGraph, Record};
use nemoroth_endgame::Table;
use nemoroth_search::book::BookFile;
use nemoroth_search::{Network, NetworkError};

use super::names::name;
use super::text::read_past_limit;

/// Refuses a mate table, a network or a book. The file at `path` begins with `bytes`.
pub(super) fn refuse_binary(path: &Path, bytes: &[u8]) -> Result<()> {
    if !bytes.contains(&0) {
        return Ok(());
    }
    refuse(path, as_table_or_network(path, bytes).or_else(|| as_book(path, bytes)))
}

pub(super) fn refuse_proof_graph(path: &Path, text: &str) -> Result<()> {
    refuse(path, as_proof_graph(path, text))
}

/// What a file that is no book holds, with the command that reads it.
pub fn in_place_of_book(path: &Path) -> Option<String> {
    let bytes = read_past_limit(File::open(path).ok()?).ok()?;
    let (text, ..) = UTF_8.decode(&bytes);
    as_table_or_network(path, &bytes)
        .or_else(|| as_proof_graph(path, &text))
        .or_else(|| as_games(path, &text))
}

fn refuse(path: &Path, advice: Option<String>) -> Result<()> {
    match advice {
        Some(advice) => bail!("{}: {advice}", name(path)),
        None => Ok(()),
    }
}

fn as_table_or_network(path: &Path, bytes: &[u8]) -> Option<String> {
    let path = word(path);
    if Table::has_signature(bytes) {
        return Some(format!(
            "it is a mate table; `nemoroth endgame stats --table {path}` reads it"
        ));
    }
    let is_network = !matches!(Network::from_bytes(bytes), Err(NetworkError::NotANetwork));
    is_network.then(|| format!("it is a network; `nemoroth analyse --network {path}` uses it"))
}

fn as_book(path: &Path, bytes: &[u8]) -> Option<String> {
    let path = word(path);
    BookFile::has_signature(bytes).then(|| {
        format!(
            "it is a book; `nemoroth book list {path}` shows its moves, \
             `nemoroth play --book-file {path}` plays from it, and \
             `nemoroth book export {path}` writes it as PGN"
        )
    })
}

fn as_proof_graph(path: &Path, text: &str) -> Option<String> {
    text.parse::<ProofGraph>().ok()?;
    Some(format!("it is a proof graph; `nemoroth solve --check {}` checks it", word(path)))
}

fn as_games(path: &Path, text: &str) -> Option<String> {
    let is_game = |record: Record| record.tags().next().is_some() || record.main_line().count() > 0;
    let path = word(path);
    Record::read_all(text).flatten().any(is_game).then(|| {
        format!(
            "it is a game record; `nemoroth book list built-in {path}` looks up its last position, \
             and `nemoroth book add mine.book {path}` makes a book of its moves"
        )
    })
}

/// The path as one word of a command line.
fn word(path: &Path) -> String {
    let path = path.display().to_string();
    if path.contains(' ') { format!("\"{path}\"") } else { path }
}
