//! Where the finished parts of a family are kept: in memory or in a tablebase's folder.

pub(super) mod blocks;
mod folder;
mod record;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::file::Reader;
use super::sheet::Goal;
use super::{Plan, TableOptions};
use crate::Error;
pub(super) use folder::make_folder;
use folder::{Draft, PartFile};
pub(super) use record::{Body, PackedSheet, Record};
use record::{Home, Packed};

/// The unpacked blocks that probes have read may take one byte in so many of the memory limit.
const CACHE_SHARE: u64 = 8;

pub(super) struct Store {
    pub(super) goal: Goal,
    folder: Option<PathBuf>,
    memory_limit: u64,
    /// By part. A folder's are opened when they are first needed.
    records: Vec<OnceLock<Record>>,
    cache: Mutex<Cache>,
    /// Without a folder, the parts that do not fit into memory.
    overflow: Mutex<Option<Arc<Mutex<File>>>>,
}

#[derive(Default)]
struct Cache {
    /// By the numbers of the part and of the block.
    blocks: FxHashMap<[usize; 2], Vec<u8>>,
    bytes: u64,
}

/// The right to solve a part and to keep it.
pub(super) struct Claim {
    part: usize,
    draft: Option<Draft>,
}

impl Store {
    /// Whether there are temporary files. A browser has none.
    pub(super) const CAN_SPILL: bool = !cfg!(target_family = "wasm");

    pub(super) fn new(plan: &Plan, goal: Goal, options: &TableOptions) -> Store {
        Store {
            goal,
            folder: options.tablebase.clone(),
            memory_limit: options.memory_limit(),
            records: plan.family.parts.iter().map(|_| OnceLock::new()).collect(),
            cache: Mutex::default(),
            overflow: Mutex::default(),
        }
    }

    pub(super) fn has_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// The bytes that it holds in memory.
    pub(super) fn memory(&self) -> u64 {
        let records = self.records.iter().filter_map(OnceLock::get);
        records.map(Record::memory).sum::<u64>() + self.cache().bytes
    }

    pub(super) fn clear_cache(&self) {
        *self.cache() = Cache::default();
    }

    pub(super) fn has(&self, plan: &Plan, part: usize) -> bool {
        self.opened(part).is_some()
            || plan.is_barren(part)
            || self.file(plan, part).is_some_and(|file| file.exists())
    }

    /// A part's record, if it is at hand without looking in the folder.
    pub(super) fn opened(&self, part: usize) -> Option<&Record> {
        self.records[part].get()
    }

    /// A part's record. A part that is [barren](Plan::is_barren) needs none.
    pub(super) fn record(&self, plan: &Plan, part: usize) -> Result<Option<&Record>, Error> {
        if self.opened(part).is_none()
            && !plan.is_barren(part)
            && let Some(file) = self.file(plan, part)
        {
            self.insert(part, file.open(plan, part)?);
        }
        Ok(self.opened(part))
    }

    pub(super) fn insert(&self, part: usize, record: Record) {
        // Another thread may have been first, with the same.
        let _ = self.records[part].set(record);
    }

    /// One entry of a part's losses.
    pub(super) fn loss(
        &self,
        plan: &Plan,
        part: usize,
        stage: usize,
        entry: usize,
    ) -> Result<u32, Error> {
        let Some(record) = self.record(plan, part)? else { return Ok(0) };
        record.loss(&plan.family.parts[part].layout, stage, entry, &|number, index, unpack| {
            if let Some(block) = self.cache().blocks.get(&[part, number]) {
                return Ok(block[index]);
            }
            let block = unpack()?;
            let byte = block[index];
            self.cache().insert([part, number], block, self.memory_limit / CACHE_SHARE);
            Ok(byte)
        })
    }

