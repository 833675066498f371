//! The tables at hand, and whatever builds the missing ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, fs, io};

use slidebase_puzzle::{Metric, Position, Target};
use slidebase_search::Clock;
use slidebase_table::store::Identity;
use slidebase_table::{Error, Patterns, Refusal, TableFile, io_error};

use crate::policy::Policy;
use crate::{clock, folder};

/// Builds a table when a question first needs it. `slidebase_gen::Generator` is one.
pub trait Builder: Send + Sync {
    /// Writes the table, unless it is there by now or too big to build unasked.
    ///
    /// # Errors
    /// If it tried and failed.
    fn build_missing(&self, file: &TableFile) -> Result<(), Error>;
}

type Listener = dyn Fn(&Error) + Send + Sync;

/// The tables in a folder, in memory, or both. It opens nothing by itself, and is cheap to clone.
#[derive(Clone)]
pub struct Tablebase {
    folder: Option<PathBuf>,
    in_memory: Vec<TableFile>,
    builder: Option<Arc<dyn Builder>>,
    on_fallback: Option<Arc<Listener>>,
    gives_refusals: bool,
    pub(crate) clock: Clock,
}

impl Tablebase {
    /// The tables in `folder`. Without [`Tablebase::with_builder`], none is ever built.
    pub fn new(folder: impl Into<PathBuf>) -> Tablebase {
        Tablebase { folder: Some(folder.into()), ..Tablebase::in_memory() }
    }

    /// No tables but those given to [`Tablebase::with_table`]. It touches no file, and builds nothing.
    pub fn in_memory() -> Tablebase {
        Tablebase {
            folder: None,
            in_memory: Vec::new(),
            builder: None,
            on_fallback: None,
            gives_refusals: false,
            clock: clock::system,
        }
    }

    /// Adds a table from [`TableFile::from_bytes`]. It is used before any file of the same name.
    #[must_use]
    pub fn with_table(mut self, table: TableFile) -> Tablebase {
        self.in_memory.retain(|held| held.identity() != table.identity());
        self.in_memory.push(table);
        self
    }

    /// Builds missing tables in the folder on first use.
    #[must_use]
    pub fn with_builder(self, builder: impl Builder + 'static) -> Tablebase {
        Tablebase { builder: Some(Arc::new(builder)), ..self }
    }

    /// Calls `listener` with the reason when a table could not be built, and a solver goes on without it.
    #[must_use]
    pub fn on_fallback(self, listener: impl Fn(&Error) + Send + Sync + 'static) -> Tablebase {
        Tablebase { on_fallback: Some(Arc::new(listener)), ..self }
    }

    /// Gives [`Error::Refused`], a kind with its facts, where it would give the text [`Error::Unsupported`].
    #[must_use]
    pub fn with_refusals(self) -> Tablebase {
        Tablebase { gives_refusals: true, ..self }
    }

    /// Measures time limits by `clock`, the time since any fixed moment: for a browser, which has no
    /// system clock. A solver on one thread asks the system for nothing else.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Tablebase {
        Tablebase { clock, ..self }
    }

    /// Where the tables lie; an empty path for [`Tablebase::in_memory`].
    pub fn folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new(""))
    }

    /// The usual table for `goal`, there or not: a full one up to 14 cells, and pattern tables up to 25.
    /// A solver's `file` gives the others.
    ///
    /// # Errors
    /// On a larger board, which has no table.
    pub fn file_for(&self, goal: &Position) -> Result<TableFile, Error> {
        let policy = self.policy(&goal.clone().into(), Metric::Tiles, None);
        policy.file(policy.usual_kind()).cloned().map_err(|refusal| self.refuse(refusal))
    }

    /// Every table's file in the folder, by name; with what it holds, unless its head is unreadable.
    ///
    /// # Errors
    /// If the folder exists and cannot be read.
    pub fn list(&self) -> Result<Vec<(PathBuf, Option<TableFile>)>, Error> {
        let Some(folder) = &self.folder else { return Ok(Vec::new()) };
        let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = match paths {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            paths => paths.map_err(io_error("list", folder))?,
        };
        paths.retain(|path| path.extension().is_some_and(|extension| extension == TableFile::EXTENSION));
        paths.sort();
        let describe = |path: PathBuf| {
            let table = TableFile::found_at(&path).and_then(Result::ok);
            (path, table)
        };
        Ok(paths.into_iter().map(describe).collect())
    }

    pub(crate) fn policy(&self, target: &Target, metric: Metric, patterns: Option<&Patterns>) -> Policy {
        Policy::new(target, metric, patterns, |identity| self.locate(identity))
    }

    fn locate(&self, identity: Identity) -> TableFile {
        match (self.in_memory.iter().find(|held| *held.identity() == identity), &self.folder) {
            (Some(held), _) => held.clone(),
            (None, Some(folder)) => TableFile::named(folder, identity),
            (None, None) => TableFile::absent(identity),
        }
    }

    pub(crate) fn can_build(&self) -> bool {
        self.builder.is_some() && self.folder.is_some()
    }

    /// Gives the builder its chance if the file is missing.
    pub(crate) fn provide(&self, file: &TableFile) -> Result<(), Error> {
        if let Some(builder) = self.builder.as_ref().filter(|_| self.can_build() && !file.exists()) {
            builder.build_missing(file)?;
        }
        Ok(())
    }

    pub(crate) fn report_fallback(&self, reason: &Error) {
        if let Some(listener) = &self.on_fallback {
            listener(reason);
        }
    }

    pub(crate) fn refuse(&self, refusal: Refusal) -> Error {
        if self.gives_refusals { Error::Refused(refusal) } else { Error::Unsupported(refusal.to_string()) }
    }
}

impl Default for Tablebase {
    /// The tables in `$SLIDEBASE_TABLES`; else in `data/tables`, if the current folder has that; else in
    /// the user's data folder.
    fn default() -> Tablebase {
        Tablebase::new(folder::usual())
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("folder", &self.folder())
            .field("can_build", &self.can_build())
            .finish_non_exhaustive()
    }
}
