//! Whether the numbers in a record match its moves.

use std::fmt;

use super::RecordFault;
use crate::{Color, Position};

/// The number before a move. It displays as `3.` or `3...`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber {
    /// The full move, counted from 1.
    pub number: u32,
    /// Whether it has the three dots that announce a move of Black.
    pub for_black: bool,
}

/// Checks the numbers among typed moves, as the reader of a [`Record`](crate::Record) does.
///
/// ```
/// use nemoroth_core::{MoveNumber, Numbering, Position};
///
/// let start = Position::default();
/// let mut numbering = Numbering::default();
/// assert!(numbering.check(MoveNumber { number: 1, for_black: false }, &start)?.is_none());
/// assert!(numbering.check(MoveNumber { number: 7, for_black: false }, &start)?.is_some());
/// # Ok::<(), nemoroth_core::RecordFault>(())
/// ```
#[derive(Debug, Default)]
pub struct Numbering {
    /// The written numbers less the position's own: the moves from a FEN are often counted anew.
    shift: i64,
    /// The main line's last number.
    last: Option<u32>,
    has_strayed: bool,
    /// The first wrong number, while it stands before the move that is being read.
    pub(super) stray: Option<String>,
}

impl Numbering {
    /// Checks the number that is written before the move from `position`.
    ///
    /// A wrong number is a warning, given once, since all after it tend to be wrong too. One that
    /// leaves the order of the moves in doubt is an error.
    pub fn check(
        &mut self,
        written: MoveNumber,
        position: &Position,
    ) -> Result<Option<RecordFault>, RecordFault> {
        let number = written.number;
        match self.last.replace(number) {
            Some(earlier) if number < earlier && !self.fits(written, position) => {
                Err(RecordFault::OutOfOrder { number, earlier })
            }
            _ => Ok(self.warning(written, position)),
        }
    }

    /// All that is checked in a variation, where the numbers may go back.
    pub(super) fn warning(
        &mut self,
        written: MoveNumber,
        position: &Position,
    ) -> Option<RecordFault> {
        if self.has_strayed || self.fits(written, position) {
            return None;
        }
        self.has_strayed = true;
        self.stray = Some(written.to_string());
        Some(RecordFault::WrongNumber { written: written.to_string(), due: move_number(position) })
    }

    /// One dot may stand before a move of either side.
    fn fits(&self, written: MoveNumber, position: &Position) -> bool {
        let fits_turn = !written.for_black || position.turn() == Color::Black;
        fits_turn && self.is_due(written.number, position)
    }

    pub(super) fn is_due(&self, number: u32, position: &Position) -> bool {
        i64::from(number) == i64::from(position.move_number()) + self.shift
    }

    /// Takes the number before the first move from a FEN. Either count may start at 1.
    pub fn begin(&mut self, number: u32, start: &Position) {
        if number == 1 || start.move_number() == 1 {
            self.shift = i64::from(number) - i64::from(start.move_number());
        }
    }
}

/// `3.` or `3...`.
pub(super) fn move_number(position: &Position) -> String {
    let for_black = position.turn() == Color::Black;
    MoveNumber { number: position.move_number(), for_black }.to_string()
}

impl MoveNumber {
    /// The number that a word such as `2.Be5` or `2...` begins with, and the rest of the word.
    pub fn split_from(word: &str) -> (Option<Self>, &str) {
        let dotted = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let rest = dotted.trim_start_matches(['.', '…']);
        if rest == dotted {
            return (None, word);
        }
        let digits = &word[..word.len() - dotted.len()];
        let for_black = dotted.len() - rest.len() > 1;
        (digits.parse().ok().map(|number| Self { number, for_black }), rest)
    }

    /// Whether it may stand before the move from `position`. People also write `12.` before Black's.
    pub fn is_due_in(self, position: &Position) -> bool {
        let fits_side = !self.for_black || position.turn() == Color::Black;
        self.number == position.move_number() && fits_side
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, if self.for_black { "..." } else { "." })
    }
}