    /// Nothing if another process has made the part meanwhile. `go_on` is called while it waits for that.
    pub(super) fn claim(
        &self,
        plan: &Plan,
        part: usize,
        go_on: &mut dyn FnMut() -> Result<(), Error>,
    ) -> Result<Option<Claim>, Error> {
        let Some(file) = self.file(plan, part) else {
            return Ok(Some(Claim { part, draft: None }));
        };
        let claim = file.claim(go_on)?.map(|draft| Claim { part, draft: Some(draft) });
        if claim.is_none() {
            self.record(plan, part)?;
        }
        Ok(claim)
    }

    /// Keeps a part in the folder, or else in memory if it takes no more than the `room`.
    pub(super) fn keep(
        &self,
        plan: &Plan,
        claim: Claim,
        mut record: Record,
        room: u64,
    ) -> Result<(), Error> {
        if let Some(draft) = claim.draft {
            draft.publish(plan, claim.part, &record)?;
            return self.record(plan, claim.part).map(drop);
        }
        if let Body::Packed(packed) = &mut record.body {
            self.settle(packed, room)?;
        }
        self.insert(claim.part, record);
        Ok(())
    }

    /// Reads what [`Record::write`] wrote, checks all of it, and keeps it as `keep` does without a folder.
    pub(super) fn read(
        &self,
        plan: &Plan,
        part: usize,
        reader: &mut Reader<impl Read>,
        options: &TableOptions,
    ) -> Result<(), Error> {
        let layout = &plan.family.parts[part].layout;
        // Probes unpack little, but any further work on the table takes a stage's sheet whole.
        options.check_memory(layout.plane_bytes())?;
        let summary = reader.summary()?;
        let mut packed = Packed::read(reader, layout)?;
        options.check_memory(packed.length())?;
        packed.home = Home::Memory(reader.bytes(packed.length())?);
        packed.verify()?;
        // Most of the memory is left for what a move limit may need.
        self.settle(&mut packed, (self.memory_limit / CACHE_SHARE).saturating_sub(self.memory()))?;
        self.insert(part, Record { summary, body: Body::Packed(packed) });
        Ok(())
    }

    /// Moves blocks from memory to a temporary file, if they take more than the `room`.
    fn settle(&self, packed: &mut Packed, room: u64) -> Result<(), Error> {
        let Home::Memory(bytes) = &mut packed.home else { return Ok(()) };
        if bytes.len() as u64 <= room {
            bytes.shrink_to_fit();
            return Ok(());
        }
        if !Store::CAN_SPILL {
            let limit = self.memory_limit;
            return Err(Error::TooLarge { needed: limit + bytes.len() as u64 - room, limit });
        }
        packed.home = self.spill(bytes).map_err(|error| {
            Error::File(format!(
                "the table does not fit into the memory limit, nor into a temporary file: {error}"
            ))
        })?;
        Ok(())
    }

    fn spill(&self, bytes: &[u8]) -> io::Result<Home> {
        let mut overflow = self.overflow.lock().unwrap_or_else(PoisonError::into_inner);
        let file = match &*overflow {
            Some(file) => file.clone(),
            None => overflow.insert(Arc::new(Mutex::new(tempfile::tempfile()?))).clone(),
        };
        let mut to = file.lock().unwrap_or_else(PoisonError::into_inner);
        let start = to.seek(SeekFrom::End(0))?;
        to.write_all(bytes)?;
        drop(to);
        Ok(Home::Temporary { file, start })
    }

    fn file(&self, plan: &Plan, part: usize) -> Option<PartFile> {
        Some(PartFile::new(self.folder.as_ref()?, plan, part, self.goal))
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Cache {
    /// When it is full, it starts again. The next probes soon bring back the blocks that they need.
    fn insert(&mut self, key: [usize; 2], block: Vec<u8>, limit: u64) {
        if self.bytes + block.len() as u64 > limit {
            self.blocks.clear();
            self.bytes = 0;
        }
        self.bytes += block.len() as u64;
        self.blocks.insert(key, block);
    }
}
