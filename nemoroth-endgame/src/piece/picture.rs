//! A piece's moves on a grid, so that a misread piece shows at once.

use std::collections::{BTreeMap, BTreeSet};

use super::offset::{Offset, length};
use super::stride::longest_strides;
use super::{Landing, Piece, Special, Stride};

/// How far the grid reaches from a piece that has no longer leap.
const LEAST_RADIUS: i8 = 3;

/// A piece's moves on a square grid, with the piece in the middle and forward up. The default is
/// the empty grid. A [`Click`](crate::Click) edits the piece.
///
/// ```
/// use nemoroth_endgame::{Mode, Piece};
///
/// let picture = "mWcF".parse::<Piece>()?.picture();
/// assert_eq!(picture.mode_at((0, 1)), Some(Mode::Move));
/// assert_eq!(picture.mode_at((1, 1)), Some(Mode::Capture));
/// assert_eq!(picture.mode_at((0, 2)), None);
/// assert!(picture.to_text('S').contains(". . o S o . ."));
/// # Ok::<(), nemoroth_endgame::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// How far the grid reaches from the piece: far enough to show every leap, and at least 3.
    pub radius: i8,
    /// The leaps and slides, then the ends of the hops and of the moves of several legs.
    pub rays: Vec<Ray>,
    /// What the grid cannot show, such as "slides straight to the edge".
    pub remarks: Vec<String>,
    betza: String,
}

/// A leap or a slide in one direction, or one end of a [`Special`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Ray {
    /// Where it ends within the grid, nearest first, as files to the right and ranks forward.
    pub squares: Vec<(i8, i8)>,
    /// The most steps; none if only the edge of the board ends it.
    pub range: Option<u8>,
    /// Whether it moves, captures or does both.
    pub mode: Mode,
    /// Whether a man that a step passes blocks it.
    pub lame: bool,
    /// The kind of the special move that it is an end of, if it is one.
    pub special: Option<SpecialKind>,
}

/// What a piece may do on a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Mode {
    /// It moves or captures.
    #[default]
    Both,
    /// It only moves.
    Move,
    /// It only captures.
    Capture,
}

/// Why a move is a [`Special`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum SpecialKind {
    /// It needs a man to hop over.
    Hop,
    /// It has several legs.
    Bent,
}

impl Mode {
    fn only(captures: bool) -> Mode {
        if captures { Mode::Capture } else { Mode::Move }
    }

    fn union(self, other: Mode) -> Mode {
        if self == other { self } else { Mode::Both }
    }

    /// Whether it includes a capture, or with `false` a move to an empty square.
    pub(super) fn includes(self, captures: bool) -> bool {
        self == Mode::Both || self == Mode::only(captures)
    }

    fn mark(self) -> char {
        match self {
            Mode::Both => '*',
            Mode::Move => 'o',
            Mode::Capture => 'x',
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Mode::Both => "moves or captures",
            Mode::Move => "only moves",
            Mode::Capture => "only captures",
        }
    }
}

impl Piece {
    /// The piece's moves on a grid.
    pub fn picture(&self) -> Picture {
        let radius = radius(Some(self));
        let mut rays = stride_rays(self, radius);
        rays.extend(self.specials().iter().flat_map(|special| special_rays(special, radius)));

        let on_strides: BTreeSet<String> = self.strides().filter_map(stride_remark).collect();
        let on_specials = self.specials().iter().map(special_remark);
        let remarks = on_strides.into_iter().chain(on_specials).collect();
        Picture { radius, rays, remarks, betza: self.to_string() }
    }
}

impl Default for Picture {
    fn default() -> Picture {
        Picture {
            radius: LEAST_RADIUS,
            rays: Vec::new(),
            remarks: Vec::new(),
            betza: String::new(),
        }
    }
}

impl Picture {
    /// What the piece can do on a square of the grid, if nothing is in its way.
    pub fn mode_at(&self, square: (i8, i8)) -> Option<Mode> {
        let rays = self.rays.iter().filter(|ray| ray.squares.contains(&square));
        rays.map(|ray| ray.mode).reduce(Mode::union)
    }

