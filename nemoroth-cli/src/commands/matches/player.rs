//! One side of a match: how its engine is started, set up and asked for a move.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use nemoroth_core::{Game, Position};
use nemoroth_search::matches::Limit;

use super::offer::{Offer, ensure_offered};
use super::process::{Fault, Process};
use crate::output;

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub limit: Limit,
    program: OsString,
    arguments: Vec<OsString>,
    options: Vec<(String, String)>,
    timeout: Duration,
}

impl Entrant {
    /// Starts the engine once, so that a mistyped command ends the match before it begins.
    pub fn new(
        command: Vec<OsString>,
        limit: Limit,
        options: Vec<(String, String)>,
        timeout: Duration,
    ) -> Result<Self> {
        let mut words = command.into_iter();
        let program = words.next().context("that is not a command line")?;
        let (name, arguments) = (program.to_string_lossy().into_owned(), words.collect());
        let mut entrant = Self { name, limit, program, arguments, options, timeout };

        let (mut name, mut offers) = (None, Vec::new());
        let introduction = entrant.start(|words| match words {
            ["id", "name", rest @ ..] => name = Some(rest.join(" ")),
            ["option", "name", rest @ ..] => offers.push(Offer::read(rest)),
            _ => {}
        });
        let mut process = introduction.context("it did not answer as a UCI engine")?;
        entrant
            .options
            .iter()
            .try_for_each(|(name, value)| ensure_offered(&offers, name, value))?;
        entrant.name = name.unwrap_or(entrant.name);
        if !entrant.options.is_empty() {
            let settings = entrant.options.iter().map(|(name, value)| format!("{name}={value}"));
            entrant.name += &format!(" with {}", Vec::from_iter(settings).join(", "));
            // This is how an engine says that it cannot use a value, such as a file's name.
            process.send("isready")?;
            let mut refusal = None;
            process.expect("readyok", timeout, |words| match words {
                ["info", "string", "option", "refused:", cause @ ..] => {
                    refusal = Some(cause.join(" "));
                }
                ["info", "string", rest @ ..] => {
                    output::note(&format!("{} says: {}", entrant.name, rest.join(" ")));
                }
                _ => {}
            })?;
            if let Some(cause) = refusal {
                bail!("it refused an option: {cause}");
            }
        }
        Ok(entrant)
    }

    fn start(&self, on_line: impl FnMut(&[&str])) -> Result<Process, Fault> {
        let mut process = Process::start(&self.program, &self.arguments)?;
        process.send("uci")?;
        process.expect("uciok", self.timeout, on_line)?;
        for (name, value) in &self.options {
            process.send(&format!("setoption name {name} value {value}"))?;
        }
        Ok(process)
    }
}

/// An engine's answer to `go`.
pub struct Reply {
    pub best: String,
    pub elapsed: Duration,
    pub depth: u32,
}

/// An entrant at one board. Its process lasts from game to game until it commits a fault.
pub struct Player<'a> {
    pub entrant: &'a Entrant,
    process: Option<Process>,
}

impl<'a> Player<'a> {
    pub fn new(entrant: &'a Entrant) -> Self {
        Self { entrant, process: None }
    }

    pub fn begin_game(&mut self) -> Result<(), Fault> {
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(self.entrant.start(|_| ())?),
        };
        process.send("ucinewgame")?;
        process.send("isready")?;
        process.expect("readyok", self.entrant.timeout, |_| ()).map(drop)
    }

    pub fn dismiss(&mut self) {
        self.process = None;
    }

    /// Sends `go` and waits: until `clock` runs out if there is one, else until the timeout.
    pub fn think(
        &mut self,
        game: &Game,
        go: &str,
        clock: Option<Duration>,
    ) -> Result<Reply, Fault> {
        let patience = clock.unwrap_or(match self.entrant.limit {
            Limit::MoveTime(time) => time + self.entrant.timeout,
            _ => self.entrant.timeout,
        });
        let process = self.process.as_mut().ok_or(Fault::Crash)?;
        process.send(&position_command(game))?;
        let began = Instant::now();
        process.send(go)?;
        let mut depth = 0;
        let best = process.expect("bestmove", patience, |words| {
            if let ["info", "depth", number, ..] = words {
                depth = number.parse().unwrap_or(depth);
            }
        });
        let elapsed = began.elapsed();
        if clock.is_some_and(|left| elapsed >= left) {
            return Err(Fault::Time);
        }
        Ok(Reply { best: best?, elapsed, depth })
    }
}

fn position_command(game: &Game) -> String {
    let start = game.positions()[0];
    let mut words = vec![if start == Position::default() {
        "position startpos".to_owned()
    } else {
        format!("position fen {start}")
    }];
    if !game.moves().is_empty() {
        words.push("moves".to_owned());
        words.extend(game.moves().iter().map(ToString::to_string));
    }
    words.join(" ")
}
