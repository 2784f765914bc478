//! Tells a game of chess from a game of Nemoroth with a mistake in it.

use super::kind::{Kind, Token};

/// Whether more of the moves speak for chess than for Nemoroth.
pub(super) fn looks_orthodox(tokens: &[Token]) -> bool {
    let words = tokens.iter().filter_map(|token| match token.kind {
        Kind::Word(word) => Some(word.to_ascii_lowercase()),
        _ => None,
    });
    let mut for_chess = 0;
    let mut for_nemoroth = 0;
    for (ply, word) in words.enumerate() {
        let word = word.as_bytes();
        if names_a_chess_piece(word) || opens_a_chess_game(word, ply) {
            for_chess += 1;
        } else if names_a_nemoroth_piece(word) {
            for_nemoroth += 1;
        }
    }
    for_chess > for_nemoroth
}

/// Only the English letters are known. Both games have a `B`.
fn names_a_chess_piece(word: &[u8]) -> bool {
    matches!(word, [b'k' | b'q' | b'r' | b'n', .., b'a'..=b'h', b'1'..=b'8'] | [b'p', b'-', ..])
}

fn names_a_nemoroth_piece(word: &[u8]) -> bool {
    matches!(word, [b'l' | b'w' | b'z', _, _, ..] | [b'g' | b'a' | b'h', b'a'..=b'h', _, ..])
}

/// A pawn's double step or a knight's first leap, so early that nothing else can be meant.
fn opens_a_chess_game(word: &[u8], ply: usize) -> bool {
    match word {
        [b'a'..=b'h', b'4' | b'5'] => ply < 2,
        [from, b'2', .., to, b'4'] | [from, b'7', .., to, b'5'] => ply < 4 && from == to,
        [b'b' | b'g', b'1' | b'8', .., b'c' | b'f', b'3' | b'6'] => ply < 4,
        _ => false,
    }
}
