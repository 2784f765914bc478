//! Editing a piece by clicks on its picture.

use std::collections::BTreeSet;

use super::offset::{Offset, images};
use super::picture::{self, Mode, is_on_grid};
use super::stride::longest_strides;
use super::{Piece, Special, Stride};
use crate::Error;

/// A click on a piece's [`Picture`](crate::Picture), which draws or erases moves.
///
/// ```
/// use nemoroth_endgame::{Click, Tool};
///
/// let leap = Click::new((1, 2), Tool::Leap);
/// let knight = leap.apply(None)?;
/// let archbishop = Click::new((2, 2), Tool::Slide).apply(knight.as_ref())?;
/// assert_eq!(archbishop, Some("BN".parse()?));
/// // The same click again rubs the leap out.
/// assert_eq!(leap.apply(knight.as_ref())?, None);
/// # Ok::<(), nemoroth_endgame::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Click {
    /// Files to the right of the piece, and ranks forward.
    pub square: (i8, i8),
    /// What the click does.
    pub tool: Tool,
    /// The most steps of a slide; by default it goes to the edge.
    pub range: Option<u8>,
    /// Whether it draws moves, captures or both. Erasing takes both.
    #[cfg_attr(feature = "serde", serde(default))]
    pub mode: Mode,
    /// The other directions that it acts on.
    #[cfg_attr(feature = "serde", serde(default))]
    pub symmetry: Symmetry,
}

/// What a [`Click`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Tool {
    /// Draws a leap to the square.
    Leap,
    /// Draws a slide through the square: by single steps if that is on a queen's line, and otherwise
    /// by repeated leaps.
    Slide,
    /// Removes each leap, slide or special move that can end on the square.
    Erase,
}

/// The directions that a [`Click`] acts on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Symmetry {
    /// Every turn and mirror image of its own.
    #[default]
    All,
    /// Its own, with left and right alike.
    Mirror,
    /// Only its own.
    None,
}

impl Click {
    /// A click for both moves and captures, in all directions.
    pub fn new(square: (i8, i8), tool: Tool) -> Click {
        Click { square, tool, range: None, mode: Mode::default(), symmetry: Symmetry::default() }
    }

    /// The piece after the click. `None` stands for a piece with no moves, before it and after.
    /// Drawing just what the picture already shows rubs that out.
    pub fn apply(&self, piece: Option<&Piece>) -> Result<Option<Piece>, Error> {
        let radius = picture::radius(piece);
        if self.square == (0, 0) || !is_on_grid(self.square, radius) {
            return Err(Error::Piece(format!(
                "a square of the grid is 1 to {radius} steps from the piece"
            )));
        }
        let mut strides = longest_strides(piece.into_iter().flat_map(Piece::strides));
        let mut specials = piece.map_or_else(Vec::new, |piece| piece.specials().to_vec());
        match self.tool {
            Tool::Leap => self.draw(self.square, 1, &mut strides),
            Tool::Slide => self.draw(self.slide_step(), self.slide_range()?, &mut strides),
            Tool::Erase => self.erase(&mut strides, &mut specials),
        }
        if strides.is_empty() && specials.is_empty() {
            return Ok(None);
        }
        Piece::from_parts(&Vec::from_iter(strides), &specials).map(Some)
    }

    /// Strides of a mode that the click does not have stay as they are.
    fn draw(&self, step: Offset, range: u8, strides: &mut BTreeSet<Stride>) {
        let steps = self.symmetry.images(step);
        let mut stroke = BTreeSet::new();
        for captures in [false, true] {
            if self.mode.includes(captures) {
                stroke.extend(steps.iter().map(|&step| Stride::new(step, range, captures)));
            }
        }

        let is_in_line = |stride: &Stride| steps.contains(&stride.step);
        let shown = strides.iter().filter(|stride| is_in_line(stride) && stride.range == range);
        if shown.eq(&stroke) {
            strides.retain(|stride| !stroke.contains(stride));
            return;
        }

        strides.retain(|stride| {
            let is_drawn_over = is_in_line(stride) && self.mode.includes(stride.captures);
            // A leap leaves a slide that starts with it, but a slide may shorten another.
            let outreaches_leap = self.tool == Tool::Leap && stride.range > 1;
            !is_drawn_over || outreaches_leap
        });
        *strides = longest_strides(strides.iter().copied().chain(stroke));
    }

    fn erase(&self, strides: &mut BTreeSet<Stride>, specials: &mut Vec<Special>) {
        let squares = self.symmetry.images(self.square);
        strides.retain(|stride| !stride.landings().any(|square| squares.contains(&square)));
        // A special move is one term of the notation, so erasing one of its ends takes all of it.
        specials.retain(|special| special.leaps.iter().all(|leap| leap.to != self.square));
    }

    fn slide_step(&self) -> Offset {
        let (files, ranks) = self.square;
        let is_straight = files == 0 || ranks == 0;
        let is_diagonal = files.abs() == ranks.abs();
        if is_straight || is_diagonal { (files.signum(), ranks.signum()) } else { self.square }
    }

    fn slide_range(&self) -> Result<u8, Error> {
        match self.range {
            Some(0) => Err(Error::Piece("a range is at least 1".to_owned())),
            Some(range) => Ok(range.min(Stride::UNLIMITED)),
            None => Ok(Stride::UNLIMITED),
        }
    }
}

impl Symmetry {
    fn images(self, offset: Offset) -> Vec<Offset> {
        match self {
            Symmetry::None => vec![offset],
            Symmetry::Mirror => vec![offset, (-offset.0, offset.1)],
            Symmetry::All => images(offset).collect(),
        }
    }
}
