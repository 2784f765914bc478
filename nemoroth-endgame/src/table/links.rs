//! The sorts of move that the men of a part have. Each becomes one of its links.
//!
//! A pawn that may be taken en passant is a man of its own kind. Like a capture or a promotion, its
//! double step then leads to another part, and every reply leads out of that.

use std::iter::once;
use std::ops::Range;

use super::part::{KING, Lineup, Man, Role};
use crate::BoardSize;
use crate::reach::Gait;
use crate::roster::{Kind, Roster};

/// The rank on which a double step ends, counted from 0 for the pawn's own back rank.
const DOUBLE_STEP_RANK: u8 = 3;

/// A [`Link`](super::part::Link), before the part that it leads to is known.
#[derive(Clone)]
pub(super) struct MoveSort {
    pub(super) mover: usize,
    pub(super) kind: Kind,
    pub(super) gait: Gait,
    pub(super) victim: Option<usize>,
    pub(super) to_victim: isize,
    pub(super) ends: Range<usize>,
    /// What the mover is after the move.
    pub(super) becomes: Man,
}

/// The squares on which a man can stand.
pub(super) fn squares_of(man: Man, size: BoardSize, roster: &Roster) -> Range<usize> {
    if man.is_passant {
        size.rank_of(man.role.color(), DOUBLE_STEP_RANK)
    } else if roster.piece(man.kind).is_pawn() {
        size.inner_ranks()
    } else {
        0..size.area()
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
                ends: squares_of(man, size, roster),
                becomes: man,
            };
            sorts.push(plain.clone());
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
            let stands = squares_of(lineup.men[victim], size, roster);
            sort.ends = sort.ends.start.max(stands.start)..sort.ends.end.min(stands.end);
        }
    }
    sorts.retain(|sort| !sort.ends.is_empty());
    sorts
}

/// What a pawn has beside a plain move or capture: promotions, the double step and en passant.
fn pawn_sorts(
    plain: &MoveSort,
    lineup: &Lineup,
    size: BoardSize,
    roster: &Roster,
) -> Vec<MoveSort> {
    let pawn = plain.becomes;
    let color = pawn.role.color();
    let mut sorts = Vec::new();

    for &kind in &roster.promotions {
        let last_rank = size.rank_of(!color, 0);
        sorts.push(MoveSort { becomes: Man { kind, ..pawn }, ends: last_rank, ..*plain });
    }

    let fourth_rank = size.rank_of(color, DOUBLE_STEP_RANK);
    let has_room_for_double_step = size.inner_ranks().contains(&fourth_rank.start);
    if plain.victim.is_none() && has_room_for_double_step {
        let is_enemy_pawn = |man: &Man| man.role != pawn.role && roster.piece(man.kind).is_pawn();
        let becomes = Man { is_passant: lineup.men.iter().any(is_enemy_pawn), ..pawn };
        sorts.push(MoveSort { gait: Gait::DoubleStep, becomes, ends: fourth_rank, ..*plain });
    }

    if plain.victim.is_some_and(|victim| lineup.men[victim].is_passant) {
        let one_rank = isize::from(size.files());
        let to_victim = if pawn.role == Role::Attacker { -one_rank } else { one_rank };
        let passed_rank = size.rank_of(!color, DOUBLE_STEP_RANK - 1);
        sorts.push(MoveSort { to_victim, ends: passed_rank, ..*plain });
    }
    sorts
}
