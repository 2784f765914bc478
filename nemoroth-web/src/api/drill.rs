//! Drilling a repertoire. The caller keeps the progress and the line, and sends them with each move.

use nemoroth_core::{Move, Position, Record};
use nemoroth_search::drill::{Drill, DrillError, Progress, Repertoire, Reply, Step, Tally};
use serde::{Deserialize, Serialize};

use super::game::{self, Side};
use super::request::{Fields, Request};
use super::{ApiError, Task};

pub struct DrillRequest {
    text: String,
    side: Option<Side>,
    progress: Progress,
    /// Without one, the next line begins.
    line: Option<Line<String, String>>,
    mv: Option<String>,
    wants_hint: bool,
    restarts: bool,
}

/// A line in play, as an answer gives it and the next request may.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Line<Fen = Position, Turn = Move> {
    fen: Fen,
    moves: Vec<Turn>,
    slipped: bool,
}

impl Request for DrillRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        fields.exclusive("move", "hint")?;
        fields.exclusive("line", "restart")?;
        Ok(Self {
            text: fields.required("text")?,
            side: fields.optional("side")?,
            progress: fields.or_default("progress")?,
            line: fields.optional("line")?,
            mv: fields.optional("move")?,
            wants_hint: fields.or_default("hint")?,
            restarts: fields.or_default("restart")?,
        })
    }
}

#[derive(Serialize)]
pub struct Drilled {
    side: Side,
    warnings: Vec<String>,
    tally: Tally,
    progress: Progress,
    #[serde(flatten)]
    played: Played,
}

/// It is empty once every line is known.
#[derive(Default, Serialize)]
struct Played {
    line: Option<Line>,
    over: bool,
    introduction: String,
    steps: Vec<Step>,
    reply: Option<Reply>,
    hint: Vec<Step>,
}

impl From<DrillError> for ApiError {
    fn from(error: DrillError) -> Self {
        match error {
            DrillError::NoGame | DrillError::NothingToAsk(_) => {
                Self::bad_request(format!("this cannot be drilled: {error}"))
            }
            _ => Self::bad_request(error),
        }
    }
}

pub fn drill(request: DrillRequest, _: &mut Task) -> Result<Drilled, ApiError> {
    let DrillRequest { text, side, mut progress, line, mv, wants_hint, restarts } = request;
    let repertoire = Repertoire::new(Record::read_all(&text), side.map(|side| side.0))?;
    if restarts {
        progress.restart(&repertoire);
    }
    let drill = match line {
        Some(Line { fen, moves, slipped }) => {
            let game = game::replay(fen.parse()?, &moves)?;
            Some(Drill::resume(&repertoire, &mut progress, &game, slipped)?)
        }
        None => Drill::next_line(&repertoire, &mut progress),
    };
    let played = match drill {
        Some(drill) => play(drill, mv.as_deref(), wants_hint)?,
        None if mv.is_some() => return Err(DrillError::LineOver.into()),
        None => Played::default(),
    };
    Ok(Drilled {
        side: Side(repertoire.side()),
        warnings: repertoire.warnings().to_vec(),
        tally: progress.tally(&repertoire),
        progress,
        played,
    })
}

fn play(mut drill: Drill, mv: Option<&str>, wants_hint: bool) -> Result<Played, ApiError> {
    let mv = mv.map(|text| drill.game().parse_move(text)).transpose()?;
    let reply = mv.map(|mv| drill.play(mv)).transpose()?;
    let hint = if wants_hint { drill.hint() } else { Vec::new() };
    let game = drill.game();
    Ok(Played {
        line: Some(Line {
            fen: *game.start(),
            moves: game.moves().to_vec(),
            slipped: drill.has_slipped(),
        }),
        over: drill.is_over(),
        introduction: drill.introduction().to_owned(),
        steps: drill.steps().to_vec(),
        reply,
        hint,
    })
}
