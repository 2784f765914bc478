//! Iterative deepening alpha-beta.
//!
//! A mate score is a proof. Three things keep it so: a side that has found only losses prunes
//! none of its moves, no estimate is ever allowed to look like a mate, and mates that depend on the
//! path stay out of the hash table.
//!
//! The repetition ban makes a result depend on how a position was reached, which a hash table cannot
//! know. Mates stay true as follows.
//!
//! - Positions that the game has already had twice are banned on every path. They salt the table's
//!   keys, so an entry is only read under the set of such bans that it was written under.
//! - A mate found with the help of any other ban is not stored as a value.
//! - A stored mate is not believed while the path has itself brought a position to two occurrences.
//!   Otherwise it holds: the shortest win repeats nothing, so it meets no position a third time.

mod budget;
mod claims;
mod correction;
mod evaluation;
mod heuristics;
mod mate_limit;
mod node;
mod pace;
mod picker;
mod quiescence;
mod reductions;
mod root;
mod selectivity;
mod standstill;
mod survey;
mod tallies;
mod team;
mod threads;
mod trials;
mod tuning;

use arrayvec::ArrayVec;
use nemoroth_core::{Game, Move, Path, Position};

pub(crate) use evaluation::EvalCache;
pub use tuning::Tuning;

use crate::table::{Bound, Entry, Table};
use crate::value::{self, INFINITE, MAX_PLY, Value};
use crate::{Limits, Network, Stop};
use budget::Budget;
use claims::Claims;
use correction::{Corrections, Likeness};
use evaluation::Evaluations;
use heuristics::{Context, Heuristics};
use standstill::Standstill;
use team::Team;

/// One search, as the engine sets it.
pub(crate) struct Task<'a> {
    pub(crate) game: &'a Game,
    pub(crate) limits: &'a Limits,
    pub(crate) stop: &'a Stop,
    pub(crate) network: &'a Network,
    pub(crate) evals: &'a EvalCache,
    pub(crate) table: &'a Table,
    pub(crate) memory: &'a Memory,
    pub(crate) tuning: Tuning,
    pub(crate) lines: usize,
    /// A playing level's limit on the depth.
    pub(crate) depth_cap: u32,
    /// A mate of either side that is worth this much ends the search, with only its first move. Making
    /// its length exact can take many times as long as finding it.
    pub(crate) enough: Value,
    /// Whether a repeated position counts as level, so that no mate rests on the repetition ban.
    pub(crate) shuns_ban: bool,
}

/// What searches have learned about moves and about the evaluation.
#[derive(Default)]
pub(crate) struct Memory {
    heuristics: Heuristics,
    corrections: Corrections,
}

impl Memory {
    pub(crate) fn clear(&mut self) {
        self.heuristics.clear();
        self.corrections.clear();
    }
}

/// The state of a running search. Nothing in it allocates once it is made.
struct Searcher<'a> {
    task: &'a Task<'a>,
    /// Both are none if the thread is alone.
    team: Option<&'a Team>,
    claims: Option<&'a Claims>,
    tuning: Tuning,
    heuristics: &'a Heuristics,
    corrections: &'a Corrections,
    budget: Budget<'a>,
    evaluations: Evaluations<'a>,
    path: Path<'a>,
    /// The hash of the game's own bans.
    salt: u64,
    /// One for each ply of the current path.
    frames: Vec<Frame>,
    root_depth: i32,
    selective_depth: usize,
}

#[derive(Clone, Default)]
struct Frame {
    /// The move that led here; none after a null move.
    arrived_by: Option<Move>,
    /// The static evaluation; none where the mover is compelled.
    eval: Option<Value>,
    standstill: Standstill,
    killer: Option<Move>,
    /// Whether a move is expected to refute the position (a cut node).
    expects_cut: bool,
    /// Where the history of the position's moves is kept.
    context: Context,
    /// The move that a test for singularity leaves out.
    excluded: Option<Move>,
    line: ArrayVec<Move, MAX_PLY>,
}

