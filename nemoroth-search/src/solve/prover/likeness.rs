//! The ways in which two positions can be alike. A proof has thousands that differ only in pieces
//! far from the fight, and each view of the board leaves out other pieces.

use nemoroth_core::{Color, PieceKind, Position, SquareSet};

use crate::forcing::officers;

pub(super) const VIEWS: usize = 8;

/// A hash of each view.
#[derive(Clone, Copy, Default)]
pub(super) struct Likeness(pub(super) [u64; VIEWS]);

#[derive(Clone, Copy)]
struct View(u64);

impl View {
    #[inline(always)]
    fn with(self, squares: SquareSet) -> View {
        let product = (self.0 ^ squares.bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        View((product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(32))
    }
}

impl Likeness {
    /// Positions with different salts are never alike.
    #[inline(always)]
    pub(super) fn of(position: &Position, attacker: Color, salt: u64) -> Likeness {
        let attackers = position.live(attacker);
        let defenders = position.live(!attacker);
        let attacking_officers = officers(position, attacker);
        let blocked = position.occupied() | position.ichorous();
        let compelled = position.compelled_squares(!attacker);
        let attacking_range = position.range(attacker);
        let defending_range = position.range(!attacker);
        let fight = attacking_range | attacking_range.neighbours();

        let turn = View(!salt ^ position.turn() as u64).with(SquareSet::EMPTY);
        let ghasts = turn.with(attacking_range).with(defending_range);
        // Most attacks are made by the Ghast, and by screams that push it.
        let weapons = ghasts.with(position.live_of(attacker, PieceKind::GoAway));
        let views = [
            ghasts.with(attackers),
            ghasts.with(defenders),
            weapons.with(attacking_officers).with(officers(position, !attacker)),
            weapons.with(compelled),
            weapons.with(defenders & attacking_range).with(blocked & attacking_range),
            ghasts.with(attackers & defending_range).with(blocked & defending_range),
            weapons.with(attacking_officers).with(defenders & fight).with(blocked & fight),
            ghasts.with(attackers).with(blocked & !defenders).with(compelled),
        ];
        Likeness(views.map(|View(hash)| hash))
    }
}
