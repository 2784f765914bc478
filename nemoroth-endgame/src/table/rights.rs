//! Positions with a right to castle, which a table does not store.
//!
//! While the right lasts its king and rook stand still, so few positions can follow. They are listed,
//! and solved backwards from the moves that leave the list: those that give up the last right, which the
//! table answers, and captures and pawn moves, after which there is another such list.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::Value;
use super::metric::Metric;
use super::part::SLOTS;
use crate::castling::Rights;
use crate::position::Passant;
use crate::referee::Successor;
use crate::{BoardSize, Color, Error, Position};

/// The values that one metric has found so far.
#[derive(Default)]
pub(super) struct CastlingValues(Mutex<FxHashMap<Key, Value>>);

/// About the bytes that a known value takes, and those of a listed position with its moves.
const KNOWN_BYTES: usize = 2 * size_of::<(Key, Value)>();
const NODE_BYTES: usize = 2 * size_of::<Node>() + 128;
/// The work is watched each time that so many more positions have been listed.
const NODES_PER_PULSE: usize = 256;

impl CastlingValues {
    /// Whether a position's value is to be had without listing others.
    pub(super) fn has(&self, position: &Position) -> bool {
        position.castling.is_empty() || self.known().contains_key(&Key::of(position))
    }

    pub(super) fn clear(&self) {
        *self.known() = FxHashMap::default();
    }

    pub(super) fn memory(&self) -> u64 {
        (self.known().len() * KNOWN_BYTES) as u64
    }

    fn known(&self) -> MutexGuard<'_, FxHashMap<Key, Value>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A position on 8×8, without its counters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    /// Each man's square and cell.
    men: [[u8; 2]; SLOTS + 2],
    turn: Color,
    passant: Option<Passant>,
    castling: Rights,
}

impl Key {
    fn of(position: &Position) -> Key {
        let mut men = [[0; 2]; SLOTS + 2];
        let occupied = (0..64).zip(position.cells).filter(|&(_, cell)| cell != 0);
        for (man, (square, cell)) in men.iter_mut().zip(occupied) {
            *man = [square, cell];
        }
        Key { men, turn: position.turn, passant: position.passant, castling: position.castling }
    }

    fn position(self) -> Position {
        let Key { men, turn, passant, castling } = self;
        let mut cells = [0; 256];
        for [square, cell] in men {
            cells[usize::from(square)] |= cell;
        }
        let size = BoardSize::CHESS;
        Position { size, cells, turn, passant, castling, halfmove_clock: 0, move_number: 1 }
    }
}

/// One of the listed positions.
struct Node {
    key: Key,
    /// The value of the best move that has one so far.
    best: Option<Value>,
    /// How many of its moves have none yet.
    open_moves: u32,
    /// The numbers of the positions that have a move to it.
    predecessors: Vec<u32>,
    is_settled: bool,
}

impl Node {
    fn new(key: Key) -> Node {
        Node { key, best: None, open_moves: 0, predecessors: Vec::new(), is_settled: false }
    }

    /// The plies of its result, if it wins by some move or loses by all.
    fn decided_in(&self) -> Option<u32> {
        match self.best? {
            Value::Win { plies } => Some(plies),
            Value::Loss { plies } if self.open_moves == 0 => Some(plies),
            _ => None,
        }
    }
}

impl Metric<'_> {
    pub(super) fn with_castling(self, position: &Position) -> Result<Value, Error> {
        let key = Key::of(position);
        if let Some(&value) = self.castling_values.known().get(&key) {
            return Ok(value);
        }
        let mut nodes = self.list_from(key)?;
        self.settle(&mut nodes);
        let value = |node: &Node| node.best.filter(|_| node.is_settled).unwrap_or(Value::Draw);
        self.castling_values.known().extend(nodes.iter().map(|node| (node.key, value(node))));
        Ok(value(&nodes[0]))
    }

    /// The positions that are still unknown and can follow, with a right left and the clock running.
    fn list_from(self, first: Key) -> Result<Vec<Node>, Error> {
        let mut nodes = vec![Node::new(first)];
        let mut numbers = FxHashMap::from_iter([(first, 0)]);
        let stays = |Successor { next, .. }: &Successor| {
            !next.castling.is_empty()
                && next.halfmove_clock > 0
                && !self.castling_values.known().contains_key(&Key::of(next))
        };
        let mut current = 0;
        while let Some(node) = nodes.get(current) {
            if current % NODES_PER_PULSE == 0 {
                self.check_work((nodes.len() * NODE_BYTES) as u64)?;
            }
            let position = node.key.position();
            let moves = self.table.referee().successors(&position);
            let has_moves = !moves.is_empty();
            let (staying, leaving): (Vec<_>, Vec<_>) = moves.into_iter().partition(stays);
            nodes[current].best =
                if has_moves { self.best_of(&leaving)? } else { Some(self.stored(&position)?) };
            nodes[current].open_moves = staying.len() as u32;
            for Successor { next, .. } in staying {
                let key = Key::of(&next);
                let number = *numbers.entry(key).or_insert_with(|| {
                    nodes.push(Node::new(key));
                    nodes.len() - 1
                });
                nodes[number].predecessors.push(current as u32);
            }
            current += 1;
        }
        Ok(nodes)
    }

    /// Settles the wins and losses, the shortest first, so that each is final when its turn comes.
    fn settle(self, nodes: &mut [Node]) {
        let entry = |number: usize, node: &Node| Some(Reverse((node.decided_in()?, number)));
        let mut queue: BinaryHeap<_> =
            nodes.iter().enumerate().filter_map(|(number, node)| entry(number, node)).collect();
        while let Some(Reverse((_, number))) = queue.pop() {
            let node = &mut nodes[number];
            let Some(value) = node.best.filter(|_| !node.is_settled) else { continue };
            node.is_settled = true;
            let worth = self.one_ply_earlier(value, false);
            for earlier in std::mem::take(&mut node.predecessors) {
                let node = &mut nodes[earlier as usize];
                let before = node.decided_in();
                node.open_moves -= 1;
                if node.best.is_none_or(|best| worth.merit() > best.merit()) {
                    node.best = Some(worth);
                }
                if node.decided_in() != before {
                    queue.extend(entry(earlier as usize, node));
                }
            }
        }
    }
}
