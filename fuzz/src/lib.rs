//! The fuzz targets. Each takes any bytes, and panics if the product breaks a promise on them.
//! `docs/testing.md` says how to run them.

mod abi;
mod endgame;
mod input;
mod network;
mod notation;
mod records;
pub mod rules;
mod uci;

#[path = "../../nemoroth-core/tests/rules/follower.rs"]
mod follower;
#[path = "../../nemoroth-core/tests/rules/invariants.rs"]
mod invariants;
#[path = "../../nemoroth-core/tests/rules/naive.rs"]
mod naive;
#[allow(dead_code, reason = "shared with the tests of the rules")]
#[path = "../../nemoroth-core/tests/rules/random.rs"]
mod random;

/// Checks one input.
pub type Target = fn(&[u8]);

/// Each target, by the name of its folder in `seeds`.
pub const TARGETS: [(&str, Target); 9] = [
    ("abi", abi::calls),
    ("betza", endgame::betza),
    ("fen", notation::fen),
    ("moves", notation::moves),
    ("network", network::file),
    ("proof", records::proof),
    ("record", records::text),
    ("rules", rules::choices),
    ("uci", uci::session),
];

/// The value of a result. A refusal must have something to say.
fn accepted<T>(result: Result<T, impl ToString>) -> Option<T> {
    result.map_err(|error| assert!(!error.to_string().is_empty())).ok()
}
