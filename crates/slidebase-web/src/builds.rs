//! Builds one table at a time, in the background, and says where any table stands.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use slidebase::{Error, Position, TableFile, Tablebase};
use slidebase_gen::{Generator, Phase, Progress};

use crate::failure::Failure;

/// The part of the progress bar that the search takes; writing the file takes the rest.
const SEARCH_SHARE: f64 = 0.75;

#[derive(Debug)]
pub(crate) struct Builds {
    tablebase: Tablebase,
    latest: Arc<Latest>,
}

/// The build under way, or the last one if it failed.
#[derive(Debug, Default)]
struct Latest(Mutex<Option<(PathBuf, Build)>>);

#[derive(Clone, Debug)]
enum Build {
    Running { progress: f64 },
    Failed(String),
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct TableState {
    state: &'static str,
    kind: Option<String>,
    bytes: Option<u64>,
    progress: Option<f64>,
    failure: Option<String>,
}

impl Builds {
    pub(crate) fn new(tablebase: Tablebase) -> Builds {
        Builds { tablebase, latest: Arc::default() }
    }

    pub(crate) fn state(&self, goal: &Position) -> TableState {
        let Ok(file) = self.tablebase.file_for(goal) else {
            return TableState { state: "none", ..TableState::default() };
        };
        // Asked before the disk is, so that a build that ends in between is not seen as missing.
        let build = self.latest.lock().clone().filter(|(path, _)| path == file.path());
        let (state, progress, failure) = match (build, file.check()) {
            (Some((_, Build::Running { progress })), _) => ("building", Some(progress), None),
            (_, Ok(())) => ("ready", None, None),
            (Some((_, Build::Failed(why))), _) => ("missing", None, Some(why)),
            (None, Err(Error::MissingTable { .. })) => ("missing", None, None),
            (None, Err(damage)) => ("missing", None, Some(damage.to_string())),
        };
        let bytes = match file.path().metadata() {
            Ok(metadata) if state == "ready" => metadata.len(),
            _ => Generator::new().cost(&file).disk as u64,
        };
        TableState { state, kind: Some(file.kind().to_string()), bytes: Some(bytes), progress, failure }
    }

    /// Starts building the goal's table, unless it is there or under way.
    pub(crate) fn start(&self, goal: &Position) -> Result<(), Failure> {
        let file = self.tablebase.file_for(goal)?;
        if file.check().is_ok() {
            return Ok(());
        }
        match &mut *self.latest.lock() {
            Some((path, Build::Running { .. })) if path == file.path() => return Ok(()),
            Some((_, Build::Running { .. })) => return Err(Failure::Busy("another table is being built")),
            idle => *idle = Some((file.path().to_owned(), Build::Running { progress: 0.0 })),
        }
        tokio::spawn(generate(file, self.latest.clone()));
        Ok(())
    }
}

async fn generate(file: TableFile, latest: Arc<Latest>) {
    let (path, observed) = (file.path().to_owned(), latest.clone());
    let generator = Generator::new().on_progress(move |report| observed.advance(report));
    let failure = match tokio::task::spawn_blocking(move || generator.generate(&file)).await {
        Ok(outcome) => outcome.err().map(|error| error.to_string()),
        Err(panic) => Some(panic.to_string()),
    };
    *latest.lock() = failure.map(|why| (path, Build::Failed(why)));
}

impl Latest {
    fn lock(&self) -> MutexGuard<'_, Option<(PathBuf, Build)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn advance(&self, report: Progress) {
        let done = match report.phase {
            Phase::Searching => SEARCH_SHARE * report.share,
            Phase::Writing => SEARCH_SHARE + (1.0 - SEARCH_SHARE) * report.share,
            _ => return,
        };
        if let Some((_, Build::Running { progress })) = &mut *self.lock() {
            // Threads report out of order.
            *progress = progress.max(done);
        }
    }
}
