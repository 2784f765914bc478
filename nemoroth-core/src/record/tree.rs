//! The tree of moves. Nodes live in one list and name each other by id, so nothing recurses.

use std::iter::successors;

use super::{Cursor, EditError, Record, comments};
use crate::{Game, Move};

/// Names a [`Node`] within one [`Record`]. Edits never change what an id names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(usize);

impl NodeId {
    /// The starting position. Its comments are those before the first move.
    pub const ROOT: Self = Self(0);

    /// The id as a number, to pass to a page or to another language.
    pub fn index(self) -> usize {
        self.0
    }

    /// The inverse of [`index`](Self::index). [`Record::node`] tells whether it names a node.
    pub fn from_index(index: usize) -> Self {
        Self(index)
    }
}

/// A move of a [`Record`] with its notes, or the root.
#[derive(Clone, Debug, Default)]
pub struct Node {
    origin: Option<(NodeId, Move)>,
    children: Vec<NodeId>,
    comments_before: Vec<String>,
    comments: Vec<String>,
    nags: Vec<u8>,
}

impl Node {
    /// The move that leads here; `None` at the root.
    pub fn played(&self) -> Option<Move> {
        self.origin.map(|(_, mv)| mv)
    }

    /// The node that the move is played from; `None` at the root.
    pub fn parent(&self) -> Option<NodeId> {
        self.origin.map(|(parent, _)| parent)
    }

    /// The replies: first the one that continues this line, then its variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The comments that introduce the move, as at the start of a variation.
    pub fn comments_before(&self) -> &[String] {
        &self.comments_before
    }

    /// The comments that follow the move, as they are written. [`text`](Self::text) has only their words.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The numeric annotation glyphs: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub fn nags(&self) -> &[u8] {
        &self.nags
    }

    /// Adds a comment after the move. Its lines and paragraphs stay; a run of spaces becomes one.
    pub fn add_comment(&mut self, text: &str) {
        self.comments.extend(comments::tidy(text));
    }

    /// Adds a comment before the move.
    pub fn add_comment_before(&mut self, text: &str) {
        self.comments_before.extend(comments::tidy(text));
    }

    /// Replaces the comments after the move, commands and all.
    pub fn set_comments(&mut self, texts: &[impl AsRef<str>]) {
        self.comments.clear();
        texts.iter().for_each(|text| self.add_comment(text.as_ref()));
    }

    /// Replaces the comments before the move.
    pub fn set_comments_before(&mut self, texts: &[impl AsRef<str>]) {
        self.comments_before.clear();
        texts.iter().for_each(|text| self.add_comment_before(text.as_ref()));
    }

    /// Adds a glyph, unless the move has it already.
    pub fn add_nag(&mut self, nag: u8) {
        if !self.nags.contains(&nag) {
            self.nags.push(nag);
        }
    }

    /// Removes a glyph, if the move has it.
    pub fn remove_nag(&mut self, nag: u8) {
        self.nags.retain(|&other| other != nag);
    }

    /// Removes the comments, before and after the move.
    pub fn clear_comments(&mut self) {
        self.comments_before.clear();
        self.comments.clear();
    }

    /// Removes the glyphs.
    pub fn clear_nags(&mut self) {
        self.nags.clear();
    }
}

