//! The positions that an article on an ending shows: its mutual zugzwangs and its longest mates.
//!
//! Both are read off the wins and the losses of the parts with all the men. A table keeps only the losses,
//! so those parts are solved once more, and each stage is inspected as it is finished.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use super::family::ROOT;
use super::layout::Stage;
use super::part::{KING, Need, Role, SLOTS, Squares};
use super::rules::FamilyRules;
use super::sheet::{Column, Goal, Sheet};
use super::solve::Job;
use super::store::Store;
use super::{Listener, Table, Value};
use crate::bits::WIDEST;
use crate::castling::Rights;
use crate::position::cell_of;
use crate::{Color, Error, Position};

/// About what one position takes, with its share of a tree.
const BYTES_PER_POSITION: u64 = 64;

/// A placement in which either side would do better if the other had to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Zugzwang {
    /// With White to move.
    pub position: Position,
    /// White's draw or loss, if White is to move.
    pub white_to_move: Value,
    /// Black's draw or loss, if Black is to move.
    pub black_to_move: Value,
}

/// A man's cell and its square.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Placed {
    cell: u8,
    square: u8,
}

/// White's king, Black's, and then the other men in order. A slot with no man has the cell 0.
type Placement = [Placed; SLOTS + 2];

#[derive(Default)]
pub(super) struct Highlights {
    /// The values with White to move, and with Black to move.
    zugzwangs: BTreeMap<Placement, [Value; 2]>,
    longest_mates: BTreeSet<Placement>,
}

impl Highlights {
    pub(super) fn memory(&self) -> u64 {
        (self.zugzwangs.len() + self.longest_mates.len()) as u64 * BYTES_PER_POSITION
    }
}

impl Table {
    /// The mutual zugzwangs with all the men, without the move limit. Of mirror images there is one, and so there
    /// is of two that differ only in the colours.
    ///
    /// The first call takes about as long as making the table did; see [`Question::Highlights`](crate::Question::Highlights).
    ///
    /// ```
    /// use nemoroth_endgame::{BoardSize, Table};
    ///
    /// let table = Table::new(BoardSize::CHESS, &["pawn".parse()?], &Default::default())?;
    /// assert_eq!(table.zugzwangs()?.len(), 80);
    /// # Ok::<(), nemoroth_endgame::Error>(())
    /// ```
    pub fn zugzwangs(&self) -> Result<impl ExactSizeIterator<Item = Zugzwang>, Error> {
        let all = &self.highlights(&mut |_| ControlFlow::Continue(()))?.zugzwangs;
        Ok(all.iter().map(|(placement, &[white_to_move, black_to_move])| Zugzwang {
            position: self.position_of(placement),
            white_to_move,
            black_to_move,
        }))
    }

    /// Every position in which White, to move, has its longest mate, without mirror images. It shares
    /// its work with [`zugzwangs`](Table::zugzwangs).
    pub fn longest_mates(&self) -> Result<impl ExactSizeIterator<Item = Position>, Error> {
        let all = &self.highlights(&mut |_| ControlFlow::Continue(()))?.longest_mates;
        Ok(all.iter().map(|placement| self.position_of(placement)))
    }

    pub(super) fn highlights(&self, listener: Listener<'_>) -> Result<&Highlights, Error> {
        if let Some(known) = self.highlights.get() {
            return Ok(known);
        }
        let found = self.find_highlights(listener)?;
        Ok(self.highlights.get_or_init(|| found))
    }

    fn find_highlights(&self, listener: Listener<'_>) -> Result<Highlights, Error> {
        let plan = &self.plan;
        let mut options = self.options.clone();
        options.tablebase = None;
        // A file of version 1 lacks the wins that the defender's captures and promotions lead to.
        let lacks_wins = |need: Need| {
            let summary = self.summary(need.part)?;
            let has_mates = summary.longest().is_some();
            Ok::<_, Error>(need.role == Role::Defender && has_mates && !summary.has_wins)
        };
        let parts =
            plan.family.in_order([ROOT].into_iter().chain(plan.blacks_part()), lacks_wins)?;

        let finder = Finder { table: self, rules: FamilyRules::new(plan), found: Mutex::default() };
        let job = Job {
            plan,
            options: &options,
            store: &Store::new(plan, Goal::Mate, &options),
            to_mate: Some(&self.store),
            inspector: Some(&|part, stage, sheets| finder.inspect(part, stage, sheets)),
        };
        job.run(&parts, listener)?;

        let mut found = finder.found.into_inner().unwrap_or_else(PoisonError::into_inner);
        if plan.blacks_part() == Some(ROOT) {
            found.zugzwangs.retain(|placement, &mut [white_to_move, black_to_move]| {
                let is_first = || *placement <= self.first_image(self.reversed(*placement));
                black_to_move != Value::Draw && (white_to_move == Value::Draw || is_first())
            });
        }
        Ok(found)
    }

