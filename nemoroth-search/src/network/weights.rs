//! A network's weights, and their order in each version of the file.

use super::features::moves::MOVE_ROWS;
use super::stance::ROWS;
use super::{BUCKETS, HIDDEN, MOVE_UNITS};

/// What a network from before version 3 takes every rise and fall to be, in 64ths of its output.
const USUAL_SWING: i16 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct View(pub(super) [i16; HIDDEN]);

/// A unit that reads the hidden layer.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    /// For the mover's view, then the opponent's.
    pub(super) weights: [View; 2],
    pub(super) bias: i16,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct MoveRow(pub(super) [i16; MOVE_UNITS]);

pub(super) struct Policy {
    pub(super) context: [Unit; MOVE_UNITS],
    pub(super) rows: Vec<MoveRow>,
}

pub(super) struct Weights {
    /// What each input adds to a view.
    pub(super) rows: Vec<View>,
    /// Without stances, no view is mirrored, and all have the first set of rows.
    pub(super) has_stances: bool,
    pub(super) bias: View,
    pub(super) values: [Unit; BUCKETS],
    pub(super) rise: Unit,
    pub(super) fall: Unit,
    pub(super) policy: Option<Policy>,
}

/// What follows the header in one version of the file.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    ValueOnly { rows: usize, buckets: usize },
    WithPolicy,
}

/// For version 1 and each after it.
pub(super) const LAYOUTS: [Layout; 3] = [
    Layout::ValueOnly { rows: 2560, buckets: 1 },
    Layout::ValueOnly { rows: 3072, buckets: BUCKETS },
    Layout::WithPolicy,
];

impl Layout {
    pub(super) const fn bytes(self) -> usize {
        let (rows, units, move_rows) = match self {
            Layout::ValueOnly { rows, buckets } => (rows, buckets, 0),
            Layout::WithPolicy => (ROWS, BUCKETS + 2 + MOVE_UNITS, MOVE_ROWS),
        };
        2 * ((rows + 1) * HIDDEN + units * (2 * HIDDEN + 1) + move_rows * MOVE_UNITS)
    }

    /// `body` must have the layout's length.
    pub(super) fn decode(self, body: &[u8]) -> Weights {
        let mut numbers = Numbers(body.as_chunks().0);
        match self {
            Layout::ValueOnly { rows, buckets } => numbers.value_only(rows, buckets),
            Layout::WithPolicy => numbers.with_policy(),
        }
    }
}

/// The numbers of a file that are still to be read.
struct Numbers<'a>(&'a [[u8; 2]]);

impl Numbers<'_> {
    fn with_policy(&mut self) -> Weights {
        let rows = self.views(ROWS);
        let bias = View(self.take());
        let values = self.units(BUCKETS);
        let swings = self.units(2);
        let context = self.units(MOVE_UNITS);
        let policy = Policy {
            context: std::array::from_fn(|unit| context[unit]),
            rows: (0..MOVE_ROWS).map(|_| MoveRow(self.take())).collect(),
        };
        Weights {
            rows,
            has_stances: true,
            bias,
            values: std::array::from_fn(|bucket| values[bucket]),
            rise: swings[0],
            fall: swings[1],
            policy: Some(policy),
        }
    }

    /// The network is widened without changing its values: the inputs that it lacks weigh nothing,
    /// and a lone output serves every bucket.
    fn value_only(&mut self, rows: usize, buckets: usize) -> Weights {
        let nothing = View([0; HIDDEN]);
        let mut rows = self.views(rows);
        rows.resize(ROWS, nothing);
        let bias = View(self.take());
        let values = self.units(buckets);
        let swing = Unit { weights: [nothing; 2], bias: USUAL_SWING };
        Weights {
            rows,
            has_stances: false,
            bias,
            values: std::array::from_fn(|bucket| values[bucket % buckets]),
            rise: swing,
            fall: swing,
            policy: None,
        }
    }

    fn take<const N: usize>(&mut self) -> [i16; N] {
        let (taken, rest) = self.0.split_at(N);
        self.0 = rest;
        std::array::from_fn(|index| i16::from_le_bytes(taken[index]))
    }

    fn views(&mut self, count: usize) -> Vec<View> {
        (0..count).map(|_| View(self.take())).collect()
    }

    /// The weights of all come first, and then their biases.
    fn units(&mut self, count: usize) -> Vec<Unit> {
        let views = self.views(2 * count);
        let unit = |&weights| {
            let [bias] = self.take();
            Unit { weights, bias }
        };
        views.as_chunks().0.iter().map(unit).collect()
    }
}
