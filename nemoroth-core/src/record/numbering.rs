//! Whether the numbers in a record match its moves.

use super::RecordFault;
use crate::{Color, Position};

/// This serves `nemoroth-cli`, and is no part of the stable interface.
#[doc(hidden)]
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
    /// A wrong number is a warning, given once, since all after it tend to be wrong too. One that
    /// leaves the order of the moves in doubt is an error.
    pub fn check(
        &mut self,
        (number, for_black): (u32, bool),
        position: &Position,
        in_main_line: bool,
    ) -> Result<Option<RecordFault>, RecordFault> {
        let is_due =
            self.is_due(number, position) && (!for_black || position.turn() == Color::Black);
        let written = written(number, for_black);
        let earlier = if in_main_line { self.last.replace(number) } else { None };
        match earlier {
            _ if is_due => Ok(None),
            Some(earlier) if number < earlier => Err(RecordFault::OutOfOrder { number, earlier }),
            _ if std::mem::replace(&mut self.has_strayed, true) => Ok(None),
            _ => {
                self.stray = Some(written.clone());
                Ok(Some(RecordFault::WrongNumber { written, due: move_number(position) }))
            }
        }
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
    written(position.move_number(), position.turn() == Color::Black)
}

fn written(number: u32, for_black: bool) -> String {
    format!("{number}{}", if for_black { "..." } else { "." })
}
