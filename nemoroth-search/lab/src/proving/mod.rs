//! Teaching the prover, and measuring it.

mod positions;
pub mod reach;
pub mod sizes;
pub mod wins;
