//! Arguments as a C program may pass them, and the header's conventions as checks.
//!
//! Buffers and structs lie on the heap with no byte to spare, so that AddressSanitizer sees any
//! access past them.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::ops::Deref;
use std::{ptr, slice};

use nemoroth::error::{nemoroth_status as Status, *};

use crate::input::Input;

pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// Fills what a failing call must not write.
const UNTOUCHED: u8 = 0xa5;

/// A few handles of one type.
pub struct Pool<T> {
    held: RefCell<Vec<*mut T>>,
    free: extern "C" fn(Option<Box<T>>),
}

impl<T> Pool<T> {
    pub fn new(free: extern "C" fn(Option<Box<T>>)) -> Self {
        Pool { held: RefCell::default(), free }
    }

    /// Frees the oldest, or else NULL.
    pub fn free_one(&self) {
        let mut held = self.held.borrow_mut();
        (self.free)((!held.is_empty()).then(|| unsafe { Box::from_raw(held.remove(0)) }));
    }
}

impl<T> Drop for Pool<T> {
    fn drop(&mut self) {
        for _ in 0..self.held.get_mut().len() {
            self.free_one();
        }
    }
}

pub struct Caller<'a>(pub Input<'a>);

impl<'a> Deref for Caller<'a> {
    type Target = Input<'a>;

    fn deref(&self) -> &Input<'a> {
        &self.0
    }
}

pub fn succeeded(status: Status) -> bool {
    assert_ne!(status, Status::Internal);
    status == Status::Ok
}

pub fn pointer(text: &Option<CString>) -> *const c_char {
    text.as_deref().map_or(ptr::null(), CStr::as_ptr)
}

fn marked<T>(count: usize) -> Box<[MaybeUninit<T>]> {
    let mut items = Box::<[T]>::new_uninit_slice(count);
    unsafe { items.as_mut_ptr().write_bytes(UNTOUCHED, count) };
    items
}

fn assert_untouched<T>(items: &[MaybeUninit<T>]) {
    let bytes = unsafe { slice::from_raw_parts(items.as_ptr().cast::<u8>(), size_of_val(items)) };
    assert!(bytes.iter().all(|&byte| byte == UNTOUCHED), "an output was written out of turn");
}

