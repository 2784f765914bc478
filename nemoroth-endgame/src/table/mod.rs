//! Distance-to-mate tables, made by retrograde analysis.
//!
//! The files of this folder share these words.
//!
//! | Word | Meaning |
//! |---|---|
//! | attacker, defender | The side whose mates are sought, and the other. The attacker plays up the board, so Black's wins are sought with the board turned. |
//! | lineup | The kinds of the two kings and of the other men, each with its side. |
//! | slot | A man's place in its lineup. |
//! | part | The positions of one lineup. It answers one question: when does the attacker mate? |
//! | family | An ending's parts: one for each side's wins, and likewise for each ending that it can turn into. |
//! | link | One man's moves of one sort, such as a pawn's promotions to a queen. They all lead from one part to one part, often the same. |
//! | slice | A part's positions with the attacker's king on one square. Of squares that are mirror images, only one has a slice. Threads share the work out by slices. |
//! | array | A placement of all the men but the defender's king. That king's squares are the bits of a set, so that one operation serves them all. |
//! | batch | An array with some squares of the defender's king: a few positions that are handled together. |
//! | closed | A square that is no escape for the defender's king: with the attacker to move, the position is won or illegal. |

mod batch;
mod build;
mod census;
mod clock;
mod escape;
mod family;
mod file;
mod links;
mod lookup;
mod losses;
mod metric;
mod notation;
mod parse;
mod part;
mod probe;
mod retreat;
mod rights;
mod rules;
mod start;
mod stats;
mod steps;
mod workers;

use std::fmt;
use std::ops::ControlFlow;

pub use clock::{ClockedTable, Question};
pub use probe::Value;
pub use start::Start;
pub use stats::{Counts, Outlook, Stats};

use crate::referee::Referee;
use crate::roster::Roster;
use crate::{Armies, BoardSize, Color, Error, Legend, Piece, Position, Variant};
use family::Family;
use losses::Losses;
use part::{Lineup, Man, Role, SLOTS};
use rights::CastlingValues;
use start::Sample;

/// The rules of a table, and what making it may use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableOptions {
    /// The number of threads, the caller's included; 1 by default.
    pub threads: usize,
    /// The most memory in MiB; 2048 by default. A larger table is refused at once.
    pub memory_mb: usize,
    /// The kings, stalemate and promotion; by default as in chess.
    pub variant: Variant,
}

impl TableOptions {
    /// The most threads.
    pub const MAX_THREADS: usize = 256;
}

impl Default for TableOptions {
    fn default() -> TableOptions {
        TableOptions { threads: 1, memory_mb: 2048, variant: Variant::default() }
    }
}

/// How far the making of a table has come. Its end is not known in advance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The length in moves of the mates being sought; 0 while setting up.
    pub mate_in: u32,
    /// The share of the legal White-to-move positions that are won so far, from 0 to 1.
    pub won: f64,
}

/// A callback that hears of progress, many times a second, and may cancel the work.
pub(crate) type Listener<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

/// The distance to mate of every position of two kings and up to three other men.
///
/// It also answers after captures and promotions, and with the colours reversed if the kings move
/// alike. Castling is that of chess, on 8×8 only. For the fifty-move rule, see [`ClockedTable`].
pub struct Table {
    plan: Plan,
    contents: Contents,
    /// What later work on it may use.
    options: TableOptions,
    castling_values: CastlingValues,
}

/// All that is known of a table before it is made.
struct Plan {
    /// The letters of White's men and of Black's, beside the kings.
    armies: [Vec<char>; 2],
    legend: Legend,
    variant: Variant,
    referee: Referee,
    family: Family,
}

struct Contents {
    /// For each slice and array, the words of the set of closed squares.
    closed: Vec<Vec<u64>>,
    /// For each slice.
    losses: Vec<Losses>,
    stats: Stats,
    /// By the moves to mate.
    samples: Vec<Vec<Sample>>,
}

