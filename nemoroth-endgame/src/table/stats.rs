//! A table's totals.

use super::outlook::Wins;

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
    /// For one colour-bound piece of White's, the positions in which it is on a dark square, as a1 is. They are
    /// counted apart only where no mirror image exchanges the colours, as on 9×9.
    pub dark_squares: Option<Counts>,
    /// For such a piece, the positions in which it is on a light square.
    pub light_squares: Option<Counts>,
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
    /// Nothing if the table's file lacks the counts.
    pub(super) blacks_wins: Option<Wins>,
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
