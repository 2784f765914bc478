//! The moves that a stride cannot describe.

use std::collections::BTreeSet;
use std::fmt;

use super::Leap;

/// A hop, or a move of several legs: a term of a piece's notation that is no
/// [`Stride`](crate::Stride). It displays as it was written.
///
/// ```
/// let cannon: nemoroth_endgame::Piece = "mRcpR".parse()?;
/// let capture = &cannon.specials()[0];
/// assert_eq!(capture.to_string(), "cpR");
/// assert!(capture.hops() && capture.landings().iter().all(|landing| landing.captures));
/// # Ok::<(), nemoroth_endgame::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Special {
    pub(super) betza: String,
    pub(super) leaps: BTreeSet<Leap>,
}

/// A square on which a [`Special`] can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Landing {
    /// Files to the right and ranks forward, from the owner's side.
    pub square: (i8, i8),
    /// Whether it captures there; otherwise the square must be empty.
    pub captures: bool,
}

impl Special {
    /// Where it can end on the largest board.
    pub fn landings(&self) -> BTreeSet<Landing> {
        self.leaps.iter().map(|leap| Landing { square: leap.to, captures: leap.captures }).collect()
    }

    /// Whether it needs a man to hop over.
    pub fn hops(&self) -> bool {
        self.leaps.iter().all(|leap| leap.screen.is_some())
    }
}

impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.betza)
    }
}
