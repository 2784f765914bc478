//! The tokens that hold free text: tags and comments.

use std::borrow::Cow;

use super::RecordFault;
use super::characters::{is_line_end, is_quote, is_wrapping, until};
use super::comments::lines;
use super::kind::{Kind, Tag};
use super::tags::{is_name_char, tidy_tag};

/// Whether this is meant as a tag. `[Nemoroth] my game` is a mail's subject.
pub(super) fn starts_tag(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|inside| {
        let (name, rest) = until(inside.trim_start(), |c| !is_name_char(c));
        !name.is_empty() && !rest.starts_with(']')
    })
}

pub(super) fn tag(text: &str, quoted: bool) -> (Kind<'_>, &str) {
    let (name, inside) = until(text[1..].trim_start(), |c| !is_name_char(c));
    let well_formed = pgn_string(inside.trim_start_matches(is_wrapping));
    let is_malformed = well_formed.is_none();
    let (value, rest) = well_formed.unwrap_or_else(|| typed_value(inside));
    let (name, value) = tidy_tag(name, &unquote(&value, quoted));
    (Kind::Tag { tag: Box::new(Tag { name, value }), is_malformed }, rest)
}

/// A value as PGN writes it, and what follows its `]`.
fn pgn_string(text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut chars = text.strip_prefix('"')?.chars();
    loop {
        match chars.next()? {
            '\\' if chars.as_str().starts_with(['\\', '"']) => value.extend(chars.next()),
            '"' => return Some((value, chars.as_str().trim_start().strip_prefix(']')?)),
            c => value.push(c),
        }
    }
}

/// A value as people type it: in other quotes, in none, or with quotes inside. It ends with its line.
fn typed_value(text: &str) -> (String, &str) {
    let text = text.trim_start_matches([' ', '\t', '\u{a0}', ':', '=']);
    let opened = text.strip_prefix(is_quote);
    let text = opened.unwrap_or(text);
    let closes = |at: usize| opened.is_none() || text[..at].trim_end().ends_with(is_quote);
    let end = text.char_indices().find(|&(at, c)| is_line_end(c) || c == ']' && closes(at));
    let (value, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    let value = value.trim_end();
    let value = value.strip_suffix(|c| is_quote(c) || c == ']').unwrap_or(value);
    (value.to_owned(), rest.strip_prefix(']').unwrap_or(rest))
}

/// A comment whose `}` was forgotten must not swallow the games after it. That has happened if it
/// runs over a line of tags and then meets another `{`.
pub(super) fn comment(text: &str, quoted: bool) -> (Kind<'_>, &str) {
    let mut next_game = None;
    for (at, c) in text.char_indices() {
        match c {
            '}' => return (Kind::Comment(unquote(&text[..at], quoted)), &text[at + 1..]),
            '{' if next_game.is_some() => break,
            '[' if text[..at].ends_with(is_line_end) && starts_tag(&text[at..]) => {
                next_game = next_game.or(Some(&text[at..]));
            }
            _ => {}
        }
    }
    (Kind::bad(RecordFault::UnclosedComment), next_game.unwrap_or(""))
}

/// The comment after a `;`, with the lines below it that begin with one too.
pub(super) fn line_comment(text: &str) -> (Kind<'_>, &str) {
    let (first, mut rest) = until(text, is_line_end);
    let mut comment = Cow::from(first);
    while let Some(below) = rest.strip_prefix("\r\n").or(rest.strip_prefix(is_line_end))
        && let Some(below) = until(below, |c| is_line_end(c) || !is_wrapping(c)).1.strip_prefix(';')
    {
        let (line, after) = until(below, is_line_end);
        comment.to_mut().extend(["\n", line]);
        rest = after;
    }
    (Kind::Comment(comment), rest)
}

/// Wrapped text without the `>` that a mail put before each of its lines.
fn unquote(text: &str, quoted: bool) -> Cow<'_, str> {
    if !quoted || !text.contains(is_line_end) {
        return text.into();
    }
    let mut lines = lines(text);
    let first = lines.next().into_iter();
    let unquoted = first.chain(lines.map(|line| line.trim_start_matches(is_wrapping)));
    unquoted.collect::<Vec<_>>().join("\n").into()
}
