//! Puzzles: short wins, defences and wins of an officer, each with a single first move.

mod choice;
#[cfg(feature = "serde")]
mod json;
mod judge;
mod kind;
mod list;
mod log;
mod officer;
mod prove;
mod theme;

use std::fmt;

use nemoroth_core::{Game, Move, Position};

pub use judge::{PuzzleError, Response};
pub use kind::PuzzleKind;
pub use list::{ListedPuzzle, PuzzleFilter};
pub use log::{PuzzleLog, PuzzleLogError, PuzzleResult};
pub use theme::Theme;

/// A position in which exactly one first move does what its [kind](Puzzle::kind) asks. It holds no
/// state: an attempt at it is a [`Game`].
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
    kind: PuzzleKind,
    within: u32,
    position: Position,
    line: Vec<Move>,
}

impl Puzzle {
    /// The length of the longest puzzles, in moves.
    pub const MAX_MOVES: u32 = 5;

    /// The [wins](PuzzleKind::Win) that come with the library, in the order of their numbers.
    /// [`ListedPuzzle::all`] has every kind.
    pub fn built_in() -> Vec<Puzzle> {
        let puzzles = ListedPuzzle::all().into_iter().map(|listed| listed.puzzle);
        puzzles.filter(|puzzle| puzzle.kind == PuzzleKind::Win).collect()
    }

    /// What it asks for.
    pub fn kind(&self) -> PuzzleKind {
        self.kind
    }

    /// The moves in which the game or the officer is won. In a defence, the opponent needs at most
    /// so many after a wrong move.
    pub fn within(&self) -> u32 {
        self.within
    }

    /// The position; its side to move is the solver's.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// A new attempt.
    pub fn game(&self) -> Game {
        Game::new(self.position)
    }

    /// The moves that a [win](PuzzleKind::Win) takes. The other kinds end in no mate, and have 0.
    pub fn mate_in(&self) -> u32 {
        if self.kind == PuzzleKind::Win { self.within } else { 0 }
    }

    /// The solution, against a most stubborn defence. That of a defence is its one move.
    pub fn pv(&self) -> &[Move] {
        &self.line
    }

    /// The devices that the [line](Puzzle::pv) uses.
    pub fn themes(&self) -> Vec<Theme> {
        theme::of_line(&self.position, &self.line)
    }

    /// Reads what `Display` writes. It checks that the line is legal and whole, and proves nothing.
    fn from_row(row: &str) -> Option<Puzzle> {
        let mut fields = row.split(';');
        let kind = PuzzleKind::from_name(fields.next()?)?;
        let within = fields.next()?.parse().ok().filter(|n| (1..=Puzzle::MAX_MOVES).contains(n))?;
        let mut game = Game::new(fields.next()?.parse().ok()?);
        for text in fields.next()?.split_whitespace() {
            game.play_text(text).ok()?;
        }
        let line = game.moves().to_vec();
        let plies = if kind == PuzzleKind::Defence { 1 } else { 2 * within as usize - 1 };
        (line.len() == plies).then_some(Puzzle { kind, within, position: *game.start(), line })
    }
}

/// The kind, [`within`](Puzzle::within), the FEN and the line in coordinate form, with `;` between
/// them.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line: Vec<String> = self.line.iter().map(Move::to_string).collect();
        write!(f, "{};{};{};{}", self.kind, self.within, self.position, line.join(" "))
    }
}
