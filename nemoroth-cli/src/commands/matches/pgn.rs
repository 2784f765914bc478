//! A match game as a record.

use std::time::SystemTime;

use nemoroth_core::{Color, EditError, Record};
use nemoroth_search::matches::{Decision, Fault, Match, Report};

use super::adjudication;
use super::args::Entrant;

pub fn record(
    report: &Report,
    entrants: &[Entrant; 2],
    terms: &Match,
) -> Result<Record, EditError> {
    let mut record = Record::from_game(&report.game);
    record.set_tag("Event", "Engine match")?;
    let now = humantime::format_rfc3339(SystemTime::now()).to_string();
    record.set_tag("Date", now[..10].replace('-', "."))?;
    record.set_tag("Round", report.fixture.round.to_string())?;
    for color in Color::ALL {
        let entrant = &entrants[report.fixture.seat(color)];
        record.set_tag(&color.to_string(), &entrant.engine.name)?;
        record.set_tag(&format!("{color}Limit"), entrant.limit.to_string())?;
    }
    let termination = match &report.decision {
        Decision::Played(_) => "normal",
        Decision::Unfinished => "unterminated",
        Decision::Forfeit { fault: Fault::Time, .. } => "time forfeit",
        Decision::Forfeit { fault: Fault::IllegalMove(_), .. } => "rules infraction",
        Decision::Forfeit { .. } => "abandoned",
        _ => "adjudication",
    };
    record.set_tag("Termination", termination)?;
    record.set_tag("TerminationDetails", report.decision.to_string())?;
    if let Some(rules) = adjudication::described(terms.referee.adjudication) {
        record.set_tag("Adjudication", rules)?;
    }
    record.set_winner(report.decision.winner());
    Ok(record)
}
