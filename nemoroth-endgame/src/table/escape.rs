//! Whether the defender still has a move that does not lose.
//!
//! This takes the place of H. G. Muller's counting of escapes. A count becomes the set of squares
//! that are still open, so one operation serves every square of the defender's king.

use super::batch::Batch;
use super::family::Home;
use super::part::{KING, Link, Role, Squares, offset};
use super::rules::{PartRules, men};
use crate::bits::Bits;
use crate::reach::Fan;
use crate::symmetry::Transform;

/// A link of the defender's, from one slice.
struct Exit<'a, const W: usize> {
    link: &'a Link,
    /// The mover's routes from each square; for the king, towards each square.
    fans: &'a [Fan<W>],
    /// The closed squares of the slice that the link leads to.
    closed: &'a [[u64; W]],
    /// The bias of that slice's part.
    bias: usize,
    /// How the board is turned or mirrored in that slice.
    transform: &'a Transform,
    /// Whether it is not turned at all, and the move may end on any square. That allows a faster loop.
    is_direct: bool,
}

impl<const W: usize> Exit<'_, W> {
    /// The king's squares with which the defender has escaped, if the move leads to this array.
    #[inline(always)]
    fn open(&self, squares: Squares) -> Bits<W> {
        let at =
            |squares| !Bits(self.closed[offset(squares, self.link.target.strides) - self.bias]);
        if self.transform.is_identity {
            return at(squares);
        }
        let turned = squares.map(|square| self.transform.forward[usize::from(square)]);
        self.transform.restore(at(turned))
    }
}

pub(super) struct Escapes<'a, const W: usize> {
    rules: &'a PartRules<'a, W>,
    exits: Vec<Exit<'a, W>>,
}

impl<'a, const W: usize> Escapes<'a, W> {
    /// `closed` has, for each of the family's slices and each array, the king's squares that are no
    /// escape: the position is illegal or won, or the square is off the board.
    pub(super) fn new(
        rules: &'a PartRules<'a, W>,
        king: usize,
        closed: &'a [Vec<u64>],
    ) -> Escapes<'a, W> {
        let family = rules.common.family;
        let exit = |link: &'a Link| {
            let target = &family.parts[link.target.part];
            let Home { slice, transform } = family.home(target, king);
            let reach = rules.common.reach(link.kind, Role::Defender);
            let fans =
                if link.mover == KING { reach.back(link.gait) } else { reach.forth(link.gait) };
            let closed = closed[slice].as_chunks().0;
            Exit {
                link,
                fans,
                closed,
                bias: target.bias,
                transform,
                is_direct: transform.is_identity && link.ends == (0..family.size.area()),
            }
        };
        Escapes {
            rules,
            exits: rules.part.links[Role::Defender as usize].iter().map(exit).collect(),
        }
    }

    /// Adds to `lost` those of some positions that are legal and have no escape.
    #[inline(always)]
    pub(super) fn add_if_lost(&self, batch: Batch<W>, lost: &mut Vec<Batch<W>>) {
        let kings = self.cornered(batch.squares, batch.kings);
        if !kings.is_empty() {
            let kings = kings & self.rules.standing(batch.squares);
            if !kings.is_empty() {
                lost.push(Batch::new(batch.array(), batch.squares, kings));
            }
        }
    }

    /// Those of the king's squares with which the defender has no escape.
    #[inline(always)]
    pub(super) fn cornered(&self, squares: Squares, mut kings: Bits<W>) -> Bits<W> {
        let men = men(squares);
        for exit in &self.exits {
            let &Link { mover, victim, to_victim, ref ends, .. } = exit.link;
            let moved = |to: usize| {
                let mut moved = squares;
                moved[mover] = to as u8;
                exit.open(moved)
            };
            match (mover, victim.map(|slot| usize::from(squares[slot]))) {
                // The king steps to an empty square.
                (KING, None) => kings &= !self.rules.origins(exit.open(squares), men),
                // The king captures.
                (KING, Some(to)) => {
                    let takers = exit.fans[to].ends(men) & kings;
                    if !takers.is_empty() && exit.open(squares).has(to) {
                        kings &= !takers;
                    }
                }
                // Another man moves to an empty square.
                (_, None) if exit.is_direct => {
                    let from = usize::from(squares[mover]);
                    let stride = exit.link.target.strides[mover];
                    let without_mover =
                        offset(squares, exit.link.target.strides) - from * stride - exit.bias;
                    exit.fans[from].each(men, |to, open| {
                        kings &= !open | Bits(exit.closed[without_mover + to * stride])
                    });
                }
                (_, None) => exit.fans[usize::from(squares[mover])].each(men, |to, open| {
                    if kings.meets(open) && ends.contains(&to) {
                        kings &= !(open & moved(to));
                    }
                }),
                // Another man captures.
                (_, Some(victim)) => {
                    let to = victim.wrapping_add_signed(-to_victim);
                    let open = exit.fans[usize::from(squares[mover])].open_to(to, men);
                    if kings.meets(open) && ends.contains(&to) {
                        kings &= !(open & moved(to));
                    }
                }
            }
            if kings.is_empty() {
                break;
            }
        }
        kings
    }
}
