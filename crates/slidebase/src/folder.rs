//! Where tables lie unless the caller says.

use std::env;
use std::path::{Path, PathBuf};

/// `$SLIDEBASE_TABLES`; else `data/tables`, if the current folder has that; else the user's data folder.
pub(crate) fn usual() -> PathBuf {
    let local = Path::new("data").join("tables");
    match env::var_os("SLIDEBASE_TABLES") {
        Some(folder) if !folder.is_empty() => folder.into(),
        _ if local.is_dir() => local,
        _ => of_user().unwrap_or(local),
    }
}

#[cfg(not(target_family = "wasm"))]
fn of_user() -> Option<PathBuf> {
    use etcetera::BaseStrategy;

    let user = etcetera::choose_base_strategy().ok()?;
    // On Windows the data folder is the roaming profile, which is copied at every sign-in, and the cache
    // folder is the local one.
    let base = if cfg!(windows) { user.cache_dir() } else { user.data_dir() };
    Some(base.join("slidebase").join("tables"))
}

#[cfg(target_family = "wasm")]
fn of_user() -> Option<PathBuf> {
    None
}
