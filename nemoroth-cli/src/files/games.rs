//! Putting games into a text, and leaving its other games as they are.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use nemoroth_core::Record;
use nemoroth_search::files::LockedFile;

/// So much of a file's end shows how it ends its lines.
const TAIL_BYTES: u64 = 1 << 16;

/// New PGN for some games of a text, by their places from 1.
pub type NewGames = BTreeMap<usize, String>;

/// `text` with new PGN in the place of some games. The PGN gets the text's line ends, and a blank
/// line between it and its neighbours.
pub fn replace_games(text: &str, new_games: &NewGames) -> String {
    let line_end = line_end(text);
    let mut result = String::new();
    for (number, source) in (1..).zip(Record::sources(text)) {
        let borders_a_new_game =
            new_games.contains_key(&number) || new_games.contains_key(&(number - 1));
        if borders_a_new_game {
            result += &gap_after(&result, line_end);
        }
        match new_games.get(&number) {
            Some(pgn) => result += &pgn.replace('\n', line_end),
            None => result += source,
        }
    }
    result
}

/// Adds a game to the file at `path`, after a blank line and with the file's line ends.
pub(super) fn append(path: &Path, pgn: &str) -> io::Result<()> {
    let locked = LockedFile::open(path)?;
    let mut file = locked.file();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    let tail = String::from_utf8_lossy(&tail);
    let line_end = line_end(&tail);
    let addition = gap_after(&tail, line_end) + &pgn.replace('\n', line_end);
    locked.append_from(addition.as_bytes())
}

fn line_end(text: &str) -> &'static str {
    ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n")
}

/// What `text` lacks of a blank line at its end. An empty text needs none.
fn gap_after(text: &str, line_end: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let space = &text[text.trim_end().len()..];
    let line_ends = space.matches('\n').count().max(space.matches('\r').count());
    line_end.repeat(2_usize.saturating_sub(line_ends))
}
