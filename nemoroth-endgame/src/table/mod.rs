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
//! | one-way man | A man whose moves cannot be undone, such as a pawn. The others are free. |
//! | stage | A part's positions with its one-way men on certain squares. It is solved on its own, after all that it leads to. |
//! | exit | A move that leaves its stage: a capture, a promotion, or any move of a one-way man. |
//! | slice | A stage's positions with the attacker's king on one square. |
//! | array | A placement of all the men but the defender's king. That king's squares are the bits of a set, so that one operation serves them all. |
//! | closed | A square that is no escape for the defender's king: with the attacker to move, the position is won or illegal. |
//! | entry, row, sheet | The stored distance of one position, those of an array, and those of a stage. |

mod buffer;
mod clock;
mod family;
mod file;
mod highlights;
mod layout;
mod links;
mod lookup;
mod metric;
mod notation;
mod options;
mod outlook;
mod parse;
mod part;
mod pgn;
mod probe;
mod rights;
mod rules;
mod sheet;
mod solve;
mod start;
mod stats;
mod store;
mod summary;
mod tablebase;
mod title;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{LazyLock, OnceLock};

pub use clock::{ClockedTable, Question};
pub use highlights::Zugzwang;
pub(crate) use options::Listener;
pub use options::{Progress, TableOptions};
pub use outlook::Outlook;
pub use probe::Value;
pub use start::Start;
pub use stats::{Counts, Stats};
pub use tablebase::Tablebase;

use crate::referee::Referee;
use crate::roster::Roster;
use crate::{Armies, BoardSize, Color, Error, Legend, Piece, Position, Variant};
use family::{Family, ROOT};
use highlights::Highlights;
use outlook::Split;
use part::{Lineup, Man, Part, Role, SLOTS};
use rights::CastlingValues;
use sheet::Goal;
use solve::Job;
use store::Store;
use summary::Summary;

/// The distance to mate of every position of two kings and up to three other men.
///
/// It also answers after captures and promotions, and with the colours reversed if the kings move
/// alike. Castling is that of chess, on 8×8 only. For the fifty-move rule, see [`ClockedTable`].
pub struct Table {
    plan: Plan,
    /// The distances to mate.
    store: Store,
    stats: Stats,
    /// What later work on it may use.
    options: TableOptions,
    castling_values: CastlingValues,
    highlights: OnceLock<Highlights>,
}

/// The summary of a part that is not stored.
static NOTHING: LazyLock<Summary> = LazyLock::new(Summary::default);

/// All that is known of a table before it is made.
struct Plan {
    /// The letters of White's men and of Black's, beside the kings.
    armies: [Vec<char>; 2],
    legend: Legend,
    variant: Variant,
    referee: Referee,
    family: Family,
}

impl Plan {
    fn new(
        size: BoardSize,
        armies: [Vec<char>; 2],
        mut legend: Legend,
        variant: &Variant,
    ) -> Result<Plan, Error> {
        Table::check_count(armies[0].len() + armies[1].len())?;
        variant.check_zone(size)?;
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

    /// Whether a part is known to have no mate, and so is neither solved nor stored. The root is solved
    /// all the same, for its totals.
    fn is_barren(&self, part: usize) -> bool {
        let is_bare = !self.family.parts[part].lineup.has_men(Role::Attacker);
        part != ROOT && is_bare && self.variant.has_chess_mates()
    }

    /// A pair is the attacker's only two men. A single piece's colour cannot matter if some mirror image
    /// exchanges the colours.
    fn split(&self, part: usize) -> Split {
        let roster = &self.referee.roster;
        let Part { lineup, layout, .. } = &self.family.parts[part];
        let own = || lineup.men.iter().filter(|man| man.role == Role::Attacker);
        let is_bound =
            |man: &Man| roster.piece(man.kind).is_color_bound() && !roster.promotes(man.kind);
        let bound: Vec<usize> =
            own().zip(0..).filter(|(man, _)| is_bound(man)).map(|(_, slot)| slot).collect();
        let mut corners = layout.symmetry.transforms.iter().map(|transform| transform.forward[0]);
        let keeps_colors = corners.all(|corner| layout.size.square(corner.into()).is_dark());
        match bound[..] {
            [_, _] if own().count() == 2 => Split::Pair,
            [slot] if keeps_colors => Split::Single(slot),
            _ => Split::None,
        }
    }

    /// Whether a part has its closed squares stored, as its material can be judged by them.
    fn keeps_closed(&self, part: usize) -> bool {
        let part = &self.family.parts[part];
        part.layout.fixed.is_empty()
            && part.lineup.men.len() <= 2
            && !part.lineup.has_men(Role::Defender)
    }

    fn make(self, options: &TableOptions, progress: Listener<'_>) -> Result<Table, Error> {
        let store = Store::new(&self, Goal::Mate, options);
        let parts = self.family.in_order(self.family.hosts(), |_| Ok::<_, Error>(true))?;
        Job { plan: &self, options, store: &store, to_mate: None, inspector: None }
            .run(&parts, progress)?;
        Table::from_parts(self, store, options)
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

    fn from_parts(plan: Plan, store: Store, options: &TableOptions) -> Result<Table, Error> {
        let options = options.clone();
        let castling_values = CastlingValues::default();
        let mut table = Table {
            plan,
            store,
            stats: Stats::default(),
            options,
            castling_values,
            highlights: OnceLock::new(),
        };
        let white = table.summary(ROOT)?;
        let black = table.plan.blacks_part().map_or(Ok(&*NOTHING), |it| table.summary(it))?;
        let blacks_split = table.plan.blacks_part().map_or(Split::None, |it| table.plan.split(it));
        table.stats = Stats {
            stalemate_wins: table.plan.variant.stalemate_wins,
            ..Stats::of(white, black, [table.plan.split(ROOT), blacks_split])
        };
        let size = table.size();
        table.stats.turn_blacks_board(size);
        Ok(table)
    }

    fn summary(&self, part: usize) -> Result<&Summary, Error> {
        Ok(self.store.record(&self.plan, part)?.map_or(&NOTHING, |record| &record.summary))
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

    /// What a man can become, with the letters; nothing if none of them promotes.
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
        &self.stats
    }

    /// The bytes that the table holds in memory. They grow as probes unpack parts of it.
    pub fn memory(&self) -> u64 {
        let highlights = self.highlights.get().map_or(0, Highlights::memory);
        self.store.memory() + self.castling_values.memory() + highlights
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
