//! Making a table, and its totals.

use std::mem::MaybeUninit;
use std::sync::Arc;

use libc::{c_char, c_void};
use nemoroth_endgame::{Armies, BoardSize, ClockedTable, Counts, Outlook, Table};

use super::work::{
    NEMOROTH_NO_MOVE_LIMIT, listener, nemoroth_table_options, nemoroth_table_progress, read_limit,
    read_options,
};
use super::{read_legend, read_position};
use crate::boundary::{
    Buffer, Growing, Outcome, guard, hand_over, in_range, need, read_list, read_text, reporting,
    write_struct,
};
use crate::error::{nemoroth_error, nemoroth_status};

/// The distance to mate of every position of an ending of up to five men, in chess or fairy chess. It
/// also answers after captures and promotions, and with the colours reversed.
/// Its distances and counts are without the move limit, and its categories, best moves and outlook
/// follow it. Its answers never change.
#[derive(Debug)]
pub struct nemoroth_table(pub(crate) Arc<ClockedTable>);

/// Counts over a part of a table's placements.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct nemoroth_counts {
    /// The legal positions with White to move.
    pub white_legal: u64,
    /// Those of them that White wins.
    pub white_won: u64,
    /// The legal positions with Black to move.
    pub black_legal: u64,
    /// Those of them that Black loses.
    pub black_lost: u64,
}

impl From<Counts> for nemoroth_counts {
    fn from(Counts { white_legal, white_won, black_legal, black_lost, .. }: Counts) -> Self {
        Self { white_legal, white_won, black_legal, black_lost }
    }
}

/// Whether White's men beat Black's, judged by the quiet positions with White to move.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_outlook {
    /// White, to move, wins no position at all.
    Never = 0,
    /// White wins up to a quarter.
    Seldom = 1,
    /// White wins more, and up to three quarters.
    Sometimes = 2,
    /// White wins more, and up to 95%.
    Mostly = 3,
    /// White wins over 95%.
    NearlyAlways = 4,
    /// White wins over three quarters only if its two colour-bound pieces share a colour.
    OnLikeColors = 5,
    /// The same, only if they do not.
    OnUnlikeColors = 6,
    /// White wins over three quarters only if its one colour-bound piece is on the dark squares, as a1 is.
    OnDarkSquares = 7,
    /// The same, only if it is on the light ones.
    OnLightSquares = 8,
}

impl From<Outlook> for nemoroth_outlook {
    fn from(outlook: Outlook) -> Self {
        match outlook {
            Outlook::Never => Self::Never,
            Outlook::Seldom => Self::Seldom,
            Outlook::Mostly => Self::Mostly,
            Outlook::NearlyAlways => Self::NearlyAlways,
            Outlook::OnLikeColors => Self::OnLikeColors,
            Outlook::OnUnlikeColors => Self::OnUnlikeColors,
            Outlook::OnDarkSquares => Self::OnDarkSquares,
            Outlook::OnLightSquares => Self::OnLightSquares,
            _ => Self::Sometimes,
        }
    }
}

