//! The files of the page, embedded in the binary. Each has its own route, so no request names a file.

use axum::Router;
use axum::http::header;
use axum::routing::get;
use include_dir::{Dir, File, include_dir};

/// Only our own scripts, styles and API; `blob:` is for the player's picture.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

pub(crate) fn routes() -> Router {
    add_folder(Router::new(), &PAGE)
}

fn add_folder(router: Router, folder: &'static Dir) -> Router {
    folder.files().fold(folder.dirs().fold(router, add_folder), add_file)
}

fn add_file(router: Router, file: &'static File) -> Router {
    let name = file.path().to_string_lossy();
    let media_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("webmanifest") => "application/manifest+json",
        // What an editor or a file manager left in the folder is no part of the page.
        _ => return router,
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        // Another version of slidebase may serve this port tomorrow.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    let path = if name == "index.html" { "/".to_owned() } else { format!("/{name}") };
    router.route(&path, get(async move || (headers, file.contents())))
}
