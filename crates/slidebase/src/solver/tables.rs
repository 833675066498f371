//! The tables of one goal and metric: found, built and opened when first needed, and shared by a solver's clones.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;
use slidebase_puzzle::{Goal, Metric, Position};
use slidebase_search::Guided;
use slidebase_table::{Error, Patterns, Table, TableFile};

use super::remembered::Remembered;
use crate::builder::Estimate;
use crate::options::Options;
use crate::policy::{self, Policy};
use crate::tablebase::Tablebase;

pub(super) struct Tables {
    pub(super) tablebase: Tablebase,
    pub(super) goal: Goal,
    pub(super) metric: Metric,
    pub(super) chosen_patterns: Option<Patterns>,
    policy: OnceLock<Policy>,
    pub(super) full: OnceLock<Table>,
    pub(super) guided: OnceLock<Guided>,
    /// Finding them reads the whole table.
    pub(super) some_hardest: OnceLock<Vec<Position>>,
    pub(super) remembered: Remembered,
    /// The time that searches have taken, which a table would have saved.
    searched: Mutex<Duration>,
    /// What each missing table would take; `None` if it cannot be built, or that was tried and failed.
    estimates: Mutex<FxHashMap<PathBuf, Option<Estimate>>>,
    /// Held while a table is built or opened, so that threads do not all do it.
    opening: Mutex<()>,
}

/// What a question may spend on a missing table.
#[derive(Clone, Copy)]
pub(super) struct Means<'a> {
    pub(super) options: &'a Options,
    /// `None` if building is not part of a time limit.
    pub(super) time: Option<Duration>,
}

impl Tables {
    pub(super) fn new(tablebase: Tablebase, goal: Goal, options: &Options) -> Tables {
        Tables {
            tablebase,
            goal,
            metric: options.metric.unwrap_or_default(),
            chosen_patterns: options.patterns.clone(),
            policy: OnceLock::new(),
            full: OnceLock::new(),
            guided: OnceLock::new(),
            some_hardest: OnceLock::new(),
            remembered: Remembered::default(),
            searched: Mutex::default(),
            estimates: Mutex::default(),
            opening: Mutex::default(),
        }
    }

    pub(super) fn policy(&self) -> &Policy {
        let place = |identity| self.tablebase.place(identity);
        self.policy.get_or_init(|| Policy::new(&self.goal, self.metric, self.chosen_patterns.as_ref(), place))
    }

    pub(super) fn has(&self, file: &TableFile) -> bool {
        self.tablebase.find(file).is_some()
    }

    /// What building the table would take, if that is within the means.
    pub(super) fn affordable(&self, file: &TableFile, Means { options, time }: Means) -> Option<Estimate> {
        if options.no_generate {
            return None;
        }
        let estimate = || self.tablebase.estimate(file, options.threads);
        let estimate = *lock(&self.estimates).entry(file.path().to_owned()).or_insert_with(estimate);
        estimate.filter(|&estimate| self.tablebase.builds_unasked(estimate, time))
    }

    pub(super) fn add_searched(&self, time: Duration) {
        let mut searched = lock(&self.searched);
        *searched = searched.saturating_add(time);
    }

    /// From now on any table pays, because many questions are to come.
    pub(super) fn expect_many_questions(&self) {
        self.add_searched(Duration::MAX);
    }

    /// How much longer searches have to take before a table that costs this much is worth building.
    pub(super) fn time_until_it_pays(&self, estimate: Estimate) -> Duration {
        policy::search_before_building(self.goal.board(), estimate).saturating_sub(*lock(&self.searched))
    }

    /// The full table in `file`, built first if it is missing and that is within the means.
    pub(super) fn full(&self, file: &TableFile, means: Means) -> Result<&Table, Error> {
        self.open(&self.full, file, means, |file| Table::open_file(file, &self.goal))
    }

    /// The same for pattern databases.
    pub(super) fn guided(&self, file: &TableFile, means: Means) -> Result<&Guided, Error> {
        self.open(&self.guided, file, means, |file| Guided::open(file, self.goal.position()))
    }

    fn open<'a, T>(
        &self,
        slot: &'a OnceLock<T>,
        file: &TableFile,
        means: Means,
        open: impl FnOnce(&TableFile) -> Result<T, Error>,
    ) -> Result<&'a T, Error> {
        let _turn = lock(&self.opening);
        if let Some(opened) = slot.get() {
            return Ok(opened);
        }
        let opened = open(&self.tablebase.find(file).map_or_else(|| self.build(file, means), Ok)?)?;
        Ok(slot.get_or_init(|| opened))
    }

    fn build(&self, file: &TableFile, means: Means) -> Result<TableFile, Error> {
        let estimate = self.affordable(file, means).ok_or_else(|| file.missing())?;
        let built =
            self.tablebase.build(file, estimate, means.options.threads, self.chosen_patterns.is_some());
        built.inspect_err(|_| _ = lock(&self.estimates).insert(file.path().to_owned(), None))
    }

    /// A table that could not be built is reported, and done without. One that is there and fails to open is
    /// still an error: its owner should hear of the damage.
    pub(super) fn or_do_without<T>(
        &self,
        file: &TableFile,
        opened: Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        match opened {
            Err(Error::MissingTable { .. }) => Ok(None),
            Err(reason) if !self.has(file) => {
                self.tablebase.report_fallback(&reason);
                Ok(None)
            }
            opened => opened.map(Some),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
