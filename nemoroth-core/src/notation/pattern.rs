//! What a move's text could mean, before a position is consulted.

use smallvec::SmallVec;

use crate::{Move, PieceKind, Square};

/// One reading of a move's text: the parts that it names.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub(super) kind: Option<PieceKind>,
    pub(super) file: Option<u8>,
    pub(super) rank: Option<u8>,
    pub(super) to: Square,
}

impl Pattern {
    pub(super) fn exact(from: Square, to: Square, kind: Option<PieceKind>) -> Pattern {
        Pattern { kind, file: Some(from.file()), rank: Some(from.rank()), to }
    }

    pub(super) fn origin(&self) -> Option<Square> {
        Square::new(self.file?, self.rank?)
    }

    pub(super) fn allows(&self, kind: PieceKind, from: Square) -> bool {
        self.kind.is_none_or(|named| named == kind)
            && self.file.is_none_or(|file| file == from.file())
            && self.rank.is_none_or(|rank| rank == from.rank())
    }

    pub(super) fn fits(&self, mv: Move) -> bool {
        mv.to() == self.to && self.allows(mv.kind(), mv.from())
    }

    /// Every reading of the text. There can be two, as `a`, `b`, `g` and `h` are files and pieces.
    pub(super) fn readings(text: &str) -> SmallVec<[Pattern; 2]> {
        let mut readings = SmallVec::new();
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        let separator = |c: &char| matches!(c, '-' | '–' | 'x' | 'X' | '×' | '*');
        if text.starts_with(|c| separator(&c)) || text.ends_with(|c| separator(&c)) {
            return readings;
        }
        // One more than the longest form, so that longer text is no move.
        let letters: SmallVec<[char; 8]> = text.chars().filter(|c| !separator(c)).take(7).collect();
        let Some((&first, rest)) = letters.split_first() else { return readings };

        if let Some(kind) = PieceKind::from_letter(first)
            && let Some(pattern) = squares(rest)
        {
            readings.push(Pattern { kind: Some(kind), ..pattern });
        }
        let names_piece = first.is_ascii_uppercase() && !readings.is_empty();
        if let Some(pattern) = squares(&letters) {
            // `H2H3` is typed in capitals, but `H2h3` names a Human and its rank.
            if !names_piece
                || (pattern.origin().is_some() && !letters.iter().any(char::is_ascii_lowercase))
            {
                let kind = pattern.origin().is_none().then_some(PieceKind::Human);
                readings.push(Pattern { kind, ..pattern });
            }
        } else if let [coordinates @ .., last] = &letters[..]
            && let Some(pattern) = squares(coordinates).filter(|pattern| pattern.origin().is_some())
            && let Some(kind) = PieceKind::from_letter(*last)
        {
            readings.push(Pattern { kind: Some(kind), ..pattern });
        }
        readings
    }
}

/// Reads a destination, with any part of the origin before it.
fn squares(letters: &[char]) -> Option<Pattern> {
    let index = |letter: char, of: &str| of.find(letter.to_ascii_lowercase()).map(|at| at as u8);
    let file_of = |letter| index(letter, "abcdefgh");
    let rank_of = |letter| index(letter, "12345678");
    let (origin, &[file, rank]) = letters.split_last_chunk()?;
    let to = Square::new(file_of(file)?, rank_of(rank)?)?;
    let (file, rank) = match *origin {
        [] => (None, None),
        [one] if one.is_ascii_digit() => (None, Some(rank_of(one)?)),
        [one] => (Some(file_of(one)?), None),
        [file, rank] => (Some(file_of(file)?), Some(rank_of(rank)?)),
        _ => return None,
    };
    Some(Pattern { kind: None, file, rank, to })
}
