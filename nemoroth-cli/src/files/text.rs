//! A file as text, which can be written back in the encoding that it came in.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use nemoroth_core::{Record, RecordFault};
use nemoroth_search::files::LockedFile;

use super::destination::Destination;
use super::games::{NewGames, replace_games};
use super::mistaken;
use super::names::{is_stdin, name};
use crate::output;

/// What was read from a file, or from standard input.
pub struct TextFile {
    path: PathBuf,
    text: String,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
    /// Every byte could be decoded.
    is_whole: bool,
    /// The file's bytes when it was last read or written.
    bytes: Vec<u8>,
}

impl TextFile {
    /// Reads a file within the size limit. A byte-order mark overrules `encoding`.
    pub fn read(path: &Path, encoding: &'static Encoding) -> Result<Self> {
        let read = || match is_stdin(path) {
            true => read_past_limit(io::stdin()),
            false => read_past_limit(File::open(path)?),
        };
        let bytes = read().with_context(|| format!("cannot read {}", name(path)))?;
        Self::decode(path, bytes, encoding)
    }

    /// As `read`, for a file that should hold games.
    pub fn read_games(path: &Path, encoding: &'static Encoding) -> Result<Self> {
        Self::read(path, encoding)?.of_games()
    }

    /// As `read_games`, for a file that is to be rewritten. It waits for any other writer.
    pub fn read_to_change(path: &Path, encoding: &'static Encoding) -> Result<Self> {
        let read = || read_past_limit(LockedFile::open(path)?.file());
        let bytes = read().with_context(|| Destination::at(path).cannot_write())?;
        Self::decode(path, bytes, encoding)?.of_games()
    }

    fn of_games(self) -> Result<Self> {
        mistaken::refuse_proof_graph(&self.path, &self.text)?;
        Ok(self)
    }

    fn decode(path: &Path, bytes: Vec<u8>, encoding: &'static Encoding) -> Result<Self> {
        mistaken::refuse_binary(path, &bytes)?;
        let name = name(path);
        ensure!(bytes.len() <= Record::MAX_BYTES, "{name}: {}", RecordFault::TextTooLong);
        let (text, encoding, is_lossy) = encoding.decode(&bytes);
        let is_whole = !is_lossy && !text.contains('\0');
        if !is_whole {
            let advice = "name its encoding, as in --encoding windows-1252 or --encoding utf-16";
            output::note(&format!("{name} is not {} text; {advice}", encoding.name()));
        }
        let path = path.to_owned();
        let text = text.into_owned();
        let has_byte_order_mark = Encoding::for_bom(&bytes).is_some();
        Ok(Self { path, text, encoding, has_byte_order_mark, is_whole, bytes })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text as it was last read or written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether every byte could be decoded, so that the text has all of the file's letters.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Whether writing to `path` would replace this file.
    pub fn is_at(&self, path: &Path) -> bool {
        let destination = Destination::at(path);
        destination.replaces_a_file() && destination.is(&self.path)
    }

    /// Refuses what [`rewrite`](Self::rewrite) would refuse whatever the games, before long work.
    pub fn ensure_rewritable(&self, path: &Path) -> Result<()> {
        let destination = Destination::at(path);
        self.ensure_lossless().with_context(|| destination.cannot_write())?;
        destination.ensure_writable()
    }

    /// Replaces some games of the file, which [is at](Self::is_at) `path`, in its own encoding.
    ///
    /// What others have written since it was read stays. If they changed one of these very games, the
    /// rest are still written, and the error names that one.
    pub fn rewrite(&mut self, path: &Path, mut new_games: NewGames) -> Result<()> {
        let destination = Destination::at(path);
        let cannot_write = || destination.cannot_write();
        self.ensure_lossless().with_context(cannot_write)?;
        let locked = LockedFile::open(path).with_context(cannot_write)?;
        let current = self.read_again(&locked).with_context(cannot_write)?;
        let changed = self.changed_games(&current, new_games.keys().copied());
        for number in &changed {
            new_games.remove(number);
        }
        if !new_games.is_empty() {
            let text = replace_games(&current, &new_games);
            let bytes = self.encode(&text).with_context(cannot_write)?;
            destination.change(|_| locked.replace(|file| file.write_all(&bytes)))?;
            if changed.is_empty() {
                self.text = text;
                self.bytes = bytes;
            }
        }
        if changed.is_empty() {
            return Ok(());
        }
        let numbers: Vec<_> = changed.iter().map(|number| format!("game {number}")).collect();
        let rest = if new_games.is_empty() { "" } else { "; the other games were written" };
        bail!(
            "cannot write {} of {}: it has changed since it was read{rest}",
            numbers.join(" or "),
            path.display()
        )
    }

    fn ensure_lossless(&self) -> Result<()> {
        let encoding = self.encoding.name();
        ensure!(
            self.is_whole,
            "it is not {encoding} text, so letters would be lost without the right --encoding"
        );
        // Some encodings have two codes for a letter, and write only one of them.
        ensure!(self.encode(&self.text)? == self.bytes, "writing {encoding} would alter its bytes");
        Ok(())
    }

    /// The file's text by now, which must still be in the encoding that it had.
    fn read_again(&self, locked: &LockedFile) -> Result<String> {
        let bytes = read_past_limit(locked.file())?;
        let (text, _) = self.encoding.decode_with_bom_removal(&bytes);
        ensure!(self.encode(&text)? == bytes, "its encoding has changed since it was read");
        Ok(text.into_owned())
    }

    /// Those of the games with these `numbers` that are not in `current` as they were read.
    fn changed_games(&self, current: &str, numbers: impl Iterator<Item = usize>) -> Vec<usize> {
        let before = Record::sources(&self.text);
        let now = Record::sources(current);
        let is_changed = |number: &usize| {
            let old = before.get(number - 1).map(|game| game.trim());
            let new = now.get(number - 1).map(|game| game.trim());
            old != new
        };
        numbers.filter(is_changed).collect()
    }

    fn encode(&self, text: &str) -> Result<Vec<u8>> {
        let text = if self.has_byte_order_mark { &format!("\u{feff}{text}") } else { text };
        // `encoding_rs` reads UTF-16, but does not write it.
        let bytes: Vec<u8> = if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            let (bytes, _, is_lossy) = self.encoding.encode(text);
            ensure!(!is_lossy, "{} lacks a letter of the new text", self.encoding.name());
            bytes.into_owned()
        };
        let fits = bytes.len().max(text.len()) <= Record::MAX_BYTES;
        ensure!(fits, "it could not be read again: {}", RecordFault::TextTooLong);
        Ok(bytes)
    }
}

pub(super) fn read_past_limit(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