impl Plan {
    fn new(
        size: BoardSize,
        armies: [Vec<char>; 2],
        mut legend: Legend,
        variant: &Variant,
    ) -> Result<Plan, Error> {
        Table::check_count(armies[0].len() + armies[1].len())?;
        let roster = Roster::new(armies.iter().flatten().copied(), &mut legend, variant)?;
        // A bare chess king gives no mate, so Black's wins need not be sought.
        let has_black_wins = !armies[1].is_empty() || !variant.has_chess_mates();
        let attackers = if has_black_wins { &Color::ALL[..] } else { &[Color::White] };
        let roots: Vec<_> =
            attackers.iter().map(|&attacker| lineup(&armies, &roster, attacker)).collect();
        let family = Family::new(size, &roster, &roots);
        Ok(Plan {
            armies,
            legend,
            variant: variant.clone(),
            referee: Referee::new(size, roster),
            family,
        })
    }

    /// The part with all the men in which Black attacks, if there is one.
    fn blacks_part(&self) -> Option<usize> {
        self.family.find(&lineup(&self.armies, &self.referee.roster, Color::Black))
    }

    fn make(self, options: &TableOptions, progress: Listener<'_>) -> Result<Table, Error> {
        let contents = self.build(options, progress)?;
        Ok(Table::from_parts(self, contents, options))
    }
}

fn lineup(armies: &[Vec<char>; 2], roster: &Roster, attacker: Color) -> Lineup {
    let army = |color: Color, role| {
        let kinds = armies[color as usize].iter().filter_map(|&letter| roster.kind(letter));
        kinds.map(move |kind| Man::new(role, kind))
    };
    let mut men: Vec<_> =
        army(attacker, Role::Attacker).chain(army(!attacker, Role::Defender)).collect();
    men.sort_unstable();
    Lineup { kings: [attacker, !attacker].map(|color| roster.king(color)), men }
}

impl Table {
    /// The most pieces and pawns of both sides together.
    pub const MAX_PIECES: usize = SLOTS;

    /// Makes the table for these pieces against a bare king. Fairy pieces get letters; see
    /// [`legend`](Table::legend).
    pub fn new(size: BoardSize, pieces: &[Piece], options: &TableOptions) -> Result<Table, Error> {
        Table::new_with(size, pieces, options, |_| ControlFlow::Continue(()))
    }

