//! The handlers: JSON in, JSON out. They use no sockets and start no threads, and a request holds
//! all that its answer depends on.

mod drill;
mod endgame;
mod engine;
mod error;
mod game;
mod lessons;
mod limits;
mod node;
mod opponent;
mod position;
mod puzzles;
mod reading;
mod reason;
mod record;
mod request;
mod review;
pub(crate) mod rules;
mod setup;
mod strategy;
mod twins;

use std::collections::BTreeMap;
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
#[non_exhaustive]
pub enum Cost {
    /// Milliseconds, with no progress to report.
    Quick,
    /// A core and a hash table, for a limited time.
    Search,
    /// Milliseconds if the mate table is kept; otherwise a core, until the table is made.
    Table,
}

/// Turns a request's body into the answer.
type Handler = fn(&[u8], &mut Task) -> Result<String, ApiError>;

/// One call of the API.
pub(crate) struct Endpoint {
    pub(crate) name: &'static str,
    pub(crate) cost: Cost,
    handler: Handler,
}

const fn quick(name: &'static str, handler: Handler) -> Endpoint {
    Endpoint { name, cost: Cost::Quick, handler }
}

const fn search(name: &'static str, handler: Handler) -> Endpoint {
    Endpoint { name, cost: Cost::Search, handler }
}

const fn table(name: &'static str, handler: Handler) -> Endpoint {
    Endpoint { name, cost: Cost::Table, handler }
}

const ENDPOINTS: &[Endpoint] = &[
    quick("position", |body, task| task.run(body, position::position)),
    quick("move", |body, task| task.run(body, position::play)),
    quick("diagram", |body, task| task.run(body, position::diagram)),
    quick("setup", |body, task| task.run(body, setup::check)),
    quick("rules", |body, task| task.run(body, rules::list)),
    quick("read", |body, task| task.run(body, reading::read)),
    quick("write", |body, task| task.run(body, record::write)),
    search("analyse", |body, task| task.run(body, engine::analyse)),
    search("resignation", |body, task| task.run(body, opponent::resignation)),
    search("suggest-level", |body, task| task.run(body, opponent::suggest_level)),
    search("solve", |body, task| task.run(body, engine::solve)),
    search("why", |body, task| task.run(body, engine::why)),
    search("reason", |body, task| task.run(body, reason::reason)),
    quick("book", |body, task| task.run(body, engine::book)),
    search("review", |body, task| task.run(body, review::review)),
    search("review-try", |body, task| task.run(body, review::retry)),
    quick("drill", |body, task| task.run(body, drill::drill)),
    quick("lessons", |body, task| task.run(body, lessons::lessons)),
    search("strategy-task", |body, task| task.run(body, strategy::judge)),
    quick("puzzles", |body, task| task.run(body, puzzles::list)),
    quick("puzzle-next", |body, task| task.run(body, puzzles::next)),
    search("puzzle-move", |body, task| task.run(body, puzzles::judge)),
    search("puzzle-hint", |body, task| task.run(body, puzzles::hint)),
    quick("endgame-pieces", |body, task| task.run(body, endgame::design::names)),
    quick("endgame-piece", |body, task| task.run(body, endgame::design::describe)),
    quick("endgame-list", |body, task| task.run(body, endgame::design::list)),
    table("endgame-stats", |body, task| task.run(body, endgame::tables::summary)),
    table("endgame-zugzwangs", |body, task| task.run(body, endgame::article::zugzwangs)),
    table("endgame-longest", |body, task| task.run(body, endgame::article::longest)),
    quick("endgame-diagram", |body, task| task.run(body, endgame::article::diagram)),
    table("endgame-survey", |body, task| task.run(body, endgame::article::survey)),
    table("endgame-probe", |body, task| task.run(body, endgame::position::probe)),
    table("endgame-material", |body, task| task.run(body, endgame::position::judge)),
    table("endgame-practice", |body, task| task.run(body, endgame::practice::view)),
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
        let handler = endpoint(name)?.handler;
        handler(request, &mut Task { api: self, stop, report: &mut progress })
    }

    /// Handlers that refuse a mate table of more than this many MiB, and keep no more than that.
    ///
    /// ```
    /// use nemoroth_search::Stop;
    /// use nemoroth_web::Api;
    ///
    /// let api = Api::with_table_memory(1);
    /// let request = br#"{"pieces": ["bishop", "knight", "knight"]}"#;
    /// let refusal = api.call("endgame-stats", request, &Stop::default(), |_| {}).unwrap_err();
    /// assert!(refusal.to_string().contains("MiB"), "{refusal}");
    /// ```
    pub fn with_table_memory(megabytes: u32) -> Api {
        Api { tables: endgame::tables::Cache::new(megabytes), ..Api::default() }
    }

    /// Every call's name and cost. A host keeps threads for each cost, so that no quick call waits
    /// for a search.
    ///
    /// ```
    /// use nemoroth_web::{Api, Cost};
    ///
    /// assert_eq!(Api::costs()["move"], Cost::Quick);
    /// assert_eq!(Api::costs()["analyse"], Cost::Search);
    /// ```
    pub fn costs() -> BTreeMap<&'static str, Cost> {
        ENDPOINTS.iter().map(|endpoint| (endpoint.name, endpoint.cost)).collect()
    }
}

impl fmt::Debug for Api {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Api").finish_non_exhaustive()
    }
}

pub(crate) fn endpoint(name: &str) -> Result<&'static Endpoint, ApiError> {
    ENDPOINTS.iter().find(|endpoint| endpoint.name == name).ok_or_else(|| {
        let names: Vec<_> = ENDPOINTS.iter().map(|endpoint| endpoint.name).collect();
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
