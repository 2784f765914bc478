//! The puzzles that come with the library. `nemoroth-lab` adds to the list, and rates it.

use std::fmt;

use super::{Puzzle, PuzzleKind, Theme};
use crate::Level;

const ROWS: &str = include_str!("puzzles.txt");

/// A puzzle with its place in a list.
///
/// ```
/// use nemoroth_search::{ListedPuzzle, PuzzleKind, Response};
///
/// let all = ListedPuzzle::all();
/// let listed = all.iter().find(|listed| listed.puzzle.kind() == PuzzleKind::Defence).unwrap();
/// let puzzle = &listed.puzzle;
/// assert_eq!(puzzle.judge(&puzzle.game(), puzzle.pv()[0]), Ok(Response::Solved));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedPuzzle {
    /// From 1. A built-in puzzle keeps its number in every release.
    pub number: usize,
    /// The weakest level that solves it in 8 of 10 tries, or the highest if none does.
    pub level: Level,
    /// The puzzle itself.
    pub puzzle: Puzzle,
}

impl ListedPuzzle {
    /// The built-in puzzles of every kind, in the order of their numbers.
    pub fn all() -> Vec<ListedPuzzle> {
        ROWS.lines().filter_map(ListedPuzzle::from_row).collect()
    }

    /// The highest number of a built-in puzzle.
    pub fn count() -> usize {
        ROWS.lines().count()
    }

    /// The built-in puzzle with this number.
    pub fn numbered(number: usize) -> Option<ListedPuzzle> {
        ListedPuzzle::from_row(ROWS.lines().nth(number.checked_sub(1)?)?)
    }

    /// Reads what `Display` writes. It checks that the solution is legal, and proves nothing.
    pub fn from_row(row: &str) -> Option<ListedPuzzle> {
        let mut fields = row.splitn(3, ';');
        Some(ListedPuzzle {
            number: fields.next()?.parse().ok()?,
            level: Level::new(fields.next()?.parse().ok()?).ok()?,
            puzzle: Puzzle::from_row(fields.next()?)?,
        })
    }
}

/// The number, the level and the puzzle, with `;` between them.
impl fmt::Display for ListedPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{};{};{}", self.number, self.level, self.puzzle)
    }
}

/// Which puzzles are wanted. Start from the default, which takes all, and change fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleFilter {
    /// Only the one with this number.
    pub number: Option<usize>,
    /// Only this kind.
    pub kind: Option<PuzzleKind>,
    /// Only wins in so many moves.
    pub mate_in: Option<u32>,
    /// Only those with this theme.
    pub theme: Option<Theme>,
    /// Only those of this level.
    pub level: Option<Level>,
}

impl PuzzleFilter {
    /// The built-in puzzles that fit, in the order of their numbers.
    pub fn puzzles(&self) -> Vec<ListedPuzzle> {
        let mut puzzles = match self.number {
            Some(number) => Vec::from_iter(ListedPuzzle::numbered(number)),
            None => ListedPuzzle::all(),
        };
        puzzles.retain(|listed| self.fits(listed));
        puzzles
    }

    /// The filter for a program that has asked for no kind and no number. It gets only wins, since
    /// it may count on each puzzle's `mate_in`.
    pub fn or_wins(self) -> PuzzleFilter {
        let usual = self.number.is_none().then_some(PuzzleKind::Win);
        PuzzleFilter { kind: self.kind.or(usual), ..self }
    }

    fn fits(&self, listed: &ListedPuzzle) -> bool {
        let puzzle = &listed.puzzle;
        self.kind.is_none_or(|kind| kind == puzzle.kind())
            && self.mate_in.is_none_or(|moves| moves == puzzle.mate_in())
            && self.level.is_none_or(|level| level == listed.level)
            && self.theme.is_none_or(|theme| puzzle.themes().contains(&theme))
    }
}
