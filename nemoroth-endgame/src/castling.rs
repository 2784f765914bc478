//! The right to castle, and the move. Both are those of chess, on 8×8.

use std::fmt::{self, Write};

use crate::position::cell_of;
use crate::referee::{Referee, Step};
use crate::{BoardSize, Color, Error, Move, Piece, Position};

/// The letters of a FEN's castling field, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rights(u64);

/// One of the four ways to castle. Squares are cells of the 8×8 board.
pub(crate) struct Castling {
    letter: u8,
    /// The rook's file, by which a Shredder FEN names the right.
    file_letter: u8,
    color: Color,
    king: usize,
    king_to: usize,
    rook: usize,
    rook_to: usize,
    pub(crate) name: &'static str,
}

const CASTLINGS: [Castling; 4] = [
    Castling::short(b'K', b'H', Color::White, 4),
    Castling::long(b'Q', b'A', Color::White, 4),
    Castling::short(b'k', b'h', Color::Black, 60),
    Castling::long(b'q', b'a', Color::Black, 60),
];

impl Castling {
    const fn short(letter: u8, file_letter: u8, color: Color, king: usize) -> Castling {
        Castling {
            letter,
            file_letter,
            color,
            king,
            king_to: king + 2,
            rook: king + 3,
            rook_to: king + 1,
            name: "O-O",
        }
    }

    const fn long(letter: u8, file_letter: u8, color: Color, king: usize) -> Castling {
        Castling {
            letter,
            file_letter,
            color,
            king,
            king_to: king - 2,
            rook: king - 4,
            rook_to: king - 1,
            name: "O-O-O",
        }
    }

    /// The castling that a side writes so, with letters or with zeros.
    pub(crate) fn named(text: &str, color: Color) -> Option<&'static Castling> {
        let name = text.trim_end_matches(['+', '#', '!', '?']).replace(['0', 'o'], "O");
        CASTLINGS.iter().find(|castling| castling.name == name && castling.color == color)
    }

    /// It is written as the king's move.
    pub(crate) fn to_move(&self) -> Move {
        Move::new(BoardSize::CHESS.square(self.king), BoardSize::CHESS.square(self.king_to))
    }

    fn has_men_at_home(&self, position: &Position) -> bool {
        position.cells[self.king] == cell_of(b'K', self.color)
            && position.cells[self.rook] == cell_of(b'R', self.color)
    }
}

impl Rights {
    pub(crate) const NONE: Rights = Rights(0);

    /// Reads a field of ASCII letters. On 8×8, a right of chess is dropped unless its king and rook are
    /// at home. Any other letter is kept, for a table to refuse.
    pub(crate) fn read(field: &str, position: &Position) -> Rights {
        let mut rights = Rights::NONE;
        for letter in field.bytes() {
            if !Rights::drops(letter, position) {
                let is_meant = |castling: &&Castling| {
                    castling.file_letter == letter && castling.has_men_at_home(position)
                };
                let meant = ways(position).iter().find(is_meant);
                rights.0 |= Rights::bit(meant.map_or(letter, |castling| castling.letter));
            }
        }
        rights
    }

    /// The letters of a field that `read` drops.
    pub(crate) fn dropped(field: &str, position: &Position) -> Rights {
        let dropped = field.bytes().filter(|&letter| Rights::drops(letter, position));
        Rights(dropped.fold(0, |all, letter| all | Rights::bit(letter)))
    }

    fn drops(letter: u8, position: &Position) -> bool {
        let mut ways = ways(position).iter();
        ways.any(|castling| castling.letter == letter && !castling.has_men_at_home(position))
    }

    fn bit(letter: u8) -> u64 {
        1 << (letter - b'A')
    }

    fn has(self, letter: u8) -> bool {
        self.0 & Rights::bit(letter) != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Rights::NONE
    }
}

impl fmt::Display for Rights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_char('-');
        }
        let mut letters = (b'A'..=b'z').filter(|&letter| self.has(letter));
        letters.try_for_each(|letter| f.write_char(letter.into()))
    }
}

/// The ways to castle on a position's board.
fn ways(position: &Position) -> &'static [Castling] {
    if position.size == BoardSize::CHESS { &CASTLINGS } else { &[] }
}

impl Position {
    /// The ways to castle that it has the right to.
    fn castlings(&self) -> impl Iterator<Item = &'static Castling> {
        ways(self).iter().filter(|castling| self.castling.has(castling.letter))
    }

    /// The castling that a move is, if any.
    pub(crate) fn castling_by(&self, mv: Move) -> Option<&'static Castling> {
        self.castlings().find(|castling| castling.color == self.turn && castling.to_move() == mv)
    }

    /// Takes away the rights whose king or rook has moved or been captured.
    pub(crate) fn drop_lost_rights(&mut self) {
        let lost = self.castlings().filter(|castling| !castling.has_men_at_home(self));
        let lost = lost.fold(0, |all, castling| all | Rights::bit(castling.letter));
        self.castling.0 &= !lost;
    }
}

impl Referee {
    /// Refuses a right to castle in any way but that of chess.
    pub(crate) fn validate_castling(&self, position: &Position) -> Result<(), Error> {
        let rights = position.castling;
        let cause = if rights.is_empty() {
            return Ok(());
        } else if self.size != BoardSize::CHESS {
            format!("on 8x8, not on {}", self.size)
        } else if position.castlings().count() < rights.0.count_ones() as usize {
            "with the king on the e-file and the rook in the corner".to_owned()
        } else if !position.castlings().all(|castling| self.has_chess_men(castling)) {
            "for the king and the rook of chess".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::Position(format!(
            "castling is supported only {cause}; write - in place of {rights} to do without it"
        )))
    }

    fn has_chess_men(&self, castling: &Castling) -> bool {
        let roster = &self.roster;
        *roster.piece(roster.king(castling.color)) == Piece::orthodox('K')
            && roster.kind('R').is_some_and(|rook| *roster.piece(rook) == Piece::orthodox('R'))
    }

    /// The castlings of the side to move, whether or not they end in check, with what they lead to.
    pub(crate) fn each_castling(&self, position: &Position, mut visit: impl FnMut(Step, Position)) {
        let turn = position.turn;
        for castling in position.castlings().filter(|castling| castling.color == turn) {
            let &Castling { king, king_to, rook, rook_to, .. } = castling;
            let between = &position.cells[king.min(rook) + 1..king.max(rook)];
            let king_step = |to| Step { from: king, to, promotion: 0 };
            if between.iter().any(|&cell| cell != 0)
                || self.is_in_check(position, turn)
                || self.is_in_check(&self.after(position, king_step(rook_to)), turn)
            {
                continue;
            }
            let mut next = self.after(position, king_step(king_to));
            next.cells.swap(rook, rook_to);
            visit(king_step(king_to), next);
        }
    }
}
