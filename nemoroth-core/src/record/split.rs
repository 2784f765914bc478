//! Finds where each game of a text begins and ends, without playing any move.

use std::mem;

use super::brackets::starts_tag;
use super::characters::{is_line_end, is_space, is_wrapping, until};
use super::draft::{Draft, Gap};
use super::kind::{Kind, Tag, Token};
use super::token::{self, Surroundings};
use super::{Record, RecordFault, prose};

/// What follows a result, a label or a FEN is looked at as a line only if it ends within this many
/// characters. Looking further would read a line that holds many games once for each.
const LONGEST_AFTERWORD: usize = 400;

/// Yields the tokens of each game; never an empty list.
#[derive(Default)]
pub(super) struct Games<'a> {
    length: usize,
    rest: &'a str,
    draft: Draft<'a>,
    count: usize,
    /// Only the PGN standard's grammar is read.
    is_plain: bool,
    /// The rest of this line may be prose or a FEN.
    has_afterword: bool,
    /// The last token was a move.
    after_move: bool,
    /// The line begins with a mail's `>`.
    quoted: bool,
}

impl<'a> Games<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { length: text.len(), rest: text, ..Self::default() }
    }

    pub fn plain(text: &'a str) -> Self {
        Self { is_plain: true, ..Self::new(text) }
    }

    /// Passes spaces, and what sets off a line: a mail's `>` quoting, a table's bar or a bullet.
    fn skip_gap(&mut self) -> Gap {
        let mut line_ends = if self.rest.len() == self.length { 2 } else { 0 };
        loop {
            let mut chars = self.rest.chars();
            let is_margin = line_ends > 0 && !self.is_plain;
            match chars.next() {
                Some('\r') if chars.as_str().starts_with('\n') => {}
                Some('\r' | '\n') => (line_ends, self.quoted) = (line_ends + 1, false),
                Some(c) if is_space(c) => {}
                Some('>') if is_margin => self.quoted = true,
                Some('|') if is_margin => {}
                Some('*' | '-' | '•')
                    if is_margin
                        && prose::starts_with_move(
                            chars.as_str().trim_start_matches([' ', '\t']),
                        ) => {}
                _ => return [Gap::Spaces, Gap::LineBreak, Gap::BlankLine][line_ends.min(2)],
            }
            self.rest = chars.as_str();
        }
    }

    /// Why none of the rest is read, if so.
    fn refusal(&self) -> Option<RecordFault> {
        let is_binary =
            || self.rest.trim_end_matches('\0').bytes().take(8000).any(|byte| byte == 0);
        match self.count {
            0 if self.length > Record::MAX_BYTES => Some(RecordFault::TextTooLong),
            0 if is_binary() => {
                Some(RecordFault::NotPlainText("not a text of games, or is in the wrong encoding"))
            }
            Record::MAX_GAMES => Some(RecordFault::TooManyGames),
            _ => None,
        }
    }

    /// What is not made of tokens: an escape, a bare FEN, or prose.
    fn whole_line(&self, gap: Gap) -> Option<(Kind<'a>, &'a str)> {
        let is_afterword = self.has_afterword
            && self.rest.chars().chain(['\n']).take(LONGEST_AFTERWORD).any(is_line_end);
        if gap == Gap::Spaces && !is_afterword {
            return None;
        }
        let (line, below) = until(self.rest, is_line_end);
        if line.starts_with('%') {
            return Some((Kind::Escape(line), below));
        } else if self.is_plain || line.starts_with(['{', ';']) || starts_tag(line) {
            return None;
        }
        // A comment that starts on this line may go on below it. A link's FEN is only reported.
        let (bare, _) = until(line, |c| c == '{');
        let among_moves = self.draft.among_moves();
        let below = below.trim_start_matches(is_wrapping);
        let line = match prose::find_fen(bare).filter(|_| !bare.contains("://")) {
            Some((at, fen)) if is_label(&bare[..at]) => {
                let tag = Box::new(Tag { name: "FEN".to_owned(), value: fen.to_owned() });
                return Some((
                    Kind::Tag { tag, is_malformed: false },
                    &self.rest[at + fen.len()..],
                ));
            }
            Some((at, _)) => &bare[..at],
            // A title that only mentions moves stands above the game itself.
            None if below.starts_with("1.") || starts_tag(below) => bare,
            None if among_moves && gap < Gap::BlankLine => bare,
            None => prose::before_moves(bare),
        };
        let after_prose = self.draft.ends_in_prose();
        if prose::is_movetext(line, among_moves, after_prose) {
            return None;
        }
        let words = prose::words(line).count();
        let is_short_with_move = words < 4 && prose::names_move(line);
        let is_lone_word = words == 1 && gap == Gap::LineBreak;
        let doubtful = !after_prose && (is_short_with_move || is_lone_word);
        Some((Kind::Prose { line, doubtful }, &self.rest[line.len()..]))
    }

    fn next_kind(&mut self, gap: Gap, is_joined: bool) -> Kind<'a> {
        let surroundings = Surroundings {
            semicolon_comments: self.draft.has_pgn_tags
                || gap > Gap::Spaces && !self.draft.among_moves(),
            in_variation: self.draft.open_variations > 0,
            opens_variation: self.draft.just_opened_variation,
            touches_move: self.after_move && is_joined,
            quoted: self.quoted,
        };
        let line = self.whole_line(gap);
        let is_line = line.is_some();
        let (kind, rest) = line.unwrap_or_else(|| match self.is_plain {
            true => token::next_plain(self.rest),
            false => token::next(self.rest, surroundings),
        });
        self.has_afterword = is_line || matches!(kind, Kind::End(_));
        self.after_move = matches!(kind, Kind::Word(_));
        self.rest = rest;
        kind
    }
}

/// Whether what stands before a FEN says no more than that it is one.
fn is_label(text: &str) -> bool {
    let is_known = |word: &str| ["fen", "position"].iter().any(|it| it.eq_ignore_ascii_case(word));
    !text.contains(char::is_numeric) && prose::words(text).all(is_known)
}

impl<'a> Iterator for Games<'a> {
    type Item = Vec<Token<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let has_more = !self.rest.is_empty() || !self.draft.tokens.is_empty();
        if let Some(fault) = self.refusal().filter(|_| has_more) {
            let offset = self.draft.tokens.first().map_or(0, |token| token.offset);
            *self = Self::default();
            return Some(vec![Token { offset, kind: Kind::bad(fault) }]);
        }
        self.count += 1;
        loop {
            let unread = self.rest.len();
            let gap = self.skip_gap();
            if self.rest.is_empty() {
                return Some(mem::take(&mut self.draft).tokens).filter(|tokens| !tokens.is_empty());
            }
            let offset = self.length - self.rest.len();
            let is_pgn_tag = starts_tag(self.rest);
            let kind = self.next_kind(gap, self.rest.len() == unread);
            let finished = self.draft.is_ended_by(&kind, gap).then(|| self.draft.finish());
            self.draft.has_pgn_tags |= is_pgn_tag;
            self.draft.push(Token { offset, kind }, gap);
            if finished.is_some() {
                return finished;
            }
        }
    }
}
