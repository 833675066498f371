//! A folder of tables, and whatever builds the missing ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fmt, fs, io};

use etcetera::BaseStrategy;
use slidebase_table::io_error;
use slidebase_table::store::Mapped;

use crate::{Error, Position, Solver, TableFile, TableKind};

/// Builds a table when a question first needs it. `slidebase_gen::Generator` is one.
pub trait Builder: Send + Sync {
    /// Writes the table, unless it is there by now or too big to build unasked.
    ///
    /// # Errors
    /// If it tried and failed.
    fn build_missing(&self, file: &TableFile) -> Result<(), Error>;
}

/// A folder of tables. It opens nothing by itself, and is cheap to clone.
#[derive(Clone)]
pub struct Tablebase {
    folder: PathBuf,
    builder: Option<Arc<dyn Builder>>,
}

impl Tablebase {
    /// The tables in `folder`. Without [`Tablebase::with_builder`], none is ever built.
    pub fn new(folder: impl Into<PathBuf>) -> Tablebase {
        Tablebase { folder: folder.into(), builder: None }
    }

    /// Builds missing tables on first use.
    #[must_use]
    pub fn with_builder(self, builder: impl Builder + 'static) -> Tablebase {
        Tablebase { builder: Some(Arc::new(builder)), ..self }
    }

    /// Where the tables lie.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A solver toward `goal`. Keep it: it opens its table when first needed, and holds it open.
    pub fn solver(&self, goal: &Position) -> Solver {
        Solver::new(self.clone(), goal)
    }

    /// The table for `goal`, there or not: a full one up to 14 cells, and pattern tables up to 25.
    ///
    /// # Errors
    /// On a larger board, which has no table.
    pub fn file_for(&self, goal: &Position) -> Result<TableFile, Error> {
        match goal.board().cell_count() {
            ..=TableKind::MAX_FULL_CELLS => Ok(self.file(TableKind::Full, goal)),
            cells if cells <= TableKind::MAX_PATTERN_CELLS => Ok(self.file(TableKind::Patterns, goal)),
            cells => Err(Error::Unsupported(format!(
                "{} has {cells} cells, and tables go up to {}; larger boards are solved without one",
                goal.board(),
                TableKind::MAX_PATTERN_CELLS
            ))),
        }
    }

    /// Every table's file in the folder, by name; with what it holds, unless its head is unreadable.
    ///
    /// # Errors
    /// If the folder exists and cannot be read.
    pub fn list(&self) -> Result<Vec<(PathBuf, Option<TableFile>)>, Error> {
        let paths =
            fs::read_dir(&self.folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = match paths {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            paths => paths.map_err(io_error("list", &self.folder))?,
        };
        paths.retain(|path| path.extension().is_some_and(|extension| extension == TableFile::EXTENSION));
        paths.sort();
        let describe = |path: &Path| {
            let metadata = Mapped::peek(path)?;
            Some(TableFile::at(path, metadata.kind(), &metadata.goal().ok()?))
        };
        Ok(paths.into_iter().map(|path| (path.clone(), describe(&path))).collect())
    }

    pub(crate) fn file(&self, kind: TableKind, goal: &Position) -> TableFile {
        TableFile::in_folder(&self.folder, kind, goal)
    }

    pub(crate) fn can_build(&self) -> bool {
        self.builder.is_some()
    }

    /// Gives the builder its chance if the file is missing.
    pub(crate) fn provide(&self, file: &TableFile) -> Result<(), Error> {
        match &self.builder {
            Some(builder) if !file.exists() => builder.build_missing(file),
            _ => Ok(()),
        }
    }
}

impl Default for Tablebase {
    /// The tables in `$SLIDEBASE_TABLES`; else in `data/tables`, if the current folder has that; else in
    /// the user's data folder.
    fn default() -> Tablebase {
        let local = Path::new("data").join("tables");
        let folder = match env::var_os("SLIDEBASE_TABLES") {
            Some(folder) if !folder.is_empty() => folder.into(),
            _ if local.is_dir() => local,
            _ => etcetera::choose_base_strategy()
                .map_or(local, |user| user.data_dir().join("slidebase").join("tables")),
        };
        Tablebase::new(folder)
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("folder", &self.folder)
            .field("can_build", &self.can_build())
            .finish()
    }
}
