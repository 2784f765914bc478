//! Games and their variations, merged into one graph of positions.

use std::collections::HashMap;
use std::ops::Range;

use nemoroth_core::{Color, Move, Node, NodeId, Position, Record, RecordError};

use super::DrillError;
use super::lines::{EdgeId, Line};
use crate::ReviewNote;
use crate::review::unreviewed;

/// The glyphs from 1 on.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// What one side means to play. Positions that several games or move orders reach count once.
#[derive(Debug)]
pub struct Repertoire {
    side: Color,
    pub(super) places: Vec<Place>,
    by_position: HashMap<Position, usize>,
    /// One for each game that was read.
    pub(super) chapters: Vec<Chapter>,
    /// The places where lines begin. A game's start is none if an earlier game leads to it.
    pub(super) starts: Vec<usize>,
    pub(super) lines: Vec<Line>,
    warnings: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Chapter {
    pub(super) start: usize,
    introduction: String,
}

#[derive(Debug)]
pub(super) struct Place {
    pub(super) position: Position,
    /// In the order of the text.
    pub(super) edges: Vec<Edge>,
    /// The moves that begin the lines which a review added here.
    pub(super) review_moves: Vec<Move>,
    /// Whether some line comes here.
    pub(super) is_drilled: bool,
    /// The move by which the first line comes here.
    pub(super) reached_by: Option<EdgeId>,
    /// The lines that go on from that move.
    pub(super) lines: Range<usize>,
}

/// A move from a place.
#[derive(Debug)]
pub(super) struct Edge {
    pub(super) mv: Move,
    pub(super) to: usize,
    /// The first that has the move.
    pub(super) chapter: usize,
    pub(super) mark: &'static str,
    pub(super) comments: Vec<String>,
    /// The lines that have the move. It is empty if the move is not drilled.
    pub(super) lines: Range<usize>,
    /// Nothing is asked after it, or it transposes into an earlier line.
    pub(super) ends_line: bool,
}

impl Edge {
    pub(super) fn is_marked_bad(&self) -> bool {
        is_bad(self.mark)
    }

    /// A warning in one game holds for all.
    fn take_notes(&mut self, node: &Node) {
        for &mark in
            node.nags().iter().filter_map(|&nag| MARKS.get(usize::from(nag).checked_sub(1)?))
        {
            if self.mark.is_empty() || is_bad(mark) {
                self.mark = mark;
            }
        }
        self.comment(node.text_before());
        self.comment(node.text());
    }

    fn comment(&mut self, text: String) {
        if !text.is_empty() && !self.comments.contains(&text) {
            self.comments.push(text);
        }
    }
}

fn is_bad(mark: &str) -> bool {
    matches!(mark, "?" | "??")
}

impl Repertoire {
    /// Takes games as [`Record::read_all`] gives them. One that is unreadable becomes a warning. By
    /// default the user has the side that moves first in the first game, unless that has nothing
    /// to find.
    pub fn new(
        games: impl IntoIterator<Item = Result<Record, RecordError>>,
        side: Option<Color>,
    ) -> Result<Repertoire, DrillError> {
        let mut repertoire = Repertoire {
            side: Color::White,
            places: Vec::new(),
            by_position: HashMap::new(),
            chapters: Vec::new(),
            starts: Vec::new(),
            lines: Vec::new(),
            warnings: Vec::new(),
        };
        let mut first_fault = None;
        for game in games {
            match game {
                Ok(record) => {
                    if repertoire.chapters.is_empty() {
                        repertoire.side = side.unwrap_or(record.start().turn());
                    }
                    repertoire.add(&record);
                }
                Err(fault) => {
                    repertoire.warnings.push(format!("a game is left out: {fault}"));
                    first_fault.get_or_insert(fault);
                }
            }
        }
        if repertoire.chapters.is_empty() {
            return Err(first_fault.map_or(DrillError::NoGame, DrillError::Unreadable));
        }
        repertoire.find_lines();
        let first_choice = repertoire.side;
        if repertoire.lines.is_empty() && side.is_none() {
            repertoire.side = !first_choice;
            repertoire.places.iter_mut().for_each(|place| place.is_drilled = false);
            repertoire.find_lines();
        }
        if repertoire.lines.is_empty() {
            return Err(DrillError::NothingToAsk(first_choice));
        }
        Ok(repertoire)
    }

