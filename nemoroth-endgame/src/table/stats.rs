//! A table's totals.

use std::fmt;

/// Counts over all placements, with no reduction by symmetry and with like pieces told apart. No
/// pawn may be taken en passant in them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The legal positions with White to move.
    pub white_legal: u64,
    /// The legal positions with Black to move.
    pub black_legal: u64,
    /// The positions in which Black is stalemated.
    pub stalemates: u64,
    /// Item `n` counts the positions in which White, to move, mates in `n` moves.
    pub wins: Vec<u64>,
    /// Item `n` counts those in which Black, to move, is mated after `n` moves of White's.
    pub losses: Vec<u64>,
    /// Item `n` counts the positions in which Black, to move, mates in `n` moves.
    pub black_wins: Vec<u64>,
    /// Item `n` counts those in which White, to move, is mated after `n` moves of Black's.
    pub white_losses: Vec<u64>,
    /// The quiet positions with White to move: those in which no man attacks one of the other side.
    pub quiet_legal: u64,
    /// Those of them that White wins.
    pub quiet_won: u64,
    /// For two colour-bound pieces of White's, such as bishops, the positions in which they share a colour.
    pub like_colors: Option<Counts>,
    /// For two colour-bound pieces, the positions in which they stand on different colours.
    pub unlike_colors: Option<Counts>,
    /// The moves of the limit that the next five counts are for. A [`Table`](crate::Table)'s own totals
    /// have none; see [`ClockedTable::stats`](crate::ClockedTable::stats).
    pub move_limit: Option<u32>,
    /// Those of White's wins that the limit draws.
    pub white_cursed: u64,
    /// Those of Black's losses that it draws.
    pub black_blessed: u64,
    /// Those of Black's wins that it draws.
    pub black_cursed: u64,
    /// Those of White's losses that it draws.
    pub white_blessed: u64,
    /// Those of White's quiet wins that it draws.
    pub quiet_cursed: u64,
    pub(super) stalemate_wins: bool,
}

/// Counts over some of a table's placements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The legal positions with White to move.
    pub white_legal: u64,
    /// Those of them that White wins.
    pub white_won: u64,
    /// The legal positions with Black to move.
    pub black_legal: u64,
    /// Those of them that Black loses.
    pub black_lost: u64,
    /// The quiet positions with White to move.
    pub quiet_legal: u64,
    /// Those of them that White wins.
    pub quiet_won: u64,
    /// Those of White's wins that the move limit draws.
    pub white_cursed: u64,
    /// Those of Black's losses that it draws.
    pub black_blessed: u64,
    /// Those of White's quiet wins that it draws.
    pub quiet_cursed: u64,
}

impl Counts {
    /// The counts that a table's file has.
    pub(super) fn numbers(self) -> [u64; 6] {
        [
            self.white_legal,
            self.white_won,
            self.black_legal,
            self.black_lost,
            self.quiet_legal,
            self.quiet_won,
        ]
    }

    pub(super) fn from_numbers(numbers: [u64; 6]) -> Counts {
        let [white_legal, white_won, black_legal, black_lost, quiet_legal, quiet_won] = numbers;
        Counts {
            white_legal,
            white_won,
            black_legal,
            black_lost,
            quiet_legal,
            quiet_won,
            ..Counts::default()
        }
    }
}

/// Whether White's men beat Black's, judged by the quiet positions with White to move. Many of the
/// others are won just by taking a loose piece. It displays as an answer to that question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outlook {
    /// White, to move, wins no position at all.
    Never,
    /// White wins up to a quarter.
    Seldom,
    /// White wins more, and up to three quarters.
    Sometimes,
    /// White wins more, and up to 95%.
    Mostly,
    /// White wins over 95%.
    NearlyAlways,
    /// White wins over three quarters only if its two colour-bound pieces share a colour.
    OnLikeColors,
    /// The same, only if they do not.
    OnUnlikeColors,
}

impl Outlook {
    /// A fixed name in snake case, such as `"on_unlike_colors"`.
    pub const fn name(self) -> &'static str {
        match self {
            Outlook::Never => "never",
            Outlook::Seldom => "seldom",
            Outlook::Sometimes => "sometimes",
            Outlook::Mostly => "mostly",
            Outlook::NearlyAlways => "nearly_always",
            Outlook::OnLikeColors => "on_like_colors",
            Outlook::OnUnlikeColors => "on_unlike_colors",
        }
    }
}

impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outlook::Never => "No, mate cannot be forced",
            Outlook::Seldom => "Not in general",
            Outlook::Sometimes => "Only from some positions",
            Outlook::Mostly => "From most positions",
            Outlook::NearlyAlways => "Yes, mate can be forced",
            Outlook::OnLikeColors => "Yes, on like colours",
            Outlook::OnUnlikeColors => "Yes, on unlike colours",
        })
    }
}

impl Stats {
    /// The positions that White, to move, wins.
    pub fn white_won(&self) -> u64 {
        self.wins.iter().sum()
    }

    /// The positions that Black, to move, loses.
    pub fn black_lost(&self) -> u64 {
        self.losses.iter().sum()
    }

    /// The positions that Black, to move, wins.
    pub fn black_won(&self) -> u64 {
        self.black_wins.iter().sum()
    }

    /// The positions that White, to move, loses.
    pub fn white_lost(&self) -> u64 {
        self.white_losses.iter().sum()
    }

    /// The positions in which Black is checkmated.
    pub fn checkmates(&self) -> u64 {
        let stalemates = if self.stalemate_wins { self.stalemates } else { 0 };
        self.losses.first().map_or(0, |lost| lost.saturating_sub(stalemates))
    }

    /// Black's longest mate in moves with Black to move, if there is any.
    pub fn black_longest_mate(&self) -> Option<u32> {
        longest(&self.black_wins)
    }

    /// The counts over all placements.
    pub fn counts(&self) -> Counts {
        let Stats { white_legal, black_legal, quiet_legal, quiet_won, .. } = *self;
        Counts {
            white_legal,
            white_won: self.white_won(),
            black_legal,
            black_lost: self.black_lost(),
            quiet_legal,
            quiet_won,
            white_cursed: self.white_cursed,
            black_blessed: self.black_blessed,
            quiet_cursed: self.quiet_cursed,
        }
    }

    /// Whether White's men beat Black's, within the `move_limit` if there is one.
    pub fn outlook(&self) -> Outlook {
        self.outlook_by(|won, cursed| won.saturating_sub(cursed))
    }

    /// The same if cursed wins count as wins.
    pub fn outlook_without_limit(&self) -> Outlook {
        self.outlook_by(|won, _| won)
    }

    /// `counted` is given a number of wins, and how many of them are cursed.
    fn outlook_by(&self, counted: fn(u64, u64) -> u64) -> Outlook {
        let quarters = |Counts { quiet_won, quiet_cursed, quiet_legal, .. }: Counts| {
            4.0 * counted(quiet_won, quiet_cursed) as f64 / quiet_legal.max(1) as f64
        };
        let mostly = |counts: Option<Counts>| counts.is_some_and(|counts| quarters(counts) > 3.0);
        match quarters(self.counts()) {
            _ if counted(self.white_won(), self.white_cursed) == 0 => Outlook::Never,
            all if all > 3.8 => Outlook::NearlyAlways,
            all if all > 3.0 => Outlook::Mostly,
            _ if mostly(self.like_colors) => Outlook::OnLikeColors,
            _ if mostly(self.unlike_colors) => Outlook::OnUnlikeColors,
            all if all > 1.0 => Outlook::Sometimes,
            _ => Outlook::Seldom,
        }
    }

    /// White's longest mate in moves with White to move, if there is any.
    pub fn longest_mate(&self) -> Option<u32> {
        longest(&self.wins)
    }

    /// The longest loss in moves with Black to move, if there is any.
    pub fn longest_loss(&self) -> Option<u32> {
        longest(&self.losses)
    }

    /// Drops the empty ends of the histograms.
    pub(super) fn trim(&mut self) {
        for counts in
            [&mut self.wins, &mut self.losses, &mut self.black_wins, &mut self.white_losses]
        {
            counts.truncate(longest(counts).map_or(0, |moves| moves as usize + 1));
        }
    }
}

fn longest(counts: &[u64]) -> Option<u32> {
    counts.iter().rposition(|&count| count > 0).map(|moves| moves as u32)
}
