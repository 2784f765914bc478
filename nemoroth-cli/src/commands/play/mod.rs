//! `nemoroth play`: a game against the engine or between two people, which teaches the rules.

mod args;
mod clock;
mod contest;
mod players;
mod request;
mod saving;
mod session;

use anyhow::Result;
use clap::error::ErrorKind;
use nemoroth_core::Color;
use nemoroth_search::Level;

use crate::files;
use crate::input::Loaded;
pub use args::Args;
use args::Side;
use clock::{ClockChoice, Clocks};
use contest::Contest;
use players::{EnginePlayer, Players};
use session::Session;

const USUAL_LEVEL: u8 = 3;

pub fn run(args: &Args) -> Result<()> {
    if args.game.file.as_deref().is_some_and(files::is_stdin) {
        let message = "play reads your moves from standard input, so the game must be in a file\n";
        clap::Error::raw(ErrorKind::InvalidValue, message).exit();
    }
    let Loaded { game, origin } = args.game.load_with_origin()?;
    let resumed = origin.as_ref().map(|origin| origin.record.clone());
    let saved = resumed.as_ref().and_then(Players::of_record);
    let engine = match args.side {
        Some(Side::White) => Some(Color::Black),
        Some(Side::Black) => Some(Color::White),
        Some(Side::Both) => None,
        None => saved.map_or(Some(!game.position().turn()), Players::engine),
    };
    let saved_level = saved.and_then(|saved| saved.0).map(|engine| engine.level);
    let given_level = args.level.map(Level::new).or(args.elo.map(Level::from_elo)).transpose()?;
    let level = given_level.or(saved_level).unwrap_or(Level::new(USUAL_LEVEL)?);
    let clocks = match args.clock {
        Some(ClockChoice(control)) => control.map(|control| Clocks::new(control, &game)),
        // Other people's games have clocks too, but those are not ours to go on with.
        None => saved.and(resumed.as_ref()).and_then(|record| Clocks::resume(record, &game)),
    };
    let players = Players(engine.map(|side| EnginePlayer { side, level }));
    let contest = Contest { game, players, clocks, loss: None, resumed };
    Session::new(args, contest, origin)?.run()
}
