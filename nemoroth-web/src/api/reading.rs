//! Reading a text of games: one of them as a tree, or all as a list to choose from.

use nemoroth_core::{NodeId, Record, RecordError, Rules};
use nemoroth_search::{Review, ReviewNote};
use serde::Serialize;

use super::record::{Numbered, Tree};
use super::request::{Fields, Request};
use super::{ApiError, Task, game};

const MAX_LISTED: usize = 5000;

pub struct ReadRequest {
    /// A FEN, PGN or a list of moves.
    text: String,
    /// Which of its games, from 1. If it has several and none is named, they are only listed.
    game: Option<usize>,
    /// The rules of the games that name none.
    rules: Option<Rules>,
}

impl Request for ReadRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self {
            text: fields.required("text")?,
            game: fields.optional("game")?,
            rules: game::rules(fields)?,
        })
    }
}

#[derive(Default, Serialize)]
pub struct Read {
    record: Option<Tree>,
    /// The review that the record's notes hold.
    review: Option<Review>,
    games: usize,
    list: Vec<Listed>,
    warnings: Vec<String>,
}

#[derive(Default, Serialize)]
struct Listed {
    text: String,
    tags: Vec<(String, String)>,
    plies: usize,
    error: Option<String>,
    warnings: Vec<String>,
}

impl Listed {
    fn new(text: &str, record: Result<Record, RecordError>) -> Self {
        let text = text.to_owned();
        match record {
            Ok(record) => Self {
                text,
                tags: record.tags().map(|(name, value)| (name.into(), value.into())).collect(),
                plies: record.main_line().count(),
                error: None,
                warnings: warnings(&record),
            },
            Err(error) => Self { text, error: Some(error.to_string()), ..Self::default() },
        }
    }
}

fn warnings(record: &Record) -> Vec<String> {
    let mut nodes = (0..).map_while(|index| record.node(NodeId::from_index(index)));
    let unreadable_note = nodes.find_map(|node| ReviewNote::of(node).err());
    let of_reading = record.warnings().iter().map(ToString::to_string);
    of_reading.chain(unreadable_note.map(|error| error.to_string())).collect()
}

pub fn read(request: ReadRequest, _: &mut Task) -> Result<Read, ApiError> {
    let sources = Record::sources(&request.text);
    let mut records = Record::read_all_with_rules(&request.text, request.rules.unwrap_or_default());
    let games = sources.len();
    if games > 1 && request.game.is_none() {
        let listed = sources.into_iter().zip(records).take(MAX_LISTED);
        let list = listed.map(|(text, record)| Listed::new(text, record)).collect();
        return Ok(Read { games, list, ..Read::default() });
    }
    let record = request.game.unwrap_or(1).checked_sub(1).and_then(|index| records.nth(index));
    let record = record.ok_or_else(|| match games {
        0 => ApiError::bad_request("the text holds no game and no FEN"),
        _ => ApiError::bad_request(format!("game must be from 1 to {games}")),
    })?;
    let record = record.map_err(ApiError::bad_request)?;
    let rules = record.start().rules();
    if request.rules.is_some_and(|asked| asked != rules) {
        return Err(ApiError::bad_request(format!("the game names other rules: {rules}")));
    }
    Ok(Read {
        review: Review::from_notes(&record),
        games,
        list: Vec::new(),
        warnings: warnings(&record),
        record: Some(Numbered::new(record).tree()?),
    })
}