impl Caller<'_> {
    /// Mostly below the bound.
    pub fn number(&self, bound: usize) -> u32 {
        if self.rarely() { u32::from_le_bytes(self.bytes()) } else { self.below(bound) as u32 }
    }

    /// A sample, perhaps with the input's own bytes spliced in; rarely NULL.
    pub fn text(&self, samples: &[&str]) -> Option<CString> {
        let mut text = self.pick(samples).filter(|_| !self.rarely())?.as_bytes().to_vec();
        if self.below(4) == 3 {
            let start = self.below(text.len() + 1);
            let end = start + self.below(text.len() - start + 1);
            text.splice(start..end, self.take(self.below(24)).iter().copied());
        }
        CString::new(text).ok()
    }

    /// One of the pool's handles; rarely NULL.
    pub fn handle<T>(&self, pool: &Pool<T>) -> *mut T {
        self.pick(&pool.held.borrow()).filter(|_| !self.rarely()).unwrap_or(ptr::null_mut())
    }

    pub fn make<T>(&self, pool: &Pool<T>, call: impl FnOnce(Out<*mut T>) -> Status) {
        let made = self.value(call);
        pool.held.borrow_mut().extend(made);
        if pool.held.borrow().len() > 2 {
            pool.free_one();
        }
    }

    pub fn value<T>(&self, call: impl FnOnce(Out<T>) -> Status) -> Option<T> {
        let mut out = marked(1);
        let is_wanted = !self.rarely();
        if succeeded(call(out.first_mut().filter(|_| is_wanted))) && is_wanted {
            return Some(unsafe { out[0].assume_init_read() });
        }
        assert_untouched(&out);
        None
    }

    /// A call that gives details on failure, and only then.
    pub fn detailed(&self, call: impl FnOnce(Out<*mut nemoroth_error>) -> Status) -> Status {
        let mut out = marked(1);
        let is_wanted = !self.rarely();
        let status = call(out.first_mut().filter(|_| is_wanted));
        if succeeded(status) || !is_wanted {
            assert_untouched(&out);
            return status;
        }
        let error = unsafe { Box::from_raw(out[0].assume_init()) };
        assert_eq!(nemoroth_error_status(Some(&error)), status);
        for message in
            [nemoroth_error_message(Some(&error)), nemoroth_status_message(status as i32)]
        {
            assert_ne!(unsafe { CStr::from_ptr(message) }.to_str().unwrap(), "");
        }
        nemoroth_error_reason(Some(&error));
        nemoroth_error_free(Some(error));
        status
    }

    pub fn list<T: Copy>(&self, call: impl Fn(*mut T, usize, Out<usize>) -> Status) -> Vec<T> {
        self.buffer(0, call).unwrap_or_default()
    }

    pub fn string(
        &self,
        call: impl Fn(*mut c_char, usize, Out<usize>) -> Status,
    ) -> Option<CString> {
        let bytes =
            self.buffer(1, |buffer: *mut u8, room, count| call(buffer.cast(), room, count))?;
        assert!(str::from_utf8(&bytes).is_ok());
        Some(CString::from_vec_with_nul(bytes).expect("text has one NUL, at its end"))
    }

    /// Tries a buffer of any size. If that is short, one of the size asked for must do.
    fn buffer<T: Copy>(
        &self,
        terminator: usize,
        call: impl Fn(*mut T, usize, Out<usize>) -> Status,
    ) -> Option<Vec<T>> {
        let mut items = marked::<T>(self.byte().into());
        let mut count = MaybeUninit::new(usize::MAX);
        let start = if self.rarely() { ptr::null_mut() } else { items.as_mut_ptr().cast() };
        let status = call(start, items.len(), Some(&mut count));
        let stated = unsafe { count.assume_init() };
        if !succeeded(status) {
            assert_untouched(&items);
            if status != Status::BufferTooSmall {
                assert_eq!(stated, usize::MAX);
                return None;
            }
            assert!(stated + terminator > items.len());
            items = marked(stated + terminator);
            assert_eq!(call(items.as_mut_ptr().cast(), items.len(), None), Status::Ok);
        }
        Some(
            items[..stated + terminator].iter().map(|item| unsafe { item.assume_init() }).collect(),
        )
    }

    /// Passes a growing struct as an older, a newer or a mistaken program would. Its first `kept`
    /// bytes are never left out, since they keep the work small.
    pub fn growing<T: Copy>(
        &self,
        value: T,
        kept: usize,
        call: impl FnOnce(*mut T) -> Status,
    ) -> Status {
        let size = match self.below(16) {
            12 => self.below(size_of::<T>()).max(kept),
            13 => (8 * self.below(size_of::<T>() / 8)).max(kept),
            14 => size_of::<T>() + 8 * self.below(4),
            15 if kept == 0 => return call(ptr::null_mut()),
            _ => size_of::<T>(),
        };
        let mut words = vec![0_u64; size.div_ceil(8).max(1)].into_boxed_slice();
        let start = words.as_mut_ptr();
        unsafe {
            start.cast::<u8>().copy_from(ptr::from_ref(&value).cast(), size.min(size_of::<T>()));
            start.cast::<usize>().write(size);
        }
        let before = words.clone();
        let status = call(words.as_mut_ptr().cast());
        assert_eq!(words[0], before[0], "the size was changed");
        assert!(succeeded(status) || words == before, "a failing call wrote its struct");
        status
    }

    /// A call that fills in a growing struct.
    pub fn filled<T: Copy>(&self, call: impl FnOnce(*mut T) -> Status) -> Status {
        self.growing(unsafe { std::mem::zeroed() }, 0, call)
    }
}
