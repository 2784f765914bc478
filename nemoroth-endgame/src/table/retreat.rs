//! Retrograde analysis: taking moves back from the positions that were decided last.
//!
//! The squares of the defender's king are a bit set, so one operation takes a move back for all of
//! them. A slice gathers from the others and writes only to itself, so threads need no locks.

use super::batch::Batch;
use super::family::Home;
use super::part::{KING, Link, Role, Squares, Target};
use super::rules::{PartRules, men};
use crate::bits::Bits;
use crate::reach::Gait;

impl<const W: usize> PartRules<'_, W> {
    /// Takes back one side's moves from the `decided` positions, which are listed by slice. Those
    /// that this leads to in the slice with the attacker's king on `king` are marked in `reached`, and
    /// illegal ones may be among them. Returns false only if it marked none.
    pub(super) fn take_back(
        &self,
        king: usize,
        role: Role,
        links: &[Link],
        decided: &[Vec<Batch<W>>],
        reached: &mut [Bits<W>],
    ) -> bool {
        let mut any = false;
        for link in links {
            any |= match (link.mover, role, link.victim) {
                (KING, Role::Attacker, _) => {
                    self.take_back_attacking_king(king, link, decided, reached)
                }
                (KING, Role::Defender, None) => {
                    self.take_back_defending_king(king, link, decided, reached)
                }
                (KING, Role::Defender, Some(victim)) => {
                    self.take_back_kings_capture(king, victim, link, decided, reached)
                }
                _ => self.take_back_man(king, role, link, decided, reached),
            };
        }
        any
    }

    /// Each square that the attacker's king can move to is in a slice of its own.
    #[inline(always)]
    fn take_back_attacking_king(
        &self,
        king: usize,
        link: &Link,
        decided: &[Vec<Batch<W>>],
        reached: &mut [Bits<W>],
    ) -> bool {
        let part = self.part;
        let fan = &self.common.reach(link.kind, Role::Attacker).forth(link.gait)[king];
        let is_plain = fan.is_plain();
        let mut any = false;
        for to in fan.all.squares().filter(|to| link.ends.contains(to)) {
            any |= self.gather(
                link,
                to,
                decided,
                #[inline(always)]
                |array, squares, kings| {
                    if part.admits(squares) {
                        let open = if is_plain { kings } else { fan.open_to(to, men(squares)) };
                        reached[array] |= kings & open;
                    }
                },
            );
        }
        any
    }

    /// A move of the defender's king to an empty square leaves the array as it is.
    #[inline(always)]
    fn take_back_defending_king(
        &self,
        king: usize,
        link: &Link,
        decided: &[Vec<Batch<W>>],
        reached: &mut [Bits<W>],
    ) -> bool {
        let part = self.part;
        self.gather(
            link,
            king,
            decided,
            #[inline(always)]
            |array, squares, kings| {
                if part.admits(squares) {
                    reached[array] |= self.origins(kings, men(squares));
                }
            },
        )
    }

    /// The victim is put back where the defender's king stands, so each square gives another array.
    #[inline(always)]
    fn take_back_kings_capture(
        &self,
        king: usize,
        victim: usize,
        link: &Link,
        decided: &[Vec<Batch<W>>],
        reached: &mut [Bits<W>],
    ) -> bool {
        let part = self.part;
        let fans = self.common.reach(link.kind, Role::Defender).back(Gait::Capture);
        self.gather(
            link,
            king,
            decided,
            #[inline(always)]
            |_, mut squares, kings| {
                for to in kings.squares().filter(|to| link.ends.contains(to)) {
                    squares[victim] = to as u8;
                    if part.admits(squares) {
                        reached[part.array(squares)] |= fans[to].ends(men(squares));
                    }
                }
            },
        )
    }

    /// A move or a capture by any man but a king.
    #[inline(always)]
    fn take_back_man(
        &self,
        king: usize,
        role: Role,
        link: &Link,
        decided: &[Vec<Batch<W>>],
        reached: &mut [Bits<W>],
    ) -> bool {
        let part = self.part;
        let mover = link.mover;
        let fans = self.common.reach(link.kind, role).back(link.gait);
        let stride = part.strides[mover];
        self.gather(
            link,
            king,
            decided,
            #[inline(always)]
            |mut array, mut squares, kings| {
                let to = usize::from(squares[mover]);
                if let Some(victim) = link.victim {
                    squares[victim] = to.wrapping_add_signed(link.to_victim) as u8;
                    array = part.array(squares);
                }
                if link.ends.contains(&to) && part.admits(squares) {
                    let without_mover = array.wrapping_sub(to * stride);
                    fans[to].each(men(squares), |from, open| {
                        reached[without_mover.wrapping_add(from * stride)] |= kings & open;
                    });
                }
            },
        )
    }

    /// Visits the decided batches of a link's target that have the attacker's king on `king`, and
    /// returns whether there are any. Each is first put into this part's terms: turned back if it is
    /// stored turned, with its men in the slots that they have here, and with its array's number here.
    #[inline(always)]
    fn gather(
        &self,
        link: &Link,
        king: usize,
        decided: &[Vec<Batch<W>>],
        mut visit: impl FnMut(usize, Squares, Bits<W>),
    ) -> bool {
        let family = self.common.family;
        let target = &family.parts[link.target.part];
        let Home { slice, transform } = family.home(target, king);
        let batches = &decided[slice];
        // The remainder changes no slot, but spares a bounds check.
        let placed =
            |batch: &Batch<W>| link.target.slots.map(|slot| batch.squares[slot % (KING + 1)]);
        let is_numbered_alike =
            std::ptr::eq(target, self.part) && link.target.slots == Target::SAME_SLOTS;
        if transform.is_identity && is_numbered_alike {
            batches.iter().for_each(
                #[inline(always)]
                |batch| visit(batch.array(), batch.squares, batch.kings),
            );
        } else if transform.is_identity {
            for batch in batches {
                let squares = placed(batch);
                visit(self.part.array(squares), squares, batch.kings);
            }
        } else {
            let back = |square: u8| transform.back[usize::from(square)];
            for batch in batches {
                let squares = placed(batch).map(back);
                visit(self.part.array(squares), squares, transform.restore(batch.kings));
            }
        }
        !batches.is_empty()
    }
}
