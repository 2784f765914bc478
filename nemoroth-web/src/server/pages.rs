//! The pages and their files. A release has them built in; a debug build reads them from disk.

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};

use super::refusal::{Refusal, wrong_method};
use crate::ApiError;
use crate::shell::{PAGES, Page};

#[derive(rust_embed::Embed)]
#[folder = "pages"]
struct Files;

const NO_SUCH_PAGE: &str = "<!doctype html><html lang=\"en\"><title>No such page</title>\
    <p>There is no such page. <a href=\"/\">Go to Nemoroth's first page.</a></p></html>\n";

pub async fn answer(method: Method, uri: Uri, headers: HeaderMap) -> Response {
    let accepted = headers.get(header::ACCEPT).and_then(|value| value.to_str().ok());
    match find(&uri) {
        Some(response) if matches!(method, Method::GET | Method::HEAD) => response,
        Some(_) => wrong_method("GET, HEAD", "pages are fetched with GET"),
        None if accepted.is_some_and(|types| types.contains("text/html")) => {
            (StatusCode::NOT_FOUND, Html(NO_SUCH_PAGE)).into_response()
        }
        None => {
            let error = ApiError::new("not_found", "there is no such page; the first one is at /");
            Refusal(error).into_response()
        }
    }
}

fn find(uri: &Uri) -> Option<Response> {
    let page_at = |path: &str| PAGES.iter().copied().find(|page| page.path == path);
    if let Some(page) = page_at(uri.path()) {
        let shell = Files::get("shell.html")?;
        return Some(Html(page.html(&String::from_utf8_lossy(&shell.data))).into_response());
    }
    if let Some(Page { path, .. }) = uri.path().strip_suffix('/').and_then(page_at) {
        let address = uri.query().map_or(path.to_owned(), |query| format!("{path}?{query}"));
        return Some(Redirect::permanent(&address).into_response());
    }
    let file = Files::get(uri.path().strip_prefix("/static/")?)?;
    Some(([(header::CONTENT_TYPE, file.metadata.mimetype())], file.data).into_response())
}
