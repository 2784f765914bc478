//! Errors as HTTP responses.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::ApiError;

/// An error on its way to a client. The wrapper keeps axum out of the crate's public interface.
pub struct Refusal(pub ApiError);

impl From<ApiError> for Refusal {
    fn from(error: ApiError) -> Self {
        Refusal(error)
    }
}

/// The refusal of a method, with the methods that the path does take.
pub fn wrong_method(allowed: &'static str, message: &str) -> Response {
    ([(header::ALLOW, allowed)], Refusal(ApiError::new("wrong_method", message))).into_response()
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.0.code() {
            "forbidden" => StatusCode::FORBIDDEN,
            "not_found" => StatusCode::NOT_FOUND,
            "wrong_method" => StatusCode::METHOD_NOT_ALLOWED,
            "too_slow" => StatusCode::REQUEST_TIMEOUT,
            "too_large" => StatusCode::PAYLOAD_TOO_LARGE,
            "internal" => StatusCode::INTERNAL_SERVER_ERROR,
            "busy" => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        let body = format!("{}\n", json!({ "error": self.0 }));
        (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
    }
}
