//! A piece as a diagram, and what a click on that diagram does to it.

use std::collections::{BTreeMap, BTreeSet};

use nemoroth_endgame::{Color, Legend, Piece, Special, Stride};
use serde::{Deserialize, Serialize};

use super::material::Material;
use crate::api::request::{Empty, Fields, Request};
use crate::api::{ApiError, Task};

/// Files to the right and ranks forward.
type Offset = (i8, i8);

/// How far the grid reaches from a piece that has no longer leap.
const RADIUS: i8 = 3;

#[derive(Serialize)]
pub struct Names {
    pieces: Vec<Named>,
}

#[derive(Default, Serialize)]
pub struct Named {
    name: Option<&'static str>,
    /// Empty for a piece with no moves yet.
    betza: String,
    /// Says so if others take the name or the notation for another piece.
    note: Option<String>,
}

impl Named {
    pub fn of(piece: &Piece) -> Self {
        Self { name: piece.name(), betza: piece.to_string(), note: piece.note() }
    }
}

pub fn names(_: Empty, _: &mut Task) -> Result<Names, ApiError> {
    let mut pieces = Vec::new();
    for &(name, betza) in Piece::NAMES {
        let note = name.parse::<Piece>()?.note();
        pieces.push(Named { name: Some(name), betza: betza.to_owned(), note });
    }
    Ok(Names { pieces })
}

pub struct PieceRequest {
    piece: String,
    click: Option<Click>,
}

