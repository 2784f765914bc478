//! What an array of men means for the defender's king, on all its squares at once.

use super::family::Family;
use super::part::{KING, Part, Role, Squares};
use crate::Piece;
use crate::bits::Bits;
use crate::reach::{Fan, Gait, Reach, Steps};
use crate::roster::{Kind, Roster};

/// How each kind of man moves on the family's board.
pub(super) struct FamilyRules<'a, const W: usize> {
    pub(super) family: &'a Family,
    pub(super) steps: Steps<W>,
    /// By kind, then by role.
    reach: Vec<[Reach<W>; 2]>,
    is_chess_king: Vec<bool>,
}

/// The rules as they bear on one part.
pub(super) struct PartRules<'a, const W: usize> {
    pub(super) common: &'a FamilyRules<'a, W>,
    pub(super) part: &'a Part,
    /// The attacker's men, with its king.
    attackers: Vec<Capturer<'a, W>>,
    /// The defender's men, without its king.
    defenders: Vec<Capturer<'a, W>>,
    /// How the defender's king moves.
    king: &'a Reach<W>,
    is_chess_king: bool,
}

/// A man, and what it attacks.
struct Capturer<'a, const W: usize> {
    slot: usize,
    /// Its captures from each square.
    fans: &'a [Fan<W>],
}

impl<const W: usize> Capturer<'_, W> {
    /// Its captures from where it stands in an array.
    #[inline(always)]
    fn fan(&self, squares: Squares) -> &Fan<W> {
        &self.fans[usize::from(squares[self.slot])]
    }
}

/// The squares that an array's men occupy.
#[inline(always)]
pub(super) fn men<const W: usize>(squares: Squares) -> Bits<W> {
    squares.into_iter().map(usize::from).collect()
}

impl<'a, const W: usize> FamilyRules<'a, W> {
    pub(super) fn new(family: &'a Family, roster: &Roster) -> FamilyRules<'a, W> {
        let both = |kind| {
            [Role::Attacker, Role::Defender]
                .map(|role| Reach::new(family.size, roster.piece(kind), role.color()))
        };
        let king = Piece::orthodox('K');
        FamilyRules {
            family,
            steps: Steps::new(family.size),
            reach: roster.kinds().map(both).collect(),
            is_chess_king: roster.kinds().map(|kind| *roster.piece(kind) == king).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn reach(&self, kind: Kind, role: Role) -> &Reach<W> {
        &self.reach[usize::from(kind)][role as usize]
    }

    pub(super) fn of_part(&'a self, part: &'a Part) -> PartRules<'a, W> {
        let [attacking_king, king] = part.lineup.kings;
        let capturer = move |slot, kind, role| Capturer {
            slot,
            fans: self.reach(kind, role).forth(Gait::Capture),
        };
        let army = |role| {
            let men = part.lineup.men.iter().enumerate().filter(move |(_, man)| man.role == role);
            men.map(move |(slot, man)| capturer(slot, man.kind, role))
        };
        let attacking_king = capturer(KING, attacking_king, Role::Attacker);
        PartRules {
            common: self,
            part,
            attackers: army(Role::Attacker).chain([attacking_king]).collect(),
            defenders: army(Role::Defender).collect(),
            king: self.reach(king, Role::Defender),
            is_chess_king: self.is_chess_king[usize::from(king)],
        }
    }
}

impl<const W: usize> PartRules<'_, W> {
    /// Whether two men of an array share a square.
    #[inline(always)]
    fn overlaps(&self, squares: Squares) -> bool {
        let count = self.part.ranges.len();
        (0..count).any(|slot| {
            squares[slot] == squares[KING] || (0..slot).any(|other| squares[other] == squares[slot])
        })
    }

    /// Where the king may stand with the attacker to move: on a free square that is not attacked.
    #[inline(always)]
    pub(super) fn unchecked(&self, squares: Squares) -> Bits<W> {
        if self.overlaps(squares) {
            return Bits::NONE;
        }
        let men = men(squares);
        let attacks = self.attackers.iter().map(|man| man.fan(squares).ends(men));
        self.common.steps.board & !attacks.fold(men, |all, attacks| all | attacks)
    }

    /// Where it may stand with the defender to move: on a free square, with the attacker not in check.
    #[inline(always)]
    pub(super) fn standing(&self, squares: Squares) -> Bits<W> {
        if self.overlaps(squares) {
            return Bits::NONE;
        }
        let men = men(squares);
        self.common.steps.board & !men & !self.threatening(squares[KING].into(), squares, men)
    }

    /// The king's squares with which the defender attacks the `target`, by the king or by another man.
    #[inline(always)]
    fn threatening(&self, target: usize, squares: Squares, men: Bits<W>) -> Bits<W> {
        let by_men = self.defenders.iter().map(|man| man.fan(squares).open_to(target, men));
        by_men.fold(self.king.back(Gait::Capture)[target].ends(men), |all, open| all | open)
    }

    /// The king's squares with which some man attacks one of the other side. Checks on this king are
    /// not counted.
    #[inline(always)]
    pub(super) fn tense(&self, squares: Squares) -> Bits<W> {
        let men = men(squares);
        let mut tense = Bits::NONE;
        for attacker in &self.attackers {
            let from = usize::from(squares[attacker.slot]);
            tense |= self.threatening(from, squares, men);
            for prey in &self.defenders {
                tense |= attacker.fans[from].open_to(squares[prey.slot].into(), men);
            }
        }
        tense
    }

    /// The squares from which the king can move to one of these.
    #[inline(always)]
    pub(super) fn origins(&self, ends: Bits<W>, men: Bits<W>) -> Bits<W> {
        if self.is_chess_king {
            return self.common.steps.neighbours(ends);
        }
        let fans = self.king.back(Gait::Move);
        ends.squares().fold(Bits::NONE, |all, end| all | fans[end].ends(men))
    }
}