    /// As [`new`](Table::new), calling `progress` on this thread. A break cancels the work.
    pub fn new_with(
        size: BoardSize,
        pieces: &[Piece],
        options: &TableOptions,
        progress: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Table, Error> {
        if pieces.is_empty() {
            return Err(Error::Piece("a table needs a piece beside the king".to_owned()));
        }
        Table::versus(size, &Armies::new(pieces.to_vec(), Vec::new()), options, progress)
    }

    /// As [`new_with`](Table::new_with), with pieces on either side.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    /// use nemoroth_endgame::{BoardSize, Outlook, Table};
    ///
    /// let table = Table::versus(BoardSize::CHESS, &"Q vs R".parse()?, &Default::default(), |_| Continue(()))?;
    /// assert_eq!(table.stats().outlook(), Outlook::NearlyAlways);
    /// assert_eq!(table.stats().longest_mate(), Some(35));
    /// # Ok::<(), nemoroth_endgame::Error>(())
    /// ```
    pub fn versus(
        size: BoardSize,
        armies: &Armies,
        options: &TableOptions,
        mut progress: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Table, Error> {
        Table::check_count(armies.white.len() + armies.black.len())?;
        let mut legend = Legend::default();
        let letters = [&armies.white, &armies.black]
            .map(|army| army.iter().map(|piece| legend.letter_for(piece)).collect());
        Plan::new(size, letters, legend, &options.variant)?.make(options, &mut progress)
    }

    /// Makes the table that holds a position. If only Black has pieces and the kings move alike, those
    /// are the table's [`pieces`](Table::pieces).
    pub fn for_position(
        position: &Position,
        legend: &Legend,
        options: &TableOptions,
    ) -> Result<Table, Error> {
        Table::for_position_with(position, legend, options, |_| ControlFlow::Continue(()))
    }

    /// As [`for_position`](Table::for_position), calling `progress` as
    /// [`new_with`](Table::new_with) does.
    pub fn for_position_with(
        position: &Position,
        legend: &Legend,
        options: &TableOptions,
        mut progress: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Table, Error> {
        let plan = Table::plan_for(position, legend, &options.variant)?;
        // An impossible position is refused before the long work, not after.
        plan.validate(position)?;
        plan.make(options, &mut progress)
    }

    /// As `for_position_with`, for a position that need not be legal.
    pub(crate) fn for_material(
        position: &Position,
        legend: &Legend,
        options: &TableOptions,
        progress: Listener<'_>,
    ) -> Result<Table, Error> {
        Table::plan_for(position, legend, &Variant::default())?.make(options, progress)
    }

    fn from_parts(plan: Plan, contents: Contents, options: &TableOptions) -> Table {
        Table { plan, contents, options: options.clone(), castling_values: Default::default() }
    }

    fn plan_for(position: &Position, legend: &Legend, variant: &Variant) -> Result<Plan, Error> {
        let mut armies: [Vec<char>; 2] =
            Color::ALL.map(|color| position.army(color).map(|(_, letter)| letter).collect());
        armies.iter_mut().for_each(|army| army.sort_unstable());
        let kings_move_alike = variant.king(Color::White) == variant.king(Color::Black);
        if armies[0].is_empty() && kings_move_alike {
            armies.reverse();
        }
        Plan::new(position.size, armies, legend.clone(), variant)
    }

    fn check_count(pieces: usize) -> Result<(), Error> {
        match pieces {
            0..=Table::MAX_PIECES => Ok(()),
            _ => Err(Error::Piece(format!(
                "a table is for at most five men: three beside the kings, not {pieces}"
            ))),
        }
    }

    /// The board.
    pub fn size(&self) -> BoardSize {
        self.plan.family.size
    }

    /// White's pieces, each with its letter in the table's positions.
    pub fn pieces(&self) -> impl Iterator<Item = (char, &Piece)> {
        self.lettered(&self.plan.armies[0])
    }

    /// Black's pieces, each with its letter in upper case.
    pub fn defenders(&self) -> impl Iterator<Item = (char, &Piece)> {
        self.lettered(&self.plan.armies[1])
    }

    /// What a pawn can become, with the letters; nothing if there is no pawn.
    pub fn promotions(&self) -> impl Iterator<Item = (char, &Piece)> {
        let roster = &self.referee().roster;
        roster.promotions.iter().map(|&kind| (roster.letter(kind), roster.piece(kind)))
    }

    fn lettered<'a>(&'a self, letters: &'a [char]) -> impl Iterator<Item = (char, &'a Piece)> {
        let roster = &self.referee().roster;
        letters.iter().filter_map(|&letter| Some((letter, roster.piece(roster.kind(letter)?))))
    }

    /// What the letters of the table's positions stand for.
    pub fn legend(&self) -> &Legend {
        &self.plan.legend
    }

    /// The rules that it was made under.
    pub fn variant(&self) -> &Variant {
        &self.plan.variant
    }

    /// The totals and the histograms.
    pub fn stats(&self) -> &Stats {
        &self.contents.stats
    }

    /// The bytes that the table holds.
    pub fn memory(&self) -> u64 {
        let closed = self.contents.closed.iter().map(|words| size_of_val(&words[..]));
        closed.sum::<usize>() as u64 + self.contents.losses.iter().map(Losses::bytes).sum::<u64>()
    }

    pub(crate) fn referee(&self) -> &Referee {
        &self.plan.referee
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let white = self.pieces().map(|(_, piece)| piece.clone()).collect();
        let black = self.defenders().map(|(_, piece)| piece.clone()).collect();
        let armies = Armies::new(white, black);
        write!(f, "Table({armies} on {})", self.size())
    }
}
