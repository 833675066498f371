//! The `command` of a missing or bad table's error.
//!
//! Front ends word their own advice from the error's `table`. This text is the one exception, since the
//! field that holds it is released.

use std::path::Path;

use slidebase_puzzle::Metric;

use super::identity::{Identity, TableKind};
use super::key::has_bare_name;

/// The command that builds the table in `folder`; with `force`, over what is there.
pub(super) fn generate(table: &Identity, is_usual: bool, folder: &Path, force: bool) -> String {
    let mut command = format!("slidebase generate{}", if force { " --force" } else { "" });
    command += &match table.labels.is_none() && has_bare_name(&table.goal) {
        true => format!(" {}", table.goal.board()),
        false => format!(" \"{}\"", table.written_goal()),
    };
    if table.metric != Metric::Tiles {
        command += &format!(" --metric {}", table.metric);
    }
    match table.kind {
        _ if is_usual => {}
        TableKind::Full => command += " --full",
        TableKind::Patterns => command += &format!(" --patterns {}", quoted(&table.patterns.to_string())),
        TableKind::Count => command += " --count-only",
    }
    command + &folder_flag(folder)
}

/// The command that deletes the table.
pub(super) fn remove(name: &str, folder: &Path) -> String {
    format!("slidebase tables --remove {}{}", quoted(name), folder_flag(folder))
}

fn folder_flag(folder: &Path) -> String {
    let folder = folder.to_string_lossy();
    // Standing alone, a name that begins with a dash would pass for a flag.
    let joint = if folder.starts_with('-') { '=' } else { ' ' };
    format!(" --tables{joint}{}", quoted(&folder))
}

fn quoted(text: &str) -> String {
    shell_escape::escape(text.into()).into_owned()
}