/// A table's board and totals. The counts are over all placements, with no
/// reduction by symmetry and with like pieces told apart.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct nemoroth_stats {
    /// sizeof(nemoroth_stats), set by you.
    pub size: usize,
    /// The board's width.
    pub files: u32,
    /// The board's height.
    pub ranks: u32,
    /// The longest mate in moves with White to move, or -1 if there is none.
    pub longest_mate: i32,
    /// The longest loss in moves with Black to move, or -1 if there is none.
    pub longest_loss: i32,
    /// The legal positions with White to move.
    pub white_legal: u64,
    /// Those of them that White wins.
    pub white_won: u64,
    /// The legal positions with Black to move.
    pub black_legal: u64,
    /// Those of them that Black loses.
    pub black_lost: u64,
    /// The positions in which Black is checkmated.
    pub checkmates: u64,
    /// The positions in which Black is stalemated.
    pub stalemates: u64,
    /// For two colour-bound pieces, such as bishops, the positions in which they share a colour.
    /// For other pieces, all 0.
    pub like_colors: nemoroth_counts,
    /// The same for the positions in which they stand on different colours.
    pub unlike_colors: nemoroth_counts,
    /// The positions that White, to move, loses.
    pub white_lost: u64,
    /// The positions that Black, to move, wins.
    pub black_won: u64,
    /// The quiet positions with White to move: those in which no man attacks one of the other side.
    pub quiet_legal: u64,
    /// Those of them that White wins.
    pub quiet_won: u64,
    /// Black's longest mate in moves with Black to move, or -1 if there is none.
    pub black_longest_mate: i32,
    /// A nemoroth_outlook, under the move limit.
    pub outlook: u32,
    /// Those of White's wins that the move limit draws, from a halfmove clock of 0.
    pub white_cursed: u64,
    /// Those of Black's losses that it draws.
    pub black_blessed: u64,
    /// Those of Black's wins that it draws.
    pub black_cursed: u64,
    /// Those of White's losses that it draws.
    pub white_blessed: u64,
    /// Those of White's quiet wins that it draws.
    pub quiet_cursed: u64,
    /// The move limit, or NEMOROTH_NO_MOVE_LIMIT.
    pub move_limit: u32,
    /// The nemoroth_outlook if cursed wins count as wins.
    pub outlook_without_limit: u32,
    /// For one colour-bound piece on a board where its colour can matter, such as 9x9, the positions in
    /// which it is on a dark square, as a1 is. Otherwise all 0.
    pub dark_squares: nemoroth_counts,
    /// The same for the light squares.
    pub light_squares: nemoroth_counts,
    /// The nemoroth_outlook of Black's men under the move limit, or -1 if the table's file lacks it.
    pub black_outlook: i32,
    /// The nemoroth_color that wins in general under the move limit, or -1.
    pub winner: i32,
}

// SAFETY: it is laid out as the trait asks, and holds only numbers.
unsafe impl Growing for nemoroth_stats {}

/// Makes the table of up to three pieces, each a name ("archbishop") or Betza notation ("BN"), on a
/// board of 4 to 16 files and ranks. Those after the text "vs" are Black's. One text may give them
/// all, as "B N", "Q vs R" or "KRKP". A table past the
/// memory limit gives NEMOROTH_STATUS_TOO_LARGE at once, with the size needed in the error's
/// message. `options` and `progress` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_new(
    pieces: *const *const c_char,
    piece_count: usize,
    files: u32,
    ranks: u32,
    options: *const nemoroth_table_options,
    progress: nemoroth_table_progress,
    user_data: *mut c_void,
    table: Option<&mut MaybeUninit<*mut nemoroth_table>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let table = need(table)?;
        // SAFETY: the caller's list has this many texts.
        let armies = unsafe { read_armies(pieces, piece_count) }?;
        // SAFETY: the caller's struct is as the header asks.
        let limit = unsafe { read_limit(options) }?;
        // SAFETY: as above.
        let options = unsafe { read_options(options) }?;
        let size = BoardSize::new(files as usize, ranks as usize)?;
        // SAFETY: the caller gave this function for this data.
        let listener = unsafe { listener(progress, user_data) };
        let made = Table::versus(size, &armies, &options, listener)?;
        hand_over(Some(table), nemoroth_table(ClockedTable::new(made, limit).into()))
    })
}

/// # Safety
/// `pieces` is NULL or points to `count` texts, each of which is NULL or ends in a NUL.
unsafe fn read_armies(pieces: *const *const c_char, count: usize) -> Outcome<Armies> {
    // SAFETY: by this function's contract.
    let names = unsafe { read_list(pieces, count) }?;
    // SAFETY: by this function's contract.
    let texts = names.iter().map(|&name| unsafe { read_text(name) });
    let armies = Armies::of_texts(texts.collect::<Outcome<Vec<_>>>()?)?;
    if names.is_empty() {
        return Err(nemoroth_error::new(
            nemoroth_status::InvalidPiece,
            "a table needs a piece beside the kings",
        ));
    }
    Ok(armies)
}

/// As nemoroth_table_new, for the pieces and the board of a chess FEN. `legend` defines its fairy
/// letters, as in "A=BN,C=champion", and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_for_position(
    fen: *const c_char,
    legend: *const c_char,
    options: *const nemoroth_table_options,
    progress: nemoroth_table_progress,
    user_data: *mut c_void,
    table: Option<&mut MaybeUninit<*mut nemoroth_table>>,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    reporting(error, || {
        let table = need(table)?;
        // SAFETY: the caller's text is NULL or ends in a NUL.
        let legend = unsafe { read_legend(legend) }?;
        // SAFETY: the caller's struct is as the header asks.
        let limit = unsafe { read_limit(options) }?;
        // SAFETY: as above.
        let options = unsafe { read_options(options) }?;
        // SAFETY: the caller's text ends in a NUL.
        let position = unsafe { read_position(fen, &options.variant) }?;
        // SAFETY: the caller gave this function for this data.
        let listener = unsafe { listener(progress, user_data) };
        let made = Table::for_position_with(&position, &legend, &options, listener)?;
        hand_over(Some(table), nemoroth_table(ClockedTable::new(made, limit).into()))
    })
}

