//! One module for each command: its arguments and its `run`.

pub mod add_move;
pub mod analyse;
pub mod bench;
pub mod book;
pub mod completions;
pub mod drill;
pub mod endgame;
pub mod matches;
pub mod moves;
pub mod perft;
pub mod play;
pub mod puzzle;
pub mod review;
pub mod rules;
pub mod serve;
pub mod show;
pub mod solve;
pub mod why;
