//! A game against a table. Each request replays it from its first position.

use nemoroth_endgame::{Color, Ending, Judgement, Move, Position, Practice, PracticeOptions};
use nemoroth_endgame::{Question, Ruling, Square, Start};
use serde::Serialize;

use super::material::Material;
use super::tables;
use crate::api::request::{Fields, Request};
use crate::api::{ApiError, Task, game};

pub struct GameRequest {
    material: Material,
    /// The first position. Without it, a won one is found by `start` and `seed`.
    fen: Option<String>,
    start: Start,
    seed: u64,
    moves: Vec<String>,
    options: PracticeOptions,
}

impl Request for GameRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let request = Self {
            material: fields.part()?,
            fen: fields.optional("fen")?,
            start: fields.part()?,
            seed: fields.or_default("seed")?,
            moves: fields.or_default("moves")?,
            options: fields.part()?,
        };
        if request.fen.is_some() && request.start != Start::Random {
            return Err(ApiError::bad_request("give `fen`, or `mate_in` or `longest` to find one"));
        }
        Ok(request)
    }
}

impl Request for Start {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        match (fields.optional("mate_in")?, fields.or_default("longest")?) {
            (None, false) => Ok(Start::Random),
            (None, true) => Ok(Start::Longest),
            (Some(moves), false) => Ok(Start::MateIn(moves)),
            (Some(_), true) => Err(ApiError::bad_request("give `mate_in` or `longest`, not both")),
        }
    }
}

impl Request for PracticeOptions {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let mut options = PracticeOptions::default();
        if let Some(is_on) = fields.optional("fifty_move_rule")? {
            options.fifty_move_rule = is_on;
        }
        options.draw_rule = fields.part()?;
        Ok(options)
    }
}

#[derive(Serialize)]
pub struct View {
    game: Replay,
    fen: Position,
    turn: Color,
    pieces: Vec<Man>,
    check: bool,
    #[serde(flatten)]
    ruling: Ruling,
    /// Whether the fifty-move rule comes before the mate.
    short_of_moves: bool,
    /// Why the game is over; empty while it goes on.
    endings: Vec<Ending>,
    best: Option<Move>,
    /// The legal moves, best first.
    moves: Vec<Choice>,
    played: Vec<Played>,
}

#[derive(Serialize)]
struct Replay {
    fen: Position,
    moves: Vec<Move>,
}

#[derive(Serialize)]
struct Man {
    square: Square,
    kind: char,
    color: Color,
}

#[derive(Serialize)]
struct Turn {
    #[serde(rename = "move")]
    mv: Move,
    algebraic: String,
    from: Square,
    to: Square,
    /// The letter of the piece that a pawn becomes.
    promotion: Option<char>,
}

#[derive(Serialize)]
struct Choice {
    #[serde(flatten)]
    turn: Turn,
    #[serde(flatten)]
    ruling: Ruling,
}

#[derive(Serialize)]
struct Played {
    #[serde(flatten)]
    turn: Turn,
    judgement: &'static str,
    remark: String,
    /// A best move in algebraic form, if this was none.
    better: Option<String>,
}

pub fn view(request: GameRequest, task: &mut Task) -> Result<View, ApiError> {
    game::check_length(request.moves.len())?;
    let given = request.fen.map(|fen| request.material.variant.position(&fen)).transpose()?;
    let clocked = tables::table(&request.material, request.options.move_limit(), task)?;
    let table = clocked.table();
    let first_choice = given.map_or_else(|| table.won_position(request.start, request.seed), Ok)?;
    tables::prepare(&clocked, Question::Probe(&first_choice), task)?;
    let start = given.map_or_else(|| clocked.won_position(request.start, request.seed), Ok)?;
    let mut game = Practice::with_clock(clocked.clone(), start, request.options.draw_rule)?;
    let played = request.moves.iter().map(|text| play(&mut game, text, task));
    let played = played.collect::<Result<_, _>>()?;
    let position = game.position();

    let mut legal = Vec::new();
    if game.endings().is_empty() {
        tables::prepare(&clocked, Question::Moves(position), task)?;
        legal = clocked.moves(position)?;
    }
    let choice = |(mv, ruling)| Ok(Choice { turn: turn(&game, mv)?, ruling });
    let man = |square, letter: char| Man {
        square,
        kind: letter.to_ascii_uppercase(),
        color: if letter.is_ascii_uppercase() { Color::White } else { Color::Black },
    };
    Ok(View {
        game: Replay { fen: start, moves: game.moves().to_vec() },
        fen: *position,
        turn: position.turn(),
        pieces: position.pieces().map(|(square, letter)| man(square, letter)).collect(),
        check: table.is_check(position)?,
        ruling: game.ruling(),
        short_of_moves: game.is_short_of_moves(),
        endings: game.endings().to_vec(),
        best: legal.first().map(|&(mv, _)| mv),
        moves: legal.into_iter().map(choice).collect::<Result<_, ApiError>>()?,
        played,
    })
}

fn play(game: &mut Practice, text: &str, task: &mut Task) -> Result<Played, ApiError> {
    let before = *game.position();
    let mv = game.table().parse_move(&before, text)?;
    tables::prepare(game.clocked(), Question::Probe(&game.table().play(&before, mv)?), task)?;
    let turn = turn(game, mv)?;
    let judgement = game.play(mv)?;
    let table = game.table();
    let best = if judgement == Judgement::Best { None } else { game.clocked().best(&before)? };
    Ok(Played {
        turn,
        judgement: judgement.name(),
        remark: judgement.to_string(),
        better: best.map(|(mv, _)| table.algebraic(&before, mv)).transpose()?,
    })
}

fn turn(game: &Practice, mv: Move) -> Result<Turn, ApiError> {
    let algebraic = game.table().algebraic(game.position(), mv)?;
    Ok(Turn { mv, algebraic, from: mv.from, to: mv.to, promotion: mv.promotion })
}
