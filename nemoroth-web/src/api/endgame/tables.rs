//! Mate tables, made on request and kept while there is room.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard};

use nemoroth_endgame::{Armies, BoardSize, Piece, Progress, Stats, Table, TableOptions};
use nemoroth_search::job::lock;
use serde::Serialize;
use serde_json::json;

use super::design::Named;
use super::material::Material;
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
    /// The most recently used first.
    tables: VecDeque<Arc<Table>>,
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
    fn take(&mut self, material: &Material) -> Option<Arc<Table>> {
        self.tables.remove(self.tables.iter().position(|table| material.is_that_of(table))?)
    }

    fn keep(&mut self, table: Arc<Table>, max_bytes: u64) -> Arc<Table> {
        self.tables.push_front(table.clone());
        self.tables.truncate(MAX_KEPT);
        while self.tables.iter().map(|table| table.memory()).sum::<u64>() > max_bytes {
            self.tables.pop_back();
        }
        table
    }
}

impl Cache {
    pub fn new(memory_mb: u32) -> Self {
        Self { shelf: Mutex::default(), max_bytes: u64::from(memory_mb) << 20 }
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        lock(&self.shelf)
    }

    fn get(
        &self,
        material: &Material,
        listener: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Arc<Table>, ApiError> {
        let _build = {
            let mut shelf = self.shelf();
            if let Some(table) = shelf.take(material) {
                return Ok(shelf.keep(table, self.max_bytes));
            }
            if shelf.builds >= MAX_BUILDS {
                return Err(ApiError::new("busy", "other tables are being made; try again soon"));
            }
            shelf.builds += 1;
            Build(self)
        };
        let mut options = TableOptions::default();
        options.memory_mb = (self.max_bytes >> 20) as usize;
        options.variant = material.variant.clone();
        let made = Arc::new(Table::versus(material.size, &material.armies, &options, listener)?);
        let mut shelf = self.shelf();
        let table = shelf.take(material).unwrap_or(made);
        Ok(shelf.keep(table, self.max_bytes))
    }
}

/// The table, which is made now if none is kept.
pub fn table(material: &Material, task: &mut Task) -> Result<Arc<Table>, ApiError> {
    if material.armies.iter().next().is_none() {
        return Err(ApiError::bad_request("a table needs a piece beside the kings"));
    }
    let mut last_reported = None;
    task.api.tables.get(material, |&Progress { mate_in, won, .. }| {
        if last_reported.replace(mate_in) != Some(mate_in) {
            task.progress(&json!({ "mate_in": mate_in, "won": won }));
        }
        if task.stop.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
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

pub fn summary(request: Material, task: &mut Task) -> Result<Summary, ApiError> {
    let table = table(&request, task)?;
    let Armies { white, black, .. } = request.armies;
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
        stats: table.stats().clone(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get(cache: &Cache, piece: &str, during: impl Fn()) -> Result<Arc<Table>, ApiError> {
        let material = Material {
            armies: piece.parse().unwrap(),
            size: "4x4".parse().unwrap(),
            variant: Default::default(),
        };
        cache.get(&material, |_| {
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
        assert_eq!(format!("{:?}", shelf.tables), "[Table(N on 4x4), Table(Q on 4x4)]");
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
