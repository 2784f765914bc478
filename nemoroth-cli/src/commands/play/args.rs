//! The arguments of `play`.

use std::path::PathBuf;

use clap::{ValueEnum, value_parser};
use nemoroth_search::Level;

use super::clock::{self, ClockChoice};
use crate::engine::EngineArgs;
use crate::input::GameArgs;
use crate::limits::LimitArgs;

#[derive(clap::Args)]
#[command(after_help = "\
With no limit and no clock, the engine takes up to a second a move. Ctrl-C makes it move at once.
Below level 10, only hints use more than one thread.
During the game, type help for the commands and rules for a summary of the rules.

Examples:
  nemoroth play --level 1
  nemoroth play --elo 750
  nemoroth play --side black --level 10 --time 5s
  nemoroth play --side both --clock 5+3
  nemoroth play saved.pgn")]
pub struct Args {
    /// The side that you play; both is a game between two people [default: as saved, or the side to move]
    #[arg(short, long, ignore_case = true)]
    pub(super) side: Option<Side>,

    /// The engine's strength, from 1 for a beginner to 10 [default: as saved, or 3]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u8).range(i64::from(Level::MIN.get())..=i64::from(Level::MAX.get())))]
    pub(super) level: Option<u8>,

    /// Its strength as a rating, from 300 to 3000; level N is 300 times N. It is not a human rating
    #[arg(long, value_name = "N", conflicts_with = "level")]
    #[arg(value_parser = value_parser!(u32).range(i64::from(Level::MIN.elo())..=i64::from(Level::MAX.elo())))]
    pub(super) elo: Option<u32>,

    /// Minutes for each side and seconds added a move, such as 5+3; or none [default: as saved]
    #[arg(long, value_name = "M+S", value_parser = clock::parse_choice)]
    pub(super) clock: Option<ClockChoice>,

    /// Fix the engine's random choices; with --depth or --nodes a game can then be repeated
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,

    /// At level 10, play from the built-in opening book
    #[arg(long)]
    pub(super) book: bool,

    /// At any level, play from this opening book, which `nemoroth book` has made
    #[arg(long, value_name = "BOOK")]
    pub(super) book_file: Option<PathBuf>,

    #[command(flatten)]
    pub(super) limits: LimitArgs,

    #[command(flatten)]
    pub(super) engine: EngineArgs,

    #[command(flatten)]
    pub(super) game: GameArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Side {
    White,
    Black,
    Both,
}
