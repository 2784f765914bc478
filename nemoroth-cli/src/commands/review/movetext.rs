//! A record's moves, comments and variations as HTML.

use html_escape::encode_text;
use nemoroth_core::{Color, Game, Node, NodeId, Record};

pub struct Movetext<'a> {
    record: &'a Record,
    html: String,
    /// The last thing written is a move, so Black's needs no number.
    after_move: bool,
}

impl<'a> Movetext<'a> {
    pub fn new(record: &'a Record) -> Self {
        Movetext { record, html: String::new(), after_move: false }
    }

    /// Takes what was added since the last call.
    pub fn paragraph(&mut self) -> String {
        self.after_move = false;
        match std::mem::take(&mut self.html) {
            empty if empty.is_empty() => empty,
            html => format!("<p class=\"line\">{}</p>\n", html.trim()),
        }
    }

    /// Adds a node that continues its line, and the variations in its place. `game` is at the
    /// position before it, and is left there.
    pub fn add(&mut self, id: NodeId, game: &mut Game) {
        self.turn(id, game);
        let parent = self.record.node(id).and_then(Node::parent);
        for &variation in self.children(parent).iter().skip(1) {
            self.variation(variation, game);
        }
    }

    fn children(&self, id: Option<NodeId>) -> &'a [NodeId] {
        id.and_then(|id| self.record.node(id)).map_or(&[], Node::children)
    }

    fn variation(&mut self, first: NodeId, game: &mut Game) {
        let plies = game.moves().len();
        self.html += " <span class=\"variation\">(";
        self.after_move = false;
        self.turn(first, game);
        let mut last = first;
        while let Some(&next) = self.children(Some(last)).first() {
            let _ = self.record.node(last).and_then(Node::played).map(|mv| game.play(mv));
            self.add(next, game);
            last = next;
        }
        while game.moves().len() > plies {
            game.undo();
        }
        self.html += ")</span>";
        self.after_move = false;
    }

    fn turn(&mut self, id: NodeId, game: &Game) {
        let Some(node) = self.record.node(id) else { return };
        self.comment(&node.text_before());
        if let Some(mv) = node.played() {
            let is_bare = self.after_move && game.position().turn() == Color::Black;
            let name = if is_bare { game.algebraic(mv) } else { game.algebraic_line(&[mv]) };
            let mark = |&nag: &u8| match Node::mark_of(nag) {
                Some(mark) => mark.to_owned(),
                None => format!(" ${nag}"),
            };
            self.span("move", &(name + &node.nags().iter().map(mark).collect::<String>()));
            self.after_move = true;
        }
        self.comment(&node.text());
    }

    fn comment(&mut self, text: &str) {
        if !text.is_empty() {
            self.span("comment", text);
            self.after_move = false;
        }
    }

    fn span(&mut self, class: &str, text: &str) {
        let gap = if self.html.ends_with('(') { "" } else { " " };
        self.html += &format!("{gap}<span class=\"{class}\">{}</span>", encode_text(text));
    }
}
