//! How each token of a record is spelled.

use super::characters::{
    at_word_end, ends_word, is_dash, is_filler, is_wrapping, starts_petrified, strip_square, until,
};
use super::error::excerpt;
use super::kind::Kind;
use super::signs::{EQUIVALENT, sign};
use super::tags::GameResult;
use super::{RecordFault, brackets};

/// What a token's meaning depends on, beyond its own text.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    pub semicolon_comments: bool,
    pub in_variation: bool,
    /// The token comes right after a variation's `(`.
    pub opens_variation: bool,
    /// The token comes right after a move, with no space between them.
    pub touches_move: bool,
    /// The line begins with a mail's `>`.
    pub quoted: bool,
}

const REMARKS: [&str; 7] =
    ["resigns", "resigned", "wins", "mate", "checkmate", "stalemate", "result"];

/// How programs and people write a pass.
const NULL_MOVES: [&str; 8] = ["--", "----", "0000", "z0", "@@@@", "<>", "null", "pass"];

/// The token at the start of `text`, and what is left, which is always shorter.
pub(super) fn next(text: &str, surroundings: Surroundings) -> (Kind<'_>, &str) {
    let Surroundings { semicolon_comments, in_variation, opens_variation, touches_move, quoted } =
        surroundings;
    let mut chars = text.chars();
    let first = chars.next().unwrap_or(' ');
    let after = chars.as_str();
    // `Bd3= c2` has effects, where `Bd3 = e6` has an assessment.
    let has_effects = || after.starts_with(is_wrapping) && skip_effects(after).len() < after.len();
    if first == '=' && touches_move && has_effects() {
        return effects(after, false);
    }
    if first == '=' && opens_variation {
        return (Kind::Prefix(EQUIVALENT), after);
    }
    if let Some(found) = sign(text) {
        return found;
    }
    match first {
        '[' if brackets::starts_tag(text) => brackets::tag(text, quoted),
        '{' => brackets::comment(after, quoted),
        ';' if semicolon_comments => brackets::line_comment(after),
        '*' if after.starts_with('*') => (Kind::Filler, after.trim_start_matches('*')),
        _ if is_filler(first) => (Kind::Filler, after),
        '(' => match after.strip_prefix("p)").or(after.strip_prefix("P)")) {
            Some(rest) => (Kind::Filler, rest),
            None => (Kind::Open, after),
        },
        ')' => (Kind::Close, after),
        ':' | '=' => effects(after, false),
        '+' | '#' => effects(after, true),
        '$' => {
            let (digits, rest) = until(after, |c| !c.is_ascii_digit());
            (digits.parse().map_or_else(|_| unexpected(&text[..=digits.len()]), Kind::Nag), rest)
        }
        '[' | ']' | '}' => (unexpected(&text[..1]), after),
        _ => result(text, in_variation)
            .or_else(|| number(text, in_variation))
            .or_else(|| remark(text))
            .unwrap_or_else(|| word(text)),
    }
}

/// Like [`next`], with only the forms that the PGN standard has.
pub(super) fn next_plain(text: &str) -> (Kind<'_>, &str) {
    let surroundings = Surroundings { semicolon_comments: true, ..Surroundings::default() };
    let (kind, rest) = next(text, surroundings);
    let source = &text[..text.len() - rest.len()];
    let is_plain = match kind {
        Kind::Comment(_) => source.starts_with(['{', ';']),
        Kind::Filler => matches!(source, "+" | "#"),
        Kind::Effects { .. } | Kind::Prefix(_) => false,
        Kind::Nag(_) => !source.contains(char::is_alphabetic),
        Kind::Number { .. } => !source.contains([')', ':']),
        _ => true,
    };
    (if is_plain { kind } else { unexpected(source) }, rest)
}

fn effects(text: &str, after_check: bool) -> (Kind<'_>, &str) {
    let rest = if after_check { skip_squares(text) } else { skip_effects(text) };
    let list = &text[..text.len() - rest.len()];
    (if list.is_empty() { Kind::Filler } else { Kind::Effects { list, after_check } }, rest)
}

