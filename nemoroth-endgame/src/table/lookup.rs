//! Finding a position's entry.

use super::family::Home;
use super::losses::Losses;
use super::part::{KING, Lineup, Man, Part, Role, Squares};
use super::{Plan, Table};
use crate::bits::Bits;
use crate::position::color_of;
use crate::{Color, Error, Position};

/// A position as the part that asks for one side's wins sees it.
struct Place<'a> {
    /// The part's number in the family.
    number: usize,
    part: &'a Part,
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
    fn place(&self, position: &Position, attacker: Color) -> Option<Place<'_>> {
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
        let number = self.family.find(&lineup)?;
        let own_king = oriented(position.king(attacker)) as u8;
        let squares =
            std::array::from_fn(|slot| men.get(slot).map_or(own_king, |placed| placed.square));
        Some(Place {
            number,
            part: &self.family.parts[number],
            squares,
            king: oriented(position.king(!attacker)),
        })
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

    /// The entry of `losses` for the men as they stand, if the side to move loses.
    pub(super) fn stored_loss(&self, losses: &[Losses], position: &Position) -> Option<u32> {
        let Place { part, squares, king, .. } = self.place(position, !position.turn)?;
        let Home { slice, transform } = self.family.home(part, squares[KING].into());
        let array = part.array(squares.map(|square| transform.forward[usize::from(square)]));
        losses[slice].get(array * self.family.size.area() + usize::from(transform.forward[king]))
    }
}

impl Table {
    pub(super) fn has_losses(&self, part: &Part) -> bool {
        self.contents.losses[part.slices.clone()].iter().any(|losses| !losses.planes.is_empty())
    }

    /// Whether these men, or any that they can turn into, have a position that is lost.
    pub(crate) fn has_mates(&self, position: &Position) -> bool {
        let places = Color::ALL.into_iter().filter_map(|color| self.plan.place(position, color));
        let mut found: Vec<usize> = places.map(|place| place.number).collect();
        let mut next = 0;
        while let Some(&number) = found.get(next) {
            let part = &self.plan.family.parts[number];
            if self.has_losses(part) {
                return true;
            }
            for link in part.links.iter().flatten() {
                if !found.contains(&link.target.part) {
                    found.push(link.target.part);
                }
            }
            next += 1;
        }
        false
    }

    /// Counts the wins of White's pieces of these letters against a bare king, if the table has them.
    pub(crate) fn win_counter(&self, letters: &[u8]) -> Option<WinCounter<'_>> {
        let family = &self.plan.family;
        let roster = &self.referee().roster;
        let man = |&letter: &u8| Some(Man::new(Role::Attacker, roster.kind(letter.into())?));
        let mut men: Vec<Man> = letters.iter().map(man).collect::<Option<_>>()?;
        let mut order: Vec<usize> = (0..men.len()).collect();
        order.sort_by_key(|&index| men[index]);
        men.sort_unstable();
        let kings = Color::ALL.map(|color| roster.king(color));
        let number = family.find(&Lineup { kings, men })?;
        Some(WinCounter {
            table: self,
            part: &family.parts[number],
            order,
            words: self.size().area().div_ceil(64),
        })
    }
}

/// Counts White's wins against a bare king, with White to move.
pub(crate) struct WinCounter<'a> {
    table: &'a Table,
    part: &'a Part,
    /// For each slot, the index of its piece among the letters that were given.
    order: Vec<usize>,
    /// The words that the table has for a set of squares.
    words: usize,
}

impl WinCounter<'_> {
    /// On how many of the `bare_kings` squares, which must be legal, Black is lost if White's king
    /// and pieces stand so.
    #[inline]
    pub(crate) fn count(&self, king: usize, pieces: [usize; 2], bare_kings: Bits) -> u64 {
        let Home { slice, transform } = self.table.plan.family.home(self.part, king);
        let square_of = |slot: usize| self.order.get(slot).map_or(king, |&index| pieces[index]);
        let squares = std::array::from_fn(|slot| transform.forward[square_of(slot)]);
        let stored = &self.table.contents.closed[slice][self.part.array(squares) * self.words..];
        let mut closed = Bits::NONE;
        closed.0[..self.words].copy_from_slice(&stored[..self.words]);
        if transform.is_identity {
            return (closed & bare_kings).len();
        }
        let is_won = |&square: &usize| closed.has(transform.forward[square].into());
        bare_kings.squares().filter(is_won).count() as u64
    }
}
