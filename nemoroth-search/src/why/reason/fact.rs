//! The facts of which a reason is made.

use nemoroth_core::{Move, Piece, Square, SquareSet};

use super::replay::Replay;

/// Something that the rules make true at one place of a [`Reason`](super::Reason)'s lines.
///
/// To reach that place, play `ply` moves of the `branch`. If there is a `threat`, let the side to
/// move pass, and play the threat too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fact {
    /// What is true.
    pub kind: FactKind,
    /// The line on which it is true.
    pub branch: Branch,
    /// How many moves of that line have been played.
    pub ply: usize,
    /// The moves that would follow a pass; mostly none. At ply 0 they are a threat that the line's
    /// first move stops, and later one that the line has made.
    pub threat: Vec<Move>,
    /// The piece that it is about, as it was before anything befell it.
    pub piece: Option<Piece>,
    /// Where that piece is, or where it met its fate.
    pub square: Option<Square>,
    /// Other squares; each kind says which.
    pub squares: SquareSet,
}

/// One of the two lines of a [`Reason`](super::Reason).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Branch {
    /// The line of the move that is explained.
    Line,
    /// The line that it is compared with.
    Alternative,
}

/// The kinds of [`Fact`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FactKind {
    /// The piece is compelled, and no move saves it. It is barred from the `squares`.
    Trapped,
    /// The side to move has no legal move and no compelled piece, and so has lost.
    Stalemated,
    /// The last move had the piece engulfed.
    Engulfed,
    /// The last move, a Zombie's, destroyed the piece.
    Destroyed,
    /// The last move petrified the piece.
    Petrified,
    /// The last move, a scream, pushed the piece off the board.
    PushedOff,
    /// The last move dissolved the piece, a Zombie, in ichor.
    Dissolved,
    /// The last move made a Zombie of the piece, a Human.
    Promoted,
    /// The last move, a scream, pushed the piece, a Ghast, off its eight squares. It came from the
    /// one in `squares`.
    GhastPushed,
    /// The last move brought the piece, a Ghast, here, and the pieces on the `squares` must flee it.
    Frightens,
    /// The piece is trapped. Had the line's first move been a pass, it could flee to the `squares`.
    FlightTaken,
    /// The piece may not move to the one in `squares`, as it does on the other line or in a threat.
    Stopped,
    /// The side to move has just one legal move.
    OnlyMove,
}

impl Fact {
    /// A fact about no piece, which holds after so many turns of a line.
    pub(super) fn at(kind: FactKind, line: &Replay, branch: Branch, turns: usize) -> Fact {
        let (played, threat) = line.split(turns);
        let ply = played.len();
        Fact { kind, branch, ply, threat, piece: None, square: None, squares: SquareSet::EMPTY }
    }

    pub(super) fn about(self, piece: Piece, square: Square) -> Fact {
        Fact { piece: Some(piece), square: Some(square), ..self }
    }
}

impl Branch {
    /// `"line"` or `"alternative"`.
    pub const fn name(self) -> &'static str {
        match self {
            Branch::Line => "line",
            Branch::Alternative => "alternative",
        }
    }
}

impl FactKind {
    /// The kind with this [`name`](FactKind::name). Saved reviews hold the names.
    pub(crate) fn from_name(name: &str) -> Option<FactKind> {
        let all = [
            FactKind::Trapped,
            FactKind::Stalemated,
            FactKind::Engulfed,
            FactKind::Destroyed,
            FactKind::Petrified,
            FactKind::PushedOff,
            FactKind::Dissolved,
            FactKind::Promoted,
            FactKind::GhastPushed,
            FactKind::Frightens,
            FactKind::FlightTaken,
            FactKind::Stopped,
            FactKind::OnlyMove,
        ];
        all.into_iter().find(|kind| kind.name() == name)
    }

    /// A fixed name in snake case, such as `"pushed_off"`.
    pub const fn name(self) -> &'static str {
        match self {
            FactKind::Trapped => "trapped",
            FactKind::Stalemated => "stalemated",
            FactKind::Engulfed => "engulfed",
            FactKind::Destroyed => "destroyed",
            FactKind::Petrified => "petrified",
            FactKind::PushedOff => "pushed_off",
            FactKind::Dissolved => "dissolved",
            FactKind::Promoted => "promoted",
            FactKind::GhastPushed => "ghast_pushed",
            FactKind::Frightens => "frightens",
            FactKind::FlightTaken => "flight_taken",
            FactKind::Stopped => "stopped",
            FactKind::OnlyMove => "only_move",
        }
    }
}
