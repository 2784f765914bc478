//! The commands' tests. They are one program, since each more would be compiled and linked anew.

mod book;
mod book_damage;
mod book_play;
mod commands;
mod drill;
mod endgame;
mod endgame_article;
#[cfg(unix)]
mod endings;
mod files;
#[cfg(unix)]
mod matches;
mod networks;
mod openings;
mod play;
mod puzzle;
mod review;
mod shared_files;
mod solve;
mod support;
mod two_people;
mod uci;
mod why;
