//! `puzzles`: mines self-play games for puzzles of one kind and length, and adds them to a list.
//!
//! A game's scores point at a candidate, the rules prove it, and a search checks that it is worth
//! posing: the proofs end after a few moves, and know nothing of what follows.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use nemoroth_core::{Game, Position, Rules};
use nemoroth_search::{
    Engine, Limits, Line, ListedPuzzle, Options, Puzzle, PuzzleKind, Score, Solver,
};

use super::{rate, variety};
use crate::learning::shard::{self, Ply};

/// The fewest legal moves among which a solution must be found.
const CHOICE: usize = 6;
/// The nodes of the search that checks a proved puzzle.
const CHECK_NODES: u64 = 30_000;
/// The least chance of winning that a defence must keep.
const HELD: f64 = 0.3;
/// The least chance of winning that an officer must bring.
const AHEAD: f64 = 0.65;
/// The hundredths by which winning the officer must beat every other move.
const MARGIN: i32 = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// The list of puzzles, which is added to
    list: PathBuf,
    /// Shards of self-play games
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// win, defence or officer
    #[arg(long, value_parser = |name: &str| PuzzleKind::from_name(name).ok_or("no such kind"))]
    kind: PuzzleKind,
    /// The moves in which the game or the officer is won; for a defence, the most that a loss may take
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=i64::from(Puzzle::MAX_MOVES)))]
    within: u32,
    /// The puzzles to add
    #[arg(long)]
    count: usize,
    /// The puzzles to prove for each that is added; the most varied are chosen
    #[arg(long, default_value_t = 2)]
    surplus: usize,
    /// The nodes that proving one may take
    #[arg(long, default_value_t = 500_000)]
    nodes: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut list = super::read_list(&arguments.list)?;
    let mut options = Options::default();
    options.hash_mb = 1;
    options.lines = 2;
    let mut mine = Mine {
        arguments,
        solver: Solver::default(),
        engine: Engine::new(options)?,
        taken: list.iter().map(|listed| *listed.puzzle.position()).collect(),
    };
    let pool = mine.dig()?;
    eprintln!("{} proved", pool.len());
    for puzzle in variety::most_varied(pool, arguments.count) {
        let level = rate::level_of(&puzzle)?;
        list.push(ListedPuzzle { number: list.len() + 1, level, puzzle });
    }
    eprintln!("the list has {} puzzles", list.len());
    super::write_list(&arguments.list, &list)
}

struct Mine<'a> {
    arguments: &'a Arguments,
    solver: Solver,
    engine: Engine,
    /// The positions of the list, and of the puzzles proved since.
    taken: HashSet<Position>,
}

