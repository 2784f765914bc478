//! `nemoroth match`: the engine plays itself to test the rules, or two UCI engines are compared.

mod adjudication;
mod args;
mod command_line;
mod opening_file;
mod openings;
mod pgn;
mod summary;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use nemoroth_core::Color;
use nemoroth_search::matches::{
    Decision, End, Event, Match, Played, Report, Seat, Tally, UciPlayer,
};

pub use args::Args;

use crate::files::{Destination, Format};
use crate::interrupt::{INTERRUPTED, Interrupt};
use crate::output::{self, say};
use crate::wording;
use args::Entrant;
use openings::Schedule;
use summary::Summary;

/// A match of more games than this shows only forfeits and one game in `PROGRESS_STEP`.
const SHORT_MATCH: usize = 200;
const PROGRESS_STEP: usize = 50;

pub fn run(args: &Args) -> Result<()> {
    let schedule = Schedule::new(args)?;
    if args.print_openings {
        return schedule.print();
    }
    let Schedule { terms, openings } = schedule;
    let pgn = pgn_file(args)?;
    let entrants = args.entrants()?;
    let player = |entrant: &Entrant| UciPlayer::new(entrant.engine.clone(), entrant.limit);
    let boards = (0..args.jobs()).map(|_| entrants.each_ref().map(player)).collect();

    let announce = |event: Event<'_, UciPlayer>| -> Result<()> {
        let Event::Ended { report, tally, is_last } = event else { return Ok(()) };
        if let Some(file) = &pgn {
            file.append(&pgn::record(report, &entrants, &terms)?.to_string())?;
        }
        if is_last || is_worth_showing(&terms, report, tally) {
            let line = progress_line(&terms, &entrants, report, tally);
            // Progress that cannot be shown is no reason to end the match.
            let _ = writeln!(io::stderr(), "{}", wording::printable(&line));
        }
        Ok(())
    };
    let played =
        Interrupt::install()?.during(|stop| terms.play(boards, openings, stop, announce))?;
    note_early_end(&terms, &played)?;

    let summary = Summary {
        terms: &terms,
        entrants: &entrants,
        tally: &played.tally,
        fen: args.fen.as_deref(),
    };
    let shown = if args.json { say!("{}", summary.to_json()) } else { say!("{summary}") };
    // A script must not take a part of a match for the whole.
    if played.end == End::Stopped {
        std::process::exit(INTERRUPTED)
    }
    Ok(shown?)
}

fn pgn_file(args: &Args) -> Result<Option<Destination>> {
    let Some(path) = args.pgn.as_deref() else { return Ok(None) };
    let file = Destination::new(path, Format::Pgn, args.openings.as_deref())?;
    ensure!(!file.is_stdout(), "--pgn takes the name of a file");
    file.ensure_appendable()?;
    Ok(Some(file))
}

fn is_worth_showing(terms: &Match, report: &Report, tally: &Tally) -> bool {
    let is_forfeit = matches!(report.decision, Decision::Forfeit { .. });
    terms.games <= SHORT_MATCH || tally.games().is_multiple_of(PROGRESS_STEP) || is_forfeit
}

fn progress_line(terms: &Match, entrants: &[Entrant; 2], report: &Report, tally: &Tally) -> String {
    let mut line = format!("{}/{} ", tally.games(), terms.games);
    if terms.swaps_colors {
        let name = |color| &entrants[report.fixture.seat(color)].engine.name;
        line += &format!("{} - {}: ", name(Color::White), name(Color::Black));
    }
    line += &format!("{} ({} plies)", report.decision, report.game.moves().len());
    line += &format!(" [{}-{}]", tally.points(Seat::First), tally.points(Seat::Second));
    if let Some(sprt) = terms.sprt {
        line += &format!(" {}", summary::ratio(sprt, tally));
    }
    line
}

/// Says why a match ended early. If it has no game to show, that is an error.
fn note_early_end(terms: &Match, played: &Played) -> Result<()> {
    let cause = match played.end {
        End::Complete => return Ok(()),
        End::Stopped => "it was stopped",
        End::OutOfOpenings => openings::EXHAUSTED,
    };
    let games = played.tally.games();
    ensure!(games > 0, "no game was played: {cause}");
    output::note(&format!("the match ended after {games} of {} games: {cause}", terms.games));
    Ok(())
}
