//! Builds one table at a time, in the background.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use slidebase::TableFile;
use slidebase::report::ErrorReport;
use slidebase_api::{TableState, share_built};
use slidebase_gen::{Generator, Progress};

use crate::refusal::{Refusal, crashed};

/// The build under way, or the last one if it failed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Builds(Arc<Mutex<Option<(PathBuf, TableState)>>>);

impl Builds {
    /// `Building` or `Failed`, if either is true of this table.
    pub(crate) fn state(&self, file: &TableFile) -> Option<TableState> {
        self.lock().as_ref().filter(|(path, _)| path == file.path()).map(|(_, state)| state.clone())
    }

    /// Starts building the table, unless that is under way.
    pub(crate) fn start(&self, file: TableFile, generator: Generator) -> Result<(), Refusal> {
        match &mut *self.lock() {
            Some((path, TableState::Building { .. })) if path == file.path() => return Ok(()),
            Some((_, TableState::Building { .. })) => {
                return Err(Refusal::Busy("another table is being built"));
            }
            idle => *idle = Some((file.path().to_owned(), TableState::Building { progress: 0.0 })),
        }
        tokio::spawn(self.clone().generate(file, generator));
        Ok(())
    }

    async fn generate(self, file: TableFile, generator: Generator) {
        let path = file.path().to_owned();
        let observed = self.clone();
        let generator = generator.on_progress(move |report| observed.advance(&report));
        let failure = match tokio::task::spawn_blocking(move || generator.generate(&file)).await {
            Ok(outcome) => outcome.err().as_ref().map(ErrorReport::from),
            Err(panic) => Some(crashed(panic)),
        };
        *self.lock() = failure.map(|failure| (path, TableState::Failed(failure)));
    }

    fn advance(&self, report: &Progress) {
        if let Some(done) = share_built(report)
            && let Some((_, TableState::Building { progress })) = &mut *self.lock()
        {
            // Threads report out of order.
            *progress = progress.max(done);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<(PathBuf, TableState)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
