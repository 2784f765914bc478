//! Writing moves as text.

use super::{Table, Value};
use crate::{Color, Error, Move, Position, Square};

impl Table {
    /// A legal move in algebraic form: `Rh8#`, `Nbd7`, `Kxc3`, `exd8=N`, `O-O`.
    pub fn algebraic(&self, position: &Position, mv: Move) -> Result<String, Error> {
        let next = self.play(position, mv)?;
        let letter = position.letter(mv.from).unwrap_or('?');
        let is_capture = next.pieces().count() < position.pieces().count();
        let rivals: Vec<Square> = (self.successors(position)?.iter())
            .map(|successor| successor.mv)
            .filter(|other| other.to == mv.to && other.from != mv.from)
            .map(|other| other.from)
            .filter(|&from| position.letter(from) == Some(letter))
            .collect();
        let from = mv.from.to_string();
        let origin = match &rivals[..] {
            [] => "",
            _ if rivals.iter().all(|other| other.file != mv.from.file) => &from[..1],
            _ if rivals.iter().all(|other| other.rank != mv.from.rank) => &from[1..],
            _ => &from,
        };
        let mover = match self.referee().is_pawn(letter as u8) {
            true => from[..usize::from(is_capture || mv.from.file != mv.to.file)].to_owned(),
            false => format!("{}{origin}", letter.to_ascii_uppercase()),
        };
        let promotion = mv.promotion.map(|letter| format!("={letter}")).unwrap_or_default();
        let check = match self.probe(&next)? {
            Value::Loss { plies: 0 } => "#",
            _ if self.is_check(&next)? => "+",
            _ => "",
        };
        if let Some(castling) = position.castling_by(mv) {
            return Ok(format!("{}{check}", castling.name));
        }
        Ok(format!("{mover}{}{}{promotion}{check}", if is_capture { "x" } else { "" }, mv.to))
    }

    /// Legal moves that follow a position, numbered: `1. Rh7 Kb8 2. Rh8#`.
    pub fn algebraic_line(&self, position: &Position, moves: &[Move]) -> Result<String, Error> {
        let mut position = *position;
        let mut words = Vec::new();
        for &mv in moves {
            let number = position.move_number;
            let name = self.algebraic(&position, mv)?;
            words.push(match position.turn {
                Color::White => format!("{number}. {name}"),
                Color::Black if words.is_empty() => format!("{number}... {name}"),
                Color::Black => name,
            });
            position = self.play(&position, mv)?;
        }
        Ok(words.join(" "))
    }
}
