//! Questions about one chess position: its value, and whether its material can mate.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use nemoroth_endgame::json::{Judged, Probe};
use nemoroth_endgame::{DrawRule, Error, Legend, Material, MoveLimit, Position, Question, Variant};

use super::tables::{self, Wanted};
use crate::api::request::{Fields, Request};
use crate::api::{ApiError, Task};

impl Request for Legend {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let mut legend = Legend::default();
        for (letter, piece) in fields.or_default::<BTreeMap<char, String>>("legend")? {
            legend.define(letter, piece.parse()?)?;
        }
        Ok(legend)
    }
}

impl Request for DrawRule {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let rule = fields.optional::<String>("rule")?;
        Ok(rule.map(|rule| rule.parse()).transpose()?.unwrap_or_default())
    }
}

pub struct ProbeRequest {
    fen: String,
    legend: Legend,
    variant: Variant,
    limit: MoveLimit,
    wants_dtz: bool,
}

impl Request for ProbeRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self {
            fen: fields.required("fen")?,
            legend: fields.part()?,
            variant: fields.part()?,
            limit: fields.part()?,
            wants_dtz: fields.or_default("dtz")?,
        })
    }
}

pub fn probe(request: ProbeRequest, task: &mut Task) -> Result<Probe, ApiError> {
    let ProbeRequest { fen, legend, variant, limit, wants_dtz } = request;
    let position = &variant.position(&fen)?;
    let wanted = Wanted::Holding { position, legend: &legend, variant: &variant };
    let clocked = tables::fetch(wanted, limit, task)?;
    let question = if wants_dtz { Question::DtzOf(position) } else { Question::Moves(position) };
    tables::prepare(&clocked, question, task)?;
    Ok(Probe::new(&clocked, position, wants_dtz)?)
}

pub struct MaterialRequest {
    fen: String,
    legend: Legend,
    rule: DrawRule,
    searches: bool,
}

impl Request for MaterialRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self {
            fen: fields.required("fen")?,
            legend: fields.part()?,
            rule: fields.part()?,
            searches: fields.or_default("search")?,
        })
    }
}

pub fn judge(request: MaterialRequest, task: &mut Task) -> Result<Judged, ApiError> {
    let MaterialRequest { fen, legend, rule, searches } = request;
    let position: Position = fen.parse()?;
    let cache = &task.api.tables;
    let options = cache.options();
    // Most positions need no table, and so no place among the builds.
    let mut material =
        match Material::of_with(&position, &legend, &options, |_| ControlFlow::Break(())) {
            Err(Error::Cancelled) => {
                let _build = cache.start_build()?;
                Material::of_with(&position, &legend, &options, tables::listener(task))?
            }
            judged => judged?,
        };
    if searches {
        material = material.after_search(&position, &legend);
    }
    Ok(Judged::new(&material, rule))
}
