//! The review of a game: who stood how, which moves were mistakes, and when it was provably lost.

mod annotate;
mod first_form;
mod note;
mod saved;
mod standing;
mod variations;
mod walk;

use std::fmt;

use nemoroth_core::{Game, Move};

pub use annotate::OtherGame;
pub(crate) use annotate::unreviewed;
pub use note::{NoteError, ReviewNote};
pub use standing::Standing;

use crate::why;
use crate::{Engine, Level, Limits, Options, SolveLimits, Solver, Stop};

/// The memory for explaining a loss, in MiB, and its nodes as a number of positions' searches.
const WHY_MB: usize = 8;
const WHY_POSITIONS: u64 = 4;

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
    /// The nodes searched in each position if the limits set no depth, nodes or time.
    pub const USUAL_NODES: u64 = 300_000;

    /// The mistake at a ply, if that move is one.
    pub fn mistake_at(&self, ply: usize) -> Option<&Mistake> {
        let index = self.mistakes.binary_search_by_key(&ply, |mistake| mistake.ply).ok()?;
        Some(&self.mistakes[index])
    }
}

impl Engine {
    /// Reviews a game at full strength, with the depth, nodes and time of `limits` for each
    /// position. It [clears](Engine::clear) the engine first.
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
        let mut review = self.reviewing(limits, |engine, limits| {
            walk::review(engine, game, 0, limits, stop, &mut progress)
        })?;
        if let Some(ply) = review.lost_after
            && let Ok(mut solver) = Solver::new(WHY_MB)
        {
            let mut lost = game.clone();
            while lost.moves().len() > ply {
                lost.undo();
            }
            let nodes = limits.nodes.unwrap_or(Review::USUAL_NODES).saturating_mul(WHY_POSITIONS);
            let limits =
                SolveLimits { quick: true, time: limits.time, ..SolveLimits::nodes(nodes) };
            let solution = solver.solve_with(&lost, &limits, stop, |_| {});
            review.why = why::doom(&mut solver, &lost, &solution, &limits, stop).sentences;
        }
        (!stop.is_requested()).then_some(review)
    }

    /// Does some work with the settings and limits of a review.
    fn reviewing<T>(&mut self, limits: &Limits, work: impl FnOnce(&mut Engine, &Limits) -> T) -> T {
        let Limits { depth, mut nodes, time, .. } = *limits;
        if depth.is_none() && time.is_none() {
            nodes.get_or_insert(Review::USUAL_NODES);
        }
        let limits = Limits { depth, nodes, time, ..Limits::default() };
        let own = self.options().clone();
        let plain = Options { lines: 1, level: Level::MAX, variety: false, book: false, ..own };
        // Neither change can be refused: the settings are valid, and the table stays.
        let _ = self.set_options(plain);
        self.clear();
        let result = work(self, &limits);
        let _ = self.set_options(own);
        result
    }
}
