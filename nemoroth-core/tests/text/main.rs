//! The tests of records and diagrams. They are one program, since each more would be compiled and linked anew.

mod diagrams;
mod record_commands;
mod record_limits;
mod record_notes;
mod record_reading;
mod record_warnings;
mod record_writing;
