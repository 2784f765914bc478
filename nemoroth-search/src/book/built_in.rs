//! The book that is built in.

use std::cmp::Ordering;

use nemoroth_core::Position;

use super::{Assessment, Lookup, text};

/// `nemoroth-lab theory` writes it.
const LINES: &str = include_str!("built-in.txt");

/// The built-in book. It has the results of its proofs, and not the proofs themselves.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn;

impl Lookup for BuiltIn {
    fn stored(&self, position: &Position) -> Option<Assessment> {
        CompactBook(LINES).stored(position)
    }
}

/// A line for each position, in the order of their names: the name, a semicolon, and the assessment.
/// It is searched as it is, so that nothing need be loaded.
///
/// This serves `nemoroth-lab`, and is no part of the stable interface.
pub struct CompactBook<'a>(pub &'a str);

impl Lookup for CompactBook<'_> {
    fn stored(&self, position: &Position) -> Option<Assessment> {
        let wanted = text::name(position);
        let mut rest = self.0;
        while !rest.is_empty() {
            let start = rest[..rest.len() / 2].rfind('\n').map_or(0, |end| end + 1);
            let (line, after) = rest[start..].split_once('\n')?;
            let (name, assessment) = line.split_once(';')?;
            rest = match wanted.as_str().cmp(name) {
                Ordering::Less => &rest[..start],
                Ordering::Equal => return Assessment::read(assessment.trim_end(), position),
                Ordering::Greater => after,
            };
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_found() {
        for line in LINES.lines() {
            let position = line.split_once(';').unwrap().0.parse().unwrap();
            assert!(BuiltIn.stored(&position).is_some(), "{line}");
        }
        assert_eq!(BuiltIn.stored(&"7h/8/8/8/8/8/8/H7 w".parse().unwrap()), None);
    }
}
