//! What a file's name says that it holds.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use nemoroth_endgame::Table;
use nemoroth_search::book::BookFile;

/// Formats that `mime_guess` does not know.
const UNREGISTERED: [&str; 6] = ["cbh", "cbv", "epd", "fen", "nnue", "zst"];
/// Media types that any text, or any bytes, may have.
const NONCOMMITTAL: [&str; 3] = ["text/plain", "text/markdown", "application/octet-stream"];
/// So much of a file holds its signature.
const SIGNATURE_BYTES: u64 = 16;

/// What a command writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Book,
    Html,
    Json,
    Pgn,
    ProofGraph,
    PuzzleLog,
    Svg,
    Table,
    TextDiagram,
}

impl Format {
    /// The end of a file's name, in lower case and without its dot.
    pub fn ending(path: &Path) -> String {
        path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Refuses to replace a book or a mate table, which may hold hours of work, by anything else; and
    /// to replace any other file by a table.
    pub(super) fn ensure_may_replace(self, path: &Path) -> Result<()> {
        let mut start = Vec::new();
        if path.is_file() {
            // A file that cannot be read is left to the writing, which says why.
            let _ = File::open(path)
                .and_then(|file| file.take(SIGNATURE_BYTES).read_to_end(&mut start));
        }
        ensure!(!BookFile::has_signature(&start), "it is a book; name another file");
        let is_table = Table::has_signature(&start);
        if self == Self::Table {
            ensure!(
                is_table || start.is_empty(),
                "it exists, and is no mate table; name another file"
            );
        } else {
            ensure!(!is_table, "it is a mate table; name another file");
        }
        Ok(())
    }

    /// Refuses a name that promises another format.
    pub fn ensure_named_by(self, path: &Path) -> Result<()> {
        let ending = Self::ending(path);
        // `show` takes either name, and draws what it says.
        let usual = if self == Self::TextDiagram { "txt or .svg" } else { self.endings()[0] };
        ensure!(
            self.endings().contains(&ending.as_str()) || !promises_a_format(&ending),
            "the name says .{ending}, but it would hold {}; end the name in .{usual}",
            self.description()
        );
        Ok(())
    }

    /// The endings that fit, with the usual one first.
    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Book => &["book"],
            Self::Html => &["html", "htm"],
            Self::Json => &["json"],
            Self::Pgn => &["pgn"],
            Self::ProofGraph => &["proof"],
            // An SVG picture is XML, and a browser shows it as a page.
            Self::Svg => &["svg", "xml", "html", "htm"],
            Self::Table => &["table"],
            Self::PuzzleLog | Self::TextDiagram => &["txt"],
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Book => "a book",
            Self::Html => "a page",
            Self::Json => "JSON",
            Self::Pgn => "PGN",
            Self::ProofGraph => "a proof graph",
            Self::PuzzleLog => "plain text",
            Self::Svg => "an SVG picture",
            Self::Table => "a mate table",
            Self::TextDiagram => "a diagram",
        }
    }
}

fn promises_a_format(ending: &str) -> bool {
    match mime_guess::from_ext(ending).first_raw() {
        Some(media_type) => !NONCOMMITTAL.contains(&media_type),
        None => UNREGISTERED.contains(&ending),
    }
}
