//! The classes of characters in a record.

/// White space, and the invisible marks that come with pasted text.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// What wrapping can put inside a token: spaces, and a mail's quoting.
pub(super) fn is_wrapping(c: char) -> bool {
    is_space(c) || c == '>'
}

pub(super) fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

pub(super) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐' | '‑' | '–' | '—' | '−')
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '„' | '‘' | '’' | '«' | '»')
}

/// Punctuation that means nothing among moves, a table's bars and quotation marks included.
pub(super) fn is_filler(c: char) -> bool {
    is_quote(c) || matches!(c, ';' | ',' | '.' | '…' | '|' | '_')
}

pub(super) fn ends_word(c: char) -> bool {
    is_space(c) || is_filler(c) || "{}()[]:=+#!?$".contains(c)
}

/// Whether a word ends here. A star is inside a word only in `Z*d7`.
pub(super) fn at_word_end(rest: &str) -> bool {
    rest.trim_start_matches('*').chars().next().is_none_or(ends_word)
}

/// Splits before the first character that ends the first part.
pub(super) fn until(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(ends).unwrap_or(text.len()))
}

pub(super) fn strip_square(text: &str) -> Option<&str> {
    matches!(text.as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..]).then(|| &text[2..])
}

/// `pHc2`, which no move can be mistaken for.
pub(super) fn starts_petrified(text: &str) -> bool {
    text.starts_with(['p', 'P']) && text.get(2..).and_then(strip_square).is_some()
}
