//! `puzzles`: mines self-play games for varied puzzles.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use nemoroth_core::{PieceKind, Position, Rules};
use nemoroth_search::{Puzzle, Score, Solver, Theme};

use crate::learning::shard::{self, Ply};

/// The fewest legal moves among which a solution must be found.
const CHOICE: usize = 6;

#[derive(clap::Args)]
pub struct Arguments {
    /// Shards of self-play games
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The puzzles to print for each length, from one move to five
    #[arg(long, default_value_t = 40)]
    each: usize,
    /// The puzzles to prove for each that is printed; the most varied are chosen
    #[arg(long, default_value_t = 4)]
    surplus: usize,
    /// The nodes that proving one may take
    #[arg(long, default_value_t = 150_000)]
    nodes: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut mine = Mine {
        solver: Solver::default(),
        nodes: arguments.nodes,
        wanted: arguments.each.saturating_mul(arguments.surplus),
        pools: vec![Vec::new(); Puzzle::MAX_MOVES as usize],
        seen: HashSet::new(),
    };
    for path in &arguments.shards {
        let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
        for (number, line) in (1..).zip(text.lines()) {
            if mine.wanted_lengths().is_empty() {
                break;
            }
            let plies =
                shard::read(line).with_context(|| format!("{}, line {number}", path.display()))?;
            mine.search(&plies);
        }
    }
    for (length, pool) in (1..).zip(mine.pools) {
        eprintln!("wins in {length}: {} proved", pool.len());
        for puzzle in most_varied(pool, arguments.each) {
            writeln!(io::stdout(), "{puzzle}")?;
        }
    }
    Ok(())
}

struct Mine {
    solver: Solver,
    nodes: u64,
    /// The puzzles to prove of each length.
    wanted: usize,
    /// The puzzles proved, by length from one move.
    pools: Vec<Vec<Puzzle>>,
    seen: HashSet<Position>,
}

impl Mine {
    /// The lengths of which there are too few puzzles, the scarcest first.
    fn wanted_lengths(&self) -> Vec<usize> {
        let proved = |length: &usize| self.pools[length - 1].len();
        let mut lengths: Vec<usize> = (1..=self.pools.len()).collect();
        lengths.retain(|length| proved(length) < self.wanted);
        lengths.sort_by_key(proved);
        lengths
    }

    /// Takes at most one puzzle from a game, of the scarcest length that it has.
    fn search(&mut self, plies: &[Ply]) {
        for length in self.wanted_lengths() {
            if let Some(puzzle) = self.prove(plies, length) {
                self.pools[length - 1].push(puzzle);
                return;
            }
        }
    }

    fn prove(&mut self, plies: &[Ply], length: usize) -> Option<Puzzle> {
        let position = candidate(plies, length as i32)?.position;
        if !suits(&position) || !self.seen.insert(position) {
            return None;
        }
        let puzzle = Puzzle::prove(&position, &mut self.solver, self.nodes)?;
        let has_theme = !puzzle.themes().is_empty();
        (puzzle.mate_in() as usize == length && has_theme).then_some(puzzle)
    }
}

/// The first position with a win of this length in sight, or else the turn before a shorter one.
fn candidate(plies: &[Ply], length: i32) -> Option<&Ply> {
    let first_with = |moves| plies.iter().position(|ply| ply.score == Score::Mate(moves));
    let index = match first_with(length) {
        Some(index) => index,
        None => first_with(length - 1)?.checked_sub(2)?,
    };
    plies.get(index)
}

fn suits(position: &Position) -> bool {
    position.rules() == Rules::STANDARD && position.legal_moves().len() >= CHOICE
}

/// What makes puzzles alike.
struct Traits {
    themes: Vec<Theme>,
    first_mover: PieceKind,
    last_move: String,
}

impl Traits {
    fn of(puzzle: &Puzzle) -> Traits {
        let line = puzzle.pv();
        let last_move = line[line.len() - 1].to_string();
        Traits { themes: puzzle.themes(), first_mover: line[0].kind(), last_move }
    }

    fn likeness(&self, other: &Traits) -> usize {
        usize::from(self.themes == other.themes) * 3
            + usize::from(self.first_mover == other.first_mover)
            + usize::from(self.last_move == other.last_move) * 10
    }
}

/// A puzzle that has not been taken yet.
struct Contender {
    puzzle: Puzzle,
    traits: Traits,
    /// Its likeness to all those that have been.
    likeness: usize,
}

/// Takes, again and again, the puzzle least like those already taken.
fn most_varied(pool: Vec<Puzzle>, count: usize) -> Vec<Puzzle> {
    let enter = |puzzle| Contender { traits: Traits::of(&puzzle), puzzle, likeness: 0 };
    let mut pool: Vec<Contender> = pool.into_iter().map(enter).collect();
    let mut taken = Vec::new();
    while taken.len() < count
        && let Some(index) = (0..pool.len()).min_by_key(|&index| pool[index].likeness)
    {
        let chosen = pool.remove(index);
        for other in &mut pool {
            other.likeness += chosen.traits.likeness(&other.traits);
        }
        taken.push(chosen.puzzle);
    }
    taken
}
