//! The reason for a move, and the hint.

use nemoroth_core::{Game, Move, Position};
use nemoroth_search::{Engine, Limits, Reason};
use serde::Serialize;

use super::limits::{self, MAX_TIME};
use super::request::{Fields, Request};
use super::{ApiError, Task, game};

pub struct ReasonRequest {
    game: Game,
    /// Without one, the best move is explained.
    mv: Option<Move>,
    limits: Limits,
}

impl Request for ReasonRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let game: Game = fields.part()?;
        let mv =
            fields.optional::<String>("move")?.map(|text| game.parse_move(&text)).transpose()?;
        let mut limits = Limits::default();
        let time = limits::time(fields)?;
        limits.depth = limits::depth(fields)?;
        limits.nodes = limits::nodes(fields)?;
        if time.is_none() && limits.depth.is_none() {
            limits.nodes.get_or_insert(Reason::USUAL_NODES);
        }
        // A reason takes up to four times the limit of one of its searches.
        limits.time = Some(time.unwrap_or(MAX_TIME).min(MAX_TIME / 4));
        Ok(Self { game, mv, limits })
    }
}

#[derive(Serialize)]
pub struct Explained {
    fen: Position,
    #[serde(flatten)]
    reason: Reason,
    /// The moves of `line`.
    algebraic: Vec<String>,
}

pub fn reason(request: ReasonRequest, task: &mut Task) -> Result<Explained, ApiError> {
    let ReasonRequest { game, mv, limits } = request;
    let engine = Engine::default();
    let reason = match mv {
        Some(mv) => engine.reason(&game, mv, &limits, task.stop).map_err(ApiError::bad_request)?,
        None => {
            let hint = engine.hint(&game, &limits, task.stop);
            hint.ok_or_else(|| {
                ApiError::bad_request("the game is over, so there is no move to explain")
            })?
        }
    };
    Ok(Explained { fen: *game.position(), algebraic: game::algebraic(&game, &reason.line), reason })
}
