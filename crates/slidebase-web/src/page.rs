//! The files of the page, embedded in the binary. Each has its own route, so no request names a file.

use axum::Router;
use axum::http::header;
use axum::routing::get;

/// Only our own scripts, styles and API; `blob:` is for the player's picture.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "css/board.css",
    "css/controls.css",
    "css/forced-colours.css",
    "css/layout.css",
    "css/tablebase.css",
    "css/theme.css",
    "icon.svg",
    "index.html",
    "js/advisor.js",
    "js/api.js",
    "js/autoplay.js",
    "js/clock.js",
    "js/dom.js",
    "js/editor.js",
    "js/errors.js",
    "js/focus.js",
    "js/game.js",
    "js/goal.js",
    "js/history.js",
    "js/host.js",
    "js/i18n.js",
    "js/keyboard.js",
    "js/locales/en-errors.js",
    "js/locales/en.js",
    "js/locales/ru-errors.js",
    "js/locales/ru.js",
    "js/look-alikes.js",
    "js/looks.js",
    "js/main.js",
    "js/metric.js",
    "js/notation.js",
    "js/notices.js",
    "js/png.js",
    "js/pointer.js",
    "js/position.js",
    "js/settings.js",
    "js/setup.js",
    "js/signal.js",
    "js/storage.js",
    "js/table.js",
    "js/views/banners.js",
    "js/views/board.js",
    "js/views/census.js",
    "js/views/miniature.js",
    "js/views/mosaic.js",
    "js/views/offer.js",
    "js/views/position-card.js",
    "js/views/preferences.js",
    "js/views/puzzle-card.js",
    "js/views/review.js",
    "js/views/shape-dialog.js",
    "js/views/tiles.js",
    "js/views/transport.js",
    "js/views/unsolvable.js",
    "js/views/verdict.js",
    "js/views/words-dialog.js",
];

pub(crate) fn routes() -> Router {
    FILES.iter().fold(Router::new(), |router, &(name, content)| {
        let headers = [
            (header::CONTENT_TYPE, media_type(name)),
            (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
            // Another version of slidebase may serve this port tomorrow.
            (header::CACHE_CONTROL, "no-cache"),
        ];
        let path = if name == "index.html" { "/".to_owned() } else { format!("/{name}") };
        router.route(&path, get(async move || (headers, content)))
    })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use super::FILES;

    fn files_under(path: PathBuf) -> Vec<PathBuf> {
        match path.read_dir() {
            Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
            Err(_) => vec![path],
        }
    }

    #[test]
    fn every_file_of_the_page_is_embedded() {
        let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("page");
        for file in files_under(page.clone()) {
            let is_hidden = file.file_name().unwrap().to_string_lossy().starts_with('.');
            assert!(is_hidden || FILES.iter().any(|(name, _)| page.join(name) == file), "{}", file.display());
        }
    }
}
