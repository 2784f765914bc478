//! A part's file in a tablebase's folder.
//!
//! It is written under another name and renamed when it is whole, so a file that is there is finished.
//! The lock on that draft keeps a second process from doing the same work, and a kill releases it.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::record::{Body, Home, Packed, Record};
use crate::table::Plan;
use crate::table::file::{PART_SIGNATURE, Reader, damaged, put, put_heading, unreadable};
use crate::table::part::{Part, Role};
use crate::table::sheet::Goal;
use crate::{BoardSize, Error, Pawn, Piece, Table};

const VERSION: u32 = 1;
/// How long to wait before looking again at a part that another process is making.
const PATIENCE: Duration = Duration::from_millis(50);
const REMEDY: &str = "delete that file, and it will be made again";

pub(super) struct PartFile {
    path: PathBuf,
    /// All that the file's contents depend on, as text.
    identity: String,
}

/// The sole right to write a part's file.
pub(super) struct Draft {
    target: PartFile,
    path: PathBuf,
    file: File,
}

/// Names the file in an error that reading it gave.
pub(super) fn blame(path: &Path, error: Error) -> Error {
    let path = path.display();
    match error {
        _ if error == damaged() => Error::File(format!("{path}: {error}; {REMEDY}")),
        Error::File(cause) => Error::File(format!("{path}: {cause}")),
        other => other,
    }
}

pub(in crate::table) fn make_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|error| {
        let cause = if folder.is_file() { "it is a file".to_owned() } else { error.to_string() };
        Error::File(format!("cannot make the folder {}: {cause}", folder.display()))
    })
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    Error::File(format!("cannot write {}: {error}", path.display()))
}

/// A line for each rule of pawns and promotion that bears on a part, and is not that of chess.
fn unusual_promotion(plan: &Plan, part: &Part) -> Vec<String> {
    let roster = &plan.referee.roster;
    let variant = &plan.variant;
    let men = &part.lineup.men;
    let promoting = men.iter().filter(|man| roster.promotes(man.kind));
    let promoting: Vec<&Piece> = promoting.map(|man| roster.piece(man.kind)).collect();
    let mut lines = Vec::new();
    for piece in &promoting {
        match piece.is_pawn() {
            true if variant.pawn == Pawn::Chess => {}
            true => lines.push(format!("pawn: {}", variant.pawn)),
            false => lines.push(format!("promotes: {piece}")),
        }
    }
    lines.sort_unstable();
    if variant.optional_promotion && !promoting.is_empty() {
        lines.push("promotion is optional".to_owned());
    }
    // With the most men, the wins are stored only where a man of the defender's may just have promoted.
    let stores_by_zone = men.len() == Table::MAX_PIECES && part.lineup.has_men(Role::Defender);
    if variant.promotion_zone != 1 && (stores_by_zone || !promoting.is_empty()) {
        lines.push(format!("promotion zone: {}", variant.promotion_zone));
    }
    lines
}

