//! The steps of learning a network, apart from the training itself, and ways to examine one.

mod batch;
pub mod calibrate;
pub mod corpus;
pub mod encode;
pub mod player;
pub mod sample;
pub mod selfplay;
pub mod shard;
pub mod worth;
