//! Finding a position's entry.

use std::sync::Arc;

use super::layout::{Layout, Location};
use super::part::{Lineup, Man, Role, Squares};
use super::sheet::{Column, Sheet};
use super::store::Store;
use super::{Plan, Table};
use crate::bits::Bits;
use crate::position::color_of;
use crate::{Color, Error, Position};

/// A position as the part that asks for one side's wins sees it.
pub(super) struct Place {
    /// The part's number in the family.
    pub(super) part: usize,
    squares: Squares,
    /// The square of the defender's king.
    king: usize,
}

/// A man on a square. These sort into the order of a part's slots.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Placed {
    man: Man,
    square: u8,
}

impl Plan {
    pub(super) fn place(&self, position: &Position, attacker: Color) -> Option<Place> {
        let roster = &self.referee.roster;
        let last = position.size.area() - 1;
        let oriented =
            |square: usize| if attacker == Color::White { square } else { last - square };
        let mut men = Vec::new();
        for (square, &cell) in position.cells[..=last].iter().enumerate() {
            if ![0, b'K', b'k'].contains(&cell) {
                let role = if color_of(cell) == attacker { Role::Attacker } else { Role::Defender };
                let kind = roster.kind(cell.to_ascii_uppercase().into())?;
                men.push(Placed { man: Man::new(role, kind), square: oriented(square) as u8 });
            }
        }
        men.sort_unstable();
        let kings = [attacker, !attacker].map(|color| roster.king(color));
        let lineup = Lineup { kings, men: men.iter().map(|placed| placed.man).collect() };
        let part = self.family.find(&lineup)?;
        let own_king = oriented(position.king(attacker)) as u8;
        let squares =
            std::array::from_fn(|slot| men.get(slot).map_or(own_king, |placed| placed.square));
        Some(Place { part, squares, king: oriented(position.king(!attacker)) })
    }

    /// Refuses a position that is impossible, or has other men than this ending can come to have.
    pub(super) fn validate(&self, position: &Position) -> Result<(), Error> {
        let own = position.size;
        let size = self.family.size;
        if own != size {
            return Err(Error::Position(format!(
                "the position is on {own}, but the table is for {size}"
            )));
        }
        if Color::ALL.into_iter().all(|color| self.place(position, color).is_none()) {
            let name = |armies: [String; 2]| format!("K{}vK{}", armies[0], armies[1]);
            let found = name(
                Color::ALL.map(|color| position.army(color).map(|(_, letter)| letter).collect()),
            );
            let wanted = name(self.armies.each_ref().map(String::from_iter));
            return Err(Error::Position(format!(
                "the position is {found}, which the table of {wanted} does not have"
            )));
        }
        self.referee.validate_castling(position)?;
        self.referee.validate(position)
    }

    /// The plies of the loss that is stored for a place, if the defender loses.
    pub(super) fn stored_loss(&self, store: &Store, place: &Place) -> Result<Option<u32>, Error> {
        let layout = &self.family.parts[place.part].layout;
        let Some(Location { stage, row, transform }) = layout.locate(place.squares) else {
            return Ok(None);
        };
        let number = row * layout.row_length + usize::from(transform.forward[place.king]);
        let entry = store.loss(self, place.part, stage, number)?;
        Ok(entry.checked_sub(1).map(|steps| steps * store.goal.unit()))
    }
}

impl Table {
    /// Whether the men of these parts, or any that they can turn into, have a position that is lost.
    pub(super) fn leads_to_mates(&self, parts: impl Iterator<Item = usize>) -> Result<bool, Error> {
        for part in self.plan.family.in_order(parts, |_| Ok::<_, Error>(true))? {
            if self.summary(part)?.longest().is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The same for the men of a position.
    pub(crate) fn has_mates(&self, position: &Position) -> Result<bool, Error> {
        let places = Color::ALL.into_iter().filter_map(|color| self.plan.place(position, color));
        self.leads_to_mates(places.map(|place| place.part))
    }

    /// Counts the wins of White's pieces of these letters against a bare king, if the table has them.
    pub(crate) fn win_counter(&self, letters: &[u8]) -> Result<Option<WinCounter<'_>>, Error> {
        let family = &self.plan.family;
        let roster = &self.referee().roster;
        let man = |&letter: &u8| Some(Man::new(Role::Attacker, roster.kind(letter.into())?));
        let Some(mut men) = letters.iter().map(man).collect::<Option<Vec<Man>>>() else {
            return Ok(None);
        };
        let mut order: Vec<usize> = (0..men.len()).collect();
        order.sort_by_key(|&index| men[index]);
        men.sort_unstable();
        let kings = Color::ALL.map(|color| roster.king(color));
        let Some(part) = family.find(&Lineup { kings, men }) else { return Ok(None) };
        let layout = &family.parts[part].layout;
        let closed = match self.store.record(&self.plan, part)? {
            Some(record) => record.sheet(layout, 0, Column::Closed, &mut || Ok(()))?,
            None => Arc::default(),
        };
        Ok(Some(WinCounter { layout, closed, order }))
    }
}

/// Counts White's wins against a bare king, with White to move.
pub(crate) struct WinCounter<'a> {
    layout: &'a Layout,
    /// It is empty if there is no win.
    closed: Arc<Sheet>,
    /// For each slot, the index of its piece among the letters that were given.
    order: Vec<usize>,
}

impl WinCounter<'_> {
    /// On how many of the `bare_kings` squares, which must be legal, Black is lost if White's king
    /// and pieces stand so.
    #[inline]
    pub(crate) fn count(&self, king: usize, pieces: [usize; 2], bare_kings: Bits) -> u64 {
        let square_of = |slot: usize| self.order.get(slot).map_or(king, |&index| pieces[index]);
        let place = self.layout.locate(std::array::from_fn(|slot| square_of(slot) as u8));
        let (Some(plane), Some(Location { row, transform, .. })) =
            (self.closed.planes.first(), place)
        else {
            return 0;
        };
        let row_bytes = Column::Closed.row_bytes(self.layout.row_length);
        let closed = &plane[row * row_bytes..][..row_bytes];
        let is_won = |&square: &usize| {
            let image = usize::from(transform.forward[square]);
            closed[image / 8] >> (image % 8) & 1 == 1
        };
        bare_kings.squares().filter(is_won).count() as u64
    }
}
