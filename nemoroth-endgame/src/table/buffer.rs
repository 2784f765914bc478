//! Memory for the solver's large arrays.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use crate::Error;

const CACHE_LINE: usize = 64;

/// The system provides their pages only when they are first used.
pub(super) fn zeros<T: Zeroable>(length: usize) -> Result<Vec<T>, Error> {
    bytemuck::allocation::try_zeroed_vec(length).or(Err(Error::OutOfMemory))
}

/// A slice that starts at a cache line, so that on 8×8 a row or a group takes one line and not two.
pub(super) struct Buffer<T> {
    items: Vec<T>,
    start: usize,
}

impl<T: Zeroable> Buffer<T> {
    pub(super) fn zeros(length: usize) -> Result<Buffer<T>, Error> {
        let slack = CACHE_LINE / size_of::<T>();
        let mut items = zeros::<T>(length + slack)?;
        let start = items.as_ptr().align_offset(CACHE_LINE).min(slack);
        items.truncate(start + length);
        #[cfg(target_os = "linux")]
        prefer_huge_pages(&mut items);
        Ok(Buffer { items, start })
    }
}

/// The solver jumps about in its arrays, and takes a seventh longer with small pages.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "a system call")]
fn prefer_huge_pages<T>(items: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = items.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let pages = size_of_val(items).saturating_sub(skipped) / HUGE_PAGE;
    if pages > 0 {
        let first = start.wrapping_add(skipped).cast();
        // SAFETY: these pages lie within the slice, and this advice changes none of their contents.
        unsafe { libc::madvise(first, pages * HUGE_PAGE, libc::MADV_HUGEPAGE) };
    }
}

/// Asks for a byte that will soon be written. Waiting for such bytes took a tenth of the solver's time.
#[inline(always)]
#[allow(unsafe_code, unused_unsafe, reason = "an instruction that safe code cannot ask for")]
pub(super) fn prefetch(byte: &u8) {
    let address = std::ptr::from_ref(byte);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[self.start..]
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..]
    }
}