    /// The grid as lines of text, with this letter for the piece. Beside it stand the notation, a
    /// key to the marks, and the remarks.
    pub fn to_text(&self, letter: char) -> String {
        let side = -self.radius..=self.radius;
        let rows: Vec<String> = side.rev().map(|ranks| self.row(ranks, letter)).collect();
        let captions = self.captions(letter);
        let width = 4 * self.radius as usize + 5;
        let mut text = String::new();
        for line in 0..rows.len().max(captions.len()) {
            let row = rows.get(line).map_or("", String::as_str);
            let caption = captions.get(line).map_or("", String::as_str);
            text += format!("  {row:<width$}{caption}").trim_end();
            text.push('\n');
        }
        text
    }

    fn row(&self, ranks: i8, letter: char) -> String {
        let mark = |square| match square {
            (0, 0) => letter,
            _ => self.mode_at(square).map_or('.', Mode::mark),
        };
        (-self.radius..=self.radius).flat_map(|files| [' ', mark((files, ranks))]).collect()
    }

    fn captions(&self, letter: char) -> Vec<String> {
        let mut captions = vec![format!("{letter} = {}; forward is up", self.betza)];
        for mode in [Mode::Both, Mode::Move, Mode::Capture] {
            let mut squares = self.rays.iter().flat_map(|ray| &ray.squares);
            if squares.any(|&square| self.mode_at(square) == Some(mode)) {
                captions.push(format!("{} {}", mode.mark(), mode.meaning()));
            }
        }
        captions.extend_from_slice(&self.remarks);
        captions
    }
}

/// How far the grid must reach to show each stride's first step and each special's nearest end.
pub(super) fn radius(piece: Option<&Piece>) -> i8 {
    let Some(piece) = piece else { return LEAST_RADIUS };
    let nearest_end = |special: &Special| special.leaps.iter().map(|leap| length(leap.to)).min();
    let first_steps = piece.strides().map(|stride| length(stride.step));
    let nearest_ends = piece.specials().iter().filter_map(nearest_end);
    first_steps.chain(nearest_ends).map(|steps| steps as i8).fold(LEAST_RADIUS, i8::max)
}

pub(super) fn is_on_grid(square: Offset, radius: i8) -> bool {
    length(square) <= radius.unsigned_abs()
}

/// A move and a capture that are otherwise alike make one ray.
fn stride_rays(piece: &Piece, radius: i8) -> Vec<Ray> {
    let mut rays = BTreeMap::new();
    for stride in longest_strides(piece.strides()) {
        rays.entry((stride.step, stride.range, stride.lame))
            .and_modify(|ray: &mut Ray| ray.mode = Mode::Both)
            .or_insert_with(|| Ray {
                squares: stride.landings().take_while(|&to| is_on_grid(to, radius)).collect(),
                range: (stride.range < Stride::UNLIMITED).then_some(stride.range),
                mode: Mode::only(stride.captures),
                lame: stride.lame,
                special: None,
            });
    }
    rays.into_values().collect()
}

/// A ray for each square of the grid on which the move can end.
fn special_rays(special: &Special, radius: i8) -> Vec<Ray> {
    let mut modes = BTreeMap::new();
    for Landing { square, captures } in special.landings() {
        if is_on_grid(square, radius) {
            modes
                .entry(square)
                .and_modify(|mode| *mode = Mode::Both)
                .or_insert(Mode::only(captures));
        }
    }
    let kind = if special.hops() { SpecialKind::Hop } else { SpecialKind::Bent };
    let rays = modes.into_iter().map(|(square, mode)| Ray {
        squares: vec![square],
        range: Some(1),
        mode,
        lame: false,
        special: Some(kind),
    });
    rays.collect()
}

/// Says that a leap is repeated, or can be blocked.
fn stride_remark(stride: Stride) -> Option<String> {
    let short = stride.step.0.unsigned_abs().min(stride.step.1.unsigned_abs());
    let long = length(stride.step);
    let reach = match stride.range {
        1 if stride.lame && long > 1 => {
            return Some(format!("its {short},{long} leap can be blocked"));
        }
        1 => return None,
        Stride::UNLIMITED => "to the edge".to_owned(),
        steps => format!("for up to {steps} steps"),
    };
    Some(match (short, long) {
        (0, 1) => format!("slides straight {reach}"),
        (1, 1) => format!("slides diagonally {reach}"),
        _ if stride.lame => format!("repeats its lame {short},{long} leap {reach}"),
        _ => format!("repeats its {short},{long} leap {reach}"),
    })
}

fn special_remark(special: &Special) -> String {
    if special.hops() {
        format!("{special} must hop over one man")
    } else {
        format!("{special} has several legs, and can be blocked on the way")
    }
}
