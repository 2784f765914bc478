//! The samples of one step of training, as `train/samples.py` reads them.
//!
//! A batch is a series of fields. Each is a 32-bit length and so many 16-bit numbers, all
//! little-endian. Fractions are in 65,535ths.

use std::io::{self, Write};

use nemoroth_search::NetworkInputs;

use super::sample::Sample;

#[derive(Clone, Copy)]
pub struct Shape {
    samples: usize,
    /// Only the first samples teach the policy, for which a sample costs much and tells much.
    most_moves: usize,
}

impl Shape {
    pub const OF_GAMES: Shape = Shape { samples: 8192, most_moves: 24_000 };
    /// The prover leans on its policy at every node, and has fewer samples to learn from.
    pub const OF_SIZES: Shape = Shape { samples: 2048, most_moves: 40_000 };
}

#[derive(Default)]
pub struct Batch {
    inputs: NetworkInputs,
    /// For each sample, the rows of the mover's view and then of the opponent's.
    views: Lists,
    buckets: Vec<u16>,
    chances: Vec<u16>,
    searched: Vec<u16>,
    quiet: Vec<u16>,
    compelled: Vec<u16>,
    /// The rows of each move. A sample's best move comes first.
    moves: Lists,
    move_counts: Vec<u16>,
}

impl Batch {
    pub fn is_full(&self, shape: Shape) -> bool {
        self.buckets.len() == shape.samples
    }

    pub fn push(&mut self, sample: &Sample, shape: Shape) {
        self.inputs.read(&sample.position);
        for view in &self.inputs.views {
            self.views.push(view);
        }
        self.buckets.push(self.inputs.bucket as u16);
        self.chances.push(fraction(sample.chance));
        self.searched.push(fraction(sample.searched));
        self.quiet.push(sample.is_quiet.into());
        self.compelled.push(sample.position.is_compelled().into());
        if self.moves.sizes.len() < shape.most_moves {
            self.push_moves(sample);
        }
    }

    fn push_moves(&mut self, sample: &Sample) {
        let mut moves = sample.position.legal_moves();
        moves.sort_by_key(|&mv| mv != sample.best);
        self.move_counts.push(moves.len() as u16);
        for rows in self.inputs.moves(&sample.position, &moves) {
            self.moves.push(&rows);
        }
    }

    /// An empty batch writes nothing. `progress` is the share of the stream that is done.
    pub fn write(self, out: &mut impl Write, progress: f64) -> io::Result<()> {
        if self.buckets.is_empty() {
            return Ok(());
        }
        let mut fields = vec![vec![fraction(progress)]];
        for lists in [self.views, self.moves] {
            let by_row = lists.transposed();
            fields.extend([lists.members, lists.sizes, by_row.members, by_row.sizes]);
        }
        fields.extend([self.buckets, self.chances, self.searched]);
        fields.extend([self.quiet, self.compelled, self.move_counts]);
        for field in fields {
            let numbers: Vec<_> = field.into_iter().map(u16::to_le_bytes).collect();
            out.write_all(&(numbers.len() as u32).to_le_bytes())?;
            out.write_all(numbers.as_flattened())?;
        }
        out.flush()
    }
}

/// Lists of rows, laid end to end.
#[derive(Default)]
struct Lists {
    members: Vec<u16>,
    sizes: Vec<u16>,
}

impl Lists {
    fn push(&mut self, list: &[u16]) {
        self.members.extend(list);
        self.sizes.push(list.len() as u16);
    }

    /// For each row up to the last in use, the lists that have it. Gradients are summed by these.
    fn transposed(&self) -> Lists {
        let rows = self.members.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let mut sizes = vec![0_u16; rows];
        for &row in &self.members {
            sizes[usize::from(row)] += 1;
        }
        let mut next = vec![0; rows + 1];
        for row in 0..rows {
            next[row + 1] = next[row] + usize::from(sizes[row]);
        }
        let mut members = vec![0; self.members.len()];
        let mut rest = self.members.iter();
        for (list, &size) in (0..).zip(&self.sizes) {
            for &row in rest.by_ref().take(size.into()) {
                let place = &mut next[usize::from(row)];
                members[*place] = list;
                *place += 1;
            }
        }
        Lists { members, sizes }
    }
}

fn fraction(share: f64) -> u16 {
    (share * f64::from(u16::MAX)).round() as u16
}
