//! Commands in the order they came, and the word that a running task has finished.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use super::command::{Command, lines};

pub enum Event {
    Command(Command),
    EndOfInput,
    TaskFinished,
}

pub struct Inbox {
    sender: Sender<Event>,
    events: Receiver<Event>,
    /// Commands that came during a task, and wait their turn.
    pub waiting: VecDeque<Command>,
    pub closed: bool,
}

impl Inbox {
    pub fn from_stdin() -> Self {
        let (sender, events) = mpsc::channel();
        let reader = sender.clone();
        thread::spawn(move || {
            let commands = lines(io::stdin().lock()).flat_map(|line| Command::parse(&line));
            let mut events = commands.map(Event::Command).chain([Event::EndOfInput]);
            events.try_for_each(|event| reader.send(event))
        });
        Self { sender, events, waiting: VecDeque::new(), closed: false }
    }

    /// For use between tasks. `None` is the end of the input.
    pub fn next_command(&mut self) -> Option<Command> {
        while self.waiting.is_empty() && !self.closed {
            if let Event::Command(command) = self.next_event() {
                return Some(command);
            }
        }
        self.waiting.pop_front()
    }

    pub fn next_event(&mut self) -> Event {
        let event = self.events.recv().unwrap_or(Event::EndOfInput);
        self.closed |= matches!(event, Event::EndOfInput);
        event
    }

    pub fn sender(&self) -> Sender<Event> {
        self.sender.clone()
    }
}
