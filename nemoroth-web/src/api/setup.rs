//! The position editor's arrangement, which need not be a valid position.

use std::collections::BTreeMap;

use nemoroth_core::{Color, Fault, Game, Piece, Position, Rules, Setup, Square};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::game::{self, Side};
use super::position::{Occupant, View};
use super::request::{Fields, Request};
use super::{ApiError, Task};

/// Twice what a position can hold.
const MAX_PIECES: usize = 192;

/// A FEN, and the parts of it to replace.
impl Request for Setup {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let mut setup = match fields.optional::<String>("fen")? {
            Some(fen) => fen.parse()?,
            None => Position::default().to_setup(),
        };
        if let Some(pieces) = fields.optional::<Vec<Placed>>("pieces")? {
            setup.pieces = pieces.iter().map(Placed::read).collect::<Result<_, _>>()?;
        }
        if let Some(ichor) = fields.optional::<BTreeMap<String, u8>>("ichor")? {
            let read = |(square, count): (String, u8)| Ok((square.parse()?, count));
            setup.ichor = ichor.into_iter().map(read).collect::<Result<_, ApiError>>()?;
        }
        setup.rules = game::rules(fields)?.unwrap_or(setup.rules);
        setup.turn = fields.optional::<Side>("turn")?.map_or(setup.turn, |side| side.0);
        Ok(setup)
    }
}

#[derive(Deserialize)]
struct Placed {
    square: String,
    piece: String,
    /// An answer's piece may come back with the fields that describe it.
    #[serde(flatten)]
    description: Map<String, Value>,
}

impl Placed {
    fn read(&self) -> Result<(Square, Piece), ApiError> {
        let square = self.square.parse()?;
        let piece = self.piece.parse()?;
        let described = json!(Occupant::new(square, piece));
        for (name, given) in &self.description {
            let fault = match described.get(name) {
                None => "is unknown",
                // That follows from the whole position.
                Some(_) if name == "compelled" => continue,
                Some(actual) if actual == given => continue,
                Some(_) => "disagrees with `piece`, which gives it",
            };
            let message = format!("the field `{name}` of the piece on {square} {fault}");
            return Err(ApiError::bad_request(message));
        }
        Ok((square, piece))
    }
}

#[derive(Serialize)]
pub struct CheckedSetup {
    fen: String,
    turn: Color,
    rules: Rules,
    pieces: Vec<Occupant>,
    ichor: BTreeMap<Square, u8>,
    faults: Vec<String>,
    position: Option<View>,
}

pub fn check(mut setup: Setup, _: &mut Task) -> Result<CheckedSetup, ApiError> {
    if setup.pieces.len() > MAX_PIECES {
        return Err(ApiError::over_limit(format!("a setup may have at most {MAX_PIECES} pieces")));
    }
    setup.pieces.sort_unstable();
    let (position, faults) = match Position::from_setup(&setup) {
        Ok(position) => {
            setup = position.to_setup();
            (Some(View::of(&Game::new(position))), Vec::new())
        }
        Err(error) => (None, error.faults().iter().map(Fault::to_string).collect()),
    };
    Ok(CheckedSetup {
        fen: setup.to_string(),
        turn: setup.turn,
        rules: setup.rules,
        pieces: setup.pieces.iter().map(|&(square, piece)| Occupant::new(square, piece)).collect(),
        ichor: setup.ichor.into_iter().collect(),
        faults,
        position,
    })
}
