//! The conventions of the header, each written once: the panic guard, pointers, buffers and
//! growing structs.

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use libc::c_char;

use crate::error::{nemoroth_error, nemoroth_status};

pub(crate) type Outcome<T = ()> = Result<T, nemoroth_error>;

/// Runs a function's body, and turns its error or its panic into a status.
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> nemoroth_status {
    reporting(None, body)
}

/// As [`guard`], and hands the details over if the caller wants them.
pub(crate) fn reporting(
    details: Option<&mut MaybeUninit<*mut nemoroth_error>>,
    body: impl FnOnce() -> Outcome,
) -> nemoroth_status {
    let outcome = catch_unwind(AssertUnwindSafe(body));
    let Err(error) = outcome.unwrap_or_else(|_| Err(nemoroth_status::Internal.into())) else {
        return nemoroth_status::Ok;
    };
    let status = error.status;
    if let Some(details) = details {
        details.write(Box::into_raw(Box::new(error)));
    }
    status
}

/// A pointer that may not be NULL.
pub(crate) fn need<T>(pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or(nemoroth_status::NullPointer.into())
}

/// A copy of what a handle holds, for a call during which a callback may run.
///
/// The callback may change or free the handle. Rust takes a reference parameter to be valid and
/// unchanged until the function returns, so such a call takes a raw pointer, and copies.
///
/// # Safety
/// `handle` is NULL, or valid at this moment.
pub(crate) unsafe fn copy_of<T: Clone>(handle: *const T) -> Outcome<T> {
    // SAFETY: by this function's contract.
    need(unsafe { handle.as_ref() }).cloned()
}

/// A value looked up by a caller's number.
pub(crate) fn in_range<T>(value: Option<T>, what: &str) -> Outcome<T> {
    let refusal =
        || nemoroth_error::new(nemoroth_status::OutOfRange, format!("{what} is out of range"));
    value.ok_or_else(refusal)
}

pub(crate) fn put<T>(out: Option<&mut MaybeUninit<T>>, value: T) -> Outcome {
    need(out)?.write(value);
    Ok(())
}

/// Gives the caller a handle to own.
pub(crate) fn hand_over<T>(out: Option<&mut MaybeUninit<*mut T>>, value: T) -> Outcome {
    need(out)?.write(Box::into_raw(Box::new(value)));
    Ok(())
}

/// # Safety
/// `text` is NULL or ends in a NUL.
pub(crate) unsafe fn read_text<'a>(text: *const c_char) -> Outcome<&'a str> {
    need((!text.is_null()).then_some(()))?;
    // SAFETY: by this function's contract.
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|error| {
        let place = format!("the text is not UTF-8 at byte {}", error.valid_up_to());
        nemoroth_error::new(nemoroth_status::InvalidUtf8, place)
    })
}

/// # Safety
/// `items` is NULL or points to `count` items.
pub(crate) unsafe fn read_list<'a, T>(items: *const T, count: usize) -> Outcome<&'a [T]> {
    // SAFETY: by this function's contract.
    unsafe { read_slice(items, count, 1 << 20) }
}

/// # Safety
/// `bytes` is NULL or points to `count` bytes.
pub(crate) unsafe fn read_bytes<'a>(bytes: *const c_char, count: usize) -> Outcome<&'a [u8]> {
    // SAFETY: by this function's contract.
    unsafe { read_slice(bytes.cast(), count, isize::MAX.unsigned_abs()) }
}

/// # Safety
/// `items` is NULL or points to `count` items.
unsafe fn read_slice<'a, T>(items: *const T, count: usize, longest: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    need((!items.is_null()).then_some(()))?;
    in_range((count <= longest).then_some(()), "the length of a list")?;
    // SAFETY: by this function's contract.
    Ok(unsafe { slice::from_raw_parts(items, count) })
}

/// A caller's buffer, with the place for the size of what goes into it.
pub(crate) struct Buffer<'a, T> {
    start: *mut T,
    capacity: usize,
    count: Option<&'a mut MaybeUninit<usize>>,
}

impl<'a, T> Buffer<'a, T> {
    /// # Safety
    /// `start` is NULL or has room for `capacity` items.
    pub(crate) unsafe fn new(
        start: *mut T,
        capacity: usize,
        count: Option<&'a mut MaybeUninit<usize>>,
    ) -> Self {
        Buffer { start, capacity, count }
    }

    pub(crate) fn fill(self, items: impl ExactSizeIterator<Item = T>) -> Outcome {
        self.write(items.len(), 0, items)
    }

