//! The review of a game: who stood how, which moves were mistakes, and when it was provably lost.

mod annotate;
mod effort;
mod examiner;
mod first_form;
mod note;
mod retry;
mod saved;
mod standing;
mod turning;
mod variations;
mod walk;
mod written_reason;

use std::fmt;

use nemoroth_core::{Game, Move};

pub use annotate::OtherGame;
pub(crate) use annotate::unreviewed;
pub use note::{NoteError, ReviewNote};
pub use retry::{Retry, RetryError};
pub use standing::Standing;
pub use turning::TurningPoint;

use crate::why;
use crate::{Engine, Limits, SolveLimits, Solver, Stop};
use walk::Walk;

/// The memory for explaining a loss, in MiB, and its nodes as a number of positions' searches.
const WHY_MB: usize = 8;
const WHY_POSITIONS: u64 = 12;

/// What an engine makes of a game. Plies count from 1, and 0 is the start.
///
/// ```
/// use nemoroth_core::{Color, Record};
/// use nemoroth_search::{Engine, Limits};
///
/// let mut record: Record = "1. Bd3 Gb6 2. Be5 {Greedy.} Gd4".parse()?;
/// let review = Engine::default().review(&record.game(), &Limits::nodes(50_000));
/// assert_eq!(review.standings[4].proved_winner(), Some(Color::Black));
/// assert_eq!(review.lost_after, Some(3));
/// assert_eq!(review.turning_point_at(3).unwrap().refutation()[0].to_string(), "b6d4");
///
/// review.annotate(&mut record)?;
/// assert!(record.to_string().contains("{Greedy.}"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The game reviewed.
    pub game: Game,
    /// Item N is the standing after N plies.
    pub standings: Vec<Standing>,
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
    /// The mistakes to learn from, in the order of play: at most three of each side.
    pub turning_points: Vec<TurningPoint>,
    /// The ply from which one side is proved lost in every position to the end. It is that side's
    /// move, or 0. A longer search may prove an earlier one.
    pub lost_after: Option<usize>,
    /// Sentences on the piece that is doomed from there, if one was found.
    pub why: Vec<String>,
}

/// A move that gave away much of its player's chance of winning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The move's ply. The standing before it is that of the better line.
    pub ply: usize,
    /// How bad it was.
    pub judgement: Judgement,
    /// The line to play in its place; at least one move.
    pub better: Vec<Move>,
}

/// How much of the chance of winning a move gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Judgement {
    /// 10 percentage points or more.
    Inaccuracy,
    /// 20 or more.
    Mistake,
    /// 30 or more.
    Blunder,
}

/// How far a review has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewProgress {
    /// The positions judged.
    pub done: usize,
    /// The positions of the game: one more than its plies.
    pub total: usize,
}

impl Judgement {
    /// The judgement of a move that lowers its player's chance, from 0 to 1, by `loss`.
    pub fn of(loss: f64) -> Option<Judgement> {
        match loss {
            0.3.. => Some(Judgement::Blunder),
            0.2.. => Some(Judgement::Mistake),
            0.1.. => Some(Judgement::Inaccuracy),
            _ => None,
        }
    }

    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        match self {
            Judgement::Inaccuracy => "?!",
            Judgement::Mistake => "?",
            Judgement::Blunder => "??",
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Judgement::Inaccuracy => "inaccuracy",
            Judgement::Mistake => "mistake",
            Judgement::Blunder => "blunder",
        })
    }
}

impl Review {
    /// The nodes of the first look at each position, if the limits set no depth, nodes or time.
    pub const USUAL_NODES: u64 = 100_000;

    /// The mistake at a ply, if that move is one.
    pub fn mistake_at(&self, ply: usize) -> Option<&Mistake> {
        let index = self.mistakes.binary_search_by_key(&ply, |mistake| mistake.ply).ok()?;
        Some(&self.mistakes[index])
    }

    /// The game up to the position after so many plies, or all of it if it is shorter.
    pub fn game_after(&self, plies: usize) -> Game {
        let mut game = self.game.clone();
        while game.moves().len() > plies {
            game.undo();
        }
        game
    }
}

impl Engine {
    /// Reviews a game at full strength. Each position is searched to the depth and nodes of `limits`,
    /// and a mark is confirmed with two more plies and five times the nodes. The time is for both.
    ///
    /// Without a time limit, the review depends only on the game, the limits and the network. The
    /// engine's threads share out the positions, and its hash table is neither used nor changed.
    pub fn review(&mut self, game: &Game, limits: &Limits) -> Review {
        let review = self.review_with(game, limits, &Stop::default(), |_| {});
        review.expect("nothing else holds the flag that stops the review")
    }

    /// Like [`review`](Engine::review), and calls `progress` on this thread at the start and after
    /// each position. There is no review if `stop` is requested.
    pub fn review_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(ReviewProgress),
    ) -> Option<Review> {
        let walk = Walk::new(self, game, 0, limits, stop, &mut progress)?;
        let mut review = walk.review();
        for mut point in review.choose_turning_points() {
            point.reason = turning::explain(self, &review, &walk, point.ply, limits, stop);
            review.turning_points.push(point);
        }
        if let Some(ply) = review.lost_after
            && let Ok(mut solver) = Solver::new(WHY_MB)
        {
            let lost = review.game_after(ply);
            let nodes = limits.nodes.unwrap_or(Review::USUAL_NODES).saturating_mul(WHY_POSITIONS);
            let limits =
                SolveLimits { quick: true, time: limits.time, ..SolveLimits::nodes(nodes) };
            let solution = solver.solve_with(&lost, &limits, stop, |_| {});
            review.why = why::doom(&mut solver, &lost, &solution, &limits, stop).sentences;
        }
        (!stop.is_requested()).then_some(review)
    }
}
