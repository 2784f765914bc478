//! The solver's attempts, kept in a file if it names one.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nemoroth_search::files::{self, LockedFile};
use nemoroth_search::{PuzzleLog, PuzzleResult};

use crate::files::is_stdin;

/// It holds a million attempts.
const MAX_MB: usize = 16;

pub struct Progress {
    path: Option<PathBuf>,
    log: PuzzleLog,
}

impl Progress {
    /// Reads the file, or makes it. One that cannot be kept is refused before any puzzle is solved.
    pub fn open(path: Option<&Path>) -> Result<Progress> {
        let log = match path {
            Some(path) => lock(path).and_then(|locked| read(&locked)).context(cannot_keep(path))?,
            None => PuzzleLog::default(),
        };
        Ok(Progress { path: path.map(Path::to_owned), log })
    }

    pub fn log(&self) -> &PuzzleLog {
        &self.log
    }

    /// Notes an attempt at once. The file is read again, since another run may have added to it.
    pub fn add(&mut self, number: usize, result: PuzzleResult) -> Result<()> {
        let Some(path) = &self.path else {
            self.log.add(number, result);
            return Ok(());
        };
        let change = || -> Result<PuzzleLog> {
            let locked = lock(path)?;
            let mut log = read(&locked)?;
            log.add(number, result);
            locked.replace(|file| file.write_all(log.to_string().as_bytes()))?;
            Ok(log)
        };
        self.log = change().context(cannot_keep(path))?;
        Ok(())
    }
}

fn cannot_keep(path: &Path) -> String {
    format!("cannot keep your progress in {}", path.display())
}

fn lock(path: &Path) -> Result<LockedFile> {
    ensure!(!is_stdin(path), "it must be a file");
    if !path.exists() {
        files::create(path, |file| write!(file, "{}", PuzzleLog::default()))?;
    }
    Ok(LockedFile::open(path)?)
}

fn read(locked: &LockedFile) -> Result<PuzzleLog> {
    let most = MAX_MB << 20;
    let mut bytes = Vec::new();
    locked.file().take(most as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= most, "it is larger than a progress file may be, {MAX_MB} MiB");
    Ok(encoding_rs::UTF_8.decode(&bytes).0.parse()?)
}
