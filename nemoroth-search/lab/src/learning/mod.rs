//! The steps of learning a network, apart from the training itself, and ways to examine one.

mod batch;
pub mod calibrate;
mod corpus;
pub mod encode;
mod player;
mod sample;
pub mod selfplay;
pub mod shard;
pub mod worth;
