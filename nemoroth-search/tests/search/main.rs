//! The search's tests. They are one program, since each more would be compiled and linked anew.

mod books;
mod drills;
mod engine;
#[cfg(feature = "files")]
mod files;
mod graphs;
mod jobs;
#[cfg(feature = "matches")]
mod matches;
mod mates;
mod opponent;
mod puzzle_choice;
mod puzzles;
mod reasons;
mod review;
mod solver;
mod support;
mod threads;
mod turning_points;
mod why;
