//! A position as the trainer needs it: the rows of weights that it makes active.

use nemoroth_core::{Move, Position};

use super::changes::Changes;
use super::features::moves::{Findings, MOVE_FEATURES, MoveSight};
use super::features::{self, NO_FEATURES};
use super::stance::Stance;
use crate::forcing::Force;

/// What the network sees of one position.
///
/// This serves `nemoroth-lab`, and is no part of the stable interface.
#[derive(Default)]
pub struct NetworkInputs {
    /// The rows of the mover's view, and of the opponent's.
    pub views: [Vec<u16>; 2],
    /// Which output gives its value.
    pub bucket: usize,
    findings: [Findings; 2],
    changes: Changes,
}

impl NetworkInputs {
    /// Becomes what the network sees of this position.
    pub fn read(&mut self, position: &Position) {
        let (features, findings) = features::of(position);
        let (all, _) = self.changes.between(&NO_FEATURES, &features);
        for (rows, color) in self.views.iter_mut().zip([position.turn(), !position.turn()]) {
            let stance = Stance::of(position, color);
            rows.clear();
            rows.extend(all.iter().map(|&input| stance.row(input, color) as u16));
        }
        self.bucket = features::bucket(position);
        self.findings = findings;
    }

    /// The policy's rows for each of some moves of the position that was last read.
    pub fn moves(
        &self,
        position: &Position,
        moves: &[Move],
    ) -> impl Iterator<Item = [u16; MOVE_FEATURES]> {
        let stance = Stance::of(position, position.turn());
        let sight = MoveSight::new(position, &self.findings, stance.is_mirrored);
        moves.iter().map(move |&mv| sight.rows(mv, Force::of(position, mv)).map(|row| row as u16))
    }
}
