//! The C interface. `include/nemoroth.h` is generated from these sources, and its head states the
//! conventions that every function keeps.

#![allow(unsafe_code, reason = "this crate is the C boundary")]
#![allow(non_camel_case_types, reason = "the types have their C names")]
#![allow(
    clippy::missing_safety_doc,
    reason = "one contract, at the head of the header, covers all"
)]

pub mod analysis;
pub mod annotations;
pub mod batch;
pub mod book;
mod boundary;
pub mod callback;
pub mod endgame;
pub mod engine;
pub mod error;
pub mod explanation;
pub mod file;
pub mod game;
pub mod learning;
pub mod moves;
pub mod network;
pub mod pieces;
pub mod position;
pub mod proof;
pub mod record;
pub mod review;
pub mod rules;
pub mod settings;
pub mod solution;
pub mod solver;
pub mod tree;
pub mod why;

use libc::c_char;

/// The version of this header, as major * 1000000 + minor * 1000 + patch.
pub const NEMOROTH_VERSION_NUMBER: u32 = 1000;

/// The version of the library that is running, in the form of NEMOROTH_VERSION_NUMBER.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_version_number() -> u32 {
    NEMOROTH_VERSION_NUMBER
}

/// The version of the library as text, such as "0.1.0". It is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
