//! The tables of one goal and metric: opened when first needed, and shared by a solver's clones.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use slidebase_puzzle::{Metric, Target};
use slidebase_search::Guided;
use slidebase_table::{Error, Patterns, Table, TableFile};

use crate::policy::{Means, Policy};
use crate::tablebase::Tablebase;

pub(super) struct Tables {
    pub(super) tablebase: Tablebase,
    pub(super) target: Target,
    pub(super) metric: Metric,
    pub(super) chosen_patterns: Option<Patterns>,
    policy: OnceLock<Policy>,
    pub(super) full: Slot<Table>,
    pub(super) guided: Slot<Guided>,
}

/// The place of one open table.
pub(super) struct Slot<T> {
    opened: OnceLock<T>,
    /// Held while the table is opened, so that threads do not all build or open it.
    opening: Mutex<()>,
    /// Building it failed, and the solver has gone on without it.
    is_given_up: AtomicBool,
}

impl Tables {
    pub(super) fn new(
        tablebase: Tablebase,
        target: Target,
        metric: Metric,
        chosen_patterns: Option<Patterns>,
    ) -> Tables {
        let policy = OnceLock::new();
        Tables { tablebase, target, metric, chosen_patterns, policy, full: Slot::new(), guided: Slot::new() }
    }

    pub(super) fn policy(&self) -> &Policy {
        self.policy
            .get_or_init(|| self.tablebase.policy(&self.target, self.metric, self.chosen_patterns.as_ref()))
    }

    pub(super) fn means(&self, may_search: bool) -> Means {
        let can_build = self.tablebase.can_build();
        let gave_up_patterns = self.guided.is_given_up.load(Relaxed);
        Means {
            can_build_full: can_build && !self.full.is_given_up.load(Relaxed),
            can_build_patterns: can_build && !gave_up_patterns,
            may_search: may_search || gave_up_patterns,
        }
    }

    /// The full table, built first if need be.
    pub(super) fn full(&self, file: &TableFile) -> Result<&Table, Error> {
        self.full.open(&self.tablebase, file, || Table::open_for_target(file, &self.target))
    }

    /// As [`Tables::full`], but `None` if it cannot be built.
    pub(super) fn full_if_possible(&self, file: &TableFile) -> Result<Option<&Table>, Error> {
        self.full.or_give_up(&self.tablebase, file, self.full(file))
    }

    /// The pattern tables, built first if need be; `None` if they cannot be built.
    pub(super) fn guided_if_possible(&self, file: &TableFile) -> Result<Option<&Guided>, Error> {
        let opened = self.guided.open(&self.tablebase, file, || Guided::open(file, self.target.goal()));
        self.guided.or_give_up(&self.tablebase, file, opened)
    }
}

impl<T> Slot<T> {
    fn new() -> Slot<T> {
        Slot { opened: OnceLock::new(), opening: Mutex::new(()), is_given_up: AtomicBool::new(false) }
    }

    /// The table, if it is open.
    pub(super) fn get(&self) -> Option<&T> {
        self.opened.get()
    }

    fn open(
        &self,
        tablebase: &Tablebase,
        file: &TableFile,
        open: impl FnOnce() -> Result<T, Error>,
    ) -> Result<&T, Error> {
        if let Some(opened) = self.get() {
            return Ok(opened);
        }
        let _turn = self.opening.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(opened) = self.get() {
            return Ok(opened);
        }
        tablebase.provide(file)?;
        let opened = open()?;
        Ok(self.opened.get_or_init(|| opened))
    }

    /// A table that could not be built is reported once, and done without. One that is there and fails to
    /// open is still an error: its owner should hear of the damage.
    fn or_give_up<'a>(
        &self,
        tablebase: &Tablebase,
        file: &TableFile,
        opened: Result<&'a T, Error>,
    ) -> Result<Option<&'a T>, Error> {
        match opened {
            Err(reason) if !file.exists() => {
                if !self.is_given_up.swap(true, Relaxed) {
                    tablebase.report_fallback(&reason);
                }
                Ok(None)
            }
            opened => opened.map(Some),
        }
    }
}