    /// The user's side.
    pub fn side(&self) -> Color {
        self.side
    }

    /// What reading found that the user should be told, such as a game that is left out.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A review does not change what its author means to play, so its lines and marks do not count.
    fn add(&mut self, written: &Record) {
        self.warnings.extend(written.warnings().iter().map(ToString::to_string));
        let own = unreviewed(written);
        let start = self.place_of(*own.start());
        let introduction = own.node(NodeId::ROOT).map(Node::text).unwrap_or_default();
        let mut pending = vec![(NodeId::ROOT, start)];
        while let Some((id, from)) = pending.pop() {
            let mut onward = Vec::new();
            for &child in written.node(id).map(Node::children).unwrap_or_default() {
                let Some(node) = written.node(child) else { continue };
                let Some(mv) = node.played() else { continue };
                let Some(own_node) = own.node(child) else {
                    self.places[from].review_moves.push(mv);
                    continue;
                };
                let edge = self.edge_of(from, mv);
                edge.take_notes(own_node);
                if let Some(remark) = review_remark(node) {
                    edge.comment(remark);
                }
                onward.push((child, edge.to));
            }
            pending.extend(onward.into_iter().rev());
        }
        self.chapters.push(Chapter { start, introduction });
    }

    fn place_of(&mut self, position: Position) -> usize {
        *self.by_position.entry(position).or_insert_with(|| {
            self.places.push(Place {
                position,
                edges: Vec::new(),
                review_moves: Vec::new(),
                is_drilled: false,
                reached_by: None,
                lines: 0..0,
            });
            self.places.len() - 1
        })
    }

    fn edge_of(&mut self, from: usize, mv: Move) -> &mut Edge {
        let to = self.place_of(self.places[from].position.play_unchecked(mv));
        let chapter = self.chapters.len();
        let edges = &mut self.places[from].edges;
        let index = edges.iter().position(|edge| edge.mv == mv).unwrap_or_else(|| {
            let comments = Vec::new();
            edges.push(Edge { mv, to, chapter, mark: "", comments, lines: 0..0, ends_line: false });
            edges.len() - 1
        });
        &mut edges[index]
    }

    /// The introduction of a game that begins where a line has come to is said on the way there.
    pub(super) fn pass_on_introductions(&mut self) {
        for Chapter { start, introduction } in &self.chapters {
            if let Some(EdgeId { place, index }) = self.places[*start].reached_by {
                self.places[place].edges[index].comment(introduction.clone());
            }
        }
    }

    /// That of the game which has the line's last move, if that game begins where the line does.
    pub(super) fn introduction(&self, line: usize, start: &Position) -> &str {
        let chapter = &self.chapters[self.edge(self.lines[line].last).chapter];
        if self.places[chapter.start].position == *start { &chapter.introduction } else { "" }
    }

    pub(super) fn starts(&self) -> impl Iterator<Item = &Place> {
        self.starts.iter().map(|&start| &self.places[start])
    }

    pub(super) fn edge(&self, EdgeId { place, index }: EdgeId) -> &Edge {
        &self.places[place].edges[index]
    }

    pub(super) fn after(&self, edge: &Edge) -> &Place {
        &self.places[edge.to]
    }

    pub(super) fn drills(&self, position: &Position) -> bool {
        self.by_position.get(position).is_some_and(|&place| self.places[place].is_drilled)
    }
}

fn review_remark(node: &Node) -> Option<String> {
    let ReviewNote { judgement, better, .. } = ReviewNote::of(node).ok()??;
    let better = better.map(|better| format!(", and prefers {better}")).unwrap_or_default();
    Some(format!("A review marks this move {}{better}.", judgement?.mark()))
}
