//! Trying other values for the search's margins, many at once.
//!
//! Each pair of games has two values of every margin, dealt to the two engines at random. So each
//! game counts for all the margins, where a plain match would count for one.

mod games;
mod margins;
pub mod screen;
pub mod spsa;