    /// As `fill`, in one copy.
    pub(crate) fn copy(self, items: &[T]) -> Outcome
    where
        T: Copy,
    {
        let start = self.start;
        self.write(items.len(), 0, std::iter::empty())?;
        if !items.is_empty() {
            // SAFETY: `write` has found room for the items, which are the library's own.
            unsafe { start.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
        }
        Ok(())
    }

    fn write(self, count: usize, terminator: usize, items: impl Iterator<Item = T>) -> Outcome {
        need((!self.start.is_null() || self.capacity == 0).then_some(()))?;
        if let Some(out) = self.count {
            out.write(count);
        }
        if count + terminator > self.capacity {
            return Err(nemoroth_status::BufferTooSmall.into());
        }
        for (index, item) in items.take(self.capacity).enumerate() {
            // SAFETY: the index is below the capacity that `new` was promised.
            unsafe { self.start.add(index).write(item) };
        }
        Ok(())
    }
}

impl Buffer<'_, c_char> {
    pub(crate) fn print(self, text: &str) -> Outcome {
        self.write(text.len(), 1, text.bytes().chain([0]).map(|byte| byte as c_char))
    }
}

/// A struct that may gain fields in later releases.
///
/// It may have padding: many 32-bit targets put four bytes between `size` and a `u64`, or at the
/// end. So its known part is only ever copied, and never looked at as bytes. New fields must start
/// at the old size and bring no padding on any target: the size then tells the releases apart, and
/// an older library can see that the bytes it does not know are zero.
///
/// # Safety
/// It is `repr(C)`, begins with `size: usize`, and is valid whatever bits its fields hold.
pub(crate) unsafe trait Growing: Copy {}

/// # Safety
/// `start` points to a growing struct of some release.
unsafe fn stated_size<T: Growing>(start: *const T) -> Outcome<usize> {
    const LARGEST: usize = 4096;
    // SAFETY: every release of the struct begins with its size.
    let size = unsafe { start.cast::<usize>().read() };
    // Whole fields only: half a pointer would be worse than none.
    let possible = (size_of::<usize>()..=LARGEST).contains(&size) && size % align_of::<T>() == 0;
    if possible { Ok(size) } else { Err(nemoroth_status::BadStruct.into()) }
}

/// Checks a caller's struct that is to be filled in, so that long work need not come first.
///
/// # Safety
/// `target` is NULL, or points to a growing struct of some release.
pub(crate) unsafe fn read_size<T: Growing>(target: *const T) -> Outcome<usize> {
    need((!target.is_null()).then_some(()))?;
    // SAFETY: by this function's contract.
    unsafe { stated_size(target) }
}

/// Reads a caller's struct, with zeros for what it lacks. NULL lacks everything.
///
/// # Safety
/// `source` is NULL, or points to as many bytes as its `size` says.
pub(crate) unsafe fn read_struct<T: Growing>(source: *const T) -> Outcome<T> {
    let mut value = MaybeUninit::<T>::zeroed();
    if !source.is_null() {
        // SAFETY: by this function's contract.
        let size = unsafe { stated_size(source) }?;
        let source = source.cast::<u8>();
        let known = size.min(size_of::<T>());
        // SAFETY: these bytes lie within the stated size, and later fields have no padding.
        let unknown = unsafe { slice::from_raw_parts(source.add(known), size - known) };
        if unknown.iter().any(|&byte| byte != 0) {
            return Err(nemoroth_status::BadStruct.into());
        }
        // SAFETY: both structs have `known` bytes. The copy is untyped, so it may include padding.
        unsafe { ptr::copy_nonoverlapping(source, value.as_mut_ptr().cast(), known) };
    }
    // SAFETY: a growing struct is valid when zero, and the rest is the caller's fields.
    Ok(unsafe { value.assume_init() })
}

/// Fills in as much of a caller's struct as both sides know, and leaves its `size` alone.
///
/// # Safety
/// `target` is NULL, or points to as many bytes as its `size` says.
pub(crate) unsafe fn write_struct<T: Growing>(target: *mut T, value: T) -> Outcome {
    // SAFETY: the bytes copied lie within both `value` and the caller's stated size. The copy is
    // untyped, so it may include padding.
    unsafe {
        let length = read_size(target)?.min(size_of::<T>()) - size_of::<usize>();
        let fields = ptr::from_ref(&value).cast::<usize>().add(1).cast::<u8>();
        ptr::copy_nonoverlapping(fields, target.cast::<usize>().add(1).cast(), length);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{guard, nemoroth_status};

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("a bug")), nemoroth_status::Internal);
    }
}
