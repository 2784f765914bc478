//! The scanner of commands: what programs write into a comment, such as `[%clk 0:05:00]`.

use std::fmt;
use std::iter::from_fn;

const OPENING: &str = "[%";

/// `[%name value]` in a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command<'a> {
    name: &'a str,
    value: &'a str,
    source: &'a str,
}

impl<'a> Command<'a> {
    /// The letters, digits and `_` after `[%`.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// What follows the name, without the spaces around it. It may be empty.
    pub fn value(self) -> &'a str {
        self.value
    }

    pub(super) fn source(self) -> &'a str {
        self.source
    }

    /// The command that a text begins with. It ends before the next opening, and within its paragraph.
    fn at_start(text: &'a str) -> Option<Self> {
        let reach = text.strip_prefix(OPENING)?.split(OPENING).next()?;
        let (inside, _) = reach.split_once(']')?;
        let (name, value) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
        let is_name =
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let source = &text[..OPENING.len() + inside.len() + 1];
        (is_name && !inside.contains("\n\n")).then_some(Self { name, value: value.trim(), source })
    }
}

/// The command as it was written, with its brackets.
impl fmt::Display for Command<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.source)
    }
}

/// A stretch of a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommentPart<'a> {
    /// All that stands between two commands.
    Text(&'a str),
    /// One command.
    Command(Command<'a>),
}

impl<'a> CommentPart<'a> {
    /// Cuts a comment into its commands and the text around them. Together the parts are the comment.
    ///
    /// ```
    /// use nemoroth_core::CommentPart;
    ///
    /// let parts: Vec<_> = CommentPart::scan("Bold. [%mood grim]").collect();
    /// assert_eq!(parts[0], CommentPart::Text("Bold. "));
    /// assert_eq!(parts[1].command().unwrap().value(), "grim");
    /// ```
    pub fn scan(comment: &'a str) -> impl Iterator<Item = Self> {
        let mut rest = comment;
        from_fn(move || {
            let mut openings = rest.match_indices(OPENING);
            let next = openings.find_map(|(at, _)| Some((at, Command::at_start(&rest[at..])?)));
            let part = match next {
                Some((0, command)) => Self::Command(command),
                Some((at, _)) => Self::Text(&rest[..at]),
                None if rest.is_empty() => return None,
                None => Self::Text(rest),
            };
            rest = &rest[part.source().len()..];
            Some(part)
        })
    }

    /// The command, if this part is one.
    pub fn command(self) -> Option<Command<'a>> {
        match self {
            Self::Text(_) => None,
            Self::Command(command) => Some(command),
        }
    }

    fn source(self) -> &'a str {
        match self {
            Self::Text(text) => text,
            Self::Command(command) => command.source,
        }
    }
}

/// A comment with only the commands that `keep` accepts. One that had a line to itself takes the line with it.
pub(super) fn filtered(comment: &str, mut keep: impl FnMut(Command<'_>) -> bool) -> String {
    let mut kept = String::new();
    let mut follows_gap = false;
    for part in CommentPart::scan(comment) {
        let mut text = part.source();
        if follows_gap && kept.ends_with('\n') {
            text = text.strip_prefix([' ', '\n']).unwrap_or(text);
        }
        follows_gap = part.command().is_some_and(|command| !keep(command));
        if !follows_gap {
            kept.push_str(text);
        }
    }
    kept
}

/// A comment in which no command has a line break, or a space other than a single plain one.
pub(super) fn on_one_line_each(comment: &str) -> String {
    let mend = |part| match part {
        CommentPart::Text(text) => text.to_owned(),
        CommentPart::Command(command) => {
            command.source.split_whitespace().collect::<Vec<_>>().join(" ")
        }
    };
    CommentPart::scan(comment).map(mend).collect()
}

/// The places of the spaces that stand outside the commands.
pub(super) fn free_spaces(comment: &str) -> Vec<usize> {
    let mut spaces = Vec::new();
    let mut start = 0;
    for part in CommentPart::scan(comment) {
        if let CommentPart::Text(text) = part {
            spaces.extend(text.match_indices(' ').map(|(at, _)| start + at));
        }
        start += part.source().len();
    }
    spaces
}
