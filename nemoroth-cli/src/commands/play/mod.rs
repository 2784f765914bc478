//! `nemoroth play`: a game against the engine or between two people, which teaches the rules.

mod clock;
mod contest;
mod players;
mod request;
mod resumed;
mod saving;
mod session;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{ValueEnum, value_parser};
use nemoroth_core::Color;
use nemoroth_search::Level;

use crate::engine::EngineArgs;
use crate::files;
use crate::input::GameArgs;
use crate::limits::LimitArgs;
use clock::{ClockChoice, Clocks};
use contest::Contest;
use players::Players;
use session::Session;

const USUAL_LEVEL: u8 = 3;

#[derive(clap::Args)]
#[command(after_help = "\
With no limit and no clock, the engine takes up to a second a move. Ctrl-C makes it move at once.
Below level 10, only hints use more than one thread.
During the game, type help for the commands and rules for a summary of the rules.

Examples:
  nemoroth play --level 1
  nemoroth play --side black --level 10 --time 5s
  nemoroth play --side both --clock 5+3
  nemoroth play saved.pgn")]
pub struct Args {
    /// The side that you play; both is a game between two people [default: as saved, or the side to move]
    #[arg(short, long, ignore_case = true)]
    side: Option<Side>,

    /// The engine's strength, from 1 for a beginner to 10 [default: as saved, or 3]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u8).range(i64::from(Level::MIN.get())..=i64::from(Level::MAX.get())))]
    level: Option<u8>,

    /// Minutes for each side and seconds added a move, such as 5+3; or none [default: as saved]
    #[arg(long, value_name = "M+S", value_parser = clock::parse_choice)]
    clock: Option<ClockChoice>,

    /// Fix the engine's random choices; with --depth or --nodes a game can then be repeated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// At level 10, play from the built-in opening book; it takes no file
    #[arg(long)]
    book: bool,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
    Both,
}

pub fn run(args: &Args) -> Result<()> {
    if args.game.file.as_deref().is_some_and(files::is_stdin) {
        let message = "play reads your moves from standard input, so the game must be in a file\n";
        clap::Error::raw(ErrorKind::InvalidValue, message).exit();
    }
    let (game, origin) = args.game.load_with_origin()?;
    let resumed = origin.as_ref().map(|origin| origin.record.clone());
    let saved = resumed.as_ref().and_then(Players::of_record);
    let engine = match args.side {
        Some(Side::White) => Some(Color::Black),
        Some(Side::Black) => Some(Color::White),
        Some(Side::Both) => None,
        None => saved.map_or(Some(!game.position().turn()), Players::engine),
    };
    let saved_level = saved.and_then(|saved| saved.0).map(|(_, level)| level.get());
    let level = Level::new(args.level.or(saved_level).unwrap_or(USUAL_LEVEL))?;
    let clocks = match args.clock {
        Some(ClockChoice(control)) => control.map(|control| Clocks::new(control, &game)),
        // Other people's games have clocks too, but those are not ours to go on with.
        None => saved.and(resumed.as_ref()).and_then(|record| Clocks::resume(record, &game)),
    };
    let players = Players(engine.map(|side| (side, level)));
    Session::new(args, Contest { game, players, clocks, loss: None, resumed }, origin)?.run()
}
