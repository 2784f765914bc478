//! What an article on a piece is made of: zugzwangs, longest mates, diagrams, and the survey's endings.

use nemoroth_endgame::json::{LongestMates, Zugzwangs};
use nemoroth_endgame::{ClockedTable, Legend, MoveLimit, Position, Question, Survey};
use serde::Serialize;
use std::sync::Arc;

use super::material::Material;
use super::tables;
use crate::api::request::{Empty, Fields, Request};
use crate::api::{ApiError, Task};

/// The most that one answer lists, which is also how many zugzwangs it lists unless asked.
const MOST_ZUGZWANGS: usize = 100_000;
/// Each mate's line takes thousands of probes.
const MOST_MATES: usize = 100;

pub struct ListRequest {
    material: Material,
    count: Option<usize>,
}

impl Request for ListRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self { material: fields.part()?, count: fields.optional("count")? })
    }
}

impl ListRequest {
    fn count(&self, usual: usize, most: usize) -> Result<usize, ApiError> {
        match self.count.unwrap_or(usual) {
            count if count <= most => Ok(count),
            count => Err(ApiError::over_limit(format!("`count` is at most {most}, not {count}"))),
        }
    }

    fn table(&self, task: &mut Task) -> Result<Arc<ClockedTable>, ApiError> {
        let clocked = tables::table(&self.material, MoveLimit::default(), task)?;
        tables::prepare(&clocked, Question::Highlights, task)?;
        Ok(clocked)
    }
}

pub fn zugzwangs(request: ListRequest, task: &mut Task) -> Result<Zugzwangs, ApiError> {
    let count = request.count(MOST_ZUGZWANGS, MOST_ZUGZWANGS)?;
    Ok(Zugzwangs::new(request.table(task)?.table(), count)?)
}

pub fn longest(request: ListRequest, task: &mut Task) -> Result<LongestMates, ApiError> {
    let count = request.count(LongestMates::USUAL_COUNT, MOST_MATES)?;
    Ok(LongestMates::new(request.table(task)?.table(), count)?)
}

pub struct DiagramRequest {
    fen: String,
    legend: Legend,
    flip: bool,
}

impl Request for DiagramRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self {
            fen: fields.required("fen")?,
            legend: fields.part()?,
            flip: fields.or_default("flip")?,
        })
    }
}

#[derive(Serialize)]
pub struct Diagram {
    svg: String,
}

pub fn diagram(request: DiagramRequest, _: &mut Task) -> Result<Diagram, ApiError> {
    let position = Position::with_any_kings(&request.fen)?;
    Ok(Diagram { svg: position.svg(&request.legend, request.flip)? })
}

pub fn survey(_: Empty, _: &mut Task) -> Result<Survey, ApiError> {
    Ok(Survey::new()?)
}
