//! Move ordering: handing out a node's moves, most promising first.

use arrayvec::ArrayVec;
use nemoroth_core::{Move, Position};

use super::forcing::Force;
use super::heuristics::{Context, Heuristics};

/// More than any position has.
pub(super) const MAX_MOVES: usize = 136;

const FORCING: i32 = 1 << 16;

/// Which moves a node wants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Selection {
    All,
    GainsAndFrights,
    Gains,
}

impl Selection {
    #[inline(always)]
    fn takes(self, force: Force) -> bool {
        match force {
            Force::Quiet => self == Selection::All,
            Force::Frightens(_) => self != Selection::Gains,
            Force::Gains(_) => true,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub(super) mv: Move,
    pub(super) forcing: bool,
}

pub(super) struct Picker {
    selection: Selection,
    context: Context,
    /// The hash table's move. It often refutes the position before any other is generated.
    hinted: Option<Move>,
    killer: Option<Move>,
    stage: Stage,
    /// Each move in the low half, under [`FORCING`] and its rank.
    ranked: ArrayVec<i32, MAX_MOVES>,
}

#[derive(PartialEq, Eq)]
enum Stage {
    Hint,
    Generate,
    Pick,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new(
        selection: Selection,
        context: Context,
        hinted: Option<Move>,
        killer: Option<Move>,
    ) -> Picker {
        Picker { selection, context, hinted, killer, stage: Stage::Hint, ranked: ArrayVec::new() }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, position: &Position, heuristics: &Heuristics) -> Option<Pick> {
        if self.stage == Stage::Hint {
            self.stage = Stage::Generate;
            if let Some(mv) = self.hinted
                && let force = Force::of(position, mv)
                && self.selection.takes(force)
                && position.is_legal(mv)
            {
                return Some(Pick { mv, forcing: force != Force::Quiet });
            }
        }
        if self.stage == Stage::Generate {
            self.stage = Stage::Pick;
            match self.selection {
                Selection::All => self.generate::<true>(position, heuristics),
                _ => self.generate::<false>(position, heuristics),
            }
        }
        // Each comparison keeps the better move and leaves the other behind, without a branch.
        let mut ranked = self.ranked.pop()?;
        for other in &mut self.ranked {
            let worse = ranked.min(*other);
            ranked = ranked.max(*other);
            *other = worse;
        }
        Some(Pick { mv: Move::from_bits(ranked as u16)?, forcing: ranked & FORCING != 0 })
    }

    /// Hands out no more moves.
    pub(super) fn skip_all_moves(&mut self) {
        self.stage = Stage::Pick;
        self.ranked.clear();
    }

    /// Hands out only forcing moves from now on.
    pub(super) fn skip_quiet_moves(&mut self) {
        self.selection = Selection::GainsAndFrights;
        let mut kept = 0;
        for index in 0..self.ranked.len() {
            self.ranked[kept] = self.ranked[index];
            kept += usize::from(self.ranked[index] & FORCING != 0);
        }
        self.ranked.truncate(kept);
    }

    /// Without `QUIET`, the compiler drops the pieces that have no forcing moves.
    #[inline(never)]
    fn generate<const QUIET: bool>(&mut self, position: &Position, heuristics: &Heuristics) {
        position.for_each_legal_move(
            #[inline(always)]
            |mv| {
                let force = Force::of(position, mv);
                let wanted = QUIET || (force != Force::Quiet && self.selection.takes(force));
                if !wanted || Some(mv) == self.hinted {
                    return;
                }
                let urgency = match force {
                    Force::Gains(pieces) => 12_000 + 1_000 * pieces.min(4),
                    _ if Some(mv) == self.killer => 10_000,
                    Force::Frightens(pieces) => 1_000 + 200 * pieces.min(8),
                    Force::Quiet => 0,
                };
                let rank = urgency + heuristics.score(self.context, mv) / 2;
                debug_assert!(i16::try_from(rank).is_ok());
                let forcing = FORCING * i32::from(force != Force::Quiet);
                self.ranked.push((rank << 16) & !FORCING | forcing | i32::from(mv.to_bits()));
            },
        );
    }
}
