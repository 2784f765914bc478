//! The sorts of move that the men of a part have. Each becomes one of its links.
//!
//! A pawn that may be taken en passant is a man of its own kind. Like a capture or a promotion, its
//! double step then leads to another part, and every reply leads out of that.

use std::iter::once;
use std::ops::Range;

use super::part::{KING, Lineup, Man, Role};
use crate::BoardSize;
use crate::reach::Gait;
use crate::roster::{DOUBLE_STEP_RANK, Kind, Roster};

/// A [`Link`](super::part::Link), before the part that it leads to is known.
#[derive(Clone)]
pub(super) struct MoveSort {
    pub(super) mover: usize,
    pub(super) kind: Kind,
    pub(super) gait: Gait,
    pub(super) victim: Option<usize>,
    pub(super) to_victim: isize,
    pub(super) slant: i8,
    pub(super) ends: Range<usize>,
    /// What the mover is after the move.
    pub(super) becomes: Man,
}

/// The squares on which a man can stand.
pub(super) fn squares_of(man: Man, size: BoardSize, roster: &Roster) -> Range<usize> {
    if man.is_passant {
        size.rank_of(man.role.color(), DOUBLE_STEP_RANK)
    } else {
        roster.squares_of(man.kind, size, man.role.color())
    }
}

/// Every sort of move of one side: those to empty squares and then the captures of each enemy, each
/// time with the king's first.
pub(super) fn move_sorts(
    lineup: &Lineup,
    role: Role,
    size: BoardSize,
    roster: &Roster,
) -> Vec<MoveSort> {
    let slots = 0..lineup.men.len();
    let own = slots.clone().filter(|&slot| lineup.men[slot].role == role);
    let enemies = slots.filter(|&slot| lineup.men[slot].role != role);
    let king = Man::new(role, lineup.kings[role as usize]);

    let mut sorts = Vec::new();
    for victim in once(None).chain(enemies.map(Some)) {
        for mover in once(KING).chain(own.clone()) {
            let man = if mover == KING { king } else { lineup.men[mover] };
            let plain = MoveSort {
                mover,
                kind: man.kind,
                gait: if victim.is_some() { Gait::Capture } else { Gait::Move },
                victim,
                to_victim: 0,
                slant: 0,
                ends: 0..size.area(),
                becomes: man,
            };
            sorts.extend(with_promotions(&plain, size, roster));
            if roster.piece(man.kind).is_pawn() {
                sorts.extend(pawn_sorts(&plain, lineup, size, roster));
            }
        }
    }

    // Except en passant, a capture ends where its victim can stand.
    for sort in &mut sorts {
        if let Some(victim) = sort.victim
            && sort.to_victim == 0
        {
            sort.ends = overlap(&sort.ends, squares_of(lineup.men[victim], size, roster));
        }
    }
    sorts.retain(|sort| !sort.ends.is_empty());
    sorts
}

fn overlap(one: &Range<usize>, other: Range<usize>) -> Range<usize> {
    one.start.max(other.start)..one.end.min(other.end)
}

/// Parts a sort of move into that which leaves the mover as it is, and one for each promotion.
fn with_promotions(sort: &MoveSort, size: BoardSize, roster: &Roster) -> Vec<MoveSort> {
    let role = sort.becomes.role;
    let ends = overlap(&sort.ends, roster.unpromoted_ends(sort.kind, size, role.color()));
    let mut sorts = vec![MoveSort { ends, ..*sort }];
    if roster.promotes(sort.kind) {
        let gait = if sort.victim.is_some() { Gait::Capture } else { Gait::Promotion };
        for &kind in &roster.promotions {
            let ends = overlap(&sort.ends, roster.zone(size, role.color()));
            sorts.push(MoveSort { gait, becomes: Man::new(role, kind), ends, ..*sort });
        }
    }
    sorts
}

/// What a pawn has beside a plain move or capture: the double step and en passant.
fn pawn_sorts(
    plain: &MoveSort,
    lineup: &Lineup,
    size: BoardSize,
    roster: &Roster,
) -> Vec<MoveSort> {
    let pawn = plain.becomes;
    let color = pawn.role.color();
    let Some(victim) = plain.victim.map(|slot| lineup.men[slot]) else {
        let is_enemy_pawn = |man: &Man| man.role != pawn.role && roster.piece(man.kind).is_pawn();
        let is_contested = lineup.men.iter().any(is_enemy_pawn);
        let double_step = |&slant: &i8| MoveSort {
            gait: Gait::DoubleStep,
            slant,
            becomes: if is_contested { Man { is_passant: true, slant, ..pawn } } else { pawn },
            ends: size.rank_of(color, DOUBLE_STEP_RANK),
            ..*plain
        };
        return roster.double_step_slants(size).iter().map(double_step).collect();
    };
    if !victim.is_passant {
        return Vec::new();
    }
    let one_rank = isize::from(size.files());
    let back = if pawn.role == Role::Attacker { -one_rank } else { one_rank };
    let to_victim = back - isize::from(victim.slant);
    let ends = size.rank_of(!color, DOUBLE_STEP_RANK - 1);
    with_promotions(&MoveSort { to_victim, ends, ..*plain }, size, roster)
}
