//! History heuristics: what the search learns about which moves tend to be good.

use nemoroth_core::{Color, Move, PieceKind, Position};

use super::Tuning;
use super::tallies::Tallies;
use crate::value::Value;

/// A history score stays within plus or minus this.
const LIMIT: i32 = 8192;
/// No change of the evaluation teaches more.
const LARGEST_GAIN: Value = 120;
/// A move's side, kind and destination.
const ARRIVALS: usize = 2 * 8 * 64;
/// The places of a Ghast: a square, or gone.
const GHAST_PLACES: usize = 65;

/// History scores, kept from one search to the next.
pub(super) struct Heuristics {
    /// Butterfly history, by arrival and origin. Evasions have a table of their own.
    moves: Tallies,
    /// Continuation history: a row of arrivals for each arrival of an earlier move, and then one for
    /// each place of the enemy Ghast.
    continuations: Tallies,
}

impl Default for Heuristics {
    fn default() -> Heuristics {
        Heuristics {
            moves: Tallies::new(2 * ARRIVALS * 64),
            continuations: Tallies::new((ARRIVALS + GHAST_PLACES) * ARRIVALS),
        }
    }
}

/// Where in the tables one node's moves are scored.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    turn: Color,
    compelled: bool,
    /// The rows of `continuations` for the last two moves and the enemy Ghast.
    rows: [usize; 3],
}

fn arrival(color: Color, mv: Move) -> usize {
    (color as usize * 8 + mv.kind() as usize) * 64 + mv.to().index()
}

impl Context {
    #[inline(always)]
    pub(super) fn new(
        position: &Position,
        compelled: bool,
        [last, before_last]: [Option<Move>; 2],
    ) -> Context {
        let turn = position.turn();
        // No Mummy moves, so the last arrival is free to stand for no move.
        let row = |color, mv: Option<Move>| mv.map_or(ARRIVALS - 1, |mv| arrival(color, mv));
        let ghast = position.squares_of(!turn, PieceKind::Ghast).bits().trailing_zeros() as usize;
        let rows = [row(!turn, last), row(turn, before_last), ARRIVALS + ghast];
        Context { turn, compelled, rows: rows.map(|row| row * ARRIVALS) }
    }

    /// A move's entry in `moves`, and its entries in `continuations`.
    #[inline(always)]
    fn entries(self, mv: Move) -> (usize, [usize; 3]) {
        let arrival = arrival(self.turn, mv);
        let butterfly = (usize::from(self.compelled) * ARRIVALS + arrival) * 64 + mv.from().index();
        (butterfly, [self.rows[0] + arrival, self.rows[1] + arrival, self.rows[2] + arrival])
    }
}

impl Heuristics {
    pub(super) fn clear(&mut self) {
        self.moves.clear();
        self.continuations.clear();
    }

    #[inline(always)]
    pub(super) fn score(&self, context: Context, mv: Move) -> i32 {
        let (butterfly, [a, b, c]) = context.entries(mv);
        let continuation = |entry: usize| self.continuations.get(entry);
        self.moves.get(butterfly) + continuation(a) + continuation(b) + continuation(c)
    }

    /// Credits the move that refuted a position, and debits those tried before it.
    pub(super) fn learn(
        &self,
        context: Context,
        best: Move,
        tried: &[Move],
        depth: i32,
        tuning: &Tuning,
    ) {
        let size = |per_ply: i32| (per_ply * depth - 60).min(1500);
        self.adjust(context, best, size(tuning.history_bonus));
        for &mv in tried {
            self.adjust(context, mv, -size(tuning.history_malus));
        }
    }

    /// Credits a move by how much it raised the evaluation for its player, or debits it. There are
    /// no captures to order by, and this teaches of every move, not only of refutations.
    #[inline(always)]
    pub(super) fn learn_from_gain(&self, context: Context, mv: Move, gain: Value, tuning: &Tuning) {
        // The move also gave the turn away, which is worth something by itself.
        let gain = (gain + tuning.history_tempo).clamp(-LARGEST_GAIN, LARGEST_GAIN);
        self.adjust(context, mv, gain * tuning.history_gain / 100);
    }

    #[inline(always)]
    fn adjust(&self, context: Context, mv: Move, bonus: i32) {
        let (butterfly, continuations) = context.entries(mv);
        self.moves.nudge(butterfly, bonus, LIMIT);
        for entry in continuations {
            self.continuations.nudge(entry, bonus, LIMIT);
        }
    }
}
