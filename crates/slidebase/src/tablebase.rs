//! The tables at hand, and whatever builds the missing ones.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, fs, io};

use slidebase_search::Clock;
use slidebase_table::store::Identity;
use slidebase_table::{Error, Patterns, Size, TableFile, io_error};

use crate::builder::{Builder, Estimate};
use crate::{folder, policy};

type Listener = dyn Fn(&Error) + Send + Sync;

/// The tables in a folder, in memory, or both. It opens nothing by itself, and is cheap to clone.
#[derive(Clone)]
pub struct Tablebase {
    folder: Option<PathBuf>,
    given: Vec<TableFile>,
    builder: Option<Arc<dyn Builder>>,
    builds_only_small: bool,
    built: Arc<Mutex<Built>>,
    on_fallback: Option<Arc<Listener>>,
    pub(crate) clock: Clock,
}

/// What a tablebase and its clones have built unasked.
#[derive(Default)]
struct Built {
    bytes_on_disk: f64,
    /// The oldest first.
    in_memory: VecDeque<TableFile>,
    time: Duration,
}

/// The only place where the library asks the system for the time.
fn system_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

impl Tablebase {
    /// The tables in `folder`. Without [`Tablebase::with_builder`], none is ever built.
    pub fn new(folder: impl Into<PathBuf>) -> Tablebase {
        Tablebase { folder: Some(folder.into()), ..Tablebase::in_memory() }
    }

    /// No tables but those given to [`Tablebase::with_table`], and the small ones that a builder makes. It
    /// touches no file.
    pub fn in_memory() -> Tablebase {
        Tablebase {
            folder: None,
            given: Vec::new(),
            builder: None,
            builds_only_small: false,
            built: Arc::default(),
            on_fallback: None,
            clock: system_clock,
        }
    }

    /// Adds a table from [`TableFile::from_bytes`]. It is used before any file of the same name.
    #[must_use]
    pub fn with_table(mut self, table: TableFile) -> Tablebase {
        self.given.retain(|held| held.identity() != table.identity());
        self.given.push(table);
        self
    }

    /// Builds missing tables on first use: one of up to 2 GB, and up to 4 GB in all.
    #[must_use]
    pub fn with_builder(self, builder: impl Builder + 'static) -> Tablebase {
        Tablebase { builder: Some(Arc::new(builder)), ..self }
    }

    /// Builds only tables of a few megabytes unasked: for a program that lets its user decide on the others.
    #[must_use]
    pub fn building_only_small(self) -> Tablebase {
        Tablebase { builds_only_small: true, ..self }
    }

    /// Calls `listener` with the reason when a table could not be built, and a solver goes on without it.
    #[must_use]
    pub fn on_fallback(self, listener: impl Fn(&Error) + Send + Sync + 'static) -> Tablebase {
        Tablebase { on_fallback: Some(Arc::new(listener)), ..self }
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

    /// The table as it is at hand, in memory or on disk; `None` if it is missing.
    pub fn find(&self, file: &TableFile) -> Option<TableFile> {
        let built = self.built();
        let mut held = self.given.iter().chain(&built.in_memory);
        let held = held.find(|held| held.identity() == file.identity()).cloned();
        drop(built);
        held.or_else(|| file.exists().then(|| file.clone()))
    }

    /// What `work` returns, and the seconds that it took, without those that went into building tables.
    pub fn timed<T>(&self, work: impl FnOnce() -> T) -> (T, f64) {
        let off_the_clock = self.built().time;
        let began = (self.clock)();
        let result = work();
        let whole = (self.clock)().saturating_sub(began);
        (result, whole.saturating_sub(self.built().time - off_the_clock).as_secs_f64())
    }

    /// Where the table would lie.
    pub(crate) fn place(&self, identity: Identity) -> TableFile {
        match &self.folder {
            Some(folder) => TableFile::named(folder, identity),
            None => TableFile::absent(identity),
        }
    }

    /// `None` if nothing here can build the table.
    pub(crate) fn estimate(&self, file: &TableFile, threads: Option<usize>) -> Option<Estimate> {
        self.builder.as_ref()?.estimate(file, threads).ok()
    }

    pub(crate) fn free_memory(&self) -> Option<u64> {
        self.builder.as_ref()?.free_memory()
    }

    /// Whether a table that takes this much is built unasked, if there is `time` at most.
    pub(crate) fn builds_unasked(&self, estimate: Estimate, time: Option<Duration>) -> bool {
        policy::builds_unasked(estimate, self.builds_only_small || self.folder.is_none(), time)
    }

    /// Builds the table: in the folder, or if it is small and that fails, in memory.
    pub(crate) fn build(
        &self,
        file: &TableFile,
        estimate: Estimate,
        threads: Option<usize>,
        is_asked_for: bool,
    ) -> Result<TableFile, Error> {
        let builder = self.builder.as_deref().ok_or_else(|| file.missing())?;
        // On disk, small pattern databases would keep every later program from building the standard ones.
        let is_makeshift = file.patterns() == Some(&Patterns::Small) && !is_asked_for;
        let began = (self.clock)();
        let written = (self.folder.is_some() && !(is_makeshift && policy::is_small(estimate)))
            .then(|| self.write(builder, file, estimate, threads));
        let table = match written {
            Some(written) if written.is_ok() || !policy::is_small(estimate) => written.map(|()| file.clone()),
            _ => builder.build_bytes(file, threads).and_then(|bytes| self.hold(bytes)),
        };
        self.built().time += (self.clock)().saturating_sub(began);
        table
    }

    fn write(
        &self,
        builder: &dyn Builder,
        file: &TableFile,
        estimate: Estimate,
        threads: Option<usize>,
    ) -> Result<(), Error> {
        if self.built().bytes_on_disk + estimate.bytes > policy::MAX_UNASKED_BYTES_IN_ALL {
            let most = Size(policy::MAX_UNASKED_BYTES_IN_ALL);
            return Err(Error::Resources(format!("one run builds at most {most} of tables unasked")));
        }
        builder.build_file(file, threads)?;
        self.built().bytes_on_disk += estimate.bytes;
        Ok(())
    }

    fn hold(&self, bytes: Vec<u8>) -> Result<TableFile, Error> {
        let table = TableFile::from_bytes(bytes)?;
        let held = &mut self.built().in_memory;
        held.push_back(table.clone());
        while held.iter().filter_map(TableFile::bytes_in_memory).sum::<u64>()
            > policy::MAX_BYTES_BUILT_IN_MEMORY
        {
            held.pop_front();
        }
        Ok(table)
    }

    pub(crate) fn report_fallback(&self, reason: &Error) {
        if let Some(listener) = &self.on_fallback {
            listener(reason);
        }
    }

    fn built(&self) -> MutexGuard<'_, Built> {
        self.built.lock().unwrap_or_else(PoisonError::into_inner)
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
            .field("can_build", &self.builder.is_some())
            .finish_non_exhaustive()
    }
}
