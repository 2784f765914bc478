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

/// A part of the product to fuzz.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// The name of its folder in `seeds`.
    pub name: &'static str,
    /// Checks one input.
    pub check: fn(&[u8]),
}

/// Every target.
pub const TARGETS: [Target; 9] = [
    Target { name: "abi", check: abi::calls },
    Target { name: "betza", check: endgame::betza },
    Target { name: "fen", check: notation::fen },
    Target { name: "moves", check: notation::moves },
    Target { name: "network", check: network::file },
    Target { name: "proof", check: records::proof },
    Target { name: "record", check: records::text },
    Target { name: "rules", check: rules::choices },
    Target { name: "uci", check: uci::session },
];

/// The value of a result. A refusal must have something to say.
fn accepted<T>(result: Result<T, impl ToString>) -> Option<T> {
    result.map_err(|error| assert!(!error.to_string().is_empty())).ok()
}
