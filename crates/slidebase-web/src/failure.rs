//! Why a request got no answer, as a status and as JSON.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;
use slidebase::Error;

use crate::api::Json;
use crate::parameters::MOST_BODY_BYTES;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    BadInput(String),
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("there is nothing at this address")]
    NoSuchRoute,
    #[error("this address does not take that method")]
    WrongMethod,
    #[error("the body of the request was too slow in coming")]
    SlowBody,
    #[error("{0}")]
    MissingTable(String),
    #[error("the body of the request is broken, or longer than {MOST_BODY_BYTES} bytes")]
    LargeBody,
    #[error("{0}")]
    Internal(String),
    #[error("{0}; try again later")]
    Busy(&'static str),
    #[error("{0}")]
    OutOfTime(String),
}

impl Failure {
    /// For `map_err`: says which parameter is at fault.
    pub(crate) fn in_parameter<E: Display>(name: &'static str) -> impl Fn(E) -> Failure {
        move |cause| Failure::BadInput(format!("{name}: {cause}"))
    }

    /// For a search that was accepted, where "unsupported" means "not in the time given".
    pub(crate) fn of_search(error: Error) -> Failure {
        match error {
            Error::Unsupported(why) => Failure::OutOfTime(why),
            other => other.into(),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let message = error.to_string();
        match error {
            Error::MissingTable { .. } => Failure::MissingTable(message),
            Error::Unfinished { .. } => Failure::OutOfTime(message),
            _ if error.is_bad_input() => Failure::BadInput(message),
            _ => Failure::Internal(message),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let (status, code) = match self {
            Failure::BadInput(_) => (StatusCode::BAD_REQUEST, "bad_input"),
            Failure::Forbidden(_) => (StatusCode::FORBIDDEN, "forbidden"),
            Failure::NoSuchRoute => (StatusCode::NOT_FOUND, "no_such_route"),
            Failure::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, "wrong_method"),
            Failure::SlowBody => (StatusCode::REQUEST_TIMEOUT, "too_slow"),
            Failure::MissingTable(_) => (StatusCode::CONFLICT, "missing_table"),
            Failure::LargeBody => (StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
            Failure::Internal(_) => (StatusCode::INTERNAL_SERVER_ERROR, "internal"),
            Failure::Busy(_) => (StatusCode::SERVICE_UNAVAILABLE, "busy"),
            Failure::OutOfTime(_) => (StatusCode::SERVICE_UNAVAILABLE, "out_of_time"),
        };
        (status, Json::of(&json!({ "error": self.to_string(), "code": code }))).into_response()
    }
}
