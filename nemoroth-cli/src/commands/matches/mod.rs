//! `nemoroth match`: the engine plays itself to test the rules, or two UCI engines are compared.

mod args;
mod command_line;
mod offer;
mod opening_file;
mod openings;
mod pgn;
mod player;
mod process;
mod referee;
mod sprt;
mod statistics;
mod summary;
mod tally;

use std::io::{self, Write};
use std::sync::{Mutex, mpsc};
use std::{iter, thread};

use anyhow::{Result, ensure};
use nemoroth_core::Color;
use nemoroth_search::Stop;
use serde_json::json;

pub use args::Args;

use crate::files::{Destination, Format};
use crate::interrupt::{INTERRUPTED, Interrupt};
use crate::output::{self, say};
use crate::wording;
use openings::Schedule;
use player::{Entrant, Player};
use referee::{Report, Verdict};
use summary::Summary;
use tally::Tally;

/// A match of more games than this shows only forfeits and one game in `PROGRESS_STEP`.
const SHORT_MATCH: usize = 200;
const PROGRESS_STEP: usize = 50;
const STOPPED: &str = "it was stopped";

pub fn run(args: &Args) -> Result<()> {
    let schedule = Schedule::new(args)?;
    if args.print_openings {
        return schedule.print();
    }
    let at = |path| Destination::new(path, Format::Pgn, args.openings.as_deref());
    let pgn = args.pgn.as_deref().map(at).transpose()?;
    ensure!(!pgn.as_ref().is_some_and(Destination::is_stdout), "--pgn takes the name of a file");
    pgn.as_ref().map(Destination::ensure_appendable).transpose()?;
    let entrants = args.entrants()?;
    let mut running = Match { args, entrants, pgn, games: schedule.games, tally: Tally::default() };
    let cause = Interrupt::install()?.during(|stop| -> Result<_> {
        let is_complete = running.play(schedule, stop)?;
        let cause = if stop.is_requested() { STOPPED } else { openings::EXHAUSTED };
        Ok((!is_complete).then_some(cause))
    })?;
    let played = running.tally.games();
    if let Some(cause) = cause {
        ensure!(played > 0, "no game was played: {cause}");
        output::note(&format!(
            "the match ended after {played} of {} games: {cause}",
            running.games
        ));
    }
    let summary = Summary::new(&running.tally, &running.entrants, args);
    let shown = if args.json { say!("{}", json!(summary)) } else { say!("{summary}") };
    // A script must not take a part of a match for the whole.
    if cause == Some(STOPPED) {
        std::process::exit(INTERRUPTED)
    }
    Ok(shown?)
}

struct Match<'a> {
    args: &'a Args,
    entrants: [Entrant; 2],
    pgn: Option<Destination>,
    games: usize,
    tally: Tally,
}

impl Match<'_> {
    /// Returns whether the match came to its end. Games still in play then are not counted.
    fn play(&mut self, schedule: Schedule, stop: &Stop) -> Result<bool> {
        let (args, entrants, per_opening) =
            (self.args, self.entrants.clone(), schedule.per_opening);
        // Openings are generated as they are claimed, since a sequential test may need few of them.
        let waiting = Mutex::new(schedule.into_games().enumerate());
        let ended = Stop::default();
        let is_over = || stop.is_requested() || ended.is_requested();
        let play_games = |reports: mpsc::Sender<_>| -> Option<()> {
            let mut players = entrants.each_ref().map(Player::new);
            loop {
                let (index, opening) = waiting.lock().ok()?.next()?;
                let (white, plies) = (index % per_opening, args.max_plies.into());
                let report = referee::play(&mut players, white, &opening, plies, is_over)?;
                reports.send((index, report)).ok()?;
            }
        };
        thread::scope(|scope| {
            let (sender, reports) = mpsc::channel();
            for sender in iter::repeat_n(sender, args.jobs().min(self.games)) {
                scope.spawn(|| play_games(sender));
            }
            let mut steps = reports.iter().map(|(index, report)| {
                self.tally.add(index / per_opening, &report);
                self.announce(index + 1, &report)
            });
            let last = steps.find(|is_last| !matches!(is_last, Ok(false)));
            ended.request();
            last.unwrap_or(Ok(false))
        })
    }

    /// Stores and shows a game. Returns whether it is the last.
    fn announce(&self, round: usize, report: &Report) -> Result<bool> {
        if let Some(file) = &self.pgn {
            file.append(&pgn::record(report, round, &self.entrants)?.to_string())?;
        }
        let (played, games) = (self.tally.games(), self.games);
        let llr = self.args.sprt.map(|sprt| sprt.llr(self.tally.pentanomial()));
        let is_last = played == games || llr.is_some_and(|llr| llr.accepted().is_some());
        let is_forfeit = matches!(report.verdict, Verdict::Forfeit { .. });
        if games <= SHORT_MATCH || played % PROGRESS_STEP == 0 || is_forfeit || is_last {
            let [white, black] = Color::ALL.map(|color| &self.entrants[report.entrant(color)].name);
            let pairing =
                if self.args.compares() { format!("{white} - {black}: ") } else { String::new() };
            let (verdict, plies) = (&report.verdict, report.game.moves().len());
            let [first, second] = [0, 1].map(|entrant| self.tally.points(entrant));
            let llr = llr.map(|llr| format!(" {llr}")).unwrap_or_default();
            let line = format!(
                "{played}/{games} {pairing}{verdict} ({plies} plies) [{first}-{second}]{llr}"
            );
            // Progress that cannot be shown is no reason to end the match.
            let _ = writeln!(io::stderr(), "{}", wording::printable(&line));
        }
        Ok(is_last)
    }
}
