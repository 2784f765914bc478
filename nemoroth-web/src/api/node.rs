//! One node of a record in JSON: its move, its comments, and what those say.

use std::time::Duration;

use nemoroth_core::{ArrowColor, Color};
use nemoroth_search::ReviewNote;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ApiError;

/// The fields from `text` on are read from the comments. A request may repeat them, and they count
/// only where it leaves the comments out. So a program that edits the comments need not know them.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Node {
    pub parent: usize,
    #[serde(rename = "move")]
    pub mv: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twin: Option<u32>,
    pub algebraic: String,
    comments_before: Option<Vec<String>>,
    comments: Option<Vec<String>>,
    nags: Vec<u8>,
    text: String,
    text_before: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    commands: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    eval: Option<Eval>,
    #[serde(skip_serializing_if = "Option::is_none")]
    eval_depth: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    arrows: Vec<Arrow>,
    /// Only a review writes this, so a request's is never used.
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Value>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Eval {
    Cp(i32),
    Mate(i32),
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Arrow {
    tail: String,
    head: String,
    color: Option<String>,
}

impl Node {
    /// The notes of a node, with no place in a tree yet.
    pub fn with_notes_of(node: &nemoroth_core::Node) -> Self {
        Self {
            comments_before: Some(node.comments_before().to_vec()),
            comments: Some(node.comments().to_vec()),
            nags: node.nags().to_vec(),
            text: node.text(),
            text_before: node.text_before(),
            commands: node.comments_without_text(),
            clock: node.clock().map(|left| left.as_secs_f64()),
            eval: node.eval().map(Eval::new),
            eval_depth: node.eval_depth(),
            arrows: node.arrows().into_iter().map(Arrow::new).collect(),
            review: ReviewNote::of(node).ok().flatten().map(review_json),
            ..Self::default()
        }
    }

    /// Gives these notes to a node that has none.
    pub fn annotate(&self, node: &mut nemoroth_core::Node) -> Result<(), ApiError> {
        self.nags.iter().for_each(|&nag| node.add_nag(nag));
        match &self.comments_before {
            Some(comments) => node.set_comments_before(comments),
            None => node.add_comment_before(&self.text_before),
        }
        match &self.comments {
            Some(comments) => node.set_comments(comments),
            None => self.compose_comments(node)?,
        }
        Ok(())
    }

    /// A value that `commands` has already stays as it is written there.
    fn compose_comments(&self, node: &mut nemoroth_core::Node) -> Result<(), ApiError> {
        node.set_comments(&self.commands);
        if self.clock != node.clock().map(|left| left.as_secs_f64()) {
            node.set_clock(self.clock.map(read_clock).transpose()?);
        }
        let eval = self.eval.map(Eval::read);
        if eval != node.eval() || self.eval_depth != node.eval_depth() {
            node.set_eval(eval, self.eval_depth);
        }
        let arrows = self.arrows.iter().map(Arrow::read).collect::<Result<Vec<_>, _>>()?;
        if arrows != node.arrows() {
            node.set_arrows(&arrows);
        }
        node.set_comments(&[std::slice::from_ref(&self.text), node.comments()].concat());
        Ok(())
    }
}

fn read_clock(seconds: f64) -> Result<Duration, ApiError> {
    let refusal =
        |_| ApiError::bad_request(format!("a node's `clock` cannot be {seconds:?} seconds"));
    Duration::try_from_secs_f64(seconds).map_err(refusal)
}

impl Eval {
    fn new(eval: nemoroth_core::Eval) -> Self {
        match eval {
            nemoroth_core::Eval::Centipawns(lead) => Self::Cp(lead),
            nemoroth_core::Eval::Mate(moves) => Self::Mate(moves),
        }
    }

    fn read(self) -> nemoroth_core::Eval {
        match self {
            Self::Cp(lead) => nemoroth_core::Eval::Centipawns(lead),
            Self::Mate(moves) => nemoroth_core::Eval::Mate(moves),
        }
    }
}

impl Arrow {
    fn new(nemoroth_core::Arrow { tail, head, color }: nemoroth_core::Arrow) -> Self {
        Self { tail: tail.to_string(), head: head.to_string(), color: Some(color.name().into()) }
    }

    fn read(&self) -> Result<nemoroth_core::Arrow, ApiError> {
        let name = self.color.as_deref().unwrap_or(ArrowColor::default().name());
        let color = ArrowColor::ALL.into_iter().find(|color| color.name() == name);
        let refusal = || ApiError::bad_request("an arrow's `color` is green, red, yellow or blue");
        Ok(nemoroth_core::Arrow {
            tail: self.tail.parse().map_err(ApiError::bad_request)?,
            head: self.head.parse().map_err(ApiError::bad_request)?,
            color: color.ok_or_else(refusal)?,
        })
    }
}

fn review_json(note: ReviewNote) -> Value {
    json!({
        "white_chance": note.white_chance,
        "winner": note.winner.map(Color::name),
        "mate_in": note.mate_in,
        "judgement": note.judgement.map(|judgement| judgement.to_string()),
        "better": note.better,
        "turning": note.turning,
        "refutation": note.refutation,
        "reason": note.reason,
        "lost": note.lost,
        "line": note.line,
        "why": note.why,
    })
}
