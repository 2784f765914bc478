//! What a puzzle asks for.

use std::fmt;

/// What a puzzle asks for. The rules alone decide each kind, within a
/// [number of moves](crate::Puzzle::within).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Win the game in so many moves.
    Win,
    /// Find the only move after which the opponent cannot win in so many moves.
    Defence,
    /// Win an officer in so many moves: a Basilisk, a Ghast, a Leaf Pile, a Go Away or a Fiend. The
    /// lead in live officers must have grown, and no reply may undo that or win the game.
    Officer,
}

impl PuzzleKind {
    /// Every kind.
    pub const ALL: &'static [PuzzleKind] =
        &[PuzzleKind::Win, PuzzleKind::Defence, PuzzleKind::Officer];

    /// A fixed name in lower case, such as `"defence"`. The kind displays as this.
    pub const fn name(self) -> &'static str {
        match self {
            PuzzleKind::Win => "win",
            PuzzleKind::Defence => "defence",
            PuzzleKind::Officer => "officer",
        }
    }

    /// The kind with this [name](PuzzleKind::name), in any case. `defense` is understood too.
    pub fn from_name(name: &str) -> Option<PuzzleKind> {
        if name.eq_ignore_ascii_case("defense") {
            return Some(PuzzleKind::Defence);
        }
        PuzzleKind::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
