//! What a book keeps of one position.

use nemoroth_core::{Position, ProofGraph};

use crate::Score;
use crate::book::Assessment;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    /// None until it is searched.
    pub(super) assessment: Option<Assessment>,
    /// The nodes of the longest attempt to prove it.
    pub(super) tried: u64,
    /// Whether it is from the player's own games.
    pub(super) is_own: bool,
}

/// News of a position. It says that the position is proved only together with the proof.
pub(super) struct Finding {
    pub(super) position: Position,
    pub(super) entry: Entry,
    pub(super) proof: Option<ProofGraph>,
}

impl Finding {
    pub(super) fn unproved(position: Position, entry: Entry) -> Finding {
        Finding { position, entry, proof: None }
    }
}

impl Entry {
    pub(super) fn score(&self) -> Option<Score> {
        Some(self.assessment.as_ref()?.score)
    }

    pub(super) fn is_proved(&self) -> bool {
        matches!(self.score(), Some(Score::Mate(_)))
    }

    /// The entry less its assessment.
    pub(super) fn unjudged(&self) -> Entry {
        Entry { assessment: None, ..*self }
    }

    /// A proof is better than an estimate, and a short proof better than a long one.
    pub(super) fn knows_better_than(&self, other: &Entry) -> bool {
        let merit = |entry: &Entry| {
            entry.score().map(|score| match score {
                Score::Mate(moves) => (true, -moves.abs()),
                Score::Centipawns(_) => (false, 0),
            })
        };
        merit(self) > merit(other)
    }

    /// Takes in what another entry knows better, and returns whether that includes its assessment.
    /// Nothing is added up, so news that comes twice counts once.
    pub(super) fn absorb(&mut self, other: &Entry) -> bool {
        let is_better = other.knows_better_than(self);
        if is_better {
            self.assessment.clone_from(&other.assessment);
        }
        self.tried = self.tried.max(other.tried);
        self.is_own |= other.is_own;
        is_better
    }
}
