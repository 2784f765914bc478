//! The calls that name, picture and edit pieces.

use nemoroth_endgame::{Click, Color, Legend, Picture, Piece, Ray};
use serde::Serialize;

use super::material::Material;
use crate::api::request::{Empty, Fields, Request};
use crate::api::{ApiError, Task};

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

#[derive(Serialize)]
pub struct Diagram {
    #[serde(flatten)]
    piece: Named,
    /// How far the grid reaches from the piece.
    radius: i8,
    rays: Vec<Ray>,
}

impl Diagram {
    fn new(piece: Named, picture: Picture) -> Self {
        Self { piece, radius: picture.radius, rays: picture.rays }
    }

    fn of(piece: &Piece) -> Self {
        Self::new(Named::of(piece), piece.picture())
    }
}

pub fn describe(request: PieceRequest, _: &mut Task) -> Result<Diagram, ApiError> {
    let is_blank = request.piece.trim().is_empty();
    let mut piece = if is_blank { None } else { Some(request.piece.parse::<Piece>()?) };
    if let Some(click) = request.click {
        piece = click.apply(piece.as_ref())?;
    }
    Ok(match piece {
        Some(piece) => Diagram::of(&piece),
        None => Diagram::new(Named::default(), Picture::default()),
    })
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