/// Releases a table.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_table_free(table: Option<Box<nemoroth_table>>) {
    drop(table);
}

/// The letters that the table's pieces and promotions have in a FEN, with their Betza notation:
/// "A=BN,N=N".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_legend(
    table: Option<&nemoroth_table>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| {
        let table = need(table)?.0.table();
        let mut entries = Vec::new();
        for (letter, piece) in table.pieces().chain(table.defenders()).chain(table.promotions()) {
            let entry = format!("{letter}={piece}");
            if !entries.contains(&entry) {
                entries.push(entry);
            }
        }
        buffer.print(&entries.join(","))
    })
}

/// The board's width and height.
#[unsafe(no_mangle)]
pub extern "C" fn nemoroth_table_board(
    table: Option<&nemoroth_table>,
    files: Option<&mut MaybeUninit<u32>>,
    ranks: Option<&mut MaybeUninit<u32>>,
) -> nemoroth_status {
    guard(|| {
        let size = need(table)?.0.table().size();
        let ranks = need(ranks)?;
        need(files)?.write(size.files().into());
        ranks.write(size.ranks().into());
        Ok(())
    })
}

/// The board and the totals. See nemoroth_table_prepare for the work that the move limit may take.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_stats(
    table: Option<&nemoroth_table>,
    stats: *mut nemoroth_stats,
) -> nemoroth_status {
    guard(|| {
        let clocked = &need(table)?.0;
        let table = clocked.table();
        let totals = clocked.stats()?;
        let signed = |moves: Option<u32>| moves.map_or(-1, u32::cast_signed);
        let value = nemoroth_stats {
            size: 0,
            files: table.size().files().into(),
            ranks: table.size().ranks().into(),
            longest_mate: signed(totals.longest_mate()),
            longest_loss: signed(totals.longest_loss()),
            white_legal: totals.white_legal,
            white_won: totals.white_won(),
            black_legal: totals.black_legal,
            black_lost: totals.black_lost(),
            checkmates: totals.checkmates(),
            stalemates: totals.stalemates,
            like_colors: totals.like_colors.unwrap_or_default().into(),
            unlike_colors: totals.unlike_colors.unwrap_or_default().into(),
            white_lost: totals.white_lost(),
            black_won: totals.black_won(),
            quiet_legal: totals.quiet_legal,
            quiet_won: totals.quiet_won,
            black_longest_mate: signed(totals.black_longest_mate()),
            outlook: nemoroth_outlook::from(totals.outlook()) as u32,
            white_cursed: totals.white_cursed,
            black_blessed: totals.black_blessed,
            black_cursed: totals.black_cursed,
            white_blessed: totals.white_blessed,
            quiet_cursed: totals.quiet_cursed,
            move_limit: totals.move_limit.unwrap_or(NEMOROTH_NO_MOVE_LIMIT),
            outlook_without_limit: nemoroth_outlook::from(totals.outlook_without_limit()) as u32,
            dark_squares: totals.dark_squares.unwrap_or_default().into(),
            light_squares: totals.light_squares.unwrap_or_default().into(),
            black_outlook: totals
                .black_outlook()
                .map_or(-1, |it| nemoroth_outlook::from(it) as i32),
            winner: totals.winner().map_or(-1, |color| color as i32),
        };
        // SAFETY: the caller's struct has its stated size.
        unsafe { write_struct(stats, value) }
    })
}

/// Item n counts the positions, with the nemoroth_color `turn` to move, in which White mates in n
/// moves. The last item is the longest mate's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_table_histogram(
    table: Option<&nemoroth_table>,
    turn: u32,
    buffer: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> nemoroth_status {
    // SAFETY: the caller's buffer has this capacity.
    let buffer = unsafe { Buffer::new(buffer, capacity, count) };
    guard(|| {
        let stats = need(table)?.0.table().stats();
        let by_turn = [&stats.wins, &stats.losses];
        buffer.fill(in_range(by_turn.get(turn as usize), "the colour")?.iter().copied())
    })
}
