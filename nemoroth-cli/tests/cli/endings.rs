//! A closed pipe, a full disk and Ctrl-C end each command cleanly, and damage no file.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Output, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{self, command, refusal};
use tempfile::TempDir;

const GAME: &str = "1. Bd3 Gb6 2. Be5 Gd4\n";
const PRINTING: [&str; 15] = [
    "moves",
    "show",
    "show --output -",
    "analyse",
    "analyse --depth 1 --json",
    "perft 2",
    "play",
    "puzzle",
    "solve",
    "review --depth 1",
    "bench --depth 1",
    "endgame stats Q --board 4x4",
    "endgame practice Q --board 4x4",
    "uci",
    "completions bash",
];
const SAVING: [&str; 4] = [
    "show --output game.txt",
    "review game.txt --depth 1 --output game.txt",
    "solve --moves Bd3 Gb6 Be5 Gd4 --proof game.txt",
    "play game.txt",
];

/// How a command ended after Ctrl-C.
struct Interrupted {
    status: Option<i32>,
    /// What it printed after the cue.
    rest: String,
}

/// A folder that holds one file, `game.txt`.
struct Folder(TempDir);

impl Folder {
    fn with(text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("game.txt"), text).unwrap();
        Self(folder)
    }

    fn start(&self, mut command: Command, stdout: impl Into<Stdio>, input: &str) -> Child {
        command.current_dir(&self.0).stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // A command that reads nothing may have ended already.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child
    }

    fn run(&self, line: &str, stdout: impl Into<Stdio>) -> Output {
        self.start(nemoroth(line), stdout, "go depth 100\n").wait_with_output().unwrap()
    }

    /// Presses Ctrl-C once a line has been printed that starts with `cue`.
    fn interrupt(&self, line: &str, cue: &str) -> Interrupted {
        let mut child = self.start(nemoroth(line), Stdio::piped(), "");
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        assert!(stdout.by_ref().lines().any(|line| line.unwrap().starts_with(cue)));
        kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
        let rest = std::io::read_to_string(stdout).unwrap();
        Interrupted { status: child.wait().unwrap().code(), rest }
    }

    /// The text of the file, which must still be the only one.
    fn text(&self) -> String {
        assert_eq!(fs::read_dir(&self.0).unwrap().count(), 1);
        fs::read_to_string(self.0.path().join("game.txt")).unwrap()
    }
}

fn nemoroth(line: &str) -> Command {
    command(&line.split(' ').collect::<Vec<_>>())
}

/// A command under a `ulimit`, with its errors on standard output.
fn limited(limit: &str, line: &str) -> Command {
    let script = format!("ulimit {limit}; exec \"$0\" {line} 2>&1");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, &support::binary()]);
    shell
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for line in PRINTING {
        let output = Folder::with("").run(line, closed_pipe());
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{line}: {stderr}");
        assert!(stderr.lines().all(|line| line.starts_with("note: ")), "{line}: {stderr}");
    }
}

#[test]
fn a_closed_pipe_leaves_no_file_unwritten() {
    for (line, written) in [(SAVING[1], "[%review "), (SAVING[2], "[ProofPly ")] {
        let folder = Folder::with(GAME);
        assert!(folder.run(line, closed_pipe()).status.success());
        assert!(folder.text().contains(written), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_to_a_full_disk_is_an_error() {
    for line in PRINTING {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = Folder::with("").run(line, full);
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"), "{line}");
    }
}

#[test]
fn a_file_that_cannot_grow_stays_as_it_was() {
    for line in SAVING {
        let folder = Folder::with(GAME);
        let child = folder.start(limited("-f 0", line), Stdio::piped(), "save\n");
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(said.contains("annot write game.txt: File too large"), "{line}: {said}");
        assert_eq!(output.status.code(), Some(i32::from(!line.starts_with("play"))), "{line}");
        assert_eq!(folder.text(), GAME, "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_setting_that_memory_cannot_hold_is_refused() {
    for line in ["analyse --hash 4000", "analyse --threads 256", "solve --memory 4000"] {
        let output = Folder::with("")
            .start(limited("-v 400000", line), Stdio::piped(), "")
            .wait_with_output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(String::from_utf8_lossy(&output.stdout).contains("not enough memory"), "{line}");
    }
}

#[test]
fn an_impossible_file_is_refused_before_the_work() {
    for args in [["review", "--output", "absent/game.txt"], ["solve", "--proof", "docs"]] {
        assert!(refusal(1, &args, "").contains("cannot write"), "{args:?}");
    }
}

#[test]
fn ctrl_c_keeps_what_a_review_has_done_and_the_games_that_it_has_not() {
    let folder = Folder::with("[FEN \"7h/8/8/8/8/8/8/pH7 w\"] *\n\n1. Bd3 *\n");
    let Interrupted { status, .. } =
        folder.interrupt("review game.txt --depth 100 --output game.txt", "Game 1");
    let text = folder.text();
    assert_eq!(status, Some(0));
    assert!(text.contains("[%review ") && text.ends_with("\n\n1. Bd3 *\n"), "{text}");
}

#[test]
fn ctrl_c_writes_no_half_proof() {
    let folder = Folder::with(GAME);
    let Interrupted { status, .. } =
        folder.interrupt("solve --time 1h --proof game.txt", "White to move");
    // The board is printed just before solving starts.
    assert!(matches!(status, Some(1 | 130)), "{status:?}");
    assert_eq!(folder.text(), GAME);
}

#[test]
fn ctrl_c_ends_a_search_with_its_best_move() {
    let Interrupted { status, rest } = Folder::with("").interrupt("analyse --depth 100", "    1 ");
    assert!(status == Some(0) && rest.contains("Best move: "), "{rest}");
}
