//! What an array of men means for the defender's king, on all its squares at once.

use super::Plan;
use super::part::{KING, Part, Role, Squares, square_of};
use crate::Piece;
use crate::bits::Bits;
use crate::reach::{Fan, Gait, Reach, Steps};
use crate::roster::Kind;

/// How each kind of man moves on the family's board.
pub(super) struct FamilyRules<'a, const W: usize> {
    plan: &'a Plan,
    pub(super) steps: Steps<W>,
    pub(super) stalemate_wins: bool,
    /// By kind, then by role.
    reach: Vec<[Reach<W>; 2]>,
    /// Likewise.
    charts: Vec<[Option<Box<Chart<W>>>; 2]>,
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
    pub(super) is_chess_king: bool,
}

/// A piece's captures from one square, looked up and not traced. Only a piece whose fans are all
/// [simple](Fan::is_simple) has these, and only on a board of one word.
#[derive(Clone, Copy)]
struct Sight<const W: usize> {
    /// By the square of a man, the ends that it leaves within reach.
    ends: [Bits<W>; 64],
    /// By the end, what [`Fan::open_to`] gives on an empty board.
    open: [Bits<W>; 64],
}

type Chart<const W: usize> = [Sight<W>; 64];

fn chart<const W: usize>(fans: &[Fan<W>]) -> Option<Box<Chart<W>>> {
    if W > 1 || !fans.iter().all(Fan::is_simple) {
        return None;
    }
    let mut chart = vec![Sight { ends: [Bits::NONE; 64], open: [Bits::NONE; 64] }; 64];
    for (sight, fan) in chart.iter_mut().zip(fans) {
        sight.ends = std::array::from_fn(|square| fan.ends(Bits::only(square)));
        fan.each(Bits::NONE, |end, open| sight.open[end] = open);
    }
    chart.into_boxed_slice().try_into().ok()
}

/// A man, and what it attacks.
#[derive(Clone, Copy)]
pub(super) struct Capturer<'a, const W: usize> {
    slot: usize,
    /// Its captures from each square.
    fans: &'a [Fan<W>],
    chart: Option<&'a Chart<W>>,
}

impl<const W: usize> Capturer<'_, W> {
    #[inline(always)]
    fn square(&self, squares: Squares) -> usize {
        square_of(squares, self.slot).into()
    }

    /// The squares that it attacks in an array.
    #[inline(always)]
    fn ends(&self, squares: Squares, men: Bits<W>) -> Bits<W> {
        let from = self.square(squares);
        let Some(chart) = self.chart else { return self.fans[from].ends(men) };
        let ends = &chart[from % 64].ends;
        squares.iter().fold(!Bits::NONE, |all, &man| all & ends[usize::from(man) % 64])
    }

    /// The squares of the defender's king with which it attacks one square.
    #[inline(always)]
    pub(super) fn open_to(&self, squares: Squares, end: usize, men: Bits<W>) -> Bits<W> {
        let from = self.square(squares);
        let Some(chart) = self.chart else { return self.fans[from].open_to(end, men) };
        let open = chart[from % 64].open[end % 64];
        if men.meets(!open) { Bits::NONE } else { open }
    }
}

/// The squares that an array's men occupy.
#[inline(always)]
pub(super) fn men<const W: usize>(squares: Squares) -> Bits<W> {
    squares.into_iter().map(usize::from).collect()
}

impl<'a, const W: usize> FamilyRules<'a, W> {
    pub(super) fn new(plan: &'a Plan) -> FamilyRules<'a, W> {
        let size = plan.family.size;
        let roster = &plan.referee.roster;
        let both = |kind| Role::ALL.map(|role| Reach::new(size, roster, kind, role.color()));
        let reach: Vec<_> = roster.kinds().map(both).collect();
        let charts =
            |both: &[Reach<W>; 2]| both.each_ref().map(|it| chart(it.forth(Gait::Capture)));
        FamilyRules {
            plan,
            steps: Steps::new(size),
            stalemate_wins: plan.variant.stalemate_wins,
            charts: reach.iter().map(charts).collect(),
            reach,
        }
    }

    #[inline(always)]
    pub(super) fn reach(&self, kind: Kind, role: Role) -> &Reach<W> {
        &self.reach[usize::from(kind)][role as usize]
    }

    pub(super) fn capturer(&self, slot: usize, kind: Kind, role: Role) -> Capturer<'_, W> {
        Capturer {
            slot,
            fans: self.reach(kind, role).forth(Gait::Capture),
            chart: self.charts[usize::from(kind)][role as usize].as_deref(),
        }
    }

    pub(super) fn of_part(&'a self, part: &'a Part) -> PartRules<'a, W> {
        let [attacking_king, king] = part.lineup.kings;
        let army = |role| {
            let men = part.lineup.men.iter().enumerate().filter(move |(_, man)| man.role == role);
            men.map(move |(slot, man)| self.capturer(slot, man.kind, role))
        };
        let attacking_king = self.capturer(KING, attacking_king, Role::Attacker);
        PartRules {
            common: self,
            part,
            attackers: army(Role::Attacker).chain([attacking_king]).collect(),
            defenders: army(Role::Defender).collect(),
            king: self.reach(king, Role::Defender),
            is_chess_king: *self.plan.referee.roster.piece(king) == Piece::orthodox('K'),
        }
    }
}

impl<const W: usize> PartRules<'_, W> {
    /// The squares that an array leaves free: none, if two of its `men` share one.
    #[inline(always)]
    pub(super) fn free(&self, men: Bits<W>) -> Bits<W> {
        let is_apart = men.len() as usize == self.part.lineup.men.len() + 1;
        if is_apart { self.common.steps.board & !men } else { Bits::NONE }
    }

    /// Where the king may stand with the attacker to move: on a free square that is not attacked.
    #[inline(always)]
    pub(super) fn unchecked(&self, squares: Squares) -> Bits<W> {
        let men = men(squares);
        let mut unchecked = self.free(men);
        for man in &self.attackers {
            unchecked &= !man.ends(squares, men);
        }
        unchecked
    }

    /// Where it may stand with the defender to move: on a free square, with the attacker not in check.
    #[inline(always)]
    pub(super) fn standing(&self, squares: Squares) -> Bits<W> {
        let men = men(squares);
        self.free(men) & !self.threatening(squares[KING].into(), squares, men)
    }

    /// The king's squares with which the defender attacks the `target`, by the king or by another man.
    #[inline(always)]
    fn threatening(&self, target: usize, squares: Squares, men: Bits<W>) -> Bits<W> {
        let mut threatening = self.king.back(Gait::Capture)[target].ends(men);
        for man in &self.defenders {
            threatening |= man.open_to(squares, target, men);
        }
        threatening
    }

    /// The king's squares with which no man attacks one of the other side.
    #[inline(always)]
    pub(super) fn quiet(&self, squares: Squares) -> Bits<W> {
        let men = men(squares);
        let mut quiet = self.unchecked(squares);
        for attacker in &self.attackers {
            quiet &= !self.threatening(attacker.square(squares), squares, men);
            for prey in &self.defenders {
                quiet &= !attacker.open_to(squares, prey.square(squares), men);
            }
        }
        quiet
    }

    /// The squares from which the king can move to one of these.
    pub(super) fn origins(&self, ends: Bits<W>, men: Bits<W>) -> Bits<W> {
        let fans = self.king.back(Gait::Move);
        ends.squares().fold(Bits::NONE, |all, end| all | fans[end].ends(men))
    }
}
