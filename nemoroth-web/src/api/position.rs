//! All that a board shows of a position, and playing a move.

use std::collections::BTreeMap;
use std::fmt::Display;

use nemoroth_core::{Color, Compelled, Diagram, Effect, Game, Move, Outcome, Piece};
use nemoroth_core::{Position, Rules, Square, SquareSet};
use nemoroth_search::Danger;
use serde::Serialize;

use super::game::{self, GameText};
use super::request::{Fields, Request};
use super::{ApiError, Task};

/// A game's present position.
#[derive(Serialize)]
pub struct View {
    game: GameText,
    fen: Position,
    turn: Color,
    move_number: u32,
    rules: Rules,
    pieces: Vec<Occupant>,
    ichor: BTreeMap<Square, u8>,
    gazes: BTreeMap<Color, SquareSet>,
    ranges: BTreeMap<Color, SquareSet>,
    /// What one leap of the other side's Ghast would do to each side.
    dangers: BTreeMap<Color, Vec<Danger>>,
    compelled: Vec<Worded<Compelled>>,
    outcome: Option<Outcome>,
    legal: Vec<Turn>,
    last: Option<Played>,
    before_last: Option<Played>,
    /// How each piece on the board moves, and what it does.
    guide: BTreeMap<Piece, String>,
}

#[derive(Serialize)]
pub struct Occupant {
    square: Square,
    piece: Piece,
    kind: char,
    name: &'static str,
    color: Option<Color>,
    statue: bool,
    digesting: bool,
    compelled: bool,
}

#[derive(Serialize)]
struct Turn {
    #[serde(rename = "move")]
    mv: Move,
    algebraic: String,
    kind: char,
    from: Square,
    to: Square,
}

#[derive(Serialize)]
struct Played {
    #[serde(flatten)]
    turn: Turn,
    effects: Vec<Worded<Effect>>,
}

/// A fact beside its sentence.
#[derive(Serialize)]
struct Worded<T> {
    #[serde(flatten)]
    fact: T,
    text: String,
}

fn worded<T: Display>(fact: T) -> Worded<T> {
    Worded { text: fact.to_string(), fact }
}

impl View {
    pub fn of(game: &Game) -> Self {
        let position = game.position();
        let mut earlier = game.clone();
        let setup = position.to_setup();
        let compelled = Color::ALL.map(|color| position.compelled(color)).concat();
        let occupant = |&(square, piece): &(Square, Piece)| {
            let is_this = |one: &Compelled| one.square == square && one.piece == piece;
            Occupant { compelled: compelled.iter().any(is_this), ..Occupant::new(square, piece) }
        };
        Self {
            game: GameText::of(game),
            fen: *position,
            turn: position.turn(),
            move_number: position.move_number(),
            rules: position.rules(),
            pieces: setup.pieces.iter().map(occupant).collect(),
            ichor: setup.ichor.into_iter().collect(),
            gazes: Color::ALL.map(|color| (color, position.gaze(color))).into(),
            ranges: Color::ALL.map(|color| (color, position.range(color))).into(),
            dangers: Color::ALL.map(|color| (color, Danger::to(color, game))).into(),
            compelled: position.compelled(position.turn()).into_iter().map(worded).collect(),
            outcome: game.outcome(),
            legal: game.legal_moves().into_iter().map(|mv| Turn::of(game, mv)).collect(),
            last: Played::take_back(&mut earlier),
            before_last: Played::take_back(&mut earlier),
            guide: setup.pieces.iter().map(|&(_, piece)| (piece, piece.guide())).collect(),
        }
    }
}

impl Occupant {
    pub fn new(square: Square, piece: Piece) -> Self {
        Self {
            square,
            piece,
            kind: piece.kind().letter(),
            name: piece.kind().name(),
            color: piece.color(),
            statue: piece.is_statue(),
            digesting: piece.is_digesting(),
            compelled: false,
        }
    }
}

impl Turn {
    fn of(game: &Game, mv: Move) -> Self {
        let algebraic = game.algebraic(mv);
        let kind = mv.kind().letter();
        Self { mv, algebraic, kind, from: mv.from(), to: mv.to() }
    }
}

impl Played {
    fn take_back(game: &mut Game) -> Option<Self> {
        let mv = game.undo()?;
        let effects = game.position().effects(mv).ok()?.into_iter().map(worded).collect();
        Some(Self { turn: Turn::of(game, mv), effects })
    }
}

pub fn position(game: Game, _: &mut Task) -> Result<View, ApiError> {
    Ok(View::of(&game))
}

pub struct MoveRequest {
    game: Game,
    text: String,
}

impl Request for MoveRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self { game: fields.part()?, text: fields.required("move")? })
    }
}

pub fn play(request: MoveRequest, _: &mut Task) -> Result<View, ApiError> {
    let mut game = request.game;
    game.play_text(&request.text)?;
    game::check_length(game.moves().len())?;
    Ok(View::of(&game))
}

pub struct DiagramRequest {
    game: Game,
    flip: bool,
}

impl Request for DiagramRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self { game: fields.part()?, flip: fields.or_default("flip")? })
    }
}

#[derive(Serialize)]
pub struct Picture {
    svg: String,
    margin: usize,
    square: usize,
}

pub fn diagram(request: DiagramRequest, _: &mut Task) -> Result<Picture, ApiError> {
    let game = request.game;
    let diagram = Diagram::new(game.position()).last_move(game.moves().last().copied());
    let svg = diagram.flipped(request.flip).svg();
    Ok(Picture { svg, margin: Diagram::SVG_MARGIN, square: Diagram::SVG_SQUARE })
}
