//! Why a request got no answer, as a status and as JSON.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;
use slidebase::report::ErrorReport;
use slidebase::{Error, ErrorCode};
use tokio::task::JoinError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    /// The request was let in, and its question failed.
    #[error("{}", .0.error)]
    Failed(ErrorReport),
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("there is nothing at this address")]
    NoSuchRoute,
    #[error("this address does not take that method")]
    WrongMethod,
    #[error("the body of the request was too slow in coming")]
    SlowBody,
    #[error("the body of the request is broken, or longer than {most} bytes")]
    LargeBody { most: usize },
    #[error("{0}; try again later")]
    Busy(&'static str),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal::Failed(ErrorReport::from(&error))
    }
}

/// The report of work that panicked.
pub(crate) fn crashed(panic: JoinError) -> ErrorReport {
    ErrorReport { error: panic.to_string(), code: ErrorCode::Internal, facts: Default::default() }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let coded = |code: &str| json!({ "error": self.to_string(), "code": code });
        let (status, body) = match &self {
            Refusal::Failed(failure) => (status_of(failure.code), json!(failure)),
            Refusal::Forbidden(_) => (StatusCode::FORBIDDEN, coded("forbidden")),
            Refusal::NoSuchRoute => (StatusCode::NOT_FOUND, coded("no_such_route")),
            Refusal::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, coded("wrong_method")),
            Refusal::SlowBody => (StatusCode::REQUEST_TIMEOUT, coded("too_slow")),
            Refusal::LargeBody { .. } => (StatusCode::PAYLOAD_TOO_LARGE, coded("too_large")),
            Refusal::Busy(_) => (StatusCode::SERVICE_UNAVAILABLE, coded("busy")),
        };
        (status, Json(body.to_string())).into_response()
    }
}

fn status_of(code: ErrorCode) -> StatusCode {
    match code {
        ErrorCode::BadInput => StatusCode::BAD_REQUEST,
        ErrorCode::MissingTable => StatusCode::CONFLICT,
        ErrorCode::OutOfTime => StatusCode::SERVICE_UNAVAILABLE,
        ErrorCode::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

/// A body that is already written, so that the thread that did the work also does the writing.
#[derive(Debug)]
pub(crate) struct Json(pub(crate) String);

impl IntoResponse for Json {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], self.0).into_response()
    }
}
