//! The kinds of token into which a record is cut.

use std::borrow::Cow;

use super::RecordFault;
use super::tags::GameResult;

pub(super) struct Token<'a> {
    /// In bytes, from the start of the whole text.
    pub offset: usize,
    pub kind: Kind<'a>,
}

pub(super) struct Tag {
    pub name: String,
    pub value: String,
}

pub(super) enum Kind<'a> {
    Tag {
        tag: Box<Tag>,
        is_malformed: bool,
    },
    Number {
        number: u32,
        for_black: bool,
    },
    /// What should be a move, without its effects and marks.
    Word(&'a str),
    /// What is listed after a move's `:` or `=`, or after its check mark.
    Effects {
        list: &'a str,
        after_check: bool,
    },
    Nag(u8),
    /// A glyph for the next move.
    Prefix(u8),
    Comment(Cow<'a, str>),
    /// A line that begins with `%`, which PGN leaves to other programs.
    Escape(&'a str),
    /// A line of ordinary language. A doubtful one could be a move gone wrong.
    Prose {
        line: &'a str,
        doubtful: bool,
    },
    Open,
    Close,
    End(GameResult),
    /// Punctuation, and the marks that the moves imply.
    Filler,
    Bad(Box<RecordFault>),
}

impl Kind<'_> {
    pub fn bad(fault: RecordFault) -> Self {
        Self::Bad(Box::new(fault))
    }
}
