//! Matches between two players, with the statistics that compare them.
//!
//! A [`Player`] is an engine in this process ([`EnginePlayer`]), a UCI program ([`UciPlayer`]) or a
//! type of your own. A [`Referee`] keeps the clocks of one game and decides it. A [`Match`] plays
//! many games, one thread to a board, and counts them in a [`Tally`]; an [`Sprt`] can end it early.
//!
//! This module needs the feature `matches`.
//!
//! ```
//! use std::error::Error;
//!
//! use nemoroth_core::Game;
//! use nemoroth_search::matches::{EnginePlayer, Event, Limit, Match, Openings, Seat};
//! use nemoroth_search::{Engine, Stop};
//!
//! let player = |depth| EnginePlayer::new(Engine::default(), Limit::Depth(depth));
//! let boards = vec![[player(2), player(1)]];
//! let openings = Openings::new(Game::default(), 2, 1)?;
//!
//! let mut contest = Match::new(4);
//! contest.referee.max_plies = 20;
//! let played = contest.play(boards, openings, &Stop::default(), |event| {
//!     if let Event::Ended { report, .. } = event {
//!         println!("game {}: {}", report.fixture.round, report.decision);
//!     }
//!     Ok::<(), Box<dyn Error>>(())
//! })?;
//!
//! assert_eq!(played.tally.games(), 4);
//! let elo = played.tally.share(Seat::First).to_elo();
//! println!("{:+.0} Elo, from {:+.0} to {:+.0}", elo.value, elo.low, elo.high);
//! # Ok::<(), Box<dyn Error>>(())
//! ```

mod adjudication;
mod duration;
mod limit;
mod openings;
mod player;
mod referee;
mod report;
mod runner;
mod sprt;
mod statistics;
mod tally;
mod uci;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use duration::{DurationError, parse_duration};
pub use limit::{Limit, LimitError};
pub use openings::Openings;
pub use player::{EnginePlayer, Fault, Player, Reply, Turn};
pub use referee::Referee;
pub use report::{Decision, Fixture, Report, Seat};
pub use runner::{End, Event, Match, Played};
pub use sprt::{Hypothesis, Pentanomial, Sprt, SprtError};
pub use statistics::{Estimate, Pair};
pub use tally::{Account, Endings, Lengths, Tally};
pub use uci::{UciEngine, UciError, UciOption, UciPlayer};
