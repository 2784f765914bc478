//! Plays a match's games on a pool of boards.
//!
//! The calling thread deals every game and counts every result. So with one board a match repeats
//! itself, and what the caller learns from a game can shape the next.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;
use std::{io, thread};

use nemoroth_core::Game;

use super::player::Player;
use super::referee::Referee;
use super::report::{Fixture, Report, Seat};
use super::sprt::Sprt;
use super::tally::Tally;
use crate::Stop;

/// The terms of a match. The [module](super) has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// The most games to play.
    pub games: usize,
    /// Whether each opening is played with both colours, as it is by default. If not, the first
    /// player always has White.
    pub swaps_colors: bool,
    /// How games are cut short.
    pub referee: Referee,
    /// A test that ends the match once it decides. It counts pairs, so it needs `swaps_colors`.
    pub sprt: Option<Sprt>,
}

/// What a match tells its caller.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a, P> {
    /// A game is about to begin.
    Beginning {
        /// Its place in the match.
        fixture: Fixture,
        /// Its players, which may be set up for it.
        players: &'a mut [P; 2],
    },
    /// A game has ended. With several boards, games end out of order.
    Ended {
        /// How it went.
        report: &'a Report,
        /// The counts so far, with this game.
        tally: &'a Tally,
        /// Whether it completes the match.
        is_last: bool,
    },
}

/// A match that is over.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The games that ended. Those still in play were dropped.
    pub tally: Tally,
    /// Why it is over.
    pub end: End,
}

/// Why a match is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// All its games were played, or its test decided.
    Complete,
    /// Its [`Stop`] was requested.
    Stopped,
    /// The openings ran out.
    OutOfOpenings,
}

/// A board that is free again, with its game unless that was stopped.
struct Vacated<P> {
    players: [P; 2],
    report: Option<Report>,
}

impl Match {
    /// A match of so many games, with the usual referee and no test.
    pub fn new(games: usize) -> Match {
        Match { games, swaps_colors: true, referee: Referee::default(), sprt: None }
    }

    /// How often each opening is played: twice if colours are swapped, or else once.
    pub fn games_per_opening(&self) -> usize {
        self.whites().len()
    }

    /// Plays as many games at a time as there are `boards`, each of which seats the first player
    /// and the second. Openings are taken only as they are needed.
    ///
    /// `on_event` is called on this thread, and an error from it ends the match. The only other
    /// errors are that there is no board, and that a thread cannot be started.
    pub fn play<P: Player + Send, E: From<io::Error>>(
        &self,
        boards: Vec<[P; 2]>,
        openings: impl IntoIterator<Item = Game>,
        stop: &Stop,
        on_event: impl FnMut(Event<'_, P>) -> Result<(), E>,
    ) -> Result<Played, E> {
        if boards.is_empty() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "there is no board").into());
        }
        let over = stop.subordinate();
        thread::scope(|scope| {
            let played = self.conduct(scope, boards, self.fixtures(openings), &over, on_event);
            over.request();
            played
        })
    }

    fn conduct<'scope, P: Player + Send + 'scope, E: From<io::Error>>(
        &self,
        scope: &'scope thread::Scope<'scope, '_>,
        mut free: Vec<[P; 2]>,
        mut fixtures: impl Iterator<Item = (Fixture, Game)>,
        stop: &'scope Stop,
        mut on_event: impl FnMut(Event<'_, P>) -> Result<(), E>,
    ) -> Result<Played, E> {
        let boards = free.len();
        let referee = self.referee;
        let (sender, vacated) = mpsc::channel();
        let mut tally = Tally::default();
        while !self.is_complete(&tally) {
            while !free.is_empty()
                && !stop.is_requested()
                && let Some((fixture, opening)) = fixtures.next()
                && let Some(mut players) = free.pop()
            {
                on_event(Event::Beginning { fixture, players: &mut players })?;
                let sender = sender.clone();
                let play = move || {
                    let report = referee.play(&mut players, fixture, opening, stop);
                    Vacated { players, report }
                };
                thread::Builder::new().spawn_scoped(scope, move || {
                    // A player's panic is passed on, or the match would wait for it for ever.
                    // Sending fails only if the match is over.
                    let _ = sender.send(panic::catch_unwind(AssertUnwindSafe(play)));
                })?;
            }
            if free.len() == boards {
                let end = if stop.is_requested() { End::Stopped } else { End::OutOfOpenings };
                return Ok(Played { tally, end });
            }
            let result = vacated.recv().expect("this thread holds a sender");
            let Vacated { players, report } = result.unwrap_or_else(|cause| {
                stop.request();
                panic::resume_unwind(cause)
            });
            free.push(players);
            if let Some(report) = &report {
                tally.add(report);
                let is_last = self.is_complete(&tally);
                on_event(Event::Ended { report, tally: &tally, is_last })?;
            }
        }
        Ok(Played { tally, end: End::Complete })
    }

    /// Who has White in each game of an opening.
    fn whites(&self) -> &'static [Seat] {
        if self.swaps_colors { &Seat::ALL } else { &[Seat::First] }
    }

    /// Each game, with its opening.
    fn fixtures(
        &self,
        openings: impl IntoIterator<Item = Game>,
    ) -> impl Iterator<Item = (Fixture, Game)> {
        let whites = self.whites();
        let games_of = move |(index, game): (usize, Game)| {
            whites.iter().enumerate().map(move |(leg, &white)| {
                let round = index * whites.len() + leg + 1;
                (Fixture { round, opening: index + 1, white }, game.clone())
            })
        };
        openings.into_iter().enumerate().flat_map(games_of).take(self.games).fuse()
    }

    fn is_complete(&self, tally: &Tally) -> bool {
        let is_decided = self.sprt.is_some_and(|sprt| sprt.accepted(tally.pentanomial()).is_some());
        is_decided || tally.games() >= self.games
    }
}
