//! Writes a record as PGN.

use std::fmt;

use super::commands::free_spaces;
use super::comments::is_wrap;
use super::numbering::move_number;
use super::tags::{GameResult, ROSTER, roster_rank};
use super::{Node, NodeId, Record};
use crate::{Color, Game};

const WIDTH: usize = 79;

/// PGN that ends in a line break. Between two games put one more.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.escapes {
            writeln!(f, "{}", line.replace(char::is_control, " "))?;
        }
        let missing = ROSTER.into_iter().filter(|name| self.tag(name).is_none());
        let unknown = missing.map(|name| (name, if name == "Date" { "????.??.??" } else { "?" }));
        let mut tags: Vec<_> = self.tags().chain(unknown).collect();
        tags.sort_by_key(|(name, _)| roster_rank(name));
        for (name, value) in tags {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(f, "[{} \"{value}\"]", legal_name(name))?;
        }
        let mut page = Page::default();
        page.tree(self).ok_or(fmt::Error)?;
        // Other readers take `0-0` among the moves for castling.
        page.word(if self.result == GameResult::Forfeited { "*" } else { self.result.marker() });
        writeln!(f, "\n{}", page.text)
    }
}

/// PGN's tag names have ASCII letters and digits, and after the first of them also `_`.
fn legal_name(name: &str) -> String {
    let spell = |(at, c): (usize, char)| match c {
        '_' | '-' => if at == 0 { "X_" } else { "_" }.to_owned(),
        _ if c.is_ascii() => c.to_string(),
        _ => format!("U{:04X}", u32::from(c)),
    };
    name.char_indices().map(spell).collect()
}

/// At the start of a line, such a text would read as a tag or as an escape.
fn needs_margin(text: &str) -> bool {
    text.starts_with(['[', '%'])
}

/// Cuts a line of a comment at the spaces where it may be wrapped, which are never inside a command.
fn unbreakable_runs(line: &str) -> Vec<&str> {
    let mut runs = Vec::new();
    let mut start = 0;
    for space in free_spaces(line) {
        if !needs_margin(&line[space + 1..]) {
            runs.push(&line[start..space]);
            start = space + 1;
        }
    }
    runs.push(&line[start..]);
    runs
}

enum Step {
    /// Play a move that is written already, and write what follows it.
    Follow(NodeId),
    OpenVariation(NodeId),
    CloseVariation {
        plies: usize,
    },
}

#[derive(Default)]
struct Page {
    text: String,
    column: usize,
    /// The next word is the first of a variation.
    opening: bool,
    /// Nothing but glyphs stands between here and the last move, so Black's needs no number.
    after_move: bool,
}

impl Page {
    /// `None` only if the tree held an illegal move, which no edit allows.
    fn tree(&mut self, record: &Record) -> Option<()> {
        let mut game = Game::new(record.start);
        let root = record.node(NodeId::ROOT)?;
        root.comments_before().iter().for_each(|text| self.comment(text));
        self.notes(root);
        let mut steps = vec![Step::Follow(NodeId::ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Follow(id) => {
                    let node = record.node(id)?;
                    if let Some(mv) = node.played() {
                        game.play(mv).ok()?;
                    }
                    if let Some((&next, variations)) = node.children().split_first() {
                        self.turn(&game, record.node(next)?)?;
                        steps.push(Step::Follow(next));
                        steps.extend(variations.iter().rev().map(|&id| Step::OpenVariation(id)));
                    }
                }
                Step::OpenVariation(id) => {
                    self.opening = true;
                    self.after_move = false;
                    self.turn(&game, record.node(id)?)?;
                    steps.push(Step::CloseVariation { plies: game.moves().len() });
                    steps.push(Step::Follow(id));
                }
                Step::CloseVariation { plies } => {
                    while game.moves().len() > plies {
                        game.undo();
                    }
                    if self.column >= WIDTH {
                        self.new_line();
                    }
                    self.put(")");
                    self.after_move = false;
                }
            }
        }
        Some(())
    }

    fn turn(&mut self, game: &Game, node: &Node) -> Option<()> {
        node.comments_before().iter().for_each(|text| self.comment(text));
        let algebraic = game.algebraic(node.played()?);
        if self.after_move && game.position().turn() == Color::Black {
            self.word(&algebraic);
        } else {
            self.word(&format!("{} {algebraic}", move_number(game.position())));
        }
        self.after_move = true;
        self.notes(node);
        Some(())
    }

    fn notes(&mut self, node: &Node) {
        node.nags().iter().for_each(|nag| self.word(&format!("${nag}")));
        node.comments().iter().for_each(|text| self.comment(text));
    }

    fn comment(&mut self, text: &str) {
        self.after_move = false;
        // PGN cannot escape a brace, but its other kind of comment ends only with the line.
        if text.contains('}') {
            return self.line_comment(text);
        }
        let braced = format!("{{{text}}}");
        for (index, line) in braced.split('\n').enumerate() {
            let mut runs = unbreakable_runs(line).into_iter();
            let first = runs.next().unwrap_or_default();
            if index == 0 {
                self.word(first);
            } else {
                self.begin_comment_line(first);
            }
            runs.for_each(|run| self.continue_comment_line(run));
        }
    }

    /// Breaks the line so that the reader takes the break for the author's.
    fn begin_comment_line(&mut self, run: &str) {
        let reads_as_wrap = self.break_reads_as_wrap(run);
        self.new_line();
        if reads_as_wrap || needs_margin(run) {
            self.put(" ");
        }
        self.put(run);
    }

    /// Wraps only where the reader takes the break for wrapping.
    fn continue_comment_line(&mut self, run: &str) {
        let fits = self.column + 1 + run.chars().count() <= WIDTH;
        if !fits && self.break_reads_as_wrap(run) {
            self.new_line();
        } else {
            self.put(" ");
        }
        self.put(run);
    }

    /// The reader judges by the comment's text, which has no closing brace.
    fn break_reads_as_wrap(&self, next: &str) -> bool {
        is_wrap(self.column, next.trim_end_matches('}'))
    }

    fn line_comment(&mut self, text: &str) {
        // Lines that begin with `;` would continue such a comment above them.
        if self.column == 0 && !self.text.is_empty() && !self.opening {
            self.word("{}");
        }
        for line in text.split('\n') {
            self.word(format!("; {line}").trim_end());
            self.new_line();
        }
    }

    fn word(&mut self, word: &str) {
        let open = if std::mem::take(&mut self.opening) { "(" } else { "" };
        if self.column > 0 {
            if self.column + 1 + open.len() + word.chars().count() > WIDTH {
                self.new_line();
            } else {
                self.put(" ");
            }
        }
        self.put(open);
        self.put(word);
    }

    fn put(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += text.chars().count();
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }
}
