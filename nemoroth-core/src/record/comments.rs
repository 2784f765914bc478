//! The lines and paragraphs of a comment.
//!
//! PGN wraps its text, so a line break in braces may be the author's or mere wrapping. The reader
//! and the writer both decide that with [`is_wrap`], so a comment reads back as it was.

use super::characters::is_line_end;
use super::commands::on_one_line_each;
use super::single_spaced;

/// Programs wrap PGN and mail at a width between these two.
const NARROWEST_PAGE: usize = 60;
const WIDEST_PAGE: usize = 100;

/// Whether a line of `width` characters ends only because the first word of `next` did not fit.
pub(super) fn is_wrap(width: usize, next: &str) -> bool {
    let word = next.split([' ', '\t']).next().unwrap_or_default();
    let is_indented_or_blank = word.is_empty();
    let is_bullet = matches!(word, "-" | "*" | "•");
    let is_full = width + 1 + word.chars().count() > NARROWEST_PAGE;
    let fits_a_page = (1..=WIDEST_PAGE).contains(&width);
    let starts_afresh = is_indented_or_blank || is_bullet;
    fits_a_page && is_full && !starts_afresh
}

/// The lines of a text with any line ends.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(is_line_end))
}

/// Text from a file, where it follows `before`, without the line breaks that only wrap it.
pub(super) fn unwrapped(before: &str, text: &str) -> String {
    let margin = before.chars().rev().take(WIDEST_PAGE + 1).take_while(|&c| !is_line_end(c));
    let mut lines = lines(text);
    let mut joined = lines.next().unwrap_or_default().to_owned();
    let mut width = margin.count() + joined.chars().count();
    for line in lines {
        joined.push(if is_wrap(width, line) { ' ' } else { '\n' });
        joined.push_str(line);
        width = line.trim_ascii_end().chars().count();
    }
    joined
}

/// A comment as a node holds it: single spaces, and one blank line between paragraphs. A command
/// such as `[%clk 0:05:00]` is on one line, where programs can find it.
pub(super) fn tidy(text: &str) -> Option<String> {
    let mut tidy = String::new();
    let mut separator = "";
    for line in lines(text).map(single_spaced) {
        if !line.is_empty() {
            tidy.push_str(separator);
            tidy.push_str(&line);
            separator = "\n";
        } else if !tidy.is_empty() {
            separator = "\n\n";
        }
    }
    (!tidy.is_empty()).then(|| on_one_line_each(&tidy))
}
