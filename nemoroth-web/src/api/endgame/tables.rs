//! Mate tables, made on request and kept while there is room.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard};

use nemoroth_endgame::{
    Armies, BoardSize, ClockedTable, Legend, MoveLimit, Piece, Position, Progress, Question, Stats,
    Table, TableOptions, Variant,
};
use nemoroth_search::job::lock;
use serde::Serialize;
use serde_json::json;

use super::design::Named;
use super::material::Material;
use crate::api::request::{Fields, Request};
use crate::api::{ApiError, Task};

const USUAL_MEMORY_MB: u32 = 512;
/// A small table's bookkeeping is not counted in its bytes.
const MAX_KEPT: usize = 16;
/// Two, so that a page's new table need not wait for its cancelled one to wind down.
const MAX_BUILDS: usize = 2;

pub struct Cache {
    shelf: Mutex<Shelf>,
    /// The most that one table may need, and the most that the kept ones may hold together.
    max_bytes: u64,
}

impl Default for Cache {
    fn default() -> Self {
        Self::new(USUAL_MEMORY_MB)
    }
}

#[derive(Default)]
struct Shelf {
    /// The most recently used first. One table may be here under several move limits.
    tables: VecDeque<Arc<ClockedTable>>,
    builds: usize,
}

/// A place among the builds, given up however the build ends.
pub struct Build<'a>(&'a Cache);

impl Drop for Build<'_> {
    fn drop(&mut self) {
        self.0.shelf().builds -= 1;
    }
}

/// The table that a request needs.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    /// That of just these pieces.
    Of(&'a Material),
    /// Any that has this position, whose letters mean what the legend says.
    Holding { position: &'a Position, legend: &'a Legend, variant: &'a Variant },
}

impl Wanted<'_> {
    fn is_met_by(self, table: &Table) -> bool {
        let has_men = match self {
            Wanted::Of(material) => material.is_that_of(table),
            Wanted::Holding { position, legend, variant } => {
                let is_defined =
                    |(_, letter)| "Kk".contains(letter) || legend.piece(letter).is_ok();
                table.variant() == variant
                    && position.pieces().all(is_defined)
                    && table.is_check(position).is_ok()
            }
        };
        has_men && self.has_letters_of(table)
    }

    /// Whether a table made for this request would give its men the same letters.
    fn has_letters_of(self, table: &Table) -> bool {
        let mut legend = match self {
            Wanted::Of(_) => Legend::default(),
            Wanted::Holding { legend, .. } => legend.clone(),
        };
        for (_, piece) in table.pieces().chain(table.defenders()).chain(table.promotions()) {
            legend.letter_for(piece);
        }
        *table.legend() == legend
    }

    fn make(
        self,
        mut options: TableOptions,
        listener: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Table, ApiError> {
        Ok(match self {
            Wanted::Of(material) => {
                options.variant = material.variant.clone();
                Table::versus(material.size, &material.armies, &options, listener)?
            }
            Wanted::Holding { position, legend, variant } => {
                options.variant = variant.clone();
                Table::for_position_with(position, legend, &options, listener)?
            }
        })
    }
}

impl Shelf {
    fn take(&mut self, wanted: Wanted, limit: MoveLimit) -> Option<Arc<ClockedTable>> {
        let is_wanted = |kept: &Arc<ClockedTable>| wanted.is_met_by(kept.table());
        match self.tables.iter().position(|kept| is_wanted(kept) && kept.limit() == limit) {
            Some(index) => self.tables.remove(index),
            None => {
                let other = self.tables.iter().find(|kept| is_wanted(kept))?;
                Some(Arc::new(ClockedTable::new(other.table().clone(), limit)))
            }
        }
    }

    fn keep(&mut self, table: Arc<ClockedTable>, max_bytes: u64) -> Arc<ClockedTable> {
        self.tables.push_front(table.clone());
        self.trim(max_bytes);
        table
    }

    fn trim(&mut self, max_bytes: u64) {
        self.tables.truncate(MAX_KEPT);
        while self.tables.iter().map(|table| table.memory()).sum::<u64>() > max_bytes {
            self.tables.pop_back();
        }
    }
}

impl Cache {
    pub fn new(memory_mb: u32) -> Self {
        Self { shelf: Mutex::default(), max_bytes: u64::from(memory_mb) << 20 }
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        lock(&self.shelf)
    }

    pub fn options(&self) -> TableOptions {
        let mut options = TableOptions::default();
        options.memory_mb = (self.max_bytes >> 20) as usize;
        options
    }

    pub fn start_build(&self) -> Result<Build<'_>, ApiError> {
        let mut shelf = self.shelf();
        if shelf.builds >= MAX_BUILDS {
            return Err(ApiError::new("busy", "other tables are being made; try again soon"));
        }
        shelf.builds += 1;
        Ok(Build(self))
    }

    fn find(&self, wanted: Wanted, limit: MoveLimit) -> Option<Arc<ClockedTable>> {
        let mut shelf = self.shelf();
        let table = shelf.take(wanted, limit)?;
        Some(shelf.keep(table, self.max_bytes))
    }

    fn get(
        &self,
        wanted: Wanted,
        limit: MoveLimit,
        listener: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Arc<ClockedTable>, ApiError> {
        if let Some(table) = self.find(wanted, limit) {
            return Ok(table);
        }
        let _build = self.start_build()?;
        let made = wanted.make(self.options(), listener)?;
        let mut shelf = self.shelf();
        let table =
            shelf.take(wanted, limit).unwrap_or_else(|| Arc::new(ClockedTable::new(made, limit)));
        Ok(shelf.keep(table, self.max_bytes))
    }
}

/// Passes a table's progress on to the caller, who may stop the work.
pub fn listener(task: &mut Task) -> impl FnMut(&Progress) -> ControlFlow<()> {
    let mut last_reported = None;
    move |&Progress { mate_in, won, .. }| {
        if last_reported.replace(mate_in) != Some(mate_in) {
            task.progress(&json!({ "mate_in": mate_in, "won": won }));
        }
        if task.stop.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// The table, which is made now if none is kept.
pub fn table(
    material: &Material,
    limit: MoveLimit,
    task: &mut Task,
) -> Result<Arc<ClockedTable>, ApiError> {
    if material.armies.iter().next().is_none() {
        return Err(ApiError::bad_request("a table needs a piece beside the kings"));
    }
    fetch(Wanted::Of(material), limit, task)
}

pub fn fetch(
    wanted: Wanted,
    limit: MoveLimit,
    task: &mut Task,
) -> Result<Arc<ClockedTable>, ApiError> {
    let cache = &task.api.tables;
    cache.get(wanted, limit, listener(task))
}

/// Works out what a question needs under the table's move limit, as one of the builds.
pub fn prepare(table: &ClockedTable, question: Question, task: &mut Task) -> Result<(), ApiError> {
    let cache = &task.api.tables;
    if table.needs_work(question) {
        let _build = cache.start_build()?;
        table.prepare(question, listener(task))?;
        cache.shelf().trim(cache.max_bytes);
    }
    Ok(())
}

pub struct SummaryRequest {
    material: Material,
    limit: MoveLimit,
}

impl Request for SummaryRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self { material: fields.part()?, limit: fields.part()? })
    }
}

