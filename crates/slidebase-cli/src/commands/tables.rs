use std::fs;
use std::path::Path;

use clap::Args;
use serde_json::json;
use slidebase::{Command, Fault, Goal, Size, TableFile, Tablebase, io_error};

use super::boards::WhichTable;
use crate::failure::{Failure, Result};
use crate::format::FormatFlag;
use crate::output::Output;
use crate::session::Tables;

#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  slidebase tables\n  slidebase tables --remove 3x4")]
pub struct List {
    /// Delete a table, given by its name in the list or by its board
    #[arg(long, value_name = "NAME|BOARD")]
    remove: Option<String>,
    #[command(flatten)]
    which: WhichTable<{ Command::Table as usize }>,
    #[command(flatten)]
    format: FormatFlag,
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The kind of a file that this program cannot use.
fn describe_unknown(path: &Path) -> &'static str {
    match TableFile::found_at(path) {
        Some(Err(Fault::NewerKind { .. } | Fault::NewerVersion { .. })) => "newer",
        _ => "unreadable",
    }
}

impl List {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let tablebase = tables.open();
        if self.which.is_given() && self.remove.as_ref().is_none_or(|wanted| wanted.parse::<Goal>().is_err())
        {
            return Err(Failure::bad_input(
                "--goal, --metric, --patterns and --full say which table --remove BOARD means",
            ));
        }
        if let Some(wanted) = &self.remove {
            return self.remove(&tablebase, wanted, output);
        }
        let files = tablebase.list()?;
        let width = files.iter().map(|(path, _)| name_of(path).len()).max().unwrap_or(0);
        let mut total = 0;
        for (path, table) in &files {
            let name = name_of(path);
            let bytes = path.metadata().map_or(0, |metadata| metadata.len());
            let kind = table
                .as_ref()
                .map_or_else(|| describe_unknown(path).to_owned(), |table| table.kind().to_string());
            let metric = table.as_ref().map(|table| table.metric().name());
            let patterns = table.as_ref().and_then(TableFile::patterns).map(ToString::to_string);
            let goal = table.as_ref().map(|table| table.identity().written_goal());
            total += bytes;
            if self.format.is_json() {
                output.json(&json!({ "name": name, "path": path.to_string_lossy(), "bytes": bytes, "kind": kind, "goal": goal, "metric": metric, "patterns": patterns }))?;
            } else {
                writeln!(output, "{name:width$}  {kind:10} {:>10}  {}", Size(bytes as f64), path.display())?;
            }
        }
        match (self.format.is_json(), files.len()) {
            (true, _) => Ok(()),
            (false, 0) => writeln!(output, "no tables in {}", tablebase.folder().display()),
            (false, _) => writeln!(output, "{} in all", Size(total as f64)),
        }
    }

    fn remove(&self, tablebase: &Tablebase, wanted: &str, output: &mut Output) -> Result {
        let by_board = match wanted.parse::<Goal>() {
            Ok(board) => Some(self.which.solver(tablebase, &board)?.file(self.which.kind())?),
            Err(_) => None,
        };
        let is_wanted = |path: &Path| match &by_board {
            Some(file) => path == file.path(),
            None => name_of(path) == wanted || path.file_name().is_some_and(|name| name == wanted),
        };
        // Only what is listed can be removed, so no name reaches outside the folder.
        let Some((path, _)) = tablebase.list()?.into_iter().find(|(path, _)| is_wanted(path)) else {
            let folder = tablebase.folder().display();
            return Err(Failure::failed(format!(
                "there is no table {wanted:?} in {folder}; `slidebase tables` lists them"
            )));
        };
        remove_table(&path).map_err(io_error("remove", &path))?;
        match self.format.is_json() {
            true => output.json(&json!({ "removed": path.to_string_lossy() })),
            false => writeln!(output, "removed {}", path.display()),
        }
    }
}

/// On Windows a file that a program has mapped keeps its name until that program ends, but it can be renamed.
/// If it then cannot be removed, it passes for an unfinished table, which a later build removes.
fn remove_table(path: &Path) -> std::io::Result<()> {
    if !cfg!(windows) {
        return fs::remove_file(path);
    }
    let aside = path.with_extension(format!("{}.sldb.part", std::process::id()));
    fs::rename(path, &aside).map(|()| _ = fs::remove_file(aside))
}
