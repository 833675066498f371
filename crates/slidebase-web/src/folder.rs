//! The folder of tables, which other programs may change while the server runs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use slidebase::report::ErrorReport;
use slidebase::{Error, Fault, Solver, Solvers, TableFile, Tablebase};
use slidebase_api::{Question, TableState};
use slidebase_gen::Generator;

use crate::builds::Builds;
use crate::refusal::Refusal;

/// A table up to this size is read whole before it is called ready. In a larger one, damage is known
/// once a question meets it.
const MOST_BYTES_VERIFIED: u64 = 1_000_000_000;

#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    solvers: Solvers,
    /// The folder as it was when the solvers were last let go. Adding, replacing or removing a table
    /// changes it.
    seen: Mutex<Option<Stamp>>,
    checkups: Mutex<HashMap<PathBuf, Checkup>>,
    builds: Builds,
}

/// Tells one version of a file or folder from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp {
    bytes: u64,
    modified: SystemTime,
}

/// What is known of the body of one version of a table.
#[derive(Debug)]
struct Checkup {
    stamp: Stamp,
    damage: Option<ErrorReport>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok()?;
        Some(Stamp { bytes: metadata.len(), modified: metadata.modified().ok()? })
    }
}

impl Folder {
    pub(crate) fn new(path: PathBuf) -> Folder {
        Folder {
            // The page offers to build the larger tables.
            solvers: Solvers::new(Tablebase::new(&path).with_builder(Generator::new()).building_only_small()),
            path,
            seen: Mutex::default(),
            checkups: Mutex::default(),
            builds: Builds::default(),
        }
    }

    /// Solvers over the tables that are there now.
    pub(crate) fn solvers(&self) -> &Solvers {
        let now = Stamp::of(&self.path);
        if std::mem::replace(&mut *lock(&self.seen), now) != now {
            self.solvers.forget();
        }
        &self.solvers
    }

    /// Answers, and remembers any damage that the question meets.
    pub(crate) fn answer(
        &self,
        question: Question,
        equip: impl Fn(Solver) -> Solver,
    ) -> Result<String, Error> {
        question.answer(&self.solvers, equip).inspect_err(|error| {
            if let Error::BadTable { table, .. } = error
                && let Some(stamp) = Stamp::of(table.path())
            {
                let damage = Some(error.into());
                lock(&self.checkups).insert(table.path().to_owned(), Checkup { stamp, damage });
            }
        })
    }

    pub(crate) fn state(&self, file: &TableFile) -> TableState {
        // Asked before the disk is, so that a build that ends in between is not seen as missing.
        match self.builds.state(file) {
            Some(building @ TableState::Building { .. }) => building,
            failed => match self.state_on_disk(file) {
                ready @ TableState::Ready { .. } => ready,
                unusable => failed.unwrap_or(unusable),
            },
        }
    }

    /// Starts building the table, unless it is there and sound.
    pub(crate) fn build(&self, file: TableFile) -> Result<(), Refusal> {
        match self.state_on_disk(&file) {
            TableState::Ready { .. } => Ok(()),
            TableState::Damaged(_) => self.builds.start(file, Generator::new().force(true)),
            _ => self.builds.start(file, Generator::new()),
        }
    }

    fn state_on_disk(&self, file: &TableFile) -> TableState {
        if let Some(bytes) = file.bytes_in_memory() {
            return TableState::Ready { bytes };
        }
        match (file.check(), Stamp::of(file.path())) {
            (Ok(()), Some(stamp)) => match self.damage_in_body(file, stamp) {
                Some(damage) => TableState::Damaged(damage),
                None => TableState::Ready { bytes: stamp.bytes },
            },
            (Ok(()), None) | (Err(Error::MissingTable { .. }), _) => TableState::Missing,
            (Err(error), _) if is_damage(&error) => TableState::Damaged((&error).into()),
            (Err(error), _) => TableState::Failed((&error).into()),
        }
    }

    fn damage_in_body(&self, file: &TableFile, stamp: Stamp) -> Option<ErrorReport> {
        if let Some(checkup) = lock(&self.checkups).get(file.path()).filter(|checkup| checkup.stamp == stamp)
        {
            return checkup.damage.clone();
        }
        if stamp.bytes > MOST_BYTES_VERIFIED {
            return None;
        }
        let damage = file.verify(1, |_| ()).err().filter(is_damage).as_ref().map(ErrorReport::from);
        lock(&self.checkups).insert(file.path().to_owned(), Checkup { stamp, damage: damage.clone() });
        damage
    }
}

/// A table of a newer program or of another board may be of use to someone, and is never replaced.
fn is_damage(error: &Error) -> bool {
    let Error::BadTable { fault, .. } = error else { return false };
    matches!(
        fault,
        Fault::NotATable
            | Fault::CutShort { .. }
            | Fault::TooLong { .. }
            | Fault::Checksum { .. }
            | Fault::Inconsistent(_)
    )
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
