//! How a UCI program is started and set up.

use std::ffi::OsString;
use std::time::Duration;

use super::error::UciError;
use super::offer::{Offer, ensure_offered};
use super::process::Process;
use crate::matches::player::Fault;

/// A setting for a UCI engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UciOption {
    /// The option's name, in either case.
    pub name: String,
    /// Its value.
    pub value: String,
}

/// A program that has answered as a UCI engine, and has taken its options. Each
/// [`UciPlayer`](super::UciPlayer) runs a copy of it, which inherits standard error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UciEngine {
    /// What it calls itself, followed by its options: `Nemoroth with Level=3`.
    pub name: String,
    /// The `info string`s with which it answered its options.
    pub remarks: Vec<String>,
    program: OsString,
    arguments: Vec<OsString>,
    options: Vec<UciOption>,
    pub(super) timeout: Duration,
}

impl UciEngine {
    /// Runs `command`, a program and its arguments, once, so that a slip is found before the match.
    /// `timeout` is how long any answer may take, beyond the time for a move.
    pub fn new(
        command: Vec<OsString>,
        options: Vec<UciOption>,
        timeout: Duration,
    ) -> Result<UciEngine, UciError> {
        let mut words = command.into_iter();
        let program = words.next().ok_or(UciError::NoCommand)?;
        let mut name = program.to_string_lossy().into_owned();
        let mut engine = UciEngine {
            name: String::new(),
            remarks: Vec::new(),
            program,
            arguments: words.collect(),
            options,
            timeout,
        };

        let mut offers = Vec::new();
        let started = engine.start(|words| match words {
            ["id", "name", rest @ ..] => name = rest.join(" "),
            ["option", "name", rest @ ..] => offers.push(Offer::read(rest)),
            _ => {}
        });
        let mut process = started.map_err(UciError::NoAnswer)?;

        let mut settings = Vec::new();
        for UciOption { name, value } in &engine.options {
            ensure_offered(&offers, name, value)?;
            settings.push(format!("{name}={value}"));
        }
        if !settings.is_empty() {
            name += &format!(" with {}", settings.join(", "));
            engine.remarks = answers_to_options(&mut process, timeout)?;
        }
        engine.name = name;
        Ok(engine)
    }

    /// Starts a copy with its options set, and shows the words of its introduction to `on_line`.
    pub(super) fn start(&self, on_line: impl FnMut(&[&str])) -> Result<Process, Fault> {
        let mut process = Process::start(&self.program, &self.arguments)?;
        process.send("uci")?;
        process.expect("uciok", self.timeout, on_line)?;
        for UciOption { name, value } in &self.options {
            process.send(&format!("setoption name {name} value {value}"))?;
        }
        Ok(process)
    }
}

/// This is how an engine says that it cannot use a value, such as a file's name.
fn answers_to_options(process: &mut Process, timeout: Duration) -> Result<Vec<String>, UciError> {
    let mut remarks = Vec::new();
    let mut refusal = None;
    process.send("isready").map_err(UciError::NoAnswer)?;
    let ready = process.expect("readyok", timeout, |words| match words {
        ["info", "string", "option", "refused:", cause @ ..] => refusal = Some(cause.join(" ")),
        ["info", "string", remark @ ..] => remarks.push(remark.join(" ")),
        _ => {}
    });
    ready.map_err(UciError::NoAnswer)?;
    match refusal {
        Some(cause) => Err(UciError::Refused(cause)),
        None => Ok(remarks),
    }
}
