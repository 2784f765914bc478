//! Move ordering: handing out a node's moves, most promising first.

use arrayvec::ArrayVec;
use nemoroth_core::{Move, Position};

use super::Searcher;
use super::heuristics::Context;
use crate::forcing::Force;
use crate::network::Candidate;

/// More than any position has.
pub(super) const MAX_MOVES: usize = 136;

/// The surprise of an ordinary move, which the search takes every move to have where it asks no policy.
const USUAL_SURPRISE: i32 = 400;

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
    /// How much more the move surprises the policy than an ordinary one does.
    pub(super) surprise: i16,
}

/// A [`Pick`] under its rank, so that comparing the numbers compares the ranks.
#[derive(Clone, Copy)]
struct Ranked(i64);

impl Ranked {
    #[inline(always)]
    fn new(rank: i32, Pick { mv, forcing, surprise }: Pick) -> Ranked {
        let order = 2 * i64::from(rank) + i64::from(forcing);
        Ranked(order << 32 | i64::from(surprise as u16) << 16 | i64::from(mv.to_bits()))
    }

    #[inline(always)]
    fn is_forcing(self) -> bool {
        self.0 >> 32 & 1 != 0
    }

    #[inline(always)]
    fn pick(self) -> Option<Pick> {
        let mv = Move::from_bits(self.0 as u16)?;
        Some(Pick { mv, forcing: self.is_forcing(), surprise: (self.0 >> 16) as i16 })
    }
}

pub(super) struct Picker {
    selection: Selection,
    context: Context,
    /// The hash table's move. It often refutes the position before any other is generated.
    hinted: Option<Move>,
    killer: Option<Move>,
    /// The node's ply, if the policy is to judge its moves.
    policy_ply: Option<usize>,
    stage: Stage,
    ranked: ArrayVec<Ranked, MAX_MOVES>,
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
        policy_ply: Option<usize>,
    ) -> Picker {
        let ranked = ArrayVec::new();
        Picker { selection, context, hinted, killer, policy_ply, stage: Stage::Hint, ranked }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, position: &Position, searcher: &mut Searcher) -> Option<Pick> {
        if self.stage == Stage::Hint {
            self.stage = Stage::Generate;
            if let Some(mv) = self.hinted
                && let force = Force::of(position, mv)
                && self.selection.takes(force)
                && position.is_legal(mv)
            {
                return Some(Pick { mv, forcing: force != Force::Quiet, surprise: 0 });
            }
        }
        if self.stage == Stage::Generate {
            self.stage = Stage::Pick;
            match (self.selection, self.policy_ply) {
                (Selection::All, Some(ply)) => self.rank_by_policy(position, searcher, ply),
                (Selection::All, None) => self.rank_by_history::<true>(position, searcher),
                _ => self.rank_by_history::<false>(position, searcher),
            }
        }
        // Each comparison keeps the better move and leaves the other behind, without a branch.
        let mut best = self.ranked.pop()?.0;
        for Ranked(other) in &mut self.ranked {
            let worse = best.min(*other);
            best = best.max(*other);
            *other = worse;
        }
        Ranked(best).pick()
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
            kept += usize::from(self.ranked[index].is_forcing());
        }
        self.ranked.truncate(kept);
    }

    /// Without `QUIET`, the compiler drops the pieces that have no forcing moves.
    #[inline(never)]
    fn rank_by_history<const QUIET: bool>(&mut self, position: &Position, searcher: &Searcher) {
        position.for_each_legal_move(
            #[inline(always)]
            |mv| {
                let force = Force::of(position, mv);
                if !QUIET && (force == Force::Quiet || !self.selection.takes(force)) {
                    return;
                }
                let urgency = match force {
                    Force::Gains(pieces) => 12_000 + 1_000 * pieces.min(4),
                    _ if Some(mv) == self.killer => 10_000,
                    Force::Frightens(pieces) => 1_000 + 200 * pieces.min(8),
                    Force::Quiet => 0,
                };
                self.add(
                    Pick { mv, forcing: force != Force::Quiet, surprise: 0 },
                    urgency,
                    searcher,
                );
            },
        );
    }

    /// The policy knows what a move threatens, so that counts for less here.
    #[inline(never)]
    fn rank_by_policy(&mut self, position: &Position, searcher: &mut Searcher, ply: usize) {
        let candidate = |&mv| Candidate { mv, force: Force::of(position, mv), surprise: 0 };
        let mut moves: ArrayVec<_, MAX_MOVES> =
            position.legal_moves().iter().map(candidate).collect();
        searcher.evaluations.judge(position, ply, &mut moves);
        for &Candidate { mv, force, surprise } in &moves {
            let urgency = match force {
                Force::Gains(pieces) => 3_000 + 500 * pieces.min(4),
                _ if Some(mv) == self.killer => 3_000,
                Force::Frightens(_) => -1_000,
                Force::Quiet => 0,
            };
            let surprise = surprise - USUAL_SURPRISE;
            let pick = Pick { mv, forcing: force != Force::Quiet, surprise: surprise as i16 };
            self.add(pick, urgency - searcher.tuning.order_surprise * surprise / 100, searcher);
        }
    }

    #[inline(always)]
    fn add(&mut self, pick: Pick, urgency: i32, searcher: &Searcher) {
        if Some(pick.mv) != self.hinted {
            let history = searcher.heuristics.score(self.context, pick.mv);
            self.ranked.push(Ranked::new(urgency + history / 2, pick));
        }
    }
}
