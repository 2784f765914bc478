//! Who wins an ending in general, judged from its totals.

use std::fmt;

use super::{Counts, Stats};
use crate::{BoardSize, Color};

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
    /// White wins over three quarters only if its one colour-bound piece is on the dark squares, as a1 is.
    OnDarkSquares,
    /// The same, only if it is on the light ones.
    OnLightSquares,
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
            Outlook::OnDarkSquares => "on_dark_squares",
            Outlook::OnLightSquares => "on_light_squares",
        }
    }

    /// Whether it is a win in general, if only on the right colours.
    pub const fn is_win(self) -> bool {
        !matches!(self, Outlook::Never | Outlook::Seldom | Outlook::Sometimes)
    }

    /// What there is to say for a side with this outlook, if anything.
    fn claim(self, side: Color) -> Option<String> {
        let condition = match self {
            Outlook::Never | Outlook::Seldom => return None,
            Outlook::Sometimes => " only from some positions",
            Outlook::Mostly => " from most positions",
            Outlook::NearlyAlways => "",
            Outlook::OnLikeColors => " on like colours",
            Outlook::OnUnlikeColors => " on unlike colours",
            Outlook::OnDarkSquares => {
                " if its colour-bound piece is on dark squares: its colour decides"
            }
            Outlook::OnLightSquares => {
                " if its colour-bound piece is on light squares: its colour decides"
            }
        };
        Some(format!("{side} wins{condition}"))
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
            Outlook::OnDarkSquares => "Yes, with the colour-bound piece on dark squares",
            Outlook::OnLightSquares => "Yes, with the colour-bound piece on light squares",
        })
    }
}

/// How a part's positions are counted apart, by the colours of the attacker's colour-bound pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Split {
    #[default]
    None,
    /// The first two men on like colours, then on unlike ones.
    Pair,
    /// The man of this slot on a dark square, then on a light one.
    Single(usize),
}

impl Split {
    /// Which of a summary's two counts an array belongs to.
    #[inline(always)]
    pub(super) fn side_of(self, size: BoardSize, squares: &[u8]) -> usize {
        let is_dark = |slot: usize| size.square(squares[slot].into()).is_dark();
        usize::from(match self {
            Split::None => false,
            Split::Pair => is_dark(0) != is_dark(1),
            Split::Single(slot) => !is_dark(slot),
        })
    }

    /// The outlook of one who wins only on that side.
    pub(super) fn outlooks(self) -> Option<[Outlook; 2]> {
        match self {
            Split::None => None,
            Split::Pair => Some([Outlook::OnLikeColors, Outlook::OnUnlikeColors]),
            Split::Single(_) => Some([Outlook::OnDarkSquares, Outlook::OnLightSquares]),
        }
    }
}

/// One side's wins, counted as if it were White.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Wins {
    pub(super) all: Counts,
    /// The halves of a [`Split`], each with the outlook of one who wins only there.
    pub(super) halves: Option<[(Outlook, Counts); 2]>,
}

impl Wins {
    /// `counted` is given a number of wins, and how many of them are cursed.
    fn outlook(&self, counted: fn(u64, u64) -> u64) -> Outlook {
        let quarters = |Counts { quiet_won, quiet_cursed, quiet_legal, .. }: Counts| {
            4.0 * counted(quiet_won, quiet_cursed) as f64 / quiet_legal.max(1) as f64
        };
        let won_half = self.halves.into_iter().flatten().find(|&(_, half)| quarters(half) > 3.0);
        match (quarters(self.all), won_half) {
            _ if counted(self.all.white_won, self.all.white_cursed) == 0 => Outlook::Never,
            (all, _) if all > 3.8 => Outlook::NearlyAlways,
            (all, _) if all > 3.0 => Outlook::Mostly,
            (_, Some((outlook, _))) => outlook,
            (all, None) if all > 1.0 => Outlook::Sometimes,
            _ => Outlook::Seldom,
        }
    }
}

impl Stats {
    /// Whether White's men beat Black's, within the `move_limit` if there is one.
    pub fn outlook(&self) -> Outlook {
        self.whites_wins().outlook(u64::saturating_sub)
    }

    /// The same if cursed wins count as wins.
    pub fn outlook_without_limit(&self) -> Outlook {
        self.whites_wins().outlook(|won, _| won)
    }

    /// Whether Black's men beat White's, by the quiet positions with Black to move and within the `move_limit`.
    /// A file of version 1 may not have the counts for it.
    pub fn black_outlook(&self) -> Option<Outlook> {
        Some(self.blacks_wins.as_ref()?.outlook(u64::saturating_sub))
    }

    /// The side that wins in general within the `move_limit`, if just one is known to.
    pub fn winner(&self) -> Option<Color> {
        match (self.outlook().is_win(), self.black_outlook().is_some_and(Outlook::is_win)) {
            (true, false) => Some(Color::White),
            (false, true) => Some(Color::Black),
            _ => None,
        }
    }

    /// Who wins within the `move_limit`, in words: "Black wins", "Drawn in general".
    pub fn winner_text(&self) -> String {
        verdict(self.outlook(), self.black_outlook())
    }

    /// The same if cursed wins count as wins.
    pub fn winner_without_limit_text(&self) -> String {
        let black = self.blacks_wins.as_ref().map(|wins| wins.outlook(|won, _| won));
        verdict(self.outlook_without_limit(), black)
    }

    /// Black's wins are counted with the board turned, which may exchange its colours.
    pub(super) fn turn_blacks_board(&mut self, size: BoardSize) {
        let halves = self.blacks_wins.as_mut().and_then(|wins| wins.halves.as_mut());
        if let Some([(dark @ Outlook::OnDarkSquares, _), (light, _)]) = halves
            && !size.square(size.area() - 1).is_dark()
        {
            std::mem::swap(dark, light);
        }
    }

    fn whites_wins(&self) -> Wins {
        let pair = self.like_colors.zip(self.unlike_colors).map(|(like, unlike)| {
            [(Outlook::OnLikeColors, like), (Outlook::OnUnlikeColors, unlike)]
        });
        let single = self.dark_squares.zip(self.light_squares).map(|(dark, light)| {
            [(Outlook::OnDarkSquares, dark), (Outlook::OnLightSquares, light)]
        });
        Wins { all: self.counts(), halves: pair.or(single) }
    }
}

fn verdict(white: Outlook, black: Option<Outlook>) -> String {
    let Some(black) = black else {
        let unknown =
            || "White does not win in general, and Black's wins are not judged".to_owned();
        return white.claim(Color::White).unwrap_or_else(unknown);
    };
    match (white.claim(Color::White), black.claim(Color::Black)) {
        (Some(whites), Some(blacks)) => format!("With the move, {whites}, and {blacks}"),
        (Some(claim), None) | (None, Some(claim)) => claim,
        _ if [white, black] == [Outlook::Never; 2] => "Drawn: no mate can be forced".to_owned(),
        _ => "Drawn in general".to_owned(),
    }
}
