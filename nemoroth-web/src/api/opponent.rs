//! The engine as an opponent: its strength, its offer to resign, and a level that suits the player.

use nemoroth_core::Game;
use nemoroth_search::{Level, Options, PastGame};
use serde_json::{Value, json};

use super::game::Side;
use super::request::{self, Fields, Request};
use super::{ApiError, Task};

const MAX_GAMES: usize = 50;

/// `level` or `elo`, if either is given.
pub fn strength(fields: &mut Fields) -> Result<Option<Level>, ApiError> {
    fields.exclusive("level", "elo")?;
    let numbered = fields.optional("level")?.map(Level::new);
    let rated = fields.optional("elo")?.map(Level::from_elo);
    Ok(numbered.or(rated).transpose()?)
}

pub fn resignation(game: Game, task: &mut Task) -> Result<Value, ApiError> {
    let offered = task.api.engines.lend(Options::default(), |it| it.offers_to_resign(&game))?;
    Ok(json!({ "offered": offered }))
}

impl Request for PastGame {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let game = fields.part()?;
        let missing = |name| ApiError::bad_request(format!("missing field {name}"));
        let Side(side) = fields.optional("side")?.ok_or_else(|| missing("`side`"))?;
        let level = strength(fields)?.ok_or_else(|| missing("`level` or `elo`"))?;
        let mut past = PastGame::new(game, side, level);
        past.forfeited = fields.optional("forfeited")?.map(|Side(loser)| loser);
        past.helped = fields.or_default("helped")?;
        Ok(past)
    }
}

/// A player's games, the latest first.
pub struct Results(Vec<PastGame>);

impl Request for Results {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let games: Vec<Value> = fields.required("games")?;
        if games.len() > MAX_GAMES {
            return Err(ApiError::over_limit(format!("give at most {MAX_GAMES} games")));
        }
        let read = |game: &Value| request::read(game.to_string().as_bytes());
        games.iter().map(read).collect::<Result<_, _>>().map(Results)
    }
}

pub fn suggest_level(Results(games): Results, task: &mut Task) -> Result<Value, ApiError> {
    let found = task.api.engines.lend(Options::default(), |it| it.suggest_level(&games))?;
    Ok(json!({ "elo": found.map(|it| it.level.elo()), "games": found.map_or(0, |it| it.games) }))
}
