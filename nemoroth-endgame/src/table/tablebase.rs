//! One object for every ending.

use std::fmt;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::store::make_folder;
use super::{ClockedTable, Progress, Question, Table, TableOptions};
use crate::{Armies, Error, Legend, MoveLimit, Piece, Position, Ruling};

/// The most tables that are kept open.
const OPEN_TABLES: usize = 64;
/// Those other than the latest may hold one byte in so many of the memory limit.
const MEMORY_SHARE: u64 = 4;

/// Probes any position of up to five men. It makes the endings that are missing, and keeps them in its
/// folder for next time. Threads may share one, and processes may share a folder.
///
/// ```
/// use nemoroth_endgame::{Category, Tablebase};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let tablebase = Tablebase::open(folder.path())?;
/// let ruling = tablebase.probe(&"8/8/8/4k3/8/8/8/R3K3 w".parse()?)?;
/// assert_eq!((ruling.category, ruling.value.mate_in()), (Category::Win, Some(14)));
/// assert!(folder.path().join("KRvK.dtm").exists());
/// # Ok::<(), nemoroth_endgame::Error>(())
/// ```
pub struct Tablebase {
    options: TableOptions,
    legend: Legend,
    limit: MoveLimit,
    /// The one that was used last comes first.
    tables: Mutex<Vec<Arc<ClockedTable>>>,
}

impl Tablebase {
    /// For chess, with the fifty-move rule. The folder is made if it is not there.
    pub fn open(folder: impl Into<PathBuf>) -> Result<Tablebase, Error> {
        let options = TableOptions { tablebase: Some(folder.into()), ..TableOptions::default() };
        Tablebase::new(options, Legend::default(), MoveLimit::FIFTY)
    }

    /// With any rules and letters. If the options name no folder, what it makes lasts only while it has room.
    pub fn new(
        options: TableOptions,
        legend: Legend,
        limit: MoveLimit,
    ) -> Result<Tablebase, Error> {
        options.validate()?;
        options.variant.validate()?;
        options.tablebase.as_deref().map_or(Ok(()), make_folder)?;
        Ok(Tablebase { options, legend, limit, tables: Mutex::default() })
    }

    /// The options of its tables.
    pub fn options(&self) -> &TableOptions {
        &self.options
    }

    /// What a position is worth at its own clock.
    pub fn probe(&self, position: &Position) -> Result<Ruling, Error> {
        self.table_for(position, |_| ControlFlow::Continue(()))?.probe(position)
    }

    /// The table that holds a position, ready to probe it. It also has the best moves and the DTZ.
    /// `progress` is called as by [`Table::new_with`]. What was finished before a break stays in the folder.
    pub fn table_for(
        &self,
        position: &Position,
        mut progress: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Arc<ClockedTable>, Error> {
        let holds = |it: &&Arc<ClockedTable>| it.table().plan.validate(position).is_ok();
        let open = self.tables().iter().find(holds).cloned();
        let clocked = match open {
            Some(clocked) => clocked,
            None => {
                let Tablebase { legend, options, .. } = self;
                let table = Table::for_position_with(position, legend, options, &mut progress)?;
                Arc::new(ClockedTable::new(table, self.limit))
            }
        };
        self.keep_open(&clocked);
        clocked.prepare(Question::Probe(position), progress)?;
        Ok(clocked)
    }

    /// Every ending of chess with up to so many men, the kings included. White has the stronger side, and
    /// each comes after those that it can turn into.
    pub fn chess_endings(men: usize) -> Result<Vec<Armies>, Error> {
        Table::check_count(men.saturating_sub(2))?;
        let mut armies = vec![String::new()];
        for count in 0..men.saturating_sub(2) {
            let shorter: Vec<_> = armies.iter().filter(|it| it.len() == count).cloned().collect();
            for army in shorter {
                let weaker = army.chars().last().and_then(|last| "QRBNP".find(last)).unwrap_or(0);
                armies.extend("QRBNP"[weaker..].chars().map(|letter| format!("{army}{letter}")));
            }
        }
        let mut endings = Vec::new();
        for (place, white) in armies.iter().enumerate().skip(1) {
            let is_weaker = |&(other, black): &(usize, &String)| {
                black.len() < white.len() || (black.len() == white.len() && other >= place)
            };
            let blacks = armies.iter().enumerate().filter(is_weaker).map(|(_, black)| black);
            endings.extend(blacks.map(|black| [white, black]));
        }
        endings.retain(|[white, black]| white.len() + black.len() + 2 <= men);
        endings.sort_by_cached_key(|[white, black]| {
            let all = format!("{white}{black}");
            (all.len(), all.matches('P').count())
        });
        let pieces = |army: &String| army.chars().map(Piece::orthodox).collect();
        Ok(endings
            .into_iter()
            .map(|[white, black]| Armies::new(pieces(white), pieces(black)))
            .collect())
    }

    fn keep_open(&self, latest: &Arc<ClockedTable>) {
        let mut tables = self.tables();
        if tables.first().is_some_and(|first| Arc::ptr_eq(first, latest)) {
            return;
        }
        tables.retain(|table| !Arc::ptr_eq(table, latest));
        tables.truncate(OPEN_TABLES - 1);
        let mut bytes = 0;
        tables.retain(|table| {
            bytes += table.memory();
            bytes <= self.options.memory_limit() / MEMORY_SHARE
        });
        tables.insert(0, latest.clone());
    }

    fn tables(&self) -> MutexGuard<'_, Vec<Arc<ClockedTable>>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tablebase({:?}, {})", self.options.tablebase, self.limit)
    }
}
