//! Counting the wins and losses that a limit turns into draws.

use crate::MoveLimit;
use crate::table::batch::Batch;
use crate::table::census::are_unlike;
use crate::table::family::ROOT;
use crate::table::{Counts, Plan, Stats};

/// The positions with all the men that are decided within the limit.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) white_won: u64,
    black_won: u64,
    white_lost: u64,
    black_lost: u64,
    /// Those of Black's losses in which the first two men stand on unlike colours.
    black_lost_unlike: u64,
}

/// The positions of a part, if there is one, in the `wanted` batches of those that were `found`.
fn count<const W: usize>(
    plan: &Plan,
    part: Option<usize>,
    found: &[Vec<Batch<W>>],
    wanted: impl Fn(&Batch<W>) -> bool,
) -> u64 {
    let in_slice = |slice: usize| {
        found[slice].iter().filter(|batch| wanted(batch)).map(|batch| batch.kings.len()).sum()
    };
    part.map_or(0, |part| plan.family.total(part, in_slice))
}

impl Tally {
    pub(super) fn add_wins<const W: usize>(&mut self, plan: &Plan, won: &[Vec<Batch<W>>]) {
        self.white_won += count(plan, Some(ROOT), won, |_| true);
        self.black_won += count(plan, plan.blacks_part(), won, |_| true);
    }

    pub(super) fn add_losses<const W: usize>(&mut self, plan: &Plan, lost: &[Vec<Batch<W>>]) {
        self.black_lost += count(plan, Some(ROOT), lost, |_| true);
        self.white_lost += count(plan, plan.blacks_part(), lost, |_| true);
        self.black_lost_unlike +=
            count(plan, Some(ROOT), lost, |batch| are_unlike(plan.family.size, batch.squares));
    }

    /// `all` has the table's totals, and `in_time` the census of the wins within the limit. The table
    /// may come from a file, so its totals are not trusted to be the greater.
    pub(super) fn stats(&self, all: &Stats, in_time: &Stats, limit: MoveLimit) -> Stats {
        let by_colors = |all: Option<Counts>, in_time: Option<Counts>, black_lost: u64| {
            all.zip(in_time).map(|(all, in_time)| Counts {
                white_cursed: all.white_won.saturating_sub(in_time.white_won),
                black_blessed: all.black_lost.saturating_sub(black_lost),
                quiet_cursed: all.quiet_won.saturating_sub(in_time.quiet_won),
                ..all
            })
        };
        let black_lost_like = self.black_lost - self.black_lost_unlike;
        Stats {
            move_limit: limit.moves(),
            white_cursed: all.white_won().saturating_sub(self.white_won),
            black_blessed: all.black_lost().saturating_sub(self.black_lost),
            black_cursed: all.black_won().saturating_sub(self.black_won),
            white_blessed: all.white_lost().saturating_sub(self.white_lost),
            quiet_cursed: all.quiet_won.saturating_sub(in_time.quiet_won),
            like_colors: by_colors(all.like_colors, in_time.like_colors, black_lost_like),
            unlike_colors: by_colors(
                all.unlike_colors,
                in_time.unlike_colors,
                self.black_lost_unlike,
            ),
            ..all.clone()
        }
    }
}
