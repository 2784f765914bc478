//! What a node's comments say: their text, and the values of their commands.
//!
//! The comments are all that is stored, so a command that is not understood is never lost. It counts
//! as text, where people see it.

use std::time::Duration;

use super::Node;
use super::commands::{Command, CommentPart, filtered};
use super::comments::tidy;
use super::values::{Arrow, Eval, SearchedEval, read_arrows, read_eval, read_time, write_time};

impl Command<'_> {
    /// The name of the commands in which a review keeps its notes.
    pub const REVIEW: &'static str = "review";

    /// The value of an `[%eval]`.
    pub fn eval(self) -> Option<Eval> {
        Some(self.searched_eval()?.eval)
    }

    fn searched_eval(self) -> Option<SearchedEval> {
        if self.name() == "eval" { read_eval(self.value()) } else { None }
    }

    fn clock(self) -> Option<Duration> {
        if self.name() == "clk" { read_time(self.value()) } else { None }
    }

    fn arrows(self) -> Option<Vec<Arrow>> {
        if matches!(self.name(), "cal" | "csl") { read_arrows(self.value()) } else { None }
    }

    fn is_understood(self) -> bool {
        match self.name() {
            Self::REVIEW => true,
            "clk" | "emt" => read_time(self.value()).is_some(),
            _ => self.eval().is_some() || self.arrows().is_some(),
        }
    }
}

fn text_of(comments: &[String]) -> String {
    let text = |comment: &String| tidy(&filtered(comment, |command| !command.is_understood()));
    comments.iter().filter_map(text).collect::<Vec<_>>().join("\n")
}

impl Node {
    /// The comments after the move as people read them, with a line break between two. Left out are
    /// times, evaluations, arrows and a review's notes.
    ///
    /// ```
    /// use std::time::Duration;
    /// use nemoroth_core::{Eval, Record};
    ///
    /// let mut record: Record = "1. Bd3 {Bold. [%clk 0:04:59] [%cal Gd8b6]}".parse()?;
    /// let id = record.main_line().last().unwrap();
    /// let node = record.node_mut(id).unwrap();
    /// assert_eq!(node.text(), "Bold.");
    /// assert_eq!(node.clock(), Some(Duration::from_secs(299)));
    ///
    /// node.set_text("Rash.");
    /// node.set_arrows(&[]);
    /// node.set_eval(Some(Eval::Centipawns(-40)), None);
    /// assert!(record.to_string().contains("{Rash.} {[%clk 0:04:59]} {[%eval -0.40]}"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn text(&self) -> String {
        text_of(self.comments())
    }

    /// As [`text`](Self::text), for the comments before the move.
    pub fn text_before(&self) -> String {
        text_of(self.comments_before())
    }

    /// Replaces the [`text`](Self::text). The commands that it leaves out stay.
    pub fn set_text(&mut self, text: &str) {
        let commands = self.comments_without_text();
        self.set_comments(&[text]);
        commands.iter().for_each(|comment| self.add_comment(comment));
    }

    /// All that [`text`](Self::text) leaves out: the comments, with only those commands in them.
    pub fn comments_without_text(&self) -> Vec<String> {
        let understood = |comment: &String| {
            let commands = CommentPart::scan(comment).filter_map(CommentPart::command);
            let understood = commands.filter(|command| command.is_understood());
            tidy(&understood.map(Command::source).collect::<Vec<_>>().join(" "))
        };
        self.comments().iter().filter_map(understood).collect()
    }

    /// Every command in the comments after the move.
    pub fn commands(&self) -> impl Iterator<Item = Command<'_>> {
        let parts = self.comments().iter().flat_map(|comment| CommentPart::scan(comment));
        parts.filter_map(CommentPart::command)
    }

    /// Removes each of those commands that `keep` refuses, and a comment that held nothing else.
    pub fn retain_commands(&mut self, mut keep: impl FnMut(Command<'_>) -> bool) {
        let kept: Vec<_> = self.comments().iter().map(|it| filtered(it, &mut keep)).collect();
        self.set_comments(&kept);
    }

    /// The time that the move's player had left after it, from the last `[%clk]`. A time with one
    /// colon, as `4:59`, is minutes and seconds.
    pub fn clock(&self) -> Option<Duration> {
        self.commands().filter_map(Command::clock).last()
    }

    /// Replaces or removes the clock. It is written in whole milliseconds.
    pub fn set_clock(&mut self, left: Option<Duration>) {
        self.retain_commands(|command| command.clock().is_none());
        if let Some(left) = left {
            self.add_comment(&format!("[%clk {}]", write_time(left)));
        }
    }

    /// The score after the move, from the last `[%eval]`.
    pub fn eval(&self) -> Option<Eval> {
        self.commands().filter_map(Command::eval).last()
    }

    /// The depth of the search that found the [`eval`](Self::eval), if that is given.
    pub fn eval_depth(&self) -> Option<u32> {
        self.commands().filter_map(Command::searched_eval).last()?.depth
    }

    /// Replaces or removes the score, with its depth.
    pub fn set_eval(&mut self, eval: Option<Eval>, depth: Option<u32>) {
        self.retain_commands(|command| command.eval().is_none());
        match (eval, depth) {
            (Some(eval), Some(depth)) => self.add_comment(&format!("[%eval {eval},{depth}]")),
            (Some(eval), None) => self.add_comment(&format!("[%eval {eval}]")),
            (None, _) => {}
        }
    }

    /// The marked squares of every `[%csl]` and the arrows of every `[%cal]`, in their written order.
    pub fn arrows(&self) -> Vec<Arrow> {
        self.commands().filter_map(Command::arrows).flatten().collect()
    }

    /// Replaces the arrows. The marked squares are written first.
    pub fn set_arrows(&mut self, arrows: &[Arrow]) {
        self.retain_commands(|command| command.arrows().is_none());
        let (squares, lines) = arrows.iter().partition(|arrow| arrow.tail == arrow.head);
        self.add_arrows("csl", squares);
        self.add_arrows("cal", lines);
    }

    fn add_arrows(&mut self, name: &str, arrows: Vec<&Arrow>) {
        if !arrows.is_empty() {
            let written: Vec<String> = arrows.into_iter().map(Arrow::to_string).collect();
            self.add_comment(&format!("[%{name} {}]", written.join(",")));
        }
    }
}