/// The word at the start of `text`. A sign may be joined to its last square, as in `Bd3N`.
fn bare_word(text: &str) -> &str {
    let mut after_digit = false;
    let mut ends = |at: usize, c: char| {
        let follows_square = std::mem::replace(&mut after_digit, c.is_ascii_digit());
        ends_word(c) || follows_square && sign(&text[at..]).is_some()
    };
    let end = text.char_indices().find(|&(at, c)| ends(at, c)).map_or(text.len(), |(at, _)| at);
    text[..end].trim_end_matches('*')
}

/// What follows the null move at the start of `text`.
pub(super) fn strip_null_move(text: &str) -> Option<&str> {
    let (word, rest) = until(text, ends_word);
    let plain = || word.chars().map(|c| if is_dash(c) { '-' } else { c.to_ascii_lowercase() });
    NULL_MOVES.iter().any(|null| null.chars().eq(plain())).then_some(rest)
}

fn word(text: &str) -> (Kind<'_>, &str) {
    let (word, rest) = text.split_at(bare_word(text).len());
    // Lines are also wrapped after the hyphen of `Be1-d3`.
    let rest = match strip_square(rest.trim_start_matches(is_wrapping)) {
        Some(rest) if word.len() > 2 && word.ends_with(is_dash) => rest,
        _ => rest,
    };
    (Kind::Word(&text[..text.len() - rest.len()]), rest)
}

/// The words for a game's end that people leave out of braces: `White resigns`, `mate`.
pub(super) fn remark(text: &str) -> Option<(Kind<'_>, &str)> {
    let after = |text, words: &[&str]| {
        let (word, rest) = until(text, ends_word);
        words.iter().any(|known| known.eq_ignore_ascii_case(word)).then_some(rest)
    };
    let verb =
        after(text, &["white", "black"]).map_or(text, |rest| rest.trim_start_matches(is_wrapping));
    let rest = after(verb, &REMARKS)?;
    Some((Kind::Comment(text[..text.len() - rest.len()].into()), rest))
}

fn unexpected(text: &str) -> Kind<'static> {
    Kind::bad(RecordFault::Unexpected(excerpt(text)))
}

pub(super) fn result(text: &str, in_variation: bool) -> Option<(Kind<'_>, &str)> {
    let mut ends = text.char_indices().take(7).map(|(at, c)| at + c.len_utf8());
    ends.find_map(|end| {
        let (marker, rest) = text.split_at(end);
        let result = GameResult::parse(marker).filter(|_| at_word_end(rest))?;
        let ends_variation = in_variation && rest.trim_start().starts_with(')');
        let kind = if ends_variation { Kind::Comment(marker.into()) } else { Kind::End(result) };
        Some((kind, rest.strip_prefix('.').unwrap_or(rest)))
    })
}

/// `12`, `12.`, `12)`, or for Black `12...`, `12…` and `12. ...`.
pub(super) fn number(text: &str, in_variation: bool) -> Option<(Kind<'_>, &str)> {
    let (digits, rest) = until(text, |c| !c.is_ascii_digit());
    let number = digits.parse().ok().filter(|_| at_word_end(rest) && digits != "0000")?;
    let rest = rest.strip_prefix(|c| c == ':' || (c == ')' && !in_variation)).unwrap_or(rest);
    let (gap, _) = until(rest, |c| !matches!(c, '.' | '…' | ' ' | '\u{a0}'));
    let for_black = gap.contains('…') || gap.matches('.').count() > 1;
    Some((Kind::Number { number, for_black }, &rest[gap.trim_end().len()..]))
}

fn skip_squares(mut text: &str) -> &str {
    let whole_square = |text| strip_square(text).filter(|rest| at_word_end(rest));
    while let Some(rest) = whole_square(text.strip_prefix(',').unwrap_or(text)) {
        text = rest;
    }
    text
}

/// Passes a comma-separated list. After a space, only what is plainly an effect continues it.
fn skip_effects(mut text: &str) -> &str {
    loop {
        let item_start = text.trim_start_matches(is_wrapping);
        let (item, rest) = item_start.split_at(bare_word(item_start).len());
        let is_effect = if item_start.len() == text.len() {
            item.starts_with(|c: char| !c.is_ascii_digit())
        } else {
            strip_square(item) == Some("") || starts_petrified(item)
        };
        match rest.trim_start_matches(is_wrapping).strip_prefix(',') {
            _ if !is_effect => return text,
            Some(more) => text = more,
            None => return rest,
        }
    }
}
