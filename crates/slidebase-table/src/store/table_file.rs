//! The place of one table on disk.

use std::fmt;
use std::path::{Path, PathBuf};

use slidebase_puzzle::Position;

use super::key::file_stem;
use super::{Orientation, board_argument};
use crate::{Error, Fault};

/// The two sorts of table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableKind {
    /// The distance and a best move of every position.
    Full,
    /// Lower bounds that guide a search.
    Patterns,
}

impl TableKind {
    #[doc(hidden)]
    pub const MAX_FULL_CELLS: usize = 14;
    #[doc(hidden)]
    pub const MAX_PATTERN_CELLS: usize = 25;
}

impl fmt::Display for TableKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            TableKind::Full => "full",
            TableKind::Patterns => "patterns",
        })
    }
}

/// Where a table lies, or would lie, and what it is for. A `Tablebase` gives these out.
#[derive(Clone, Debug)]
pub struct TableFile {
    path: PathBuf,
    kind: TableKind,
    goal: Position,
}

impl TableFile {
    #[doc(hidden)]
    pub const EXTENSION: &str = "sldb";

    #[doc(hidden)]
    pub fn in_folder(folder: &Path, kind: TableKind, goal: &Position) -> TableFile {
        let goal = Orientation::of(goal).standard;
        let suffix = if kind == TableKind::Patterns { "-patterns" } else { "" };
        let path = folder.join(format!("{}{suffix}.{}", file_stem(&goal), TableFile::EXTENSION));
        TableFile { path, kind, goal }
    }

    #[doc(hidden)]
    pub fn at(path: &Path, kind: TableKind, goal: &Position) -> TableFile {
        TableFile { path: path.to_owned(), kind, goal: Orientation::of(goal).standard }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that holds the file.
    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// The sort of table.
    pub fn kind(&self) -> TableKind {
        self.kind
    }

    /// The one goal that stands for all that share this table.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// Whether something lies under the table's name.
    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    pub(crate) fn missing(&self) -> Error {
        let command = format!("slidebase generate {}{}", board_argument(&self.goal), self.folder_flag());
        Error::MissingTable { path: self.path.clone(), command }
    }

    pub(crate) fn bad(&self, fault: Fault) -> Error {
        // On these boards `generate` means the full table, and pattern tables are built on first use.
        let is_stand_in =
            self.kind == TableKind::Patterns && self.goal.board().cell_count() <= TableKind::MAX_FULL_CELLS;
        let verb = match is_stand_in {
            true => format!("tables --remove {}-patterns", file_stem(&self.goal)),
            false => format!("generate --force {}", board_argument(&self.goal)),
        };
        let command = format!("slidebase {verb}{}", self.folder_flag());
        Error::BadTable { path: self.path.clone(), fault, command }
    }

    fn folder_flag(&self) -> String {
        let folder = self.folder().to_string_lossy();
        if folder.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) && !folder.starts_with('-') {
            format!(" --tables {folder}")
        } else if cfg!(windows) {
            format!(" --tables=\"{folder}\"")
        } else {
            format!(" --tables='{}'", folder.replace('\'', r"'\''"))
        }
    }
}