    /// The same placement with the colours exchanged and the board turned.
    fn reversed(&self, placement: Placement) -> Placement {
        let last = (self.size().area() - 1) as u8;
        let mut reversed = placement;
        for man in reversed.iter_mut().filter(|man| man.cell != 0) {
            *man = Placed { cell: man.cell ^ (b'a' ^ b'A'), square: last - man.square };
        }
        reversed.swap(0, 1);
        reversed
    }

    /// The mirror image that stands for all those of a placement.
    fn first_image(&self, placement: Placement) -> Placement {
        let transforms = &self.plan.family.parts[ROOT].layout.symmetry.transforms;
        let images = transforms.iter().map(|transform| {
            let mut image = placement;
            for man in image.iter_mut().filter(|man| man.cell != 0) {
                man.square = transform.forward[usize::from(man.square)];
            }
            image[2..].sort_unstable();
            image
        });
        images.min().unwrap_or(placement)
    }

    fn position_of(&self, placement: &Placement) -> Position {
        let mut cells = [0; 256];
        for man in placement.iter().filter(|man| man.cell != 0) {
            cells[usize::from(man.square)] = man.cell;
        }
        Position {
            size: self.size(),
            cells,
            turn: Color::White,
            passant: None,
            castling: Rights::NONE,
            halfmove_clock: 0,
            move_number: 1,
        }
    }
}

struct Finder<'a> {
    table: &'a Table,
    rules: FamilyRules<'a, WIDEST>,
    found: Mutex<Highlights>,
}

impl Finder<'_> {
    fn inspect(&self, part: usize, stage: &Stage, sheets: &[Arc<Sheet>; 3]) -> Result<(), Error> {
        let table = self.table;
        let is_whites = part == ROOT;
        let is_blacks = Some(part) == table.plan.blacks_part();
        if !is_whites && !is_blacks {
            return Ok(());
        }
        let rules = self.rules.of_part(&table.plan.family.parts[part]);
        let layout = &rules.part.layout;
        let wins = &sheets[Column::Wins as usize];
        let losses = &sheets[Column::Losses as usize];
        let longest = table.stats().longest_mate().filter(|_| is_whites);
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);

        for row in 0..layout.rows() {
            let squares = layout.array(stage, row);
            if !layout.is_stored(squares) {
                continue;
            }
            let before = found.memory();
            for king in rules.unchecked(squares).squares() {
                let entry = row * layout.row_length + king;
                let win = wins.get(entry);
                if Some(win) == longest {
                    found
                        .longest_mates
                        .insert(table.first_image(self.placement(part, squares, king)));
                }
                let Some(moves) = losses.get(entry).checked_sub(1).filter(|_| win == 0) else {
                    continue;
                };
                let mut note = |placement: Placement, loser: Color| {
                    let values = found.zugzwangs.entry(table.first_image(placement));
                    values.or_insert([Value::Draw; 2])[loser as usize] =
                        Value::Loss { plies: 2 * moves };
                };
                let placement = self.placement(part, squares, king);
                if is_whites {
                    note(placement, Color::Black);
                }
                if is_blacks {
                    note(table.reversed(placement), Color::White);
                }
            }
            if found.memory() > before {
                table.options.check_memory(found.memory())?;
            }
        }
        Ok(())
    }

    /// An array and the defender's king, with the attacker as White.
    fn placement(&self, part: usize, squares: Squares, king: usize) -> Placement {
        let plan = &self.table.plan;
        let mut placement = Placement::default();
        placement[0] = Placed { cell: b'K', square: squares[KING] };
        placement[1] = Placed { cell: b'k', square: king as u8 };
        for (slot, man) in plan.family.parts[part].lineup.men.iter().enumerate() {
            let cell = cell_of(plan.referee.roster.letter(man.kind) as u8, man.role.color());
            placement[2 + slot] = Placed { cell, square: squares[slot] };
        }
        placement
    }
}