impl Request for PieceRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self { piece: fields.required("piece")?, click: fields.optional("click")? })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Click {
    square: Offset,
    tool: Tool,
    /// The most steps of a slide; by default to the edge.
    range: Option<u8>,
    #[serde(default)]
    mode: Mode,
    #[serde(default)]
    symmetry: Symmetry,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Tool {
    Leap,
    Slide,
    Erase,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    #[default]
    Both,
    Move,
    Capture,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Symmetry {
    #[default]
    All,
    Mirror,
    None,
}

#[derive(Serialize)]
pub struct Diagram {
    #[serde(flatten)]
    piece: Named,
    /// How far the grid reaches from the piece.
    radius: i8,
    rays: Vec<Ray>,
}

impl Diagram {
    fn of(piece: &Piece) -> Self {
        Self { piece: Named::of(piece), radius: piece.diagram_radius(), rays: rays(piece) }
    }
}

/// A leap or a slide in one direction.
#[derive(Serialize)]
struct Ray {
    /// Where it ends within the grid, nearest first.
    squares: Vec<Offset>,
    /// The most steps; none if only the edge ends it.
    range: Option<u8>,
    mode: Mode,
    lame: bool,
    /// `hop` or `bent` for one end of a move that needs a screen, or has several legs.
    special: Option<&'static str>,
}

pub fn describe(request: PieceRequest, _: &mut Task) -> Result<Diagram, ApiError> {
    let is_blank = request.piece.trim().is_empty();
    let mut piece = (!is_blank).then(|| request.piece.parse::<Piece>()).transpose()?;
    if let Some(click) = request.click {
        let radius = piece.as_ref().map_or(RADIUS, Piece::diagram_radius);
        let strides = click.apply(piece.iter().flat_map(Piece::strides).collect(), radius)?;
        let specials =
            piece.iter().flat_map(Piece::specials).filter(|special| click.spares(special));
        let specials: Vec<_> = specials.cloned().collect();
        let is_blank = strides.is_empty() && specials.is_empty();
        piece = (!is_blank).then(|| Piece::from_parts(&strides, &specials)).transpose()?;
    }
    let blank = || Diagram { piece: Named::default(), radius: RADIUS, rays: Vec::new() };
    Ok(piece.as_ref().map_or_else(blank, Diagram::of))
}

#[derive(Serialize)]
pub struct Diagrams {
    pieces: Vec<Diagram>,
    /// What each is called in the table's positions and moves.
    letters: Vec<char>,
    colors: Vec<Color>,
}

/// The pieces that a table would be made for. One text may give several, as `KBNK` does.
pub fn list(request: Material, _: &mut Task) -> Result<Diagrams, ApiError> {
    let armies = request.armies;
    let mut legend = Legend::default();
    let letters = armies.iter().map(|piece| legend.letter_for(piece)).collect();
    let colors =
        [vec![Color::White; armies.white.len()], vec![Color::Black; armies.black.len()]].concat();
    Ok(Diagrams { pieces: armies.iter().map(Diagram::of).collect(), letters, colors })
}

fn on_grid((files, ranks): Offset, radius: i8) -> bool {
    [files, ranks].iter().all(|way| (-radius..=radius).contains(way))
}

/// Keeps only the longest stride of each direction and mode.
fn longest(strides: impl Iterator<Item = Stride>) -> BTreeSet<Stride> {
    let sorted: BTreeSet<_> = strides.collect();
    let by_way: BTreeMap<_, _> =
        sorted.into_iter().map(|one| ((one.step, one.captures, one.lame), one)).collect();
    by_way.into_values().collect()
}

fn rays(piece: &Piece) -> Vec<Ray> {
    let (mut rays, radius) = (BTreeMap::new(), piece.diagram_radius());
    for stride in longest(piece.strides()) {
        rays.entry((stride.step, stride.range, stride.lame))
            .and_modify(|ray: &mut Ray| ray.mode = Mode::Both)
            .or_insert_with(|| Ray {
                squares: stride.landings().take_while(|&square| on_grid(square, radius)).collect(),
                range: Some(stride.range).filter(|&range| range < Stride::UNLIMITED),
                mode: if stride.captures { Mode::Capture } else { Mode::Move },
                lame: stride.lame,
                special: None,
            });
    }
    let mut rays: Vec<Ray> = rays.into_values().collect();
    for special in piece.specials() {
        let (landings, sort) = (special.landings(), if special.hops() { "hop" } else { "bent" });
        for &(square, captures) in landings.iter().filter(|landing| on_grid(landing.0, radius)) {
            let mode = match (captures, landings.contains(&(square, !captures))) {
                (true, true) => continue,
                (false, true) => Mode::Both,
                (true, false) => Mode::Capture,
                (false, false) => Mode::Move,
            };
            rays.push(Ray {
                squares: vec![square],
                range: Some(1),
                mode,
                lame: false,
                special: Some(sort),
            });
        }
    }
    rays
}

impl Click {
    /// Draws a stroke, and leaves the moves of the other mode alone. A stroke that the grid already
    /// shows, with just that mode and range, is rubbed out.
    fn apply(&self, strides: Vec<Stride>, radius: i8) -> Result<Vec<Stride>, ApiError> {
        if self.square == (0, 0) || !on_grid(self.square, radius) {
            let limit = format!("a square of the grid is 1 to {radius} steps from the piece");
            return Err(ApiError::bad_request(limit));
        }
        let mut strides = longest(strides.into_iter());
        if self.tool == Tool::Erase {
            let squares = self.symmetry.images(self.square);
            strides.retain(|stride| !stride.landings().any(|square| squares.contains(&square)));
            return Ok(strides.into_iter().collect());
        }
        let (step, range) = self.step_and_range()?;
        let steps = self.symmetry.images(step);
        let modes: &[bool] = match self.mode {
            Mode::Both => &[false, true],
            Mode::Move => &[false],
            Mode::Capture => &[true],
        };
        let stroke: BTreeSet<_> = (steps.iter())
            .flat_map(|&step| modes.iter().map(move |&captures| Stride::new(step, range, captures)))
            .collect();
        let is_in_line = |stride: &Stride| steps.contains(&stride.step);
        let shown = strides.iter().filter(|stride| is_in_line(stride) && stride.range == range);
        if shown.eq(&stroke) {
            return Ok(strides.difference(&stroke).copied().collect());
        }
        strides.retain(|stride| {
            // A leap adds to a slide that starts with it, but a slide may shorten another.
            let outreaches_leap = self.tool == Tool::Leap && stride.range > 1;
            !is_in_line(stride) || !modes.contains(&stride.captures) || outreaches_leap
        });
        Ok(longest(strides.into_iter().chain(stroke)).into_iter().collect())
    }

    /// Whether a hop or a bent move stays. Erasing one of its ends takes all of it.
    fn spares(&self, special: &Special) -> bool {
        self.tool != Tool::Erase
            || special.landings().iter().all(|landing| landing.0 != self.square)
    }

    /// A slide follows the line through the square: by single steps where that is straight.
    fn step_and_range(&self) -> Result<(Offset, u8), ApiError> {
        let (files, ranks) = self.square;
        let is_straight = files == 0 || ranks == 0 || files.abs() == ranks.abs();
        match (self.tool, self.range.unwrap_or(Stride::UNLIMITED)) {
            (Tool::Leap, _) => Ok((self.square, 1)),
            (_, 0) => Err(ApiError::bad_request("a range is at least 1")),
            (_, range) => {
                let step = if is_straight { (files.signum(), ranks.signum()) } else { self.square };
                Ok((step, range.min(Stride::UNLIMITED)))
            }
        }
    }
}

impl Symmetry {
    fn images(self, (files, ranks): Offset) -> Vec<Offset> {
        match self {
            Symmetry::None => vec![(files, ranks)],
            Symmetry::Mirror => vec![(files, ranks), (-files, ranks)],
            Symmetry::All => [(files, ranks), (ranks, files)]
                .into_iter()
                .flat_map(|(a, b)| [(a, b), (-a, b), (a, -b), (-a, -b)])
                .collect(),
        }
    }
}
