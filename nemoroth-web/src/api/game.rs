//! A game as requests give it.

use nemoroth_core::{Color, Game, Move, Position, Rules};
use serde::{Deserialize, Serialize};

use super::ApiError;
use super::request::{Fields, Request};

/// The longest game that a request may hold.
const MAX_PLIES: usize = 1000;

/// A game as an answer gives it, and as the next request may.
#[derive(Serialize)]
pub struct GameText {
    fen: Position,
    moves: Vec<Move>,
}

impl GameText {
    pub fn of(game: &Game) -> Self {
        Self { fen: *game.start(), moves: game.moves().to_vec() }
    }
}

/// `fen`, with `rules` in place of its own. With neither, it is the usual start.
impl Request for Position {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let fen = fields.optional::<String>("fen")?;
        let start: Position = fen.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        match rules(fields)? {
            Some(rules) => start.try_with_rules(rules).map_err(ApiError::bad_request),
            None => Ok(start),
        }
    }
}

/// A first position, and the `moves` since.
impl Request for Game {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let start = fields.part()?;
        replay(start, &fields.or_default::<Vec<String>>("moves")?)
    }
}

pub fn rules(fields: &mut Fields) -> Result<Option<Rules>, ApiError> {
    Ok(fields.optional::<String>("rules")?.as_deref().map(str::parse).transpose()?)
}

pub fn replay(start: Position, moves: &[String]) -> Result<Game, ApiError> {
    check_length(moves.len())?;
    let mut game = Game::new(start);
    for (ply, text) in (1..).zip(moves) {
        let refusal = |cause| ApiError::new("illegal_move", format!("ply {ply}: {cause}"));
        game.play_text(text).map_err(refusal)?;
    }
    Ok(game)
}

/// `"white"` or `"black"`.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct Side(pub Color);

impl TryFrom<String> for Side {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let color = Color::ALL.into_iter().find(|color| color.name() == name);
        color.map(Side).ok_or("a side is white or black")
    }
}

pub fn check_length(plies: usize) -> Result<(), ApiError> {
    if plies > MAX_PLIES {
        return Err(ApiError::over_limit(format!("a game may have at most {MAX_PLIES} plies")));
    }
    Ok(())
}

/// Each move of a line in algebraic form, as far as the line is legal.
pub fn algebraic(game: &Game, line: &[Move]) -> Vec<String> {
    let mut game = game.clone();
    let name = |&mv: &Move| {
        let name = game.algebraic(mv);
        game.play(mv).ok().map(|()| name)
    };
    line.iter().map_while(name).collect()
}
