//! Mate tables, made on request and kept while there is room.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard};

use nemoroth_endgame::{
    Armies, BoardSize, ClockedTable, MoveLimit, Piece, Progress, Question, Stats, Table,
    TableOptions,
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
struct Build<'a>(&'a Cache);

impl Drop for Build<'_> {
    fn drop(&mut self) {
        self.0.shelf().builds -= 1;
    }
}

impl Shelf {
    fn take(&mut self, material: &Material, limit: MoveLimit) -> Option<Arc<ClockedTable>> {
        let has_material = |kept: &Arc<ClockedTable>| material.is_that_of(kept.table());
        match self.tables.iter().position(|kept| has_material(kept) && kept.limit() == limit) {
            Some(index) => self.tables.remove(index),
            None => {
                let other = self.tables.iter().find(|kept| has_material(kept))?;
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

    fn options(&self) -> TableOptions {
        let mut options = TableOptions::default();
        options.memory_mb = (self.max_bytes >> 20) as usize;
        options
    }

    fn start_build(&self) -> Result<Build<'_>, ApiError> {
        let mut shelf = self.shelf();
        if shelf.builds >= MAX_BUILDS {
            return Err(ApiError::new("busy", "other tables are being made; try again soon"));
        }
        shelf.builds += 1;
        Ok(Build(self))
    }

    fn find(&self, material: &Material, limit: MoveLimit) -> Option<Arc<ClockedTable>> {
        let mut shelf = self.shelf();
        let table = shelf.take(material, limit)?;
        Some(shelf.keep(table, self.max_bytes))
    }

    fn get(
        &self,
        material: &Material,
        limit: MoveLimit,
        listener: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Arc<ClockedTable>, ApiError> {
        if let Some(table) = self.find(material, limit) {
            return Ok(table);
        }
        let _build = self.start_build()?;
        let mut options = self.options();
        options.variant = material.variant.clone();
        let made = Table::versus(material.size, &material.armies, &options, listener)?;
        let mut shelf = self.shelf();
        let table =
            shelf.take(material, limit).unwrap_or_else(|| Arc::new(ClockedTable::new(made, limit)));
        Ok(shelf.keep(table, self.max_bytes))
    }
}

/// Passes a table's progress on to the caller, who may stop the work.
fn listener(task: &mut Task) -> impl FnMut(&Progress) -> ControlFlow<()> {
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
    let cache = &task.api.tables;
    cache.get(material, limit, listener(task))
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
        cache.get(&material, MoveLimit::FIFTY, |_| {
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
            shelf.keep(table.clone(), 2 * rook.memory());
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
