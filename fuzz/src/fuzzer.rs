//! The entry point for libFuzzer. `FUZZ_TARGET` names the target.

#![no_main]

use std::sync::LazyLock;

use nemoroth_fuzz::{TARGETS, Target};

static CHOSEN: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.into_iter().find(|target| target.name == name).expect("FUZZ_TARGET names a target")
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| (CHOSEN.check)(input));
