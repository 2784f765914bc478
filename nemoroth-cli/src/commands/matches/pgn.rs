//! A match game as a record.

use std::time::SystemTime;

use nemoroth_core::{Color, EditError, Record};

use super::player::Entrant;
use super::process::Fault;
use super::referee::{Report, Verdict};

pub fn record(report: &Report, round: usize, entrants: &[Entrant; 2]) -> Result<Record, EditError> {
    let mut record = Record::from_game(&report.game);
    record.set_tag("Event", "Engine match")?;
    let now = humantime::format_rfc3339(SystemTime::now()).to_string();
    record.set_tag("Date", now[..10].replace('-', "."))?;
    record.set_tag("Round", round.to_string())?;
    for color in Color::ALL {
        let entrant = &entrants[report.entrant(color)];
        record.set_tag(&color.to_string(), &entrant.name)?;
        record.set_tag(&format!("{color}Limit"), entrant.limit.to_string())?;
    }
    let termination = match &report.verdict {
        Verdict::Played(_) => "normal",
        Verdict::Unfinished => "unterminated",
        Verdict::Forfeit { fault: Fault::Time, .. } => "time forfeit",
        Verdict::Forfeit { fault: Fault::IllegalMove(_), .. } => "rules infraction",
        Verdict::Forfeit { .. } => "abandoned",
    };
    record.set_tag("Termination", termination)?;
    record.set_tag("TerminationDetails", report.verdict.to_string())?;
    record.set_winner(report.verdict.winner());
    Ok(record)
}
