//! The totals that take one more look at every position: quiet ones, and those by colours.

use super::family::ROOT;
use super::losses::Losses;
use super::part::{Role, Squares};
use super::workers::{Slice, Workers};
use super::{Counts, Plan, Stats};
use crate::bits::Bits;
use crate::{BoardSize, Error};

/// Whether the first two men of an array stand on squares of different colours.
#[inline(always)]
pub(super) fn are_unlike(size: BoardSize, squares: Squares) -> bool {
    size.square(squares[0].into()).is_dark() != size.square(squares[1].into()).is_dark()
}

pub(super) fn count<const W: usize>(
    plan: &Plan,
    workers: &mut Workers<'_, '_, W>,
    closed: &[Vec<u64>],
    losses: &[Losses],
    stats: &mut Stats,
) -> Result<(), Error> {
    let root = &plan.family.parts[ROOT];
    let size = plan.family.size;
    let whites_men: Vec<_> =
        root.lineup.men.iter().filter(|man| man.role == Role::Attacker).collect();
    let by_colors = whites_men.len() == 2
        && whites_men.iter().all(|man| plan.referee.roster.piece(man.kind).is_color_bound());
    let mut slices: Vec<_> = root.slices.clone().collect();
    let counted = workers.each(&mut slices, |Slice { rules, king }, &mut slice, _| {
        let closed = closed[slice].as_chunks::<W>().0;
        // For like colours, then for unlike ones. If colours do not matter, all counts as like.
        let mut both = [Counts::default(); 2];
        root.each_array(king, |array, squares| {
            let counts = &mut both[usize::from(by_colors && are_unlike(size, squares))];
            let legal = rules.unchecked(squares);
            let closed = Bits(closed[array]);
            let quiet = legal & !rules.tense(squares);
            counts.white_legal += legal.len();
            counts.black_legal += rules.standing(squares).len();
            counts.quiet_legal += quiet.len();
            counts.quiet_won += (quiet & closed).len();
            if by_colors {
                counts.white_won += (legal & closed).len();
                counts.black_lost +=
                    losses[slice].count(array * size.area()..(array + 1) * size.area());
            }
        });
        Ok(both)
    })?;
    // Turns and mirrorings keep like colours alike, so one king's square stands for its orbit.
    let [like, unlike] = [0, 1].map(|colors| {
        let total =
            |item: usize| plan.family.total(ROOT, |slice| counted[slice][colors].numbers()[item]);
        Counts::from_numbers(std::array::from_fn(total))
    });
    stats.white_legal = like.white_legal + unlike.white_legal;
    stats.black_legal = like.black_legal + unlike.black_legal;
    stats.quiet_legal = like.quiet_legal + unlike.quiet_legal;
    stats.quiet_won = like.quiet_won + unlike.quiet_won;
    if by_colors {
        stats.like_colors = Some(like);
        stats.unlike_colors = Some(unlike);
    }
    Ok(())
}
