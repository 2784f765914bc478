//! Tells lines of moves from titles, greetings and signatures.
//!
//! The test is for the shape of a move, not for a legal one, so that a mistyped move is still taken
//! for a move and gets its error. What is passed over here, `unused` reports.

use super::brackets::starts_tag;
use super::characters::{ends_word, is_dash, is_filler, is_quote, is_space, strip_square, until};
use super::comments::lines;
use super::kind::{Kind, Token};
use super::signs::sign;
use super::token;

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(ends_word).map(|piece| piece.trim_matches('*'));
    pieces.filter(|piece| piece.contains(char::is_alphabetic))
}

/// Short, with a letter or two before a digit: `Bd3`, but also `Bd9`, `Xd3` and `e2e33`.
fn resembles_move(word: &str) -> bool {
    let (letters, _) = until(word, |c| c.is_ascii_digit());
    let letter_count = letters.chars().filter(|&c| c.is_alphabetic() && c != 'x').count();
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let is_short = word.chars().count() <= 8;
    is_short && (1..=3).contains(&letter_count) && (1..=3).contains(&digits)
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
    let (first_word, _) = until(text, ends_word);
    resembles_move(first_word.trim_end_matches('*'))
}

/// Whether a line is to be cut into tokens.
pub(super) fn is_movetext(line: &str, among_moves: bool, after_prose: bool) -> bool {
    if is_rule(line) {
        return false;
    }
    if starts_comment_or_glyph(line) || starts_tag(line) || lacks_rank(line) {
        return true;
    }
    let continues_moves = among_moves && !after_prose;
    let unsigned = if continues_moves { skip_signs(line) } else { line };
    let (bare, _) = until(unsigned, |c| c == '{');
    if continues_moves {
        let starts_with_punctuation = line.starts_with(['(', ')', '!', '?', '+', ':', '=']);
        let is_only_signs = unsigned.len() < line.len() && is_wordless(bare);
        // Two hyphens alone stand above a mail's signature.
        let is_pass = starts_with_pass(bare) && !line.trim_end().chars().all(is_dash);
        if starts_with_punctuation || is_only_signs || is_pass {
            return true;
        }
    }
    is_numbered(bare, among_moves) || is_ending(bare, among_moves) || has_moves(bare)
}

/// A line drawn with signs that would otherwise be read as notation, such as `=====`.
fn is_rule(line: &str) -> bool {
    let line = line.trim_end();
    line.len() > 1 && line.chars().all(|c| "=*#".contains(c))
}

fn starts_comment_or_glyph(line: &str) -> bool {
    line.starts_with(['{', ';', '$'])
}

/// A lone move whose rank is missing or mistyped, such as `Bd`.
fn lacks_rank(line: &str) -> bool {
    match line.trim_end().as_bytes() {
        [piece, b'a'..=b'h'] | [piece, b'a'..=b'h', _] => b"BGLAWHZ".contains(piece),
        _ => false,
    }
}

/// Whether no word comes before the comment that a semicolon begins.
fn is_wordless(text: &str) -> bool {
    let (before_comment, _) = until(text, |c| c == ';');
    words(before_comment).next().is_none()
}

/// A null move, alone or before another move.
fn starts_with_pass(text: &str) -> bool {
    let Some(rest) = token::strip_null_move(text) else { return false };
    is_wordless(rest) || starts_with_move(rest.trim_start())
}

/// Whether the text begins with a move number, and not with a date, an address or an item of a list.
fn is_numbered(text: &str, among_moves: bool) -> bool {
    let Some((kind, rest)) = token::number(text, false) else { return false };
    // A date or a time goes on with a digit.
    if rest.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    // An address has no dot.
    let is_dotted = text[..text.len() - rest.len()].contains(['.', '…', ')']);
    if among_moves {
        return is_dotted || is_wordless(rest);
    }
    let heads_short_words = is_dotted && words(rest).all(|word| word.len() <= 4);
    let is_lone_first_number = matches!(kind, Kind::Number { number: 1, .. }) && is_wordless(rest);
    heads_short_words || is_lone_first_number
}

/// A result, or a remark that ends a game.
fn is_ending(text: &str, among_moves: bool) -> bool {
    let is_result = token::result(text, false).is_some_and(|(_, rest)| {
        // A star before words is a bullet.
        let words_may_follow = among_moves && !text.starts_with('*');
        words_may_follow || is_wordless(rest)
    });
    let is_remark = among_moves && token::remark(text).is_some_and(|(_, rest)| is_wordless(rest));
    is_result || is_remark
}

fn has_moves(text: &str) -> bool {
    words(text).next().is_some_and(resembles_move) || is_mostly_moves(text)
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
    let is_stroke = |c| is_dash(c) || "=*#~:+".contains(c);
    line.chars().all(|c| is_space(c) || is_filler(c) || is_stroke(c))
}

/// The part of a line before the moves that share it: `My game: 1. Bd3 Gb6`.
pub(super) fn before_moves(line: &str) -> &str {
    let mut starts = line.match_indices("1.").map(|(at, _)| line.split_at(at));
    let is_title = |text: &str| text.ends_with(ends_word) && !text.ends_with('(');
    let found = starts.find(|(title, moves)| is_title(title) && starts_with_move(moves));
    let Some((title, moves)) = found else { return line };
    let (before_comment, _) = until(moves, |c| c == '{');
    if is_mostly_moves(before_comment) { title } else { line }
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
    let fen = before_moves(fen).trim_end_matches(|c: char| c.is_whitespace() || ".,".contains(c));
    Some((at, fen))
}
