//! Puzzles: short wins with a single first move.

mod judge;
mod theme;

use std::fmt;

use nemoroth_core::{Game, Move, Position};

pub use judge::{PuzzleError, Response};
pub use theme::Theme;

use crate::{Fate, SolveLimits, Solver};

/// A position in which exactly one first move wins in [`mate_in`](Puzzle::mate_in) moves, and none
/// sooner. It holds no state: an attempt at it is a [`Game`].
///
/// ```
/// use nemoroth_search::{Response, Puzzle};
///
/// let puzzle = Puzzle::built_in().into_iter().find(|puzzle| puzzle.mate_in() == 2).unwrap();
/// let mut game = puzzle.game();
/// let first = puzzle.pv()[0];
/// let Response::Right { reply } = puzzle.judge(&game, first)? else { panic!() };
/// game.play(first)?;
/// game.play(reply)?;
/// assert_eq!(puzzle.judge(&game, puzzle.hint(&game)?)?, Response::Solved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    position: Position,
    line: Vec<Move>,
}

impl Puzzle {
    /// The length of the longest puzzles, in moves.
    pub const MAX_MOVES: u32 = 5;

    /// The puzzles that come with the library, shortest first.
    pub fn built_in() -> Vec<Puzzle> {
        include_str!("puzzles.txt").lines().filter_map(Puzzle::from_row).collect()
    }

    /// The position as a puzzle, if `solver` proves within `nodes` nodes that it is one. A position
    /// with only one legal move is none.
    pub fn prove(position: &Position, solver: &mut Solver, nodes: u64) -> Option<Puzzle> {
        let game = Game::new(*position);
        let mut limits =
            SolveLimits { within: Some(Puzzle::MAX_MOVES), ..SolveLimits::nodes(nodes) };
        let shortest = solver.solve(&game, &limits);
        if shortest.result != Fate::Win || !shortest.shortest || game.legal_moves().len() < 2 {
            return None;
        }
        limits.within = shortest.mate_in;
        limits.first_moves = true;
        let solution = solver.solve(&game, &limits);
        let first_moves = solution.first_moves?;
        let is_sound = first_moves.winning.len() == 1 && first_moves.undecided.is_empty();
        let is_whole = solution.pv.len() as u32 + 1 == 2 * shortest.mate_in?;
        (is_sound && is_whole).then_some(Puzzle { position: *position, line: solution.pv })
    }

    /// The position; its side to move wins.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// A new attempt.
    pub fn game(&self) -> Game {
        Game::new(self.position)
    }

    /// The moves that the win takes.
    pub fn mate_in(&self) -> u32 {
        self.line.len().div_ceil(2) as u32
    }

    /// The solution, against a most stubborn defence.
    pub fn pv(&self) -> &[Move] {
        &self.line
    }

    /// The devices that the [line](Puzzle::pv) uses.
    pub fn themes(&self) -> Vec<Theme> {
        theme::of_line(&self.position, &self.line)
    }

    fn from_row(row: &str) -> Option<Puzzle> {
        let mut fields = row.split(';');
        let mut game = Game::new(fields.next()?.parse().ok()?);
        for text in fields.next()?.split_whitespace() {
            game.play_text(text).ok()?;
        }
        Some(Puzzle { position: *game.start(), line: game.moves().to_vec() })
    }
}

/// The FEN, the line in coordinate form and the themes, with `;` between the three.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line: Vec<String> = self.line.iter().map(Move::to_string).collect();
        let themes: Vec<&str> = self.themes().into_iter().map(Theme::name).collect();
        write!(f, "{};{};{}", self.position, line.join(" "), themes.join(" "))
    }
}
