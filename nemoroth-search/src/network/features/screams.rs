//! What the enemy's screams would do to a side.

use nemoroth_core::{Position, SquareSet};

use super::Side;

const PUSHES: [(i8, i8); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

#[derive(Default)]
pub(super) struct Screams {
    /// The live pieces, and the Ghast even as a statue, that would be pushed.
    pub(super) pushed: SquareSet,
    /// Those of them that would leave the board.
    pub(super) ejected: SquareSet,
    /// Those that would land on a piece, on ichor or in a gaze.
    pub(super) harmed: SquareSet,
    /// The pieces that the enemy Ghast would trap from where it is pushed.
    pub(super) cornered: SquareSet,
}

impl Screams {
    #[inline(always)]
    pub(super) fn against(side: &Side, enemy: &Side, position: &Position) -> Screams {
        let mut screams = Screams::default();
        let go_aways = enemy.mobility.officers[4] | enemy.mobility.officers[5];
        let hazards = position.occupied() | position.ichorous() | position.gazed();
        let of_interest = position.live(side.color) | side.ghast | enemy.ghast;
        screams.pushed = go_aways.neighbours() & of_interest;
        if screams.pushed.is_empty() {
            return screams;
        }
        let mut ghast_landings = SquareSet::EMPTY;
        for (files, ranks) in PUSHES {
            let pushed = go_aways.offset(files, ranks) & of_interest;
            screams.ejected |= pushed & !SquareSet::ALL.offset(-files, -ranks);
            screams.harmed |= pushed & hazards.offset(-files, -ranks);
            ghast_landings |= (pushed & enemy.ghast).offset(files, ranks);
        }
        for landing in ghast_landings {
            screams.cornered |= side.mobility.cornered_by(landing);
        }
        screams.harmed &= !enemy.ghast;
        screams.pushed &= !enemy.ghast;
        screams.ejected &= !enemy.ghast;
        screams
    }
}

#[cfg(test)]
mod tests {
    use nemoroth_core::Color;

    use super::*;

    #[test]
    fn each_push_is_told_by_where_it_ends() {
        let position: Position = "7h/8/8/3M4/HaH5/1H6/1M6/8 w".parse().unwrap();
        let [white, black] = [Color::White, Color::Black].map(|color| Side::of(&position, color));
        let screams = Screams::against(&white, &black, &position);
        let found = [screams.pushed, screams.ejected, screams.harmed, screams.cornered];
        assert_eq!(format!("{found:?}"), "[{b3, a4, c4}, {a4}, {b3}, {}]");
    }
}
