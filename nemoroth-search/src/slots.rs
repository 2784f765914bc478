//! The memory of a hash table that threads share without locks: 64 bits for each key.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::EngineError;

/// The whole key is checked, because a false match could make a false mate. Storing it XORed with
/// the data exposes a slot torn by two writers.
#[derive(Default)]
pub(crate) struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    #[inline(always)]
    pub(crate) fn read(&self, key: u64) -> Option<u64> {
        let data = self.data();
        (self.check.load(Relaxed) ^ data == key).then_some(data)
    }

    /// The key for which it holds something, unless it is torn.
    pub(crate) fn key(&self) -> u64 {
        self.check.load(Relaxed) ^ self.data()
    }

    /// What it holds for whichever key; 0 if it is empty.
    #[inline(always)]
    pub(crate) fn data(&self) -> u64 {
        self.data.load(Relaxed)
    }

    #[inline(always)]
    pub(crate) fn write(&self, key: u64, data: u64) {
        self.data.store(data, Relaxed);
        self.check.store(key ^ data, Relaxed);
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

const BUCKETS_PER_MB: usize = (1 << 20) / size_of::<Bucket>();

pub(crate) struct Slots(Vec<Bucket>);

impl Slots {
    pub(crate) fn new(hash_mb: usize) -> Result<Slots, EngineError> {
        let mut buckets = Vec::new();
        buckets
            .try_reserve_exact(hash_mb * BUCKETS_PER_MB)
            .map_err(|_| EngineError::OutOfMemory { hash_mb })?;
        Ok(Slots::filling(buckets, hash_mb))
    }

    /// So few that they are allocated like any other value.
    pub(crate) fn small(hash_mb: usize) -> Slots {
        Slots::filling(Vec::with_capacity(hash_mb * BUCKETS_PER_MB), hash_mb)
    }

    fn filling(mut buckets: Vec<Bucket>, hash_mb: usize) -> Slots {
        #[cfg(target_os = "linux")]
        ask_for_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(hash_mb * BUCKETS_PER_MB, Bucket::default);
        Slots(buckets)
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill_with(Bucket::default);
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Slot> {
        self.0.iter().flat_map(|bucket| &bucket.0)
    }

    /// The slots in which a key may be.
    #[inline(always)]
    pub(crate) fn bucket(&self, key: u64) -> &[Slot; 4] {
        &self.0[bucket_index(key, self.0.len())].0
    }

    #[inline(always)]
    pub(crate) fn read(&self, key: u64) -> Option<u64> {
        self.bucket(key).iter().find_map(|slot| slot.read(key))
    }

    /// Starts fetching a key's bucket from memory.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }
}

/// Starts fetching a value from memory.
#[inline(always)]
#[allow(unsafe_code, reason = "waiting for memory is a large part of the search's time")]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing into the program.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    let _ = address;
}

/// With small pages nearly every probe also misses the address cache. A refusal changes nothing.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "a system call")]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    if let Some(length) = size_of_val(memory).checked_sub(skipped) {
        // SAFETY: the range lies in `memory`, and this advice does not change its contents.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

/// Scales a key to `0..count`, as the high half of their product.
#[inline(always)]
pub(crate) fn bucket_index(key: u64, count: usize) -> usize {
    if cfg!(target_pointer_width = "64") {
        return ((u128::from(key) * count as u128) >> 64) as usize;
    }
    // The same value, since WebAssembly multiplies 128 bits slowly.
    let times = |half: u64| half * count as u64;
    ((times(key >> 32) + (times(key & 0xffff_ffff) >> 32)) >> 32) as usize
}
