//! The signs that annotators write in place of glyphs, as in ChessBase, Informant and Scid.

use super::Node;
use super::characters::{is_dash, is_space, is_wrapping, starts_petrified};
use super::kind::Kind;

/// The glyphs that have a mark, the longer marks first.
const MARKS: [(&str, u8); 6] = [("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2)];

/// The signs that follow a move, with their glyphs.
#[rustfmt::skip]
const SUFFIXES: [(&str, u8); 25] = [
    ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7), ("[]", 7),
    ("=", 10), ("∞", 13), ("~", 13),
    ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("-+", 19), ("+--", 20), ("--+", 21),
    ("N", 146), ("TN", 146),
];

/// The signs that introduce a move: with the idea, aimed against, better is, worse is, and an
/// editor's remark.
#[rustfmt::skip]
const PREFIXES: [(&str, u8); 10] = [
    ("Δ", 140), ("∆", 140), ("/\\", 140), ("∇", 141), ("⌓", 142), ("≥", 142), (">=", 142),
    ("≤", 143), ("<=", 143), ("RR", 145),
];

/// The signs that are kept as comments, besides each lone symbol. Their glyphs name a side, which
/// the sign does not, or differ from one program to the next.
const UNNUMBERED: [&str; 11] =
    ["=∞", "=/∞", "∞=", "∞/=", "=/~", "~=", "->", "<=>", "(.)", "D", "[#]"];

/// Before a move, `=` is not "level" but "as good is".
pub(super) const EQUIVALENT: u8 = 144;

impl Node {
    /// The mark that stands for a glyph, if it has one.
    ///
    /// ```
    /// use nemoroth_core::Node;
    ///
    /// assert_eq!(Node::mark_of(4), Some("??"));
    /// assert_eq!(Node::nag_after("Bd3!?"), Some(5));
    /// ```
    pub fn mark_of(nag: u8) -> Option<&'static str> {
        MARKS.iter().find_map(|&(mark, glyph)| (glyph == nag).then_some(mark))
    }

    /// The glyph for the mark with which a written move ends, if it has one.
    pub fn nag_after(written: &str) -> Option<u8> {
        MARKS.iter().find_map(|&(mark, glyph)| written.ends_with(mark).then_some(glyph))
    }
}

/// The longest sign at the start of `text`, and what follows it.
pub(super) fn sign(text: &str) -> Option<(Kind<'_>, &str)> {
    let mark = |&(mark, nag): &(&str, u8)| Some((Kind::Nag(nag), text.strip_prefix(mark)?));
    let suffixes = SUFFIXES.iter().filter_map(|&(sign, nag)| {
        let rest = strip_sign(text, sign)?;
        (!sign.is_ascii() || ends_sign(rest)).then_some((Kind::Nag(nag), rest))
    });
    let prefixes = PREFIXES.iter().filter_map(|&(sign, nag)| {
        let rest = strip_sign(text, sign)?;
        (sign != "RR" || ends_sign(rest)).then_some((Kind::Prefix(nag), rest))
    });
    let unnumbered = UNNUMBERED
        .iter()
        .filter_map(|sign| text.strip_prefix(sign))
        .chain(text.strip_prefix(is_symbol))
        .filter(|rest| ends_sign(rest))
        .map(|rest| (Kind::Comment(text[..text.len() - rest.len()].into()), rest));
    MARKS
        .iter()
        .find_map(mark)
        .or_else(|| suffixes.chain(prefixes).chain(unnumbered).min_by_key(|(_, rest)| rest.len()))
}

/// Any dash stands for a minus.
fn strip_sign<'a>(text: &'a str, sign: &str) -> Option<&'a str> {
    sign.chars().try_fold(text, |text, wanted| {
        text.strip_prefix(|c| c == wanted || wanted == '-' && is_dash(c))
    })
}

/// Whether a sign ends here, and is not the start of a word or of effects, as in `Bd3 = pHc2`.
fn ends_sign(rest: &str) -> bool {
    let is_boundary = |c| is_space(c) || is_symbol(c) || "(){,;$!?".contains(c);
    let has_effects =
        starts_petrified(rest.trim_start_matches(is_wrapping)) || rest.starts_with("(p)");
    rest.chars().next().is_none_or(is_boundary) && !has_effects
}

/// Arrows, mathematical signs and shapes, from which Informant's signs are taken.
fn is_symbol(c: char) -> bool {
    let is_listed = matches!(c, '©' | '±' | '×' | '✕' | '\u{2190}'..='\u{23ff}')
        || matches!(c, '\u{25a0}'..='\u{25ff}' | '\u{27c0}'..='\u{27ff}' | '\u{2900}'..='\u{2bff}');
    is_listed && !is_dash(c)
}
