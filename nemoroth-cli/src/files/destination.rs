//! Where a command writes, and the checks that come before its work.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use nemoroth_search::files::{self, Draft};
use same_file::Handle;

use super::format::Format;
use super::names::{is_stderr, is_stdin, is_stdout};
use super::{games, mistaken};
use crate::interrupt::Interrupt;
use crate::wording;

/// A place to write to, as the user named it.
pub struct Destination {
    path: PathBuf,
    kind: Kind,
}

#[derive(PartialEq, Eq)]
enum Kind {
    Stdout,
    Stderr,
    /// A device, a pipe, or a file that the shell has opened. It is added to, and never replaced.
    Stream,
    File,
}

impl Kind {
    fn of(path: &Path) -> Self {
        let is_descriptor = path.starts_with("/dev/fd");
        let is_device_or_pipe = path.exists() && !path.is_file() && !path.is_dir();
        if is_stdout(path) {
            Self::Stdout
        } else if is_stderr(path) {
            Self::Stderr
        } else if is_descriptor || is_device_or_pipe {
            Self::Stream
        } else {
            Self::File
        }
    }
}

impl Destination {
    /// A place for new text. It is refused if it is one of the command's `inputs`, if its name
    /// promises another format, if it holds a book or a table, or if it cannot be written.
    pub fn new<'a>(
        path: &Path,
        format: Format,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self> {
        let destination = Self::at(path);
        let check = || {
            if inputs.into_iter().any(|input| destination.is(input)) {
                bail!("it is a file that this command reads; name another");
            }
            format.ensure_named_by(path)?;
            if destination.kind == Kind::File { format.ensure_may_replace(path) } else { Ok(()) }
        };
        check().with_context(|| destination.cannot_write())?;
        destination.ensure_writable()?;
        Ok(destination)
    }

    pub(super) fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), kind: Kind::of(path) }
    }

    /// Whether the text goes to standard output, which then has room for nothing else.
    pub fn is_stdout(&self) -> bool {
        self.kind == Kind::Stdout
    }

    /// Whether writing would take the place of a file that exists.
    pub fn replaces_a_file(&self) -> bool {
        self.kind == Kind::File && self.path.is_file()
    }

    /// Whether this is the file that `input` is read from, by whatever path or link.
    pub(super) fn is(&self, input: &Path) -> bool {
        // Only regular files are opened, since opening a named pipe would wait for its other end.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let written = if is_stdin(&self.path) { None } else { open(&self.path) };
        let read = if is_stdin(input) { Handle::stdin().ok() } else { open(input) };
        written.is_some() && written == read
    }

    /// Writes `text` as UTF-8. What is not a file may end on a terminal, and so gets no control
    /// characters.
    pub fn write(&self, text: &str) -> Result<()> {
        let shown = || wording::printable(text);
        match self.kind {
            Kind::Stdout => Ok(io::stdout().write_all(shown().as_bytes())?),
            Kind::Stderr => Ok(io::stderr().write_all(shown().as_bytes())?),
            Kind::Stream => File::options()
                .append(true)
                .open(&self.path)
                .and_then(|mut stream| stream.write_all(shown().as_bytes()))
                .with_context(|| self.cannot_write()),
            Kind::File => self.replace_with(|file| file.write_all(text.as_bytes())),
        }
    }

    /// As `write`, unless that would replace any text but `old`. Returns whether it wrote.
    pub fn write_over(&self, old: &str, text: &str) -> Result<bool> {
        if self.kind != Kind::File {
            return self.write(text).map(|()| true);
        }
        self.change(|path| files::replace_if_unchanged(path, old.as_bytes(), text.as_bytes()))
    }

    /// Makes a file of `text` unless there is one, and returns whether it did.
    pub fn create(&self, text: &str) -> Result<bool> {
        self.change(|path| files::create(path, |file| file.write_all(text.as_bytes())))
    }

    /// Refuses a file in another encoding than that of the text that `append` adds, and a proof
    /// graph, which a game would spoil.
    pub fn ensure_appendable(&self) -> Result<()> {
        if self.replaces_a_file() {
            let bytes = fs::read(&self.path).with_context(|| self.cannot_write())?;
            let is_text = str::from_utf8(&bytes).is_ok() && !bytes.contains(&0);
            ensure!(is_text, "{}: it is not UTF-8 text; name another file", self.cannot_write());
            mistaken::refuse_proof_graph(&self.path, &String::from_utf8_lossy(&bytes))?;
        }
        Ok(())
    }

    /// Adds the whole of a game after what is there, or none of it.
    pub fn append(&self, pgn: &str) -> Result<()> {
        if self.kind != Kind::File {
            return self.write(&format!("{pgn}\n"));
        }
        if !self.path.exists() && self.create(pgn)? {
            return Ok(());
        }
        self.change(|path| games::append(path, pgn))
    }

    /// Refuses a stream, which is no place for what is not text.
    pub fn ensure_file(&self) -> Result<()> {
        ensure!(self.kind == Kind::File, "{}: it must be a file", self.cannot_write());
        Ok(())
    }

    /// Replaces the file with what `write` puts into an empty one.
    pub fn replace_with(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        self.change(|path| files::replace(path, write))
    }

    /// Refuses what writing would refuse, before long work is spent on the text.
    pub(super) fn ensure_writable(&self) -> Result<()> {
        if self.kind == Kind::File {
            self.change(|path| Draft::new(path).map(drop))
        } else {
            Ok(())
        }
    }

    pub(super) fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    /// Ctrl-C waits for `work`, so that it leaves neither a draft nor half a file.
    pub(super) fn change<T>(&self, work: impl FnOnce(&Path) -> io::Result<T>) -> Result<T> {
        Interrupt::install()?.deferred(|| work(&self.path)).with_context(|| self.cannot_write())
    }
}
