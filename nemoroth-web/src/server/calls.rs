//! Runs the API's calls on a bounded number of threads. A dropped connection stops its call.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::State;
use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};
use http_body_util::LengthLimitError;
use nemoroth_search::job::Job;
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::timeout;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::refusal::{Refusal, wrong_method};
use crate::api::{self, Cost, Endpoint};
use crate::{Api, ApiError};

/// How long a request's headers may take to arrive, then its body, and then its turn.
pub const PATIENCE: Duration = Duration::from_secs(10);
const MAX_BODY_MIB: usize = 8;
/// The reports that may await a slow reader.
const BACKLOG: usize = 128;

pub struct Workers {
    api: Api,
    /// The requests that are arriving or waiting, each with its body in memory.
    waiting: Semaphore,
    quick: Arc<Semaphore>,
    searches: Arc<Semaphore>,
    /// More than there may be builds, so that a game against a kept table never waits for one.
    tables: Arc<Semaphore>,
}

impl Default for Workers {
    fn default() -> Self {
        let slots = |count| Arc::new(Semaphore::new(count));
        Self {
            api: Api::default(),
            waiting: Semaphore::new(64),
            quick: slots(4),
            searches: slots(4),
            tables: slots(4),
        }
    }
}

/// A request that may start.
struct Admitted {
    body: Bytes,
    /// Its thread is counted until this is dropped.
    slot: OwnedSemaphorePermit,
}

impl Workers {
    /// Reads the body, and waits for a free thread.
    async fn admit(&self, cost: Cost, body: Body) -> Result<Admitted, ApiError> {
        let busy = || ApiError::new("busy", "the server is busy with other work; try again soon");
        let _place = self.waiting.try_acquire().map_err(|_| busy())?;
        let body = timeout(PATIENCE, to_bytes(body, MAX_BODY_MIB << 20))
            .await
            .map_err(|_| ApiError::new("too_slow", "the request took too long to arrive"))?
            .map_err(unreadable)?;
        let slots = match cost {
            Cost::Quick => &self.quick,
            Cost::Search => &self.searches,
            Cost::Table => &self.tables,
        };
        let slot = timeout(PATIENCE, slots.clone().acquire_owned()).await;
        Ok(Admitted { body, slot: slot.ok().and_then(Result::ok).ok_or_else(busy)? })
    }
}

fn unreadable(error: axum::Error) -> ApiError {
    if error.into_inner().is::<LengthLimitError>() {
        ApiError::new("too_large", format!("a request may have at most {MAX_BODY_MIB} MiB"))
    } else {
        ApiError::bad_request("the request's body is cut short, or its chunks are malformed")
    }
}

enum Event {
    Progress(String),
    End(Result<String, ApiError>),
}

impl Event {
    fn line(self) -> String {
        match self {
            Event::Progress(json) => format!("{{\"progress\":{json}}}\n"),
            Event::End(Ok(json)) => format!("{{\"result\":{json}}}\n"),
            Event::End(Err(error)) => format!("{}\n", json!({ "error": error })),
        }
    }
}

pub async fn answer(
    State(workers): State<Arc<Workers>>,
    uri: Uri,
    method: Method,
    body: Body,
) -> Result<Response, Refusal> {
    let &Endpoint { name, cost, .. } = api::endpoint(uri.path().trim_start_matches("/api/v1/"))?;
    if method != Method::POST {
        return Ok(wrong_method("POST", "a call is a POST with a JSON object"));
    }
    let Admitted { body, slot } = workers.admit(cost, body).await?;
    let (reporter, mut events) = mpsc::channel(BACKLOG);
    let failed = || ApiError::new("internal", "the server failed on this request");
    // The end has a place kept for it, so that no thread waits for a slow reader.
    let last_place = reporter.clone().try_reserve_owned().map_err(|_| failed())?;
    let job = Job::spawn(
        move |stop| {
            let _slot = slot;
            let report = |json| drop(reporter.try_send(Event::Progress(json)));
            workers.api.call(name, &body, stop, report)
        },
        move |end| drop(last_place.send(Event::End(end.unwrap_or_else(|_| Err(failed()))))),
    );
    // It lives as long as someone waits for the answer.
    let interest = job.map_err(|_| failed())?.stop().on_drop();

    // The status waits for the first event, so that a bad request gets its own.
    match events.recv().await.ok_or_else(failed)? {
        Event::End(Err(error)) => Err(error.into()),
        Event::End(Ok(json)) if cost == Cost::Quick => {
            Ok(([(header::CONTENT_TYPE, "application/json")], json + "\n").into_response())
        }
        first => {
            let lines = tokio_stream::once(first).chain(ReceiverStream::new(events));
            let body = Body::from_stream(lines.map(move |event| {
                let _ = &interest;
                Ok::<_, Infallible>(event.line())
            }));
            Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], body).into_response())
        }
    }
}
