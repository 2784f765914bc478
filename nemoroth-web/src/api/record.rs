//! Game records as a flat tree for the pages, and as PGN.

use nemoroth_core::{Color, Game, NodeId, Position, Record};
use serde::Serialize;

use super::game::{self, Side};
use super::node::Node;
use super::request::{Fields, Request};
use super::twins::{Origin, Twins};
use super::{ApiError, Task};

const MAX_NODES: usize = 5000;
const MAX_TAGS: usize = 100;

/// Node 0 is the start. A node follows its parent, and the first child continues the line.
#[derive(Serialize)]
pub struct Tree {
    fen: Position,
    turn: Color,
    move_number: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    escapes: Vec<String>,
    tags: Vec<(String, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    declared_result: Option<&'static str>,
    nodes: Vec<Node>,
}

fn check_size(nodes: usize, tags: usize) -> Result<(), ApiError> {
    if tags > MAX_TAGS {
        return Err(ApiError::over_limit(format!("a game may have at most {MAX_TAGS} tags")));
    }
    if nodes > MAX_NODES {
        let message = format!("a game may have at most {MAX_NODES} moves with its variations");
        return Err(ApiError::over_limit(message));
    }
    Ok(())
}

/// A node that is still to be listed.
struct Pending {
    id: NodeId,
    parent_index: usize,
    plies_before: usize,
}

/// A record whose nodes keep their identity from a request to its answer.
pub struct Numbered {
    pub record: Record,
    twins: Twins,
}

impl Numbered {
    pub fn new(record: Record) -> Self {
        Self { twins: Twins::of(&record), record }
    }

    pub fn tree(&self) -> Result<Tree, ApiError> {
        let record = &self.record;
        let mut nodes = Vec::new();
        let mut game = Game::new(*record.start());
        let tags: Vec<_> = record.tags().map(|(name, value)| (name.into(), value.into())).collect();
        let mut pending = vec![Pending { id: NodeId::ROOT, parent_index: 0, plies_before: 0 }];
        while let Some(next) = pending.pop() {
            let Some(node) = record.node(next.id) else { continue };
            let mut written = Node::with_notes_of(node);
            written.parent = next.parent_index;
            written.twin = self.twins.number(next.id).filter(|&number| number > 0);
            while game.moves().len() > next.plies_before {
                game.undo();
            }
            if let Some(mv) = node.played() {
                written.mv = mv.to_string();
                written.algebraic = game.algebraic(mv);
                game.play(mv).map_err(ApiError::bad_request)?;
            }
            let index = nodes.len();
            let plies = game.moves().len();
            game::check_length(plies)?;
            check_size(index, tags.len())?;
            let child = |&id| Pending { id, parent_index: index, plies_before: plies };
            pending.extend(node.children().iter().rev().map(child));
            nodes.push(written);
        }
        Ok(Tree {
            fen: *record.start(),
            turn: record.start().turn(),
            move_number: record.start().move_number(),
            escapes: record.escapes().to_vec(),
            tags,
            declared_result: declared_result(record),
            nodes,
        })
    }

    fn attach(&mut self, parent: Option<NodeId>, node: &Node) -> Result<NodeId, ApiError> {
        let found = parent.and_then(|id| Some((id, self.record.game_at(id)?)));
        let (parent, game) =
            found.ok_or_else(|| ApiError::bad_request("a node must come after its parent"))?;
        game::check_length(game.moves().len() + 1)?;
        let mv = game.parse_move(&node.mv)?;
        let id = self.record.add_child(parent, mv).map_err(ApiError::bad_request)?;
        if !self.twins.assign(id, Origin { parent, played: mv }, node.twin) {
            return Err(ApiError::bad_request("siblings that share a move must differ in `twin`"));
        }
        Ok(id)
    }
}

/// The result, where a request with only the tags and the moves would get another.
fn declared_result(record: &Record) -> Option<&'static str> {
    let result = record.result();
    let is_unscored_mate = result == "*" && record.game().outcome().is_some();
    (is_unscored_mate || record.tag("Result") != Some(result)).then_some(result)
}

/// A tree, or a game with its `moves`.
impl Request for Numbered {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        fields.exclusive("moves", "nodes")?;
        let game: Game = fields.part()?;
        ensure_start_agrees(game.start(), fields)?;
        let tags: Vec<(String, String)> = fields.or_default("tags")?;
        let nodes: Vec<Node> = fields.or_default("nodes")?;
        check_size(nodes.len().saturating_sub(1), tags.len())?;
        let mut numbered = Self::new(Record::from_game(&game));
        let mut ids = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let id = match index {
                0 if node.mv.is_empty() => NodeId::ROOT,
                0 => return Err(ApiError::bad_request("node 0 is the start, and has no move")),
                _ => numbered.attach(ids.get(node.parent).copied(), node)?,
            };
            ids.push(id);
            if let Some(added) = numbered.record.node_mut(id) {
                node.annotate(added)?;
            }
        }
        for line in fields.or_default::<Vec<String>>("escapes")? {
            numbered.record.add_escape(&line);
        }
        let declared: Option<String> = fields.optional("declared_result")?;
        set_tags_and_result(&mut numbered.record, &tags, declared.as_deref())?;
        Ok(numbered)
    }
}

fn set_tags_and_result(
    record: &mut Record,
    tags: &[(String, String)],
    declared: Option<&str>,
) -> Result<(), ApiError> {
    if let Some(result) = declared {
        record.set_tag("Result", result).map_err(ApiError::bad_request)?;
        if record.result() != result {
            return Err(ApiError::bad_request("`declared_result` must be a result, such as 1-0"));
        }
    }
    record.set_tags(tags).map_err(ApiError::bad_request)?;
    let is_open = declared.is_none() && record.tag("Result") == Some("*");
    if is_open && let Some(outcome) = record.game().outcome() {
        record.set_winner(Some(outcome.winner));
    }
    Ok(())
}

/// An answer's tree repeats these parts of its `fen`, so they may come back but not differ.
fn ensure_start_agrees(start: &Position, fields: &mut Fields) -> Result<(), ApiError> {
    let refusal =
        |name| ApiError::bad_request(format!("`{name}` disagrees with `fen`, which gives it"));
    if fields.optional::<Side>("turn")?.is_some_and(|side| side.0 != start.turn()) {
        return Err(refusal("turn"));
    }
    if fields.optional::<u32>("move_number")?.is_some_and(|number| number != start.move_number()) {
        return Err(refusal("move_number"));
    }
    Ok(())
}

#[derive(Serialize)]
pub struct Written {
    pgn: String,
    /// The tree as a reader of the PGN gets it, every move checked and named.
    record: Tree,
}

pub fn write(numbered: Numbered, _: &mut Task) -> Result<Written, ApiError> {
    Ok(Written { pgn: numbered.record.to_string(), record: numbered.tree()? })
}
