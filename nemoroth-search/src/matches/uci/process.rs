//! A running UCI engine, which is trusted with nothing.

use std::ffi::{OsStr, OsString};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::matches::player::Fault;

const TIME_TO_QUIT: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    input: ChildStdin,
    output: Receiver<String>,
}

impl Process {
    pub(super) fn start(program: &OsStr, arguments: &[OsString]) -> Result<Self, Fault> {
        let mut command = Command::new(program);
        // Ctrl-C is for the referee. An engine that it ended would seem to have crashed.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| Fault::Unstartable(error.to_string()))?;
        let input = child.stdin.take().expect("stdin is piped");
        let lines = BufReader::new(child.stdout.take().expect("stdout is piped")).split(b'\n');
        // Bounded, so that an engine that babbles cannot fill the memory.
        let (sender, output) = mpsc::sync_channel(1024);
        thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
        Ok(Self { child, input, output })
    }

    pub(super) fn send(&mut self, command: &str) -> Result<(), Fault> {
        self.input.write_all(format!("{command}\n").as_bytes()).map_err(|_| Fault::Crash)
    }

    /// Returns the word after `keyword`, and shows the words of earlier lines to `on_line`.
    pub(super) fn expect(
        &mut self,
        keyword: &str,
        patience: Duration,
        mut on_line: impl FnMut(&[&str]),
    ) -> Result<String, Fault> {
        let began = Instant::now();
        loop {
            let left = patience.checked_sub(began.elapsed()).ok_or(Fault::Hang)?;
            let line = self.output.recv_timeout(left).map_err(|error| match error {
                RecvTimeoutError::Timeout => Fault::Hang,
                RecvTimeoutError::Disconnected => Fault::Crash,
            })?;
            let words: Vec<&str> = line.split_whitespace().collect();
            if words.first() == Some(&keyword) {
                return Ok(words.get(1).copied().unwrap_or_default().to_owned());
            }
            on_line(&words);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each step fails only if the engine has already gone.
        let _ = self.send("quit");
        // No line begins with an empty word, so this waits for the end of the output.
        let _ = self.expect("", TIME_TO_QUIT, |_| ());
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
