//! The reason for a move: its line up to the point, the facts that make the point, and words.
//!
//! The search gives the verdict and two lines: the move's own, and one to compare it with. The rules
//! give the facts. A fact is a reason only if it is missing from the other line, and either ends the
//! game or is weighed by short searches and found to make up a fair share of the difference in score.

mod arrows;
mod cause;
mod fact;
mod harm;
mod inquiry;
mod point;
mod probe;
mod replay;
mod story;
mod weigh;
mod words;

use nemoroth_core::{Game, IllegalMove, Move};

pub use fact::{Branch, Fact, FactKind};

use crate::{Engine, Judgement, Limits, Line, Score, Stop};
use inquiry::explain;
use probe::Prober;

/// A move explained.
///
/// ```
/// use nemoroth_core::Record;
/// use nemoroth_search::{Engine, FactKind, Limits, Stop};
///
/// let game = "1. Bd3 Gb6".parse::<Record>()?.game();
/// let mv = game.parse_move("Be5")?;
/// let reason = Engine::default().reason(&game, mv, &Limits::nodes(20_000), &Stop::default())?;
/// assert_eq!(game.algebraic_line(&reason.line), "2. Be5 Gd4+");
/// assert_eq!(reason.facts[0].kind, FactKind::Trapped);
/// assert_eq!(reason.facts[0].square, Some("d2".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The move, and what follows it up to the point. It is never empty.
    pub line: Vec<Move>,
    /// The move's score, for its player.
    pub score: Score,
    /// The best move found, which may be the move itself.
    pub best: Move,
    /// The best move's score.
    pub best_score: Score,
    /// How bad the move is, if it is bad.
    pub judgement: Option<Judgement>,
    /// The line that the move is compared with, up to its point. It starts with the best of the
    /// other moves, and is empty if there is none.
    pub alternative: Vec<Move>,
    /// What accounts for the verdict, the main fact first. Empty where there is no plain reason.
    pub facts: Vec<Fact>,
    /// The verdict with its estimates, in one sentence; then the facts in words, or a sentence which
    /// says that no plain reason was found. The words may change between releases.
    pub sentences: Vec<String>,
}

impl Reason {
    /// The nodes for each of the two main searches, if the limits set no depth, nodes or time.
    pub const USUAL_NODES: u64 = 150_000;

    /// The moves of one of the two lines.
    pub fn moves(&self, branch: Branch) -> &[Move] {
        match branch {
            Branch::Line => &self.line,
            Branch::Alternative => &self.alternative,
        }
    }
}

impl Engine {
    /// Explains a move of the game's position, or says why it is illegal.
    ///
    /// The depth, nodes and time of `limits` hold for each of two searches at full strength: of the
    /// move, and of all others. Short ones follow, with together at most twice the time, and four
    /// times the nodes or 500,000. They neither use nor change what the engine has learned, so
    /// with one thread and no time limit the answer is always the same.
    pub fn reason(
        &self,
        game: &Game,
        mv: Move,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Reason, IllegalMove> {
        game.clone().play(mv)?;
        let mut prober = Prober::new(self, limits, stop);
        let other = prober.best_line(game, limits, |other| other != mv);
        let played = prober.best_line(game, limits, |other| other == mv);
        Ok(explain(prober, game, played.expect("a legal move has a line"), other))
    }

    /// The best move with its [`reason`](Engine::reason), unless the game is over.
    pub fn hint(&self, game: &Game, limits: &Limits, stop: &Stop) -> Option<Reason> {
        let mut prober = Prober::new(self, limits, stop);
        let first = prober.best_line(game, limits, |_| true)?;
        Some(match prober.best_line(game, limits, |mv| mv != first.pv[0]) {
            Some(second) if second.score.rank() > first.score.rank() => {
                explain(prober, game, second, Some(first))
            }
            second => explain(prober, game, first, second),
        })
    }

    /// The [`reason`](Engine::reason) from lines that are searched already: `played` starts with the
    /// move, and `other` with the best of the other moves. Both have the mover's score. It makes only
    /// the short searches, on one thread and with the budget that `limits` give them, and keeps
    /// the two scores.
    ///
    /// There is none unless the lines start with different legal moves. Pass them whole: a line that
    /// stops short is carried on with less care.
    pub fn reason_from(
        &self,
        game: &Game,
        played: &Line,
        other: &Line,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<Reason> {
        let legal = game.legal_moves();
        let first_move = |line: &Line| line.pv.first().copied().filter(|mv| legal.contains(mv));
        let are_different = first_move(played)? != first_move(other)?;
        are_different.then(|| {
            let prober = Prober::for_short_searches(self, limits, stop);
            explain(prober, game, played.clone(), Some(other.clone()))
        })
    }

    /// Like [`reason_from`](Engine::reason_from) for a move that is worse than the other line, but its
    /// sentences and facts keep that line a secret.
    pub(crate) fn punishment(
        &self,
        game: &Game,
        played: &Line,
        better: &Line,
        limits: &Limits,
        stop: &Stop,
    ) -> Reason {
        inquiry::punish(Prober::for_short_searches(self, limits, stop), game, played, better)
    }
}
