//! What a review says of one move, and its written form: `[%review 3 white=0.612 judgement=mistake]`.
//!
//! After the version come the fields that are set, in the order of the struct. An `[%eval]` follows
//! for other programs. Each sentence, and each fact of a reason, is a command of its own.
//!
//! Version 2 is version 3 without turning points.

use std::fmt::Display;

use nemoroth_core::{Color, Command, CommentPart, Eval, Node};
use thiserror::Error;

use super::written_reason::WrittenFact;
use super::{Judgement, first_form};

const VERSION: u32 = 3;
/// The nearest that a written estimate comes to 0 or 1.
const LEAST_CHANCE: f64 = 0.001;

/// What a review has written at one node of a record.
///
/// ```
/// use nemoroth_core::Record;
/// use nemoroth_search::{Judgement, ReviewNote};
///
/// let record: Record = "1. Ab1 {[%review 3 white=0.050 judgement=blunder better=Gb3]}".parse()?;
/// let node = record.main_line().last().and_then(|id| record.node(id)).unwrap();
/// let note = ReviewNote::of(node)?.unwrap();
/// assert_eq!(note.judgement, Some(Judgement::Blunder));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReviewNote {
    /// An estimate of White's chance of winning, between 0 and 1. There is this or a `winner`.
    pub white_chance: Option<f64>,
    /// The side that is proved to win, or has won.
    pub winner: Option<Color>,
    /// The most moves that it needs. The end of a better line does not give them.
    pub mate_in: Option<u32>,
    /// How bad the move was, if it was a mistake.
    pub judgement: Option<Judgement>,
    /// The move to play in its place, in algebraic form.
    pub better: Option<String>,
    /// The move is one of the game's turning points.
    pub turning: bool,
    /// The moves that punish it, in algebraic form.
    pub refutation: Vec<String>,
    /// From here the loser is proved lost in every position to the end, and the game is not over yet.
    pub lost: bool,
    /// If the move ends a better line that the review added, the plies of that line.
    pub line: Option<usize>,
    /// Sentences on the piece that is doomed from here.
    pub why: Vec<String>,
    /// The sentences of a turning point's reason.
    pub reason: Vec<String>,
    /// The rest of that reason.
    pub(super) alternative: Vec<String>,
    pub(super) facts: Vec<WrittenFact>,
    /// The glyph and the evaluation that the review added, which the next review takes out again.
    pub(super) nag: Option<u8>,
    pub(super) eval: Option<Eval>,
}

/// Why a `[%review]` command was not understood.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum NoteError {
    /// A later release wrote it.
    #[error("a review's note has version {0}, and this release reads only up to {VERSION}")]
    LaterVersion(u32),
    /// No release wrote it so. This holds the command.
    #[error("the review's note {0} is unreadable")]
    Malformed(String),
}

impl ReviewNote {
    /// The note in a node's comments, in the form of this release or of an earlier one.
    pub fn of(node: &Node) -> Result<Option<ReviewNote>, NoteError> {
        let mut found: Option<ReviewNote> = None;
        for WrittenNote { command, next } in written_notes(node) {
            found.get_or_insert_default().read(command, next)?;
        }
        Ok(found)
    }

    /// Takes in what one command says. `next` is the command that directly follows it.
    fn read(&mut self, command: Command<'_>, next: Option<Command<'_>>) -> Result<(), NoteError> {
        let (first_word, fields) = command.value().split_once(' ').unwrap_or((command.value(), ""));
        let understood = match first_word.parse() {
            Ok(2..=VERSION) => self.read_fields(fields),
            Ok(later) if later > VERSION => return Err(NoteError::LaterVersion(later)),
            _ => first_form::read(self, command.value(), next.and_then(Command::eval)),
        };
        understood.ok_or_else(|| NoteError::Malformed(command.to_string()))
    }

    fn read_fields(&mut self, fields: &str) -> Option<()> {
        match fields.split_once('=') {
            Some(("why", sentence)) => self.why.push(sentence.to_owned()),
            Some(("reason", sentence)) => self.reason.push(sentence.to_owned()),
            Some(("fact", fact)) => self.facts.push(WrittenFact::read(fact)?),
            _ => self.read_verdict(fields)?,
        }
        Some(())
    }

