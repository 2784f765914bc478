//! A book's file, which is a redb database.
//!
//! It is open only for one transaction at a time, so that other programs can read a book, and add to
//! it, while it grows.

use std::collections::HashMap;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::thread;
use std::time::Duration;

use nemoroth_core::{Position, ProofGraph};
use redb::{Builder, Database, DatabaseError, ReadTransaction, WriteTransaction};
use redb::{ReadableDatabase, ReadableTable, TableDefinition, Value};

use super::BookError;
use super::entry::{Entry, Finding};
use super::row::{Columns, Row, SealedColumns};
use crate::book::{Assessment, text};
use crate::files::Draft;

const VERSION: u32 = 2;
const FORMAT: TableDefinition<&str, u32> = TableDefinition::new("nemoroth book");
pub(super) const POSITIONS: &str = "positions";
/// By the position's name, its row.
const ENTRIES: TableDefinition<&str, SealedColumns> = TableDefinition::new(POSITIONS);
const ENTRIES_1: TableDefinition<&str, Columns> = TableDefinition::new(POSITIONS);
/// By the position's name, the text of its proof graph.
const PROOFS: TableDefinition<&str, &str> = TableDefinition::new("proofs");

/// A locked file is tried so often, with this pause between: for half a minute.
const ATTEMPTS: u32 = 1500;
const PAUSE: Duration = Duration::from_millis(20);
/// Pages are seldom read twice, so a larger cache would only take memory.
const CACHE_BYTES: usize = 32 << 20;

/// Makes a book of the findings unless there is a file, and returns whether it did.
pub(super) fn create(path: &Path, findings: &[Finding]) -> Result<bool, BookError> {
    let draft = Draft::new(path)?;
    let database = Database::create(draft.path()).map_err(failure)?;
    write(&database, findings, mark_version)?;
    database.close().map_err(failure)?;
    Ok(draft.create()?)
}

/// Adds all the findings to what the file has by now, or none of them.
pub(super) fn add(path: &Path, findings: &[Finding]) -> Result<(), BookError> {
    guarded(|| {
        let database = patiently(|| Database::open(path)).map_err(failure)?;
        write(&database, findings, upgrade)?;
        database.close().map_err(failure)
    })
}

/// Every entry, once the checksums of all pages and rows have held.
pub(super) fn entries(path: &Path) -> Result<HashMap<Position, Entry>, BookError> {
    read(path, Builder::new().set_check_integrity_on_open(true), |transaction| {
        match version(&transaction.open_table(FORMAT).map_err(failure)?)? {
            1 => entries_in(&transaction.open_table(ENTRIES_1).map_err(failure)?),
            _ => entries_in(&transaction.open_table(ENTRIES).map_err(failure)?),
        }
    })
}

/// The stored proof of a position that the book calls proved. It is unchecked.
pub(super) fn proof(path: &Path, position: &Position) -> Result<ProofGraph, BookError> {
    read(path, &mut Builder::new(), |transaction| {
        let table = transaction.open_table(PROOFS).map_err(failure)?;
        let text = table.get(&*text::name(position)).map_err(failure)?;
        text.and_then(|text| text.value().parse().ok()).ok_or(BookError::Damaged)
    })
}

fn entries_in<V: Value + 'static>(
    table: &impl ReadableTable<&'static str, V>,
) -> Result<HashMap<Position, Entry>, BookError>
where
    for<'a> V::SelfType<'a>: Into<Row<'a>>,
{
    let mut entries = HashMap::new();
    for pair in table.iter().map_err(failure)? {
        let (name, columns) = pair.map_err(failure)?;
        let position = name.value().parse().or(Err(BookError::Damaged))?;
        let row: Row<'_> = columns.value().into();
        entries.insert(position, row.entry(name.value(), &position).ok_or(BookError::Damaged)?);
    }
    Ok(entries)
}

