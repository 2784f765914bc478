//! What the protocol asks of the commands that come while a search or a perft runs.

use std::mem;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use nemoroth_search::job::Exclusive;
use nemoroth_search::{Engine, Stop};

use super::command::{Command, Verb};
use super::go::Search;
use super::inbox::{Event, Inbox};
use super::output::say;

#[derive(Default)]
pub struct Meanwhile {
    is_perft: bool,
    limited: bool,
    infinite: bool,
    pondering: bool,
    time_after_ponderhit: Option<Duration>,
    stop: Stop,
    /// A later `go` is waiting, and the commands after it are meant for its search.
    go_waits: bool,
    /// The last `go` that waits already has its `stop`.
    stop_waits: bool,
}

impl Meanwhile {
    pub fn of_search(search: &Search) -> Self {
        Meanwhile {
            infinite: search.infinite,
            pondering: search.ponder,
            limited: search.is_limited(),
            time_after_ponderhit: search.time_after_ponderhit,
            ..Meanwhile::default()
        }
    }

    /// A perft that `can_finish` outlasts the end of the script that asked for it.
    pub fn of_perft(can_finish: bool) -> Self {
        Meanwhile { is_perft: true, limited: can_finish, ..Meanwhile::default() }
    }

    /// Returns when the work is done and the protocol allows its result to be given.
    pub fn run<T: Send + 'static>(
        mut self,
        engine: &Exclusive<Engine>,
        inbox: &mut Inbox,
        work: impl FnOnce(&mut Engine, &Stop) -> T + Send + 'static,
    ) -> Result<T> {
        let (results, result) = mpsc::channel();
        let events = inbox.sender();
        let job = engine.spawn(work, move |end| {
            let _ = results.send(end);
            let _ = events.send(Event::TaskFinished);
        })?;
        self.stop = job.stop().clone();
        for command in mem::take(&mut inbox.waiting) {
            inbox.waiting.extend(self.attend(command));
        }
        let mut finished = false;
        loop {
            let will_not_be_told = inbox.closed || self.go_waits;
            if self.needs_telling() && will_not_be_told {
                self.stop.request();
            }
            let holds_result = (self.infinite || self.pondering) && !self.stop.is_requested();
            if finished && !holds_result {
                job.finish();
                return Ok(result.recv()??);
            }
            match inbox.next_event() {
                Event::Command(command) => inbox.waiting.extend(self.attend(command)),
                Event::TaskFinished => finished = true,
                Event::EndOfInput => {}
            }
        }
    }

    /// Whether only a command can end the task.
    fn needs_telling(&self) -> bool {
        self.infinite || self.pondering || !self.limited
    }

    fn is_perft_that_can_finish(&self) -> bool {
        self.is_perft && self.limited
    }

    /// Obeys a command that concerns the running task, and hands back one that must wait.
    fn attend(&mut self, command: Command) -> Option<Command> {
        match command.verb {
            Verb::Go => {
                self.go_waits = true;
                self.stop_waits = false;
            }
            Verb::Stop if self.go_waits && !self.stop_waits => self.stop_waits = true,
            Verb::Stop => {
                self.stop.request();
                return None;
            }
            _ if self.go_waits => {}
            Verb::Quit if !self.is_perft_that_can_finish() => self.stop.request(),
            // Scripts count on a perft being complete before anything after it happens.
            _ if self.is_perft => {}
            // After `stop`, a GUI expects `bestmove` first.
            Verb::IsReady if !self.stop.is_requested() => {
                say("readyok");
                return None;
            }
            Verb::PonderHit if self.pondering => {
                self.pondering = false;
                if let Some(time) = self.time_after_ponderhit {
                    self.stop.request_after(time);
                }
                return None;
            }
            _ => {}
        }
        Some(command)
    }
}
