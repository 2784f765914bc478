//! Tells lines of moves from titles, greetings and signatures.
//!
//! The test is for the shape of a move, not for a legal one, so that a mistyped move is still taken
//! for a move and gets its error. What is passed over here, `unused` reports.

use super::brackets::starts_tag;
use super::characters::{ends_word, is_dash, is_filler, is_quote, is_space, until};
use super::comments::lines;
use super::signs::sign;
use super::token::{self, Kind, Token, strip_square};

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(ends_word).map(|piece| piece.trim_matches('*'));
    pieces.filter(|piece| piece.contains(char::is_alphabetic))
}

/// Short, with a letter or two before a digit: `Bd3`, but also `Bd9`, `Xd3` and `e2e33`.
fn resembles_move(word: &str) -> bool {
    let (letters, _) = until(word, |c| c.is_ascii_digit());
    let letter_count = letters.chars().filter(|&c| c.is_alphabetic() && c != 'x').count();
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    (1..=3).contains(&letter_count) && (1..=3).contains(&digits) && word.chars().count() <= 8
}

/// Whether some word has the shape of a move, and a square in it.
pub(super) fn names_move(text: &str) -> bool {
    let has_square =
        |word: &str| word.char_indices().any(|(at, _)| strip_square(&word[at..]).is_some());
    words(text).any(|word| resembles_move(word) && has_square(word))
}

pub(super) fn is_mostly_moves(text: &str) -> bool {
    words(text).map(|word| if resembles_move(word) { 1 } else { -1 }).sum::<i64>() > 0
}

/// Whether the text begins with a move, or with a number and then a move.
pub(super) fn starts_with_move(text: &str) -> bool {
    let text = token::number(text, false).map_or(text, |(_, rest)| rest.trim_start());
    resembles_move(until(text, ends_word).0.trim_end_matches('*'))
}

/// Whether a line is to be cut into tokens.
pub(super) fn is_movetext(line: &str, among_moves: bool, after_prose: bool) -> bool {
    let continues_moves = among_moves && !after_prose;
    let unsigned = if continues_moves { skip_signs(line) } else { line };
    let (bare, _) = until(unsigned, |c| c == '{');
    let is_wordless = |text| words(until(text, |c| c == ';').0).next().is_none();
    let is_rule = line.trim_end().len() > 1 && line.trim_end().chars().all(|c| "=*#".contains(c));
    let is_token = line.starts_with(['{', ';', '$'])
        || starts_tag(line)
        || continues_moves && line.starts_with(['(', ')', '!', '?', '+', ':', '=']);
    // A date or a time goes on with a digit, and an address has no dot.
    let is_numbered = token::number(bare, false).is_some_and(|(kind, rest)| {
        let is_dotted = bare[..bare.len() - rest.len()].contains(['.', '…', ')']);
        let is_first = matches!(kind, Kind::Number { number: 1, .. });
        !rest.starts_with(|c: char| c.is_ascii_digit())
            && (is_dotted && (among_moves || words(rest).all(|word| word.len() <= 4))
                || is_wordless(rest) && (among_moves || is_first))
    });
    let is_ending = token::result(bare, false)
        .is_some_and(|(_, rest)| is_wordless(rest) || among_moves && !bare.starts_with('*'))
        || among_moves && token::remark(bare).is_some_and(|(_, rest)| is_wordless(rest));
    let lacks_rank = matches!(line.trim_end().as_bytes(), [piece, b'a'..=b'h', rest @ ..]
        if b"BGLAWHZ".contains(piece) && rest.len() < 2);
    let has_moves = words(bare).next().is_some_and(resembles_move) || is_mostly_moves(bare);
    let is_signs = unsigned.len() < line.len() && is_wordless(bare);
    // Two hyphens alone stand above a mail's signature.
    let is_pass = continues_moves
        && token::strip_null_move(bare)
            .is_some_and(|rest| is_wordless(rest) || starts_with_move(rest.trim_start()))
        && !line.trim_end().chars().all(is_dash);
    let is_notation = is_token || is_numbered || is_ending || is_signs;
    !is_rule && (is_notation || is_pass || lacks_rank || has_moves)
}

fn skip_signs(mut text: &str) -> &str {
    while let Some((_, rest)) = sign(text) {
        text = rest.trim_start();
    }
    text
}

/// The lines of prose that these tokens of `text` hold, with the blank lines between them.
pub(super) fn passage(text: &str, tokens: &[Token]) -> String {
    let mut passage = String::new();
    let mut last_end = None;
    for token in tokens {
        let Kind::Prose { line, .. } = token.kind else { continue };
        let gap = &text[last_end.unwrap_or(token.offset)..token.offset];
        passage.extend(lines(gap).skip(1).map(|_| '\n'));
        passage.push_str(if is_decoration(line) { "" } else { line });
        last_end = Some(token.offset + line.len());
    }
    passage
}

/// Whether a line only draws a rule, a table's edge or a code fence.
fn is_decoration(line: &str) -> bool {
    line.chars().all(|c| is_space(c) || is_dash(c) || is_filler(c) || "=*#~:+".contains(c))
}

/// The part of a line before the moves that share it: `My game: 1. Bd3 Gb6`.
pub(super) fn before_moves(line: &str) -> &str {
    let mut starts = line.match_indices("1.").map(|(at, _)| line.split_at(at));
    let is_title = |text: &str| text.ends_with(ends_word) && !text.ends_with('(');
    match starts.find(|(title, moves)| is_title(title) && starts_with_move(moves)) {
        Some((title, moves)) if is_mostly_moves(until(moves, |c| c == '{').0) => title,
        _ => line,
    }
}

/// Where a FEN begins in a line, and the FEN. A mistyped one is found too, and gets its error.
pub(super) fn find_fen(line: &str) -> Option<(usize, &str)> {
    let mut runs = line.split(|c: char| !c.is_alphanumeric() && !"/()%".contains(c));
    let board = runs.find(|run| {
        // A web address may have a slash in either of the other forms.
        let slashes: usize = ["/", "%2F", "%2f"].iter().map(|it| run.matches(it).count()).sum();
        slashes > 3 && run.contains(char::is_numeric) && !run.starts_with('/')
    })?;
    let at = line.find(board)?;
    let (fen, _) = until(&line[at..], |c| is_quote(c) || "[]{;*|".contains(c));
    Some((at, before_moves(fen).trim_end_matches(|c: char| c.is_whitespace() || ".,".contains(c))))
}
