//! Measuring the playing levels.

mod games;
pub mod ladder;
pub mod manners;
