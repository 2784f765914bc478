//! The steps of making a table, each for one slice.

use std::mem::take;

use super::batch::Batch;
use super::escape::Escapes;
use super::losses::{Losses, zeros};
use super::part::Role;
use super::rules::men;
use super::workers::Slice;
use crate::Error;
use crate::bits::Bits;

/// The positions of a slice in which the defender has no move.
pub(super) struct Ends<const W: usize> {
    /// The checkmates, with the stalemates if those lose.
    pub(super) lost: Vec<Batch<W>>,
    pub(super) stalemates: u64,
}

impl<const W: usize> Slice<'_, W> {
    /// Closes the squares that make a position illegal with the attacker to move, and counts the others.
    pub(super) fn close_illegal(self, closed: &mut Vec<u64>) -> Result<u64, Error> {
        let Slice { rules, king } = self;
        *closed = zeros(rules.part.arrays * W)?;
        let closed = closed.as_chunks_mut::<W>().0;
        let mut legal = 0;
        rules.part.each_array(king, |array, squares| {
            let unchecked = rules.unchecked(squares);
            legal += unchecked.len();
            closed[array] = (!unchecked).0;
        });
        Ok(legal)
    }

    /// Finds the checkmates and the stalemates, and stores those that are lost.
    pub(super) fn find_ends(
        self,
        closed: &[Vec<u64>],
        stalemate_wins: bool,
        losses: &mut Losses,
    ) -> Result<Ends<W>, Error> {
        let Slice { rules, king } = self;
        let escapes = Escapes::new(rules, king, closed);
        let mut lost = Vec::new();
        let mut stalemates = 0;
        if rules.part.has_turn(Role::Defender) {
            rules.part.each_array(king, |array, squares| {
                let stuck = escapes.cornered(squares, rules.standing(squares));
                if stuck.is_empty() {
                    return;
                }
                let stalemated = stuck & rules.unchecked(squares);
                stalemates += stalemated.len();
                let kings = if stalemate_wins { stuck } else { stuck & !stalemated };
                if !kings.is_empty() {
                    lost.push(Batch::new(array, squares, kings));
                }
            });
        }
        losses.mark(rules.part, rules.common.family.size, &lost, 0)?;
        Ok(Ends { lost, stalemates })
    }

    /// Finds the new wins, in which the attacker has a move to one of the `lost` positions, and
    /// closes their squares.
    pub(super) fn find_wins(
        self,
        lost: &[Vec<Batch<W>>],
        closed: &mut [u64],
        reached: &mut [Bits<W>],
    ) -> Vec<Batch<W>> {
        let Slice { rules, king } = self;
        let links = &rules.part.links[Role::Attacker as usize];
        let is_marked = rules.take_back(king, Role::Attacker, links, lost, reached);
        if is_marked { self.close_reached(closed, reached) } else { Vec::new() }
    }

    /// Closes the `reached` squares, and returns those that were open: the new wins.
    pub(super) fn close_reached(
        self,
        closed: &mut [u64],
        reached: &mut [Bits<W>],
    ) -> Vec<Batch<W>> {
        let closed = closed.as_chunks_mut::<W>().0;
        let mut won = Vec::new();
        self.rules.part.drain(self.king, reached, |array, squares, kings| {
            let kings = kings & !Bits(closed[array]);
            if !kings.is_empty() {
                closed[array] = (Bits(closed[array]) | kings).0;
                won.push(Batch::new(array, squares, kings));
            }
        });
        won
    }

    /// Finds and stores the losses in so many `moves`: the defender has a move to one of the positions
    /// that were just `won`, and no escape. Until now that move was an escape, so none is found twice.
    pub(super) fn find_losses(
        self,
        moves: u32,
        won: &[Vec<Batch<W>>],
        closed: &[Vec<u64>],
        losses: &mut Losses,
        reached: &mut [Bits<W>],
    ) -> Result<Vec<Batch<W>>, Error> {
        let Slice { rules, king } = self;
        let part = rules.part;
        let family = rules.common.family;
        let escapes = Escapes::new(rules, king, closed);
        let mut lost = Vec::new();

        // A bare king's steps, which are its first link, lead back to the very arrays that were just
        // won. It is faster to go through those than to mark them.
        let is_bare = part.lineup.men.iter().all(|man| man.role == Role::Attacker);
        let links =
            part.links[Role::Defender as usize].get(usize::from(is_bare)..).unwrap_or_default();
        let is_marked = rules.take_back(king, Role::Defender, links, won, reached);
        if is_bare {
            for &batch in &won[family.home(part, king).slice] {
                let marked = if is_marked { take(&mut reached[batch.array()]) } else { Bits::NONE };
                let kings = rules.origins(batch.kings, men(batch.squares)) | marked;
                escapes.add_if_lost(Batch::new(batch.array(), batch.squares, kings), &mut lost);
            }
        }
        if is_marked {
            part.drain(king, reached, |array, squares, kings| {
                escapes.add_if_lost(Batch::new(array, squares, kings), &mut lost)
            });
        }
        losses.mark(part, family.size, &lost, moves)?;
        Ok(lost)
    }
}
