//! The lines that the engine sends.

use std::fmt::Display;
use std::io::{self, Write};

use nemoroth_core::Move;
use nemoroth_search::{Analysis, Line, Score};

pub fn say(line: impl Display) {
    // With nobody to hear the answer, a search must not run on.
    if let Err(error) = writeln!(io::stdout(), "{line}") {
        std::process::exit(crate::output::failure(&error.into()).into());
    }
}

/// A deep search or perft may write nothing for hours, and so not notice that its GUI has gone.
#[cfg(unix)]
pub fn exit_when_reader_leaves() {
    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    use std::os::fd::AsFd;

    // Without this thread, the next write still ends the process.
    let _ = std::thread::Builder::new().spawn(|| {
        let stdout = io::stdout();
        let gone = PollFlags::POLLERR | PollFlags::POLLHUP;
        let mut watched = [PollFd::new(stdout.as_fd(), gone)];
        while poll(&mut watched, PollTimeout::NONE) == Err(nix::Error::EINTR) {}
        if watched[0].revents().is_some_and(|events| events.intersects(gone)) {
            std::process::exit(0);
        }
    });
}

pub fn complain(message: impl Display) {
    say(format_args!("info string {}", message.to_string().replace(char::is_control, " ")));
}

pub fn progress(analysis: &Analysis, show_wdl: bool) {
    for (line, rank) in analysis.lines.iter().zip(1..) {
        info(analysis, line, rank, show_wdl);
    }
}

/// The last report below full strength. Match runners judge the game by the last line or by line 1,
/// so the line that will be played is both.
pub fn choice(analysis: &Analysis, chosen: &Line, show_wdl: bool) {
    let others = analysis.lines.iter().filter(|&line| line != chosen);
    for (line, rank) in others.zip(2..=analysis.lines.len()) {
        info(analysis, line, rank, show_wdl);
    }
    info(analysis, chosen, 1, show_wdl);
}

fn info(analysis: &Analysis, line: &Line, rank: usize, show_wdl: bool) {
    let Analysis { depth, selective_depth, nodes, hash_permille, .. } = analysis;
    let nps = analysis.nodes_per_second();
    let time = analysis.elapsed.as_millis();
    let mut score = match line.score {
        // To variantfishtest this would announce a draw, and the game has none.
        Score::Centipawns(0) if line.pv.len() == 1 => "cp 1".to_owned(),
        Score::Centipawns(centipawns) => format!("cp {centipawns}"),
        Score::Mate(moves) => format!("mate {moves}"),
    };
    if show_wdl {
        let wins = (1000.0 * line.score.winning_chance()).round() as u32;
        score += &format!(" wdl {wins} 0 {}", 1000 - wins);
    }
    let moves: Vec<String> = line.pv.iter().map(Move::to_string).collect();
    say(format_args!(
        "info depth {depth} seldepth {selective_depth} multipv {rank} score {score} \
         nodes {nodes} nps {nps} hashfull {hash_permille} time {time} pv {}",
        moves.join(" ")
    ));
}

pub fn best_move(line: Option<&Line>) {
    match line.map_or([].as_slice(), |line| &line.pv) {
        [best, reply, ..] => say(format_args!("bestmove {best} ponder {reply}")),
        [best] => say(format_args!("bestmove {best}")),
        [] => say("bestmove 0000"),
    }
}
