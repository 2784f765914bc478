//! Cutting a repertoire into lines that cover every move of it.
//!
//! A depth-first walk makes a spanning tree of the positions. A line is the way to a leaf of that tree,
//! or to a move that transposes into it. So there are no more lines than moves, however many move
//! orders there are, and the lines through any move have consecutive numbers.

use std::iter::successors;

use nemoroth_core::Game;

use super::repertoire::{Edge, Place, Repertoire};
use crate::book::position_name;

#[derive(Clone, Copy, Debug)]
pub(super) struct EdgeId {
    pub(super) place: usize,
    pub(super) index: usize,
}

#[derive(Debug)]
pub(super) struct Line {
    pub(super) last: EdgeId,
    /// The side, the last move and a checksum of its position. It is stored as progress, so it must not
    /// depend on the rest of the repertoire, which its author goes on editing.
    pub(super) key: String,
}

impl Repertoire {
    /// How many lines it has for the user's side.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// A line, counted from 0, up to the user's last move in it or to where it transposes.
    pub fn line(&self, number: usize) -> Option<Game> {
        let last = self.lines.get(number)?.last;
        let backward: Vec<_> =
            successors(Some(last), |id| self.places[id.place].reached_by).collect();
        let mut game = Game::new(self.places[backward.last()?.place].position);
        backward.iter().rev().try_for_each(|&id| game.play(self.edge(id).mv)).ok()?;
        Some(game)
    }

    pub(super) fn find_lines(&mut self) {
        for chapter in 0..self.chapters.len() {
            let start = self.chapters[chapter].start;
            if !self.places[start].is_drilled {
                self.walk_from(start);
                self.starts.extend((!self.places[start].lines.is_empty()).then_some(start));
            }
        }
        self.pass_on_introductions();
    }

    /// It keeps its own stack, since a line may be too long for recursion.
    fn walk_from(&mut self, start: usize) {
        let mut pending = vec![self.enter(start, None)];
        while let Some(id) = pending.pop() {
            let place = &self.places[id.place];
            let Some(edge) = place.edges.get(id.index) else {
                self.leave(id.place);
                continue;
            };
            pending.push(EdgeId { index: id.index + 1, ..id });
            if !self.is_worth_drilling(place, edge) {
                continue;
            }
            if self.after(edge).is_drilled {
                self.end_line(id);
            } else {
                pending.push(self.enter(edge.to, Some(id)));
            }
        }
    }

    /// The other side's mistakes are played, so that the user learns to punish them.
    fn is_worth_drilling(&self, from: &Place, edge: &Edge) -> bool {
        if from.position.turn() == self.side() {
            !edge.is_marked_bad()
        } else {
            self.after(edge).edges.iter().any(|answer| !answer.is_marked_bad())
        }
    }

    /// Returns the place's first edge.
    fn enter(&mut self, place: usize, reached_by: Option<EdgeId>) -> EdgeId {
        let entered = &mut self.places[place];
        entered.is_drilled = true;
        entered.reached_by = reached_by;
        entered.lines = self.lines.len()..self.lines.len();
        EdgeId { place, index: 0 }
    }

    fn leave(&mut self, place: usize) {
        self.places[place].lines.end = self.lines.len();
        let lines = self.places[place].lines.clone();
        match self.places[place].reached_by {
            Some(id) if lines.is_empty() => self.end_line(id),
            Some(id) => self.places[id.place].edges[id.index].lines = lines,
            None => {}
        }
    }

    fn end_line(&mut self, last: EdgeId) {
        let side = self.side().name();
        let place = &mut self.places[last.place];
        let checksum = crc32fast::hash(position_name(&place.position).as_bytes());
        let edge = &mut place.edges[last.index];
        edge.lines = self.lines.len()..self.lines.len() + 1;
        edge.ends_line = true;
        self.lines.push(Line { last, key: format!("{side} {} {checksum:08x}", edge.mv) });
    }
}
