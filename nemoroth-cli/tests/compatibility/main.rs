//! What `docs/compatibility.md` promises. `docs/testing.md` says how a snapshot may change.

mod help;
mod json;
mod reviews;
mod stored;
#[expect(dead_code, reason = "these tests use a part")]
#[path = "../cli/support/mod.rs"]
mod support;
