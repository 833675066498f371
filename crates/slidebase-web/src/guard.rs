//! Keeps other sites out. Any page that the user has open can send requests to a loopback port.

use axum::extract::Request;
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

pub(crate) async fn admit(request: Request, next: Next) -> Response {
    let mut response = match check(&request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

fn check(request: &Request) -> Result<(), Refusal> {
    let headers = request.headers();
    // A foreign name that resolves to 127.0.0.1 would make its owner's pages "same-origin".
    let host = text(headers, header::HOST)
        .filter(|host| is_loopback(host))
        .ok_or(Refusal::Forbidden("the Host header must name 127.0.0.1 or localhost"))?;
    let is_foreign_origin = headers.contains_key(header::ORIGIN)
        && text(headers, header::ORIGIN).and_then(|origin| origin.strip_prefix("http://")) != Some(host);
    // An image tag sends no Origin, and could still start searches. A link to the page is welcome.
    let site = text(headers, HeaderName::from_static("sec-fetch-site"));
    let is_foreign_fetch = matches!(site, Some("cross-site" | "same-site")) && request.uri().path() != "/";
    if is_foreign_origin || is_foreign_fetch {
        return Err(Refusal::Forbidden("requests from other sites are refused"));
    }
    Ok(())
}

/// For a request that changes something. [`admit`] has refused every origin but our own.
pub(crate) fn require_origin(headers: &HeaderMap) -> Result<(), Refusal> {
    if headers.contains_key(header::ORIGIN) {
        return Ok(());
    }
    Err(Refusal::Forbidden("this request needs an Origin header that names this server"))
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// Any port will do, so that the server can be reached through a tunnel.
fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|known| name.eq_ignore_ascii_case(known))
}