impl Mine<'_> {
    fn dig(&mut self) -> Result<Vec<Puzzle>> {
        let wanted = self.arguments.count.saturating_mul(self.arguments.surplus);
        let mut pool = Vec::new();
        for path in &self.arguments.shards {
            let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
            for (number, line) in (1..).zip(text.lines()) {
                if pool.len() >= wanted {
                    return Ok(pool);
                }
                let place = || format!("{}, line {number}", path.display());
                pool.extend(self.puzzle_of(&shard::read(line).with_context(place)?));
            }
        }
        Ok(pool)
    }

    /// A game gives at most one puzzle, or one might give another away.
    fn puzzle_of(&mut self, plies: &[Ply]) -> Option<Puzzle> {
        let is_standard = plies.first()?.position.rules() == Rules::STANDARD;
        if !is_standard || plies.iter().any(|ply| self.taken.contains(&ply.position)) {
            return None;
        }
        let within = self.arguments.within;
        let candidates = match self.arguments.kind {
            PuzzleKind::Win => Vec::from_iter(before_win(plies, within as i32)),
            PuzzleKind::Defence => before_losses(plies, within as i32),
            _ => before_gains(plies, within as usize),
        };
        let mut positions = candidates.into_iter().map(|ply| &ply.position);
        let puzzle = positions.find_map(|position| self.prove(position))?;
        self.taken.insert(*puzzle.position());
        Some(puzzle)
    }

    fn prove(&mut self, position: &Position) -> Option<Puzzle> {
        let Arguments { kind, within, nodes, .. } = *self.arguments;
        if position.legal_moves().len() < CHOICE {
            return None;
        }
        let puzzle = match kind {
            PuzzleKind::Win => Puzzle::prove(position, &mut self.solver, nodes),
            PuzzleKind::Defence => Puzzle::prove_defence(position, within, nodes),
            _ => Puzzle::prove_officer(position, within, nodes),
        }?;
        let is_worth_posing = match kind {
            PuzzleKind::Defence => self.is_sound_defence(&puzzle),
            _ if puzzle.within() != within => false,
            PuzzleKind::Win => !puzzle.themes().is_empty(),
            _ => ends_by_taking(&puzzle) && self.is_sound_gain(&puzzle),
        };
        is_worth_posing.then_some(puzzle)
    }

    fn best_lines(&mut self, game: &Game) -> Vec<Line> {
        self.engine.clear();
        self.engine.analyse(game, &Limits::nodes(CHECK_NODES)).lines
    }

    /// Whether the move keeps a fair game, and is no win in disguise.
    fn is_sound_defence(&mut self, puzzle: &Puzzle) -> bool {
        let best = &self.best_lines(&puzzle.game())[0];
        best.pv[0] == puzzle.pv()[0] && is_open(best.score, HELD)
    }

    /// Whether the first move is by far the best, and the line ends well ahead.
    fn is_sound_gain(&mut self, puzzle: &Puzzle) -> bool {
        let mut game = puzzle.game();
        let [best, second] = &self.best_lines(&game)[..] else { return false };
        let stands_out = match (best.score, second.score) {
            (Score::Centipawns(best), Score::Centipawns(second)) => best - second >= MARGIN,
            _ => false,
        };
        if !(stands_out && best.pv[0] == puzzle.pv()[0] && is_open(best.score, AHEAD)) {
            return false;
        }
        puzzle.pv().iter().all(|&mv| game.play(mv).is_ok())
            && self.best_lines(&game)[0].score.winning_chance() <= 1.0 - AHEAD
    }
}

/// Whether no mate is in sight, and the mover has at least this chance.
fn is_open(score: Score, chance: f64) -> bool {
    matches!(score, Score::Centipawns(_)) && score.winning_chance() >= chance
}

/// Whether the last move takes an officer, so that the solver sees what it has won.
fn ends_by_taking(puzzle: &Puzzle) -> bool {
    let solver = puzzle.position().turn();
    let mut position = *puzzle.position();
    let mut gain = 0;
    for &mv in puzzle.pv() {
        let before = position.officer_lead(solver);
        position = position.play_unchecked(mv);
        gain = position.officer_lead(solver) - before;
    }
    gain > 0
}

/// The first position with a win of this length in sight, or else the turn before a shorter one.
fn before_win(plies: &[Ply], length: i32) -> Option<&Ply> {
    let first_with = |moves| plies.iter().position(|ply| ply.score == Score::Mate(moves));
    let index = match first_with(length) {
        Some(index) => index,
        None => first_with(length - 1)?.checked_sub(2)?,
    };
    plies.get(index)
}

/// The positions of a fair game in which the move played lost within this length, or a pass would
/// lose at once. Trying every position finds more defences, but fewer in the same time.
fn before_losses(plies: &[Ply], length: i32) -> Vec<&Ply> {
    let is_candidate = |pair: &&[Ply]| {
        let is_lost = matches!(pair[1].score, Score::Mate(moves) if (1..=length).contains(&moves));
        is_open(pair[0].score, HELD) && (is_lost || faces_mate_in_one(&pair[0].position))
    };
    plies.windows(2).filter(is_candidate).map(|pair| &pair[0]).collect()
}

fn faces_mate_in_one(position: &Position) -> bool {
    let passed = position.passed();
    passed.possible_last_moves().iter().any(|&mv| passed.play_unchecked(mv).perft(1) == 0)
}

/// The positions from which the mover went on to gain an officer in so many moves. To take one back
/// that was just lost is no puzzle.
fn before_gains(plies: &[Ply], moves: usize) -> Vec<&Ply> {
    let is_candidate = |span: &&[Ply]| {
        let [previous, start, .., end] = span else { return false };
        let lead = |ply: &Ply| ply.position.officer_lead(start.position.turn());
        let is_gain = lead(previous) <= lead(start) && lead(start) < lead(end);
        is_open(start.score, AHEAD) && is_gain
    };
    plies.windows(2 * moves + 2).filter(is_candidate).map(|span| &span[1]).collect()
}