impl Record {
    /// The node with this id, if the record has one.
    pub fn node(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id.0)?.as_ref()
    }

    /// The node with this id, to change its notes.
    pub fn node_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        self.nodes.get_mut(id.0)?.as_mut()
    }

    /// The main line, one node for each move.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        let next = |id: &NodeId| self.node(*id)?.children.first().copied();
        successors(next(&NodeId::ROOT), next)
    }

    /// The game from the start up to and including this node's move.
    pub fn game_at(&self, id: NodeId) -> Option<Game> {
        let ancestors = successors(Some(self.node(id)?), |node| self.node(node.parent()?));
        let backward: Vec<Move> = ancestors.filter_map(Node::played).collect();
        let mut game = Game::new(self.start);
        for &mv in backward.iter().rev() {
            game.play(mv).ok()?;
        }
        Some(game)
    }

    /// Adds moves after a node and returns the node of the last one.
    ///
    /// Moves that are there already are followed. A new one continues its line if that had ended,
    /// and is otherwise its last variation. If any move is illegal, nothing is added.
    ///
    /// ```
    /// use nemoroth_core::{NodeId, Record};
    ///
    /// let mut record: Record = "1. Bd3 Gb6".parse()?;
    /// let scream = record.game_at(NodeId::ROOT).unwrap().parse_move("Ab1")?;
    /// let id = record.add_line(NodeId::ROOT, &[scream])?;
    /// record.node_mut(id).unwrap().add_comment("louder");
    /// assert!(record.to_string().contains("1. Bd3 (1. Ab1 {louder}) 1... Gb6"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_line(&mut self, after: NodeId, moves: &[Move]) -> Result<NodeId, EditError> {
        self.check_line(after, moves)?;
        let mut last = after;
        for &mv in moves {
            last = self.reply(last, mv).unwrap_or_else(|| self.attach(last, mv));
        }
        Ok(last)
    }

    /// Adds a move as a node's last child, even if another child has the same move.
    ///
    /// Such a twin is how PGN shows the way that a game would have gone on. Copy a tree with this
    /// call, since [`add_line`](Self::add_line) would merge twins.
    ///
    /// ```
    /// use nemoroth_core::{NodeId, Record};
    ///
    /// let mut record: Record = "1. Bd3 1-0".parse()?;
    /// record.add_child(NodeId::ROOT, record.game().moves()[0])?;
    /// assert!(record.to_string().contains("1. Bd3 (1. Bd3) 1-0"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_child(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, EditError> {
        self.check_line(parent, &[mv])?;
        Ok(self.attach(parent, mv))
    }

    fn check_line(&mut self, after: NodeId, moves: &[Move]) -> Result<(), EditError> {
        let mut cursor = self.cursor.take().unwrap_or_else(|| Box::new(Cursor::new(self.start)));
        let game = cursor.seek(self, after).ok_or(EditError::NoSuchMove)?;
        for &mv in moves {
            game.play(mv)?;
        }
        self.cursor = Some(cursor);
        Ok(())
    }

    /// Puts a move ahead of its alternatives, so that it continues its parent's line.
    pub fn promote(&mut self, id: NodeId) -> Result<(), EditError> {
        self.detach(id)?.insert(0, id);
        Ok(())
    }

    /// Removes a move and all that follows it.
    pub fn remove(&mut self, id: NodeId) -> Result<(), EditError> {
        self.detach(id)?;
        let mut doomed = vec![id];
        while let Some(id) = doomed.pop() {
            doomed.extend(self.nodes[id.0].take().into_iter().flat_map(|node| node.children));
        }
        Ok(())
    }

    /// Takes a node from its parent's replies, and returns those that are left.
    fn detach(&mut self, id: NodeId) -> Result<&mut Vec<NodeId>, EditError> {
        let parent = self.node(id).and_then(Node::parent);
        let parent = parent.and_then(|id| self.node_mut(id)).ok_or(EditError::NoSuchMove)?;
        parent.children.retain(|&child| child != id);
        Ok(&mut parent.children)
    }

    fn reply(&self, parent: NodeId, mv: Move) -> Option<NodeId> {
        let mut children = self.node(parent)?.children.iter().copied();
        children.find(|&child| self.node(child).and_then(Node::played) == Some(mv))
    }

    /// Adds a move that the caller knows to be legal.
    pub(super) fn attach(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let id = NodeId(self.nodes.len());
        self.nodes.push(Some(Node { origin: Some((parent, mv)), ..Node::default() }));
        if let Some(parent) = self.node_mut(parent) {
            parent.children.push(id);
        }
        id
    }
}
