//! Teaching the prover, and measuring it.

pub mod reach;
pub mod sizes;
pub mod wins;