#[derive(Serialize)]
pub struct Summary {
    board: BoardSize,
    pieces: Vec<Piece>,
    /// What the letters of the table's positions stand for, in the order of `pieces`.
    legend: Vec<Lettered>,
    /// The same for Black's pieces.
    defenders: Vec<Lettered>,
    promotions: Vec<Lettered>,
    #[serde(flatten)]
    stats: Stats,
}

#[derive(Serialize)]
struct Lettered {
    letter: char,
    #[serde(flatten)]
    piece: Named,
}

pub fn summary(request: SummaryRequest, task: &mut Task) -> Result<Summary, ApiError> {
    let clocked = table(&request.material, request.limit, task)?;
    prepare(&clocked, Question::Stats, task)?;
    let table = clocked.table();
    let Armies { white, black, .. } = request.material.armies;
    // A kept table may spell its pieces as an earlier request did.
    let lettered = |((letter, _), piece)| Lettered { letter, piece: Named::of(piece) };
    Ok(Summary {
        board: table.size(),
        legend: table.pieces().zip(&white).map(lettered).collect(),
        defenders: table.defenders().zip(&black).map(lettered).collect(),
        promotions: table
            .promotions()
            .map(|promotion| lettered((promotion, promotion.1)))
            .collect(),
        pieces: white,
        stats: clocked.stats()?.clone(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get(cache: &Cache, piece: &str, during: impl Fn()) -> Result<Arc<ClockedTable>, ApiError> {
        let material = Material {
            armies: piece.parse().unwrap(),
            size: "4x4".parse().unwrap(),
            variant: Default::default(),
        };
        cache.get(Wanted::Of(&material), MoveLimit::FIFTY, |_| {
            during();
            ControlFlow::Continue(())
        })
    }

    #[test]
    fn the_least_recently_used_table_makes_room() {
        let cache = Cache::default();
        let mut shelf = Shelf::default();
        let [rook, queen, knight] = ["R", "Q", "N"].map(|piece| get(&cache, piece, || ()).unwrap());
        assert!(Arc::ptr_eq(&rook, &get(&cache, "WW", || panic!("made again")).unwrap()));
        for table in [&rook, &queen, &knight] {
            shelf.keep(table.clone(), queen.memory() + knight.memory());
        }
        let kept: Vec<_> = shelf.tables.iter().map(|kept| kept.table()).collect();
        assert_eq!(format!("{kept:?}"), "[Table(N on 4x4), Table(Q on 4x4)]");
        for (name, _) in Piece::NAMES {
            get(&cache, name, || ()).unwrap();
        }
        assert_eq!(cache.shelf().tables.len(), MAX_KEPT);
    }

    #[test]
    fn a_third_build_at_once_is_refused() {
        let cache = Cache::default();
        let third = || assert_eq!(get(&cache, "N", || ()).unwrap_err().code(), "busy");
        get(&cache, "R", || drop(get(&cache, "Q", third).unwrap())).unwrap();
        assert!(get(&cache, "N", || ()).is_ok());
    }
}
