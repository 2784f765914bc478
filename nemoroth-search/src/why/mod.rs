//! Saying why: what the opponent threatens, which piece makes a position lost, and what a move
//! gains or gives away.

mod danger;
mod doom;
mod reason;
mod words;

use nemoroth_core::{Game, SquareSet};

pub use danger::Danger;
pub(crate) use doom::doom;
pub use reason::{Branch, Fact, FactKind, Reason};

use crate::best_line::hash_mb_for;
use crate::{Engine, Fate, Limits, Line, Options, Score, Solution, SolveLimits, Solver, Stop};

/// The first win that is found often wanders, and hides its point.
const SHORTENING_NODES: u64 = 400_000;
/// The nodes for solving, if the limits set neither nodes nor time.
const USUAL_NODES: u64 = 1_000_000;
/// The nodes for each of the two searches that look for a threat.
const THREAT_NODES: u64 = 150_000;
/// A free move is a threat if it would raise the opponent's chance of winning by so much.
const THREAT_GAIN: f64 = 0.15;

/// A position explained.
///
/// ```
/// use nemoroth_core::Record;
/// use nemoroth_search::{SolveLimits, Solver, Stop};
///
/// let game = "1. Bd3 Gb6 2. Be5 Gd4".parse::<Record>()?.game();
/// let why = Solver::default().why(&game, &SolveLimits::default(), &Stop::default());
/// assert_eq!(why.doomed.first(), Some("d2".parse()?));
/// assert_eq!(why.sentences[0], "White loses in 3 moves.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Why {
    /// What was proved.
    pub solution: Solution,
    /// What the opponent would play if it were its turn, if that gains much. The score is the
    /// opponent's. None is sought while the mover is compelled, or once the result is proved.
    pub threat: Option<Line>,
    /// The squares of the pieces that are trapped now, and are saved in no line of the proof.
    pub doomed: SquareSet,
    /// All of it in words, which may change between releases.
    pub sentences: Vec<String>,
}

impl Solver {
    /// Explains the game's position. Of the limits only time and nodes count, and each step gets a
    /// share of them; with neither, it takes about a second.
    pub fn why(&mut self, game: &Game, limits: &SolveLimits, stop: &Stop) -> Why {
        let nodes = limits.nodes.or(limits.time.is_none().then_some(2 * USUAL_NODES));
        let nodes = nodes.map(|nodes| nodes.div_ceil(2));
        let time = limits.time.map(|time| time / 2);
        let half = SolveLimits { nodes, time, quick: true, ..SolveLimits::default() };
        let solution = self.solve_plainly(game, &half, stop, SHORTENING_NODES);
        let mut sentences = vec![words::result(game, &solution)];
        let doom = doom(self, game, &solution, &half, stop);
        sentences.extend(doom.sentences);
        let mut threat = None;
        if solution.result == Fate::Unknown && !game.position().is_compelled() {
            let mut limits = Limits::nodes(nodes.unwrap_or(u64::MAX).min(THREAT_NODES));
            limits.time = time.map(|time| time / 2);
            let passed = game.after_pass();
            threat = threat_in(game, &passed, &limits, stop);
            sentences.push(words::threat(&passed, threat.as_ref()));
        }
        Why { solution, threat, doomed: doom.squares, sentences }
    }
}

fn threat_in(game: &Game, passed: &Game, limits: &Limits, stop: &Stop) -> Option<Line> {
    let options = Options { hash_mb: hash_mb_for(THREAT_NODES), ..Options::default() };
    let mut engine = Engine::new(options).ok()?;
    let mut best = |game| engine.analyse_with(game, limits, stop, |_| {}).lines.pop();
    let own = best(game)?;
    let free = best(passed)?;
    let gain = free.score.winning_chance() - (1.0 - own.score.winning_chance());
    (gain >= THREAT_GAIN || matches!(free.score, Score::Mate(1..))).then_some(free)
}