    fn read_verdict(&mut self, fields: &str) -> Option<()> {
        let items = |value: &str| value.split(',').map(str::to_owned).collect();
        let is_estimate = |chance: &f64| 0.0 < *chance && *chance < 1.0;
        for field in fields.split(' ') {
            let (key, value) = field.split_once('=').unwrap_or((field, ""));
            match key {
                "white" => self.white_chance = Some(value.parse().ok().filter(is_estimate)?),
                "winner" => {
                    self.winner = Some(Color::ALL.into_iter().find(|it| it.name() == value)?)
                }
                "mate_in" => self.mate_in = Some(value.parse().ok()?),
                "judgement" => self.judgement = Some(judgement_named(value)?),
                "better" => self.better = Some(value.to_owned()),
                "turning" if value.is_empty() => self.turning = true,
                "refutation" => self.refutation = items(value),
                "alternative" => self.alternative = items(value),
                "lost" if value.is_empty() => self.lost = true,
                "line" => self.line = Some(value.parse().ok()?),
                "nag" => self.nag = Some(value.parse().ok()?),
                "eval" => self.eval = Some(value.parse().ok()?),
                _ => return None,
            }
        }
        Some(())
    }

    /// Adds the note to a node, with its glyph and its evaluation.
    pub(super) fn write(&self, node: &mut Node) {
        let chance = self.white_chance.map(|it| it.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE));
        let fields = vec![
            field("white", chance.map(|chance| format!("{chance:.3}"))),
            field("winner", self.winner.map(Color::name)),
            field("mate_in", self.mate_in),
            field("judgement", self.judgement.map(judgement_name)),
            field("better", self.better.as_ref()),
            self.turning.then(|| "turning".to_owned()),
            list("refutation", &self.refutation),
            list("alternative", &self.alternative),
            self.lost.then(|| "lost".to_owned()),
            field("line", self.line),
            field("nag", self.nag),
            field("eval", self.eval),
        ];
        add_command(node, fields);
        if self.eval.is_some() {
            node.set_eval(self.eval, None);
        }
        for sentence in &self.reason {
            add_sentence(node, "reason", sentence);
        }
        for fact in &self.facts {
            add_command(node, fact.fields());
        }
        for sentence in &self.why {
            add_sentence(node, "why", sentence);
        }
        if let Some(nag) = self.nag {
            node.add_nag(nag);
        }
    }

    /// Takes a review's commands out of a node, with the glyph and the evaluation that they list.
    /// One that is not understood stays, since a user or a later release wrote it.
    pub(super) fn take(node: &mut Node) -> ReviewNote {
        let mut note = ReviewNote::default();
        for WrittenNote { command, next } in written_notes(node) {
            if is_understood(command) {
                _ = note.read(command, next);
            }
        }
        let mut added_eval = note.eval;
        node.retain_commands(|command| {
            let is_added_eval = added_eval.take_if(|eval| command.eval() == Some(*eval)).is_some();
            !is_understood(command) && !is_added_eval
        });
        if let Some(nag) = note.nag {
            node.remove_nag(nag);
        }
        note
    }
}

/// A `[%review]` command, and the command that directly follows it.
struct WrittenNote<'a> {
    command: Command<'a>,
    next: Option<Command<'a>>,
}

fn written_notes(node: &Node) -> Vec<WrittenNote<'_>> {
    let mut notes = Vec::new();
    for comment in node.comments() {
        let mut parts = CommentPart::scan(comment).filter(|part| !is_blank(part)).peekable();
        while let Some(part) = parts.next() {
            if let Some(command) = part.command().filter(|it| it.name() == Command::REVIEW) {
                let next = parts.peek().and_then(|part| part.command());
                notes.push(WrittenNote { command, next });
            }
        }
    }
    notes
}

fn is_understood(command: Command<'_>) -> bool {
    command.name() == Command::REVIEW && ReviewNote::default().read(command, None).is_ok()
}

fn is_blank(part: &CommentPart<'_>) -> bool {
    matches!(part, CommentPart::Text(text) if text.trim().is_empty())
}

fn add_command(node: &mut Node, fields: Vec<Option<String>>) {
    let fields: Vec<String> = fields.into_iter().flatten().collect();
    node.add_comment(&format!("[%{} {VERSION} {}]", Command::REVIEW, fields.join(" ")));
}

fn add_sentence(node: &mut Node, key: &str, sentence: &str) {
    // A square bracket or a blank line would end the command.
    let sentence = sentence.replace('[', "(").replace(']', ")").replace(char::is_control, " ");
    add_command(node, vec![field(key, Some(sentence))]);
}

/// A field of several items, unless there are none.
pub(super) fn list(key: &str, items: impl IntoIterator<Item = impl Display>) -> Option<String> {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    field(key, (!items.is_empty()).then(|| items.join(",")))
}

pub(super) fn field(key: &str, value: Option<impl Display>) -> Option<String> {
    value.map(|value| format!("{key}={value}"))
}

/// These names are stored, so they do not follow how a judgement is displayed.
fn judgement_name(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Inaccuracy => "inaccuracy",
        Judgement::Mistake => "mistake",
        Judgement::Blunder => "blunder",
    }
}

pub(super) fn judgement_named(name: &str) -> Option<Judgement> {
    let all = [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder];
    all.into_iter().find(|&judgement| judgement_name(judgement) == name)
}
