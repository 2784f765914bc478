//! How a UCI program is asked for a move.

use std::time::{Duration, Instant};

use nemoroth_core::{Color, Game, Position};

use super::engine::UciEngine;
use super::process::Process;
use crate::matches::limit::Limit;
use crate::matches::player::{Fault, Player, Reply, Turn};
use crate::{Clock, Score};

/// A UCI engine at one board. Its process starts with the first game, and lasts until it commits a
/// fault. Its scores are taken as it gives them, though each engine has its own scale.
#[derive(Debug)]
pub struct UciPlayer {
    engine: UciEngine,
    limit: Limit,
    process: Option<Process>,
}

impl UciPlayer {
    /// A player that has the engine think within `limit`.
    pub fn new(engine: UciEngine, limit: Limit) -> UciPlayer {
        UciPlayer { engine, limit, process: None }
    }

    /// How long to wait for a move that has no deadline.
    fn patience(&self, turn: &Turn<'_>) -> Duration {
        let clock = turn.clock(turn.game.position().turn());
        let allowed = match self.limit {
            Limit::MoveTime(time) => time,
            _ => clock.map_or(Duration::ZERO, |clock| clock.remaining),
        };
        allowed.saturating_add(self.engine.timeout)
    }
}

impl Player for UciPlayer {
    fn limit(&self) -> Limit {
        self.limit
    }

    fn begin_game(&mut self) -> Result<(), Fault> {
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(self.engine.start(|_| ())?),
        };
        process.send("ucinewgame")?;
        process.send("isready")?;
        process.expect("readyok", self.engine.timeout, |_| ()).map(drop)
    }

    fn think(&mut self, turn: &Turn<'_>) -> Result<Reply, Fault> {
        let patience = turn.deadline.unwrap_or(self.patience(turn));
        let go = go_command(self.limit, turn);
        let process = self.process.as_mut().ok_or(Fault::Crash)?;
        process.send(&position_command(turn.game))?;
        let began = Instant::now();
        process.send(&go)?;
        let mut depth = 0;
        let mut score = None;
        let answer = process.expect("bestmove", patience, |words| {
            if let ["info", "depth", number, ..] = words {
                depth = number.parse().unwrap_or(depth);
            }
            score = best_lines_score(words).or(score);
        });
        let elapsed = began.elapsed();
        let text = match answer {
            Err(Fault::Hang) if turn.deadline.is_some() => return Err(Fault::Time),
            answer => answer?,
        };
        let best =
            turn.game.parse_move(&text).map_err(|error| Fault::IllegalMove(error.to_string()))?;
        Ok(Reply { best, elapsed, depth, score })
    }

    fn dismiss(&mut self) {
        self.process = None;
    }
}

/// The score in an `info` line, unless that is only a bound or belongs to a lesser line.
fn best_lines_score(words: &[&str]) -> Option<Score> {
    // Whatever follows `string` is free text.
    let words = words.strip_prefix(&["info"])?.split(|&word| word == "string").next()?;
    let after = |name: &str| Some(&words[words.iter().position(|&word| word == name)? + 1..]);
    let is_lesser = after("multipv").is_some_and(|rest| rest.first() != Some(&"1"));
    let is_bound = words.contains(&"lowerbound") || words.contains(&"upperbound");
    match after("score")? {
        _ if is_lesser || is_bound => None,
        ["cp", lead, ..] => lead.parse().ok().map(Score::Centipawns),
        ["mate", moves, ..] => moves.parse().ok().map(Score::Mate),
        _ => None,
    }
}

fn position_command(game: &Game) -> String {
    let start = game.start();
    let mut command = if *start == Position::default() {
        "position startpos".to_owned()
    } else {
        format!("position fen {start}")
    };
    if !game.moves().is_empty() {
        command += " moves";
    }
    command.extend(game.moves().iter().map(|mv| format!(" {mv}")));
    command
}

fn go_command(limit: Limit, turn: &Turn<'_>) -> String {
    match limit {
        Limit::MoveTime(time) => format!("go movetime {}", time.as_millis()),
        Limit::Depth(depth) => format!("go depth {depth}"),
        Limit::Nodes(nodes) => format!("go nodes {nodes}"),
        Limit::Clock { base, increment } => {
            // Engines expect two clocks, so an opponent without one is shown with the mover's.
            let own = turn.clock(turn.game.position().turn());
            let own = own.unwrap_or(Clock::new(base, increment));
            let white = turn.clock(Color::White).unwrap_or(own);
            let black = turn.clock(Color::Black).unwrap_or(own);
            format!(
                "go wtime {} btime {} winc {} binc {}",
                white.remaining.as_millis(),
                black.remaining.as_millis(),
                white.increment.as_millis(),
                black.increment.as_millis()
            )
        }
    }
}
