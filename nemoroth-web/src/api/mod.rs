//! The handlers: JSON in, JSON out. They use no sockets and start no threads, and a request holds
//! all that its answer depends on.

mod endgame;
mod engine;
mod error;
mod game;
mod lessons;
mod limits;
mod position;
mod puzzles;
mod reading;
mod record;
mod request;
pub(crate) mod rules;
mod setup;
mod twins;

use std::fmt;

use nemoroth_search::Stop;
use serde::Serialize;

pub use error::ApiError;
use request::Request;

/// Answers the requests of the pages. It keeps only caches of a bounded size.
#[derive(Default)]
pub struct Api {
    engines: engine::Pool,
    tables: endgame::tables::Cache,
}

/// What a call may take, which tells a server or a page's workers how many to run at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cost {
    /// Milliseconds, with no progress to report.
    Quick,
    /// A core and a hash table, for a limited time.
    Search,
    /// Milliseconds if the mate table is kept; otherwise a core, until the table is made.
    Table,
}

type Endpoint = (&'static str, Cost, fn(&[u8], &mut Task) -> Result<String, ApiError>);

const ENDPOINTS: &[Endpoint] = &[
    ("position", Cost::Quick, |body, task| task.run(body, position::position)),
    ("move", Cost::Quick, |body, task| task.run(body, position::play)),
    ("diagram", Cost::Quick, |body, task| task.run(body, position::diagram)),
    ("setup", Cost::Quick, |body, task| task.run(body, setup::check)),
    ("rules", Cost::Quick, |body, task| task.run(body, rules::list)),
    ("read", Cost::Quick, |body, task| task.run(body, reading::read)),
    ("write", Cost::Quick, |body, task| task.run(body, record::write)),
    ("analyse", Cost::Search, |body, task| task.run(body, engine::analyse)),
    ("solve", Cost::Search, |body, task| task.run(body, engine::solve)),
    ("why", Cost::Search, |body, task| task.run(body, engine::why)),
    ("book", Cost::Quick, |body, task| task.run(body, engine::book)),
    ("review", Cost::Search, |body, task| task.run(body, engine::review)),
    ("lessons", Cost::Quick, |body, task| task.run(body, lessons::lessons)),
    ("puzzles", Cost::Quick, |body, task| task.run(body, puzzles::list)),
    ("puzzle-move", Cost::Search, |body, task| task.run(body, puzzles::judge)),
    ("puzzle-hint", Cost::Search, |body, task| task.run(body, puzzles::hint)),
    ("endgame-pieces", Cost::Quick, |body, task| task.run(body, endgame::design::names)),
    ("endgame-piece", Cost::Quick, |body, task| task.run(body, endgame::design::describe)),
    ("endgame-list", Cost::Quick, |body, task| task.run(body, endgame::design::list)),
    ("endgame-stats", Cost::Table, |body, task| task.run(body, endgame::tables::summary)),
    ("endgame-practice", Cost::Table, |body, task| task.run(body, endgame::practice::view)),
];

impl Api {
    /// Answers one request with a JSON object. A long call ends early when `stop` is requested, and
    /// calls `progress` on this thread with more JSON objects.
    pub fn call(
        &self,
        name: &str,
        request: &[u8],
        stop: &Stop,
        mut progress: impl FnMut(String),
    ) -> Result<String, ApiError> {
        let (_, _, handler) = endpoint(name)?;
        handler(request, &mut Task { api: self, stop, report: &mut progress })
    }

    /// Handlers that refuse a mate table of more than this many MiB, and keep no more than that.
    #[doc(hidden)]
    pub fn with_table_memory(megabytes: u32) -> Api {
        Api { tables: endgame::tables::Cache::new(megabytes), ..Api::default() }
    }

    /// A JSON object with the cost of each call.
    #[doc(hidden)]
    pub fn costs() -> serde_json::Value {
        ENDPOINTS.iter().map(|&(name, cost, _)| (name, serde_json::json!(cost))).collect()
    }
}

impl fmt::Debug for Api {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Api").finish_non_exhaustive()
    }
}

pub(crate) fn endpoint(name: &str) -> Result<&'static Endpoint, ApiError> {
    ENDPOINTS.iter().find(|endpoint| endpoint.0 == name).ok_or_else(|| {
        let names: Vec<_> = ENDPOINTS.iter().map(|endpoint| endpoint.0).collect();
        ApiError::new("not_found", format!("there is no such call; there are {}", names.join(", ")))
    })
}

/// What a handler has beside its request.
pub(crate) struct Task<'a> {
    api: &'a Api,
    stop: &'a Stop,
    report: &'a mut dyn FnMut(String),
}

impl Task<'_> {
    /// Tells the caller how far the work has come. A slow reader may miss some reports.
    fn progress(&mut self, so_far: &impl Serialize) {
        if let Ok(json) = serde_json::to_string(so_far) {
            (self.report)(json);
        }
    }

    fn run<Asked: Request, Response: Serialize>(
        &mut self,
        body: &[u8],
        handler: fn(Asked, &mut Task) -> Result<Response, ApiError>,
    ) -> Result<String, ApiError> {
        let response = handler(request::read(body)?, self)?;
        serde_json::to_string(&response).map_err(|cause| ApiError::new("internal", cause))
    }
}
