//! What a file's name says that it holds.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};
use nemoroth_endgame::Table;

/// The endings that promise a format. Any other, such as `.txt` or `.tmp`, may hold any text.
const PROMISING: &str = "7z avif bmp bz2 cbh cbv csv doc docx epd eps epub fen gif gz heic htm html \
    ico jpeg jpg json nnue ods odt pdf pgn png ps rtf svg svgz tar tex tgz tif tiff webp xhtml xls \
    xlsx xml xz yaml yml zip zst";

/// What a command writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Book,
    Html,
    Pgn,
    ProofGraph,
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
            let _ = File::open(path).and_then(|file| file.take(16).read_to_end(&mut start));
        }
        match (Table::has_signature(&start), self == Self::Table) {
            _ if start.starts_with(b"redb\x1a") => bail!("it is a book; name another file"),
            (true, false) => bail!("it is a mate table; name another file"),
            (false, true) if !start.is_empty() => {
                bail!("it exists, and is no mate table; name another file")
            }
            _ => Ok(()),
        }
    }

    /// Refuses a name that promises another format.
    pub fn ensure_named_by(self, path: &Path) -> Result<()> {
        let (fitting, what, advice): (&[&str], _, _) = match self {
            Self::Book => (&[], "a book", ".book"),
            Self::Html => (&["htm", "html"], "a page", ".html"),
            Self::ProofGraph => (&[], "a proof graph", ".proof"),
            Self::Pgn => (&["pgn"], "PGN", ".pgn"),
            // An SVG picture is XML, and a browser shows it as a page.
            Self::Svg => (&["svg", "xml", "htm", "html"], "an SVG picture", ".svg"),
            Self::Table => (&[], "a mate table", ".table"),
            Self::TextDiagram => (&[], "a diagram", ".txt or .svg"),
        };
        let ending = Self::ending(path);
        if PROMISING.split(' ').any(|known| known == ending) && !fitting.contains(&&*ending) {
            bail!("the name says .{ending}, but it would hold {what}; end the name in {advice}");
        }
        Ok(())
    }
}
