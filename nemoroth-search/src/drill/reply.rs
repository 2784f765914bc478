//! What a drill says: a move with its comments, and the verdict on the user's move.

use nemoroth_core::{Game, Move};

use super::repertoire::Edge;

/// A move with what the repertoire says of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Step {
    /// The move.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub mv: Move,
    /// With its number and its mark: `2... Gd4+!`.
    pub name: String,
    /// From every game that has the move.
    pub comments: Vec<String>,
}

impl Step {
    pub(super) fn bare(mv: Move, before: &Game) -> Step {
        Step { mv, name: before.algebraic_line(&[mv]), comments: Vec::new() }
    }

    pub(super) fn of(edge: &Edge, before: &Game) -> Step {
        let name = before.algebraic_line(&[edge.mv]) + edge.mark;
        Step { mv: edge.mv, name, comments: edge.comments.clone() }
    }
}

/// How a drill takes the user's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Verdict {
    /// It was played.
    Right,
    /// It is no slip, but another move is wanted.
    Another,
    /// It leaves the repertoire, so the line will come back.
    Left,
}

/// The answer to the user's move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reply {
    /// What follows from it.
    pub verdict: Verdict,
    /// The verdict and its reason, in words.
    pub text: String,
    /// The user's move.
    pub tried: Step,
    /// If that has left the repertoire, all the moves that do not.
    pub expected: Vec<Step>,
}

/// How the user's move stands to the repertoire.
#[derive(Clone, Copy)]
pub(super) enum Finding {
    Wanted,
    /// All its lines are known, unlike those of another move.
    Known,
    /// No game has it here, but it reaches a position that is drilled.
    Transposes,
    MarkedBad,
    OnlyInReview,
    Absent,
}

impl Reply {
    pub(super) fn new(finding: Finding, tried: Step) -> Reply {
        let (verdict, words) = match finding {
            Finding::Wanted => (Verdict::Right, "is right"),
            Finding::Known => (
                Verdict::Another,
                "is right, but you know its lines. Find another move that your repertoire has here",
            ),
            Finding::Transposes => (
                Verdict::Another,
                "transposes into your repertoire. Find the move that it has here",
            ),
            Finding::MarkedBad => (Verdict::Left, "is marked as a mistake in your repertoire"),
            Finding::OnlyInReview => {
                (Verdict::Left, "is a review's suggestion, and not in your repertoire")
            }
            Finding::Absent => (Verdict::Left, "leaves your repertoire"),
        };
        Reply { verdict, text: format!("{} {words}.", tried.name), tried, expected: Vec::new() }
    }
}