fn write(
    database: &Database,
    findings: &[Finding],
    prepare: fn(&WriteTransaction) -> Result<(), BookError>,
) -> Result<(), BookError> {
    let mut transaction = database.begin_write().map_err(failure)?;
    // Otherwise a repair would take damage for a commit that was cut short, and drop that in silence.
    transaction.set_two_phase_commit(true);
    prepare(&transaction)?;
    {
        let mut entries = transaction.open_table(ENTRIES).map_err(failure)?;
        let mut proofs = transaction.open_table(PROOFS).map_err(failure)?;
        for Finding { position, entry: news, proof } in findings {
            let name = &*text::name(position);
            let mut entry = match entries.get(name).map_err(failure)? {
                Some(old) => {
                    Row::from(old.value()).entry(name, position).ok_or(BookError::Damaged)?
                }
                None => Entry::default(),
            };
            if entry.absorb(news)
                && let Some(proof) = proof
            {
                proofs.insert(name, &*proof.to_string()).map_err(failure)?;
            }
            let assessment = entry.assessment.as_ref().map(Assessment::to_text).unwrap_or_default();
            let row = Row::from((&*assessment, entry.tried, entry.is_own));
            entries.insert(name, row.sealed(name)).map_err(failure)?;
        }
    }
    transaction.commit().map_err(failure)
}

/// Gives the rows of a book of version 1 their checksums.
fn upgrade(transaction: &WriteTransaction) -> Result<(), BookError> {
    if version(&transaction.open_table(FORMAT).map_err(failure)?)? == VERSION {
        return Ok(());
    }
    let seal = || -> Result<(), redb::Error> {
        let aside: TableDefinition<&str, Columns> = TableDefinition::new("version 1");
        transaction.rename_table(ENTRIES_1, aside)?;
        let old = transaction.open_table(aside)?;
        let mut new = transaction.open_table(ENTRIES)?;
        for pair in old.iter()? {
            let (name, columns) = pair?;
            new.insert(name.value(), Row::from(columns.value()).sealed(name.value()))?;
        }
        transaction.delete_table(old)?;
        Ok(())
    };
    seal().map_err(failure)?;
    mark_version(transaction)
}

fn mark_version(transaction: &WriteTransaction) -> Result<(), BookError> {
    let mut format = transaction.open_table(FORMAT).map_err(failure)?;
    format.insert("version", VERSION).map(drop).map_err(failure)
}

fn version(format: &impl ReadableTable<&'static str, u32>) -> Result<u32, BookError> {
    match format.get("version").map_err(failure)?.ok_or(BookError::Damaged)?.value() {
        known @ 1..=VERSION => Ok(known),
        later => Err(BookError::LaterVersion(later)),
    }
}

fn read<T>(
    path: &Path,
    builder: &mut Builder,
    work: impl FnOnce(&ReadTransaction) -> Result<T, BookError>,
) -> Result<T, BookError> {
    let builder = &*builder.set_cache_size(CACHE_BYTES);
    let open = || match builder.open_read_only(path) {
        // A program was killed while it had the file open. Opening it to write mends that.
        Err(DatabaseError::RepairAborted) => {
            builder.open(path)?.close()?;
            builder.open_read_only(path)
        }
        opened => opened,
    };
    guarded(|| {
        let database = patiently(open).map_err(failure)?;
        work(&database.begin_read().map_err(failure)?)
    })
}

/// redb may panic on a file that is cut short or overwritten.
fn guarded<T>(work: impl FnOnce() -> Result<T, BookError>) -> Result<T, BookError> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(BookError::Damaged))
}

fn patiently<T>(open: impl Fn() -> Result<T, DatabaseError>) -> Result<T, DatabaseError> {
    for _ in 0..ATTEMPTS {
        match open() {
            Err(DatabaseError::DatabaseAlreadyOpen) => thread::sleep(PAUSE),
            opened => return opened,
        }
    }
    open()
}

fn failure(error: impl Into<redb::Error>) -> BookError {
    use io::ErrorKind::{InvalidData, UnexpectedEof};
    match error.into() {
        redb::Error::DatabaseAlreadyOpen => BookError::Locked,
        redb::Error::Io(error) if !matches!(error.kind(), InvalidData | UnexpectedEof) => {
            error.into()
        }
        _ => BookError::Damaged,
    }
}
