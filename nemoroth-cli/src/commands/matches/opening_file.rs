//! Reading a file of openings: PGN, or a list in which each opening begins a line.

use anyhow::{Context, Result, anyhow, ensure};
use nemoroth_core::{Game, MoveNumber, Position, Record, RecordError, RecordFault, Rules};

use crate::{files, input, output, wording};

pub fn read(text: &str, rules: Option<Rules>) -> Result<Vec<Game>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let has_tags = text.lines().any(|line| line.trim_start().starts_with('['));
    let openings = if has_tags { read_pgn(&text, rules) } else { read_list(&text, rules) }?;
    ensure!(!openings.is_empty(), "there is no opening to play");
    Ok(openings)
}

/// The opening under `--rules`, which replace its own.
pub fn under(opening: &Game, rules: Option<Rules>) -> Result<Game> {
    let game = input::replay(opening.start(), opening.moves(), rules)?;
    ensure!(game.outcome().is_none(), "the game is already over");
    Ok(game)
}

fn read_pgn(text: &str, rules: Option<Rules>) -> Result<Vec<Game>> {
    let mut openings = Vec::new();
    for (record, number) in Record::read_all_with_rules(text, rules.unwrap_or_default()).zip(1..) {
        let place = || format!("game {number}");
        let record = record.with_context(place)?;
        files::note_warnings(&place(), &record);
        openings.push(under(&record.game(), rules).with_context(place)?);
    }
    Ok(openings)
}

fn read_list(text: &str, rules: Option<Rules>) -> Result<Vec<Game>> {
    let mut openings = Vec::new();
    let mut left_out = Vec::new();
    for entry in entries(text, rules) {
        match entry.read(rules) {
            Ok(read) => {
                read.warnings.iter().for_each(|warning| output::note(warning));
                openings.extend(read.openings);
            }
            Err(_) if entry.read(None).is_ok() => left_out.push(entry.line),
            Err(error) => return Err(error),
        }
    }
    if let Some(first) = left_out.first() {
        let count = wording::count(left_out.len(), "opening");
        output::note(&format!(
            "left out as unplayable under these rules: {count}, first on line {first}"
        ));
    }
    Ok(openings)
}

fn entries(text: &str, rules: Option<Rules>) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry> = Vec::new();
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let line = if line.starts_with('#') { "" } else { line };
        let next = Entry::new(line, number);
        match entries.last_mut() {
            Some(last) if last.goes_on_with(&next, rules) => last.push(line),
            None if line.is_empty() => {}
            None if next.is_title() => output::note(&format!("line {number} is taken for a title")),
            Some(last) if last.is_bare_fen() && next.is_game_from_usual_start() => {
                output::note(&format!(
                    "line {number} begins at the usual start; to play it from the FEN above, join \
                     the two lines with the word `moves`"
                ));
                entries.push(next);
            }
            _ => entries.push(next),
        }
    }
    entries
}

/// The lines of one opening.
struct Entry<'a> {
    /// Where it begins in the file, from 1.
    line: usize,
    fen: Option<&'a str>,
    moves: String,
    is_numbered: bool,
    /// The comments and variations that are not closed yet.
    open_brackets: usize,
}

#[derive(Default)]
struct Read {
    openings: Vec<Game>,
    warnings: Vec<String>,
}

impl<'a> Entry<'a> {
    fn new(text: &'a str, line: usize) -> Self {
        // A result or a glyph has at most two slashes.
        let first_word = text.split(' ').next().unwrap_or_default().to_uppercase();
        let has_fen = first_word.replace("%2F", "/").matches('/').count() > 2;
        let mut entry =
            Self { line, fen: None, moves: String::new(), is_numbered: false, open_brackets: 0 };
        if has_fen {
            let (fen, moves) = text.split_once(" moves ").unwrap_or((text, ""));
            entry.fen = Some(fen);
            entry.push(moves);
        } else {
            entry.push(text);
        }
        entry
    }

    fn push(&mut self, line: &str) {
        self.is_numbered |= first_move_number(line).is_some();
        let opened = self.open_brackets + line.matches(['{', '(']).count();
        self.open_brackets = opened.saturating_sub(line.matches(['}', ')']).count());
        self.moves += line;
        self.moves += "\n";
    }

    /// Whether the line `next` is more of this opening.
    fn goes_on_with(&self, next: &Entry, rules: Option<Rules>) -> bool {
        if self.open_brackets > 0 || self.ends_in_move_number() {
            return true;
        }
        if next.fen.is_some() {
            return false;
        }
        match first_move_number(&next.moves) {
            Some(number) => !begins_game(number),
            None if next.moves.trim().is_empty() => true,
            // A numbered game may be wrapped before Black's move or its result.
            None => self.is_numbered && !next.stands_alone(rules),
        }
    }

    /// A line may be wrapped between a move's number and the move.
    fn ends_in_move_number(&self) -> bool {
        let last = self.moves.split_whitespace().next_back().unwrap_or_default();
        matches!(MoveNumber::split_from(last), (Some(_), ""))
    }

    /// Whether it is an opening by itself, under these rules or its own.
    fn stands_alone(&self, rules: Option<Rules>) -> bool {
        self.read(rules).is_ok() || self.read(None).is_ok()
    }

    fn is_bare_fen(&self) -> bool {
        self.fen.is_some() && self.moves.trim_start().is_empty()
    }

    fn is_game_from_usual_start(&self) -> bool {
        self.fen.is_none() && self.is_numbered
    }

    fn is_title(&self) -> bool {
        let has_no_move = |read: Result<Record, RecordError>| match read {
            Ok(record) => record.main_line().next().is_none(),
            Err(error) => matches!(error.fault(), RecordFault::NoGame),
        };
        self.fen.is_none() && Record::read_all(&self.moves).all(has_no_move)
    }

    fn read(&self, rules: Option<Rules>) -> Result<Read> {
        let place = || format!("line {}", self.line);
        let start = self.fen.map_or(Ok(Position::default()), str::parse).with_context(place)?;
        let start = input::replay(&start, &[], rules).with_context(place)?;
        let mut read = Read::default();
        if self.is_bare_fen() {
            read.openings.push(under(&start, None).with_context(place)?);
            return Ok(read);
        }
        let heading = self.fen.map(|_| format!("{}\n", start.position())).unwrap_or_default();
        let in_file = |error: &RecordError| {
            let line = (self.line + error.line()).saturating_sub(1 + heading.lines().count());
            format!("line {line}: {}", error.fault())
        };
        let text = heading.clone() + &self.moves;
        for record in Record::read_all_with_rules(&text, start.position().rules()) {
            let record = record.map_err(|error| anyhow!(in_file(&error)))?;
            ensure!(record.main_line().next().is_some(), "{}: there is no move", place());
            read.warnings.extend(record.warnings().iter().map(in_file));
            read.openings.push(under(&record.game(), rules).with_context(place)?);
        }
        ensure!(!read.openings.is_empty(), "{}: there is no move", place());
        Ok(read)
    }
}

fn begins_game(written: MoveNumber) -> bool {
    written.number == 1 && !written.for_black
}

/// The first move number of a line. It may be written `2.`, `2)` or `2`.
fn first_move_number(line: &str) -> Option<MoveNumber> {
    line.split_whitespace().find_map(|word| {
        if let Ok(number) = word.trim_end_matches(')').parse() {
            return Some(MoveNumber { number, for_black: false });
        }
        MoveNumber::split_from(word).0
    })
}