impl PartFile {
    /// A name such as `KRPvKR.dtm` has the attacker first. Anything but chess adds a hash of its rules.
    pub(super) fn new(folder: &Path, plan: &Plan, part: usize, goal: Goal) -> PartFile {
        let roster = &plan.referee.roster;
        let size = plan.family.size;
        let part = &plan.family.parts[part];
        let men = &part.lineup.men;
        let notation = |kind| roster.piece(kind).to_string();

        let mut rules = vec![size.to_string()];
        rules.extend(part.lineup.kings.map(notation));
        rules.push(format!("stalemate wins: {}", plan.variant.stalemate_wins));
        for man in part.layout.slots().map(|slot| men[slot]) {
            let side = if man.role == Role::Attacker { "attacker" } else { "defender" };
            rules.push(format!("{side}: {}", notation(man.kind)));
        }
        let can_promote = men.iter().any(|man| roster.promotes(man.kind));
        if can_promote {
            let mut choices: Vec<_> = roster.promotions.iter().copied().map(notation).collect();
            choices.sort_unstable();
            rules.push(format!("promotions: {}", choices.join(" ")));
        }
        let unusual = unusual_promotion(plan, part);
        let has_usual_promotion = unusual.is_empty();
        rules.extend(unusual);
        let rules = rules.join("\n");

        let letters = |role: Role| {
            let mut letters = String::new();
            let army = men.iter().filter(|man| man.role == role);
            for letter in "QRBNP".chars() {
                let is_alike = |piece: &Piece| piece.to_string() == letter.to_string();
                let alike = army.clone().filter(|man| is_alike(roster.piece(man.kind)));
                letters.extend(alike.map(|_| letter));
            }
            format!("{letters:X<width$}", width = army.count())
        };
        let mut name = format!("K{}vK{}", letters(Role::Attacker), letters(Role::Defender));
        let has_chess_rules = size == BoardSize::CHESS
            && part.lineup.kings.map(notation) == ["K", "K"]
            && !plan.variant.stalemate_wins
            && has_usual_promotion
            && (!can_promote || rules.ends_with("promotions: B N Q R"));
        if !has_chess_rules || name.contains('X') {
            name += &format!("-{size}-{:08x}", crc32fast::hash(rules.as_bytes()));
        }
        let extension = match goal {
            Goal::Mate => "dtm".to_owned(),
            Goal::Zeroing(limit) => limit.moves().map_or("dtz".to_owned(), |n| format!("dtz{n}")),
        };
        PartFile {
            path: folder.join(format!("{name}.{extension}")),
            identity: format!("{extension}\n{rules}"),
        }
    }

    pub(super) fn exists(&self) -> bool {
        self.path.exists()
    }

    /// Reads all but the blocks.
    pub(super) fn open(&self, plan: &Plan, part: usize) -> Result<Record, Error> {
        let read = || {
            let file = File::open(&self.path).map_err(unreadable)?;
            let mut reader = Reader(BufReader::new(&file));
            if reader.heading(PART_SIGNATURE, VERSION)?.is_none() {
                return Err(damaged());
            }
            if reader.section(None)? != self.identity.as_bytes() {
                return Err(Error::File(format!(
                    "it holds another ending than its name says; {REMEDY}"
                )));
            }
            let summary = reader.summary()?;
            let mut packed = Packed::read(&mut reader, &plan.family.parts[part].layout)?;
            let start = reader.0.stream_position().map_err(unreadable)?;
            if Some(file.metadata().map_err(unreadable)?.len())
                != start.checked_add(packed.length())
            {
                return Err(damaged());
            }
            packed.home = Home::Folder { path: self.path.clone(), start };
            Ok(Record { summary, body: Body::Packed(packed) })
        };
        read().map_err(|error| blame(&self.path, error))
    }

    /// Waits until no other process is making the part. Gives nothing if the part is there by then.
    pub(super) fn claim(
        self,
        go_on: &mut dyn FnMut() -> Result<(), Error>,
    ) -> Result<Option<Draft>, Error> {
        let mut path = self.path.clone().into_os_string();
        path.push(".partial");
        let path = PathBuf::from(path);
        let failed = |error| unwritable(&path, error);
        path.parent().map_or(Ok(()), make_folder)?;
        let file = File::options().create(true).write(true).truncate(false).open(&path);
        let file = file.map_err(failed)?;
        while let Err(error) = file.try_lock() {
            if let TryLockError::Error(error) = error {
                return Err(failed(error));
            }
            go_on()?;
            std::thread::sleep(PATIENCE);
        }
        if self.exists() {
            // The draft was renamed while this one waited, or was made anew just after that.
            let _ = fs::remove_file(&path);
            return Ok(None);
        }
        Ok(Some(Draft { target: self, path, file }))
    }
}

impl Draft {
    pub(super) fn publish(self, plan: &Plan, part: usize, record: &Record) -> Result<(), Error> {
        let write = || {
            self.file.set_len(0)?;
            let mut to = BufWriter::new(&self.file);
            put_heading(&mut to, PART_SIGNATURE, VERSION)?;
            put(&mut to, self.target.identity.as_bytes())?;
            record.write(&mut to, &plan.family.parts[part].layout)?;
            to.flush()?;
            self.file.sync_all()?;
            fs::rename(&self.path, &self.target.path)
        };
        write().map_err(|error| unwritable(&self.target.path, error))
    }
}
