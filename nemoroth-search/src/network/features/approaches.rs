//! What the enemy could do to a side with its second move from now, and how soon a Human can promote.

use nemoroth_core::{Color, Position, Rules, SquareSet};

use super::Side;
use super::tally::Tally;

const EDGE: SquareSet = SquareSet::from_bits(0xff81_8181_8181_81ff);
/// The most steps to promotion that are counted.
const LONGEST_MARCH: usize = 4;

/// `strict-flight` has an older input.
const OPTIONS: [Rules; 5] = [
    Rules::CLOCKWISE,
    Rules::ANY_RELIEF,
    Rules::PUSH_SAVES,
    Rules::STONE_PROMOTES,
    Rules::BOLD_PROMOTION,
];

#[inline(always)]
pub(super) fn word(side: &Side, enemy: &Side, position: &Position) -> u64 {
    let targets = &enemy.mobility.targets;
    let near_leaf_piles = (targets[2] | targets[3]).neighbours();
    let near_go_aways = (targets[4] | targets[5]).neighbours();
    let gazed_later = (enemy.gazes & !position.occupied()).gazes(enemy.color);
    let mut tally = Tally::default();
    for squares in [near_leaf_piles, near_go_aways & EDGE, gazed_later] {
        tally.flag_each(squares, &side.kinds);
    }
    tally.flag(!(near_go_aways & side.ghast).is_empty());
    tally.flag(!(near_go_aways & enemy.ghast).is_empty());
    tally.count(nearness_of_promotion(side, position), LONGEST_MARCH);
    for option in OPTIONS {
        tally.flag(position.rules().contains(option));
    }
    tally.bits
}

/// [`LONGEST_MARCH`] if a Human can promote at once, and one less for each further step by a clear way.
#[inline(always)]
fn nearness_of_promotion(side: &Side, position: &Position) -> usize {
    let barred = position.occupied() | position.gazed() | position.range(!side.color);
    let forward = if side.color == Color::White { 1 } else { -1 };
    let mut front = side.humans;
    let mut has_arrived = false;
    let mut nearness = 0;
    for _ in 0..LONGEST_MARCH {
        let ahead = front.offset(0, forward);
        front = (ahead | ahead.offset(-1, 0) | ahead.offset(1, 0)) & !barred;
        has_arrived |= side.upright(front) >> 56 != 0;
        nearness += usize::from(has_arrived);
    }
    nearness
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn promotion_is_near_only_by_a_clear_way() {
        let nearness = |fen: &str, color| {
            let position: Position = fen.parse().unwrap();
            nearness_of_promotion(&Side::of(&position, color), &position)
        };
        assert_eq!(nearness("8/H7/8/8/7h/8/8/8 w", Color::White), 4);
        assert_eq!(nearness("8/H7/8/8/7h/8/8/8 w", Color::Black), 2);
        assert_eq!(nearness("MM6/H7/8/8/7h/8/8/8 w", Color::White), 0);
    }
}