/// The search's budget ran out, so the value being worked out does not exist.
struct Aborted;

type Searched = Result<Value, Aborted>;

/// The values between which the exact one matters.
#[derive(Clone, Copy)]
struct Window {
    alpha: Value,
    beta: Value,
}

impl Window {
    const OPEN: Window = Window { alpha: -INFINITE, beta: INFINITE };

    /// The same window for the opponent.
    fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// Asks only whether the value is above `alpha`.
    fn above(alpha: Value) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    fn bound_of(self, value: Value) -> Bound {
        match value {
            _ if value >= self.beta => Bound::AtLeast,
            _ if value > self.alpha => Bound::Exact,
            _ => Bound::AtMost,
        }
    }
}

impl Searcher<'_> {
    /// Plays a move into `child` and puts that on the path, unless the repetition ban forbids it.
    /// [`Path::pop`] takes it off again.
    #[inline(always)]
    fn try_move(
        &mut self,
        position: &Position,
        mv: Move,
        child: &mut Position,
        ply: usize,
    ) -> bool {
        position.play_unchecked_into(mv, child);
        self.frames[ply + 1].standstill = self.frames[ply].standstill.after(position, mv, child);
        self.try_arrive(child, Some(mv), ply + 1)
    }

    #[inline(always)]
    fn try_arrive(&mut self, position: &Position, by: Option<Move>, ply: usize) -> bool {
        self.frames[ply].arrived_by = by;
        self.evaluations.arrive(position, ply);
        self.path.try_push(position)
    }

    /// The two moves that led to this ply, the last first.
    #[inline(always)]
    fn last_moves(&self, ply: usize) -> [Option<Move>; 2] {
        [self.frames[ply].arrived_by, self.frames[ply - 1].arrived_by]
    }

    /// The network's value, worn by a standstill and then corrected.
    #[inline(always)]
    fn corrected(&self, position: &Position, raw: Value, ply: usize) -> Value {
        let worn = self.frames[ply].standstill.wear(raw, &self.tuning);
        worn + self.corrections.of(Likeness::of(position, self.last_moves(ply)), &self.tuning)
    }

    #[inline(always)]
    fn is_shunned(&self) -> bool {
        self.path.has_own_bans() && self.task.shuns_ban
    }

    /// Counts a node.
    #[inline(always)]
    fn enter<const PV: bool>(&mut self, ply: usize) -> Result<(), Aborted> {
        if PV {
            self.frames[ply].line.clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        self.budget.spend_node()
    }

    /// Makes this ply's line the move followed by the next ply's line.
    fn extend_line(&mut self, ply: usize, mv: Move) {
        let (here, deeper) = self.frames[ply..].split_at_mut(1);
        here[0].line.clear();
        here[0].line.push(mv);
        here[0].line.extend(deeper[0].line.iter().copied().take(MAX_PLY - 1));
    }

    #[inline(always)]
    fn table_key(&self) -> u64 {
        self.path.key() ^ self.salt
    }

    /// What the table knows of the position at the end of the path.
    #[inline(always)]
    fn recall(&self, ply: usize) -> Option<Entry> {
        let mut entry = self.task.table.probe(self.table_key())?;
        let was_mate = value::is_decisive(entry.value);
        entry.value = value::delayed(entry.value, ply as Value);
        // A mate that may not hold here, or is too far off to count, is no estimate either.
        if was_mate && (self.path.has_own_bans() || !value::is_decisive(entry.value)) {
            entry.bound = Bound::None;
        }
        Some(entry)
    }

    /// Stores a result. `bans_before` is [`Path::bans_met`] from before it was searched.
    #[inline(always)]
    fn remember(&self, ply: usize, mut entry: Entry, bans_before: u64) {
        if value::is_decisive(entry.value) && self.path.bans_met() != bans_before {
            entry.bound = Bound::None;
        }
        entry.value = value::delayed(entry.value, -(ply as Value));
        self.task.table.store(self.table_key(), entry);
    }
}
