//! Numbers that tell apart siblings that share a move.
//!
//! A node's index changes with every edit, but its parent, move and number do not. So a page can find
//! its own nodes in an answer.

use std::collections::{HashMap, HashSet};

use nemoroth_core::{Move, NodeId, Record};

/// What twins share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Origin {
    pub parent: NodeId,
    pub played: Move,
}

#[derive(Default)]
pub struct Twins {
    numbers: HashMap<NodeId, u32>,
    /// The numbers in use for each parent and move.
    taken: HashMap<Origin, HashSet<u32>>,
}

impl Twins {
    /// Numbers a record's twins in their order, from 0.
    pub fn of(record: &Record) -> Self {
        let mut twins = Self::default();
        let mut pending = vec![NodeId::ROOT];
        while let Some(id) = pending.pop() {
            let Some(node) = record.node(id) else { continue };
            pending.extend(node.children().iter().rev());
            if let Some(parent) = node.parent()
                && let Some(played) = node.played()
            {
                let origin = Origin { parent, played };
                let earlier = twins.taken.get(&origin).map_or(0, HashSet::len);
                twins.assign(id, origin, u32::try_from(earlier).ok());
            }
        }
        twins
    }

    pub fn number(&self, id: NodeId) -> Option<u32> {
        self.numbers.get(&id).copied()
    }

    /// Gives a node the wanted number, or else the lowest free one. Returns whether it was free.
    pub fn assign(&mut self, id: NodeId, origin: Origin, wanted: Option<u32>) -> bool {
        let taken = self.taken.entry(origin).or_default();
        let number = wanted.or_else(|| (0..).find(|it| !taken.contains(it))).unwrap_or_default();
        self.numbers.insert(id, number);
        taken.insert(number)
    }
}
