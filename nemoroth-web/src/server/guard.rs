//! Keeps other sites' pages away from the server, and foreign content out of its pages.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;
use crate::ApiError;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// The names that the server goes by. Any other may have been pointed here by its owner.
#[derive(Debug)]
pub struct Hosts {
    listening: IpAddr,
    names: Vec<String>,
}

impl Hosts {
    pub fn new(listening: IpAddr) -> Self {
        Self { listening, names: vec!["localhost".to_owned()] }
    }

    pub fn allow(&mut self, name: &str) {
        self.names.push(name.to_owned());
    }

    /// The port may be any, as it is behind a tunnel.
    fn include(&self, authority: &str) -> bool {
        let Ok(parsed) = authority.parse::<Authority>() else { return false };
        let host = parsed.host();
        let is_own = |ip: IpAddr| {
            ip.is_loopback() || ip == self.listening || self.listening.is_unspecified()
        };
        let has_user = authority.contains('@');
        let is_own_address = host.trim_matches(['[', ']']).parse().is_ok_and(is_own);
        let is_own_name = self.names.iter().any(|name| name.eq_ignore_ascii_case(host));
        !has_user && (is_own_address || is_own_name)
    }

    fn admit(&self, headers: &HeaderMap) -> Result<(), ApiError> {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = text(header::HOST).unwrap_or_default();
        if !self.include(host) {
            let message = "the Host header does not name this server; --allow-host adds a name";
            return Err(ApiError::new("forbidden", message));
        }
        let is_own = |origin: &str| match origin.split_once("://") {
            Some(("http" | "https", authority)) => authority.eq_ignore_ascii_case(host),
            _ => false,
        };
        if !text(header::ORIGIN).is_none_or(is_own) {
            return Err(ApiError::new("forbidden", "the Origin header names another site"));
        }
        Ok(())
    }
}

pub async fn check(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match hosts.admit(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(error) => Refusal(error).into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
