//! `rate-puzzles`: the weakest level that solves each puzzle.
//!
//! A level chooses its moves at random, so one success may be luck. It solves a puzzle if it plays
//! the whole of it right in eight tries of ten, each with a seed of its own and an empty table.
//!
//! A level is not told the task, and even full strength often puts off taking an officer that
//! cannot escape. So of those puzzles only the first move counts.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use nemoroth_core::{Game, Move};
use nemoroth_search::{Engine, Level, Limits, Options, Puzzle, PuzzleKind, Response};

const SUCCESSES: u64 = 8;
const MOST_FAILURES: u64 = 2;

/// The most that a level may search for a move. Only the highest levels want more.
const NODES: u64 = 200_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The list of puzzles, whose levels are rewritten
    list: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut list = super::read_list(&arguments.list)?;
    for listed in &mut list {
        listed.level = level_of(&listed.puzzle)?;
    }
    for &kind in PuzzleKind::ALL {
        let mut counts = vec![0; Level::MAX.get().into()];
        for listed in list.iter().filter(|listed| listed.puzzle.kind() == kind) {
            counts[usize::from(listed.level.get() - 1)] += 1;
        }
        eprintln!("{kind}, by level: {counts:?}");
    }
    super::write_list(&arguments.list, &list)
}

/// The highest level needs no trial: it is also the rating of what no level solves.
pub fn level_of(puzzle: &Puzzle) -> Result<Level> {
    let engine = Engine::new(options(Level::MIN, 0))?;
    let mut trial = Trial { puzzle, engine, responses: HashMap::new() };
    for number in Level::MIN.get()..Level::MAX.get() {
        let level = Level::new(number)?;
        if trial.is_solved_by(level)? {
            return Ok(level);
        }
    }
    Ok(Level::MAX)
}

fn options(level: Level, seed: u64) -> Options {
    let mut options = Options::default();
    options.hash_mb = 1;
    options.level = level;
    options.seed = Some(seed);
    options
}

struct Trial<'a> {
    puzzle: &'a Puzzle,
    engine: Engine,
    /// The judge's response to the last move of each line, as it is slow and is asked often.
    responses: HashMap<Vec<Move>, Response>,
}

impl Trial<'_> {
    fn is_solved_by(&mut self, level: Level) -> Result<bool> {
        let mut successes = 0;
        let mut failures = 0;
        while successes < SUCCESSES && failures <= MOST_FAILURES {
            // Levels must not share their luck.
            let seed = u64::from(level.get()) << 8 | (successes + failures);
            self.engine.set_options(options(level, seed))?;
            self.engine.clear();
            match self.plays_right()? {
                true => successes += 1,
                false => failures += 1,
            }
        }
        Ok(successes == SUCCESSES)
    }

    fn plays_right(&mut self) -> Result<bool> {
        let mut game = self.puzzle.game();
        loop {
            let analysis = self.engine.analyse(&game, &Limits::nodes(NODES));
            let mv = analysis.best.context("the solver has no move")?;
            // The first move is proved to be the only one.
            if game.moves().is_empty() && mv != self.puzzle.pv()[0] {
                return Ok(false);
            }
            if self.puzzle.kind() != PuzzleKind::Win {
                return Ok(true);
            }
            match self.judge(&game, mv)? {
                Response::Solved => return Ok(true),
                Response::Wrong { .. } => return Ok(false),
                Response::Right { reply } => {
                    game.play(mv)?;
                    game.play(reply)?;
                }
            }
        }
    }

    fn judge(&mut self, game: &Game, mv: Move) -> Result<Response> {
        let line = [game.moves(), &[mv]].concat();
        if let Some(&known) = self.responses.get(&line) {
            return Ok(known);
        }
        let response = self.puzzle.judge(game, mv)?;
        self.responses.insert(line, response);
        Ok(response)
    }
}
