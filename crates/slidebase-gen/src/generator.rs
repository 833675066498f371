//! The order of things: lock the folder, check for room, search, write.

use std::fmt;
use std::sync::Arc;

use slidebase::internal::{Size, every_core};
use slidebase::{Builder, Error, Fault, Histogram, Position, Table, TableFile, TableKind, Tablebase};

use crate::engine::Simd;
use crate::full::{FullPlan, Stored, count_cost};
use crate::patterns::PatternPlan;
use crate::publish::{Draft, FolderLock};
use crate::resources::{check_disk, check_memory};

/// The largest table that is built without being asked for by name.
const MAX_UNASKED_BYTES: f64 = 2e9;
/// What a thread takes besides the sets: its stack and its buffers.
const THREAD_BYTES: f64 = 8e6;

/// What a job takes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// Bytes of memory.
    pub memory: f64,
    /// Bytes of disk. A long, thin shape whose distances need two bytes takes twice this.
    pub disk: f64,
    /// Very roughly, the seconds on one core.
    pub core_seconds: f64,
}

/// What a generator is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Another generator is at work in the same folder.
    Waiting,
    /// There is room, and the work begins.
    Starting,
    /// The breadth-first search.
    Searching,
    /// Writing the file.
    Writing,
    /// The work is over, whether it succeeded or not.
    Ended,
}

/// A report from a generator at work.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The table being built; `None` for a count.
    pub file: Option<&'a TableFile>,
    /// What the job takes.
    pub cost: Cost,
    /// What is being done.
    pub phase: Phase,
    /// How much of that is done, from 0 to 1.
    pub share: f64,
}

type Observer = dyn Fn(Progress) + Send + Sync;

/// Builds tables. The bytes depend neither on the threads nor on the processor.
#[derive(Clone, Default)]
pub struct Generator {
    threads: Option<usize>,
    every_cell: bool,
    force: bool,
    simd: Option<Simd>,
    observer: Option<Arc<Observer>>,
}

/// What the parts of one job share.
pub(crate) struct Run<'a> {
    pub(crate) simd: Simd,
    /// The number of solvable positions.
    pub(crate) solvable: f64,
    file: Option<&'a TableFile>,
    cost: Cost,
    observer: Option<&'a Observer>,
}

impl Run<'_> {
    pub(crate) fn report(&self, phase: Phase, share: f64) {
        if let Some(observer) = self.observer {
            observer(Progress { file: self.file, cost: self.cost, phase, share });
        }
    }
}

enum Plan {
    Full(FullPlan),
    Patterns(Box<PatternPlan>),
}

impl Generator {
    /// A generator that uses every core, stores only hub cells, and keeps a table that is there.
    pub fn new() -> Generator {
        Generator::default()
    }

    /// Uses this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Generator {
        Generator { threads: Some(threads.max(1)), ..self }
    }

    /// Gives a full table an entry for every arrangement, not just for those with the blank on a hub.
    #[must_use]
    pub fn every_cell(self, every_cell: bool) -> Generator {
        Generator { every_cell, ..self }
    }

    /// Builds a table again even if it is there.
    #[must_use]
    pub fn force(self, force: bool) -> Generator {
        Generator { force, ..self }
    }

    /// Calls `observer`, from any thread, as the work goes on.
    #[must_use]
    pub fn on_progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Generator {
        Generator { observer: Some(Arc::new(observer)), ..self }
    }

    /// For benchmarks: this generator with each instruction set that the processor has, and its name.
    #[doc(hidden)]
    pub fn with_each_kernel(&self) -> Vec<(&'static str, Generator)> {
        Simd::available()
            .into_iter()
            .map(|simd| (simd.name(), Generator { simd: Some(simd), ..self.clone() }))
            .collect()
    }

    /// What [`Generator::generate`] would take.
    pub fn cost(&self, file: &TableFile) -> Cost {
        self.plan(file).1
    }

    /// What [`Generator::count`] would take.
    pub fn count_cost(&self, goal: &Position) -> Cost {
        self.with_threads(count_cost(goal.board().cell_count()))
    }

    /// Builds the table, and returns true; or returns false if it is there already.
    ///
    /// A file whose head is damaged is replaced. Whatever happens, the old file stays until the new one
    /// is complete, and those who have it open can go on using it.
    ///
    /// # Errors
    /// If memory or disk is short, the folder cannot be written, or the file is of a newer format.
    pub fn generate(&self, file: &TableFile) -> Result<bool, Error> {
        let (plan, cost) = self.plan(file);
        self.carry_out(file, &plan, cost)
    }

    /// Counts the positions at each distance from `goal`, and writes nothing.
    ///
    /// # Errors
    /// If memory is short, or the board has more than 14 cells.
    pub fn count(&self, goal: &Position) -> Result<Histogram, Error> {
        let (cost, board) = (self.count_cost(goal), goal.board());
        check_memory(&format!("counting {board}"), cost.memory)?;
        let file = Tablebase::new("").file_for(goal)?;
        if file.kind() != TableKind::Full {
            return Err(Error::Unsupported(format!(
                "counting {board} would take {}, and the limit is 14 cells",
                Size(cost.memory)
            )));
        }
        self.work(&self.run(None, goal, cost), |run| FullPlan::new(file.goal(), Stored::Nothing).count(run))
    }

    fn plan(&self, file: &TableFile) -> (Plan, Cost) {
        let (cost, plan) = if file.kind() == TableKind::Full {
            let plan =
                FullPlan::new(file.goal(), if self.every_cell { Stored::EveryCell } else { Stored::Hubs });
            (plan.cost(), Plan::Full(plan))
        } else {
            let plan = PatternPlan::new(file.goal());
            (plan.cost(), Plan::Patterns(Box::new(plan)))
        };
        (plan, self.with_threads(cost))
    }

    fn carry_out(&self, file: &TableFile, plan: &Plan, cost: Cost) -> Result<bool, Error> {
        if self.every_cell && file.kind() != TableKind::Full {
            let board = file.goal().board();
            return Err(Error::Unsupported(format!(
                "{board} is too large for a table of every cell: the limit is 14 cells"
            )));
        }
        let run = self.run(Some(file), file.goal(), cost);
        let _lock = FolderLock::take(file.folder(), || run.report(Phase::Waiting, 0.0))?;
        if !self.force && self.is_there(file)? {
            return Ok(false);
        }
        check_memory(&format!("the table for {}", file.goal().board()), cost.memory)?;
        check_disk(file, cost.disk)?;
        // Learn of a read-only folder now, not after the search.
        drop(Draft::create(file)?);
        self.work(&run, |run| match plan {
            Plan::Full(plan) => plan.generate(file, run),
            Plan::Patterns(plan) => plan.generate(file, run),
        })?;
        Ok(true)
    }

    fn is_there(&self, file: &TableFile) -> Result<bool, Error> {
        match file.check() {
            Ok(()) if self.every_cell => Ok(Table::open(file.path(), file.goal())?.has_every_cell()),
            Ok(()) => Ok(true),
            // These may be of use to someone, so only `force` replaces them.
            Err(
                error @ Error::BadTable {
                    fault: Fault::NewerVersion { .. } | Fault::OtherBoard { .. }, ..
                },
            ) => Err(error),
            Err(Error::MissingTable { .. } | Error::BadTable { .. }) => Ok(false),
            Err(error) => Err(error),
        }
    }

    fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(every_core)
    }

    fn with_threads(&self, cost: Cost) -> Cost {
        Cost { memory: cost.memory + THREAD_BYTES * (self.thread_count() + 2) as f64, ..cost }
    }

    fn run<'a>(&'a self, file: Option<&'a TableFile>, goal: &Position, cost: Cost) -> Run<'a> {
        let simd =
            self.simd.or_else(|| Simd::available().pop()).expect("the portable kernel is always there");
        let solvable = Tablebase::new("").solver(goal).solvable_count();
        Run { simd, solvable, file, cost, observer: self.observer.as_deref() }
    }

    fn work<T: Send>(
        &self,
        run: &Run,
        job: impl FnOnce(&Run) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.thread_count()).build();
        let pool = pool.map_err(|cause| {
            Error::Resources(format!("cannot start {} threads: {cause}", self.thread_count()))
        })?;
        run.report(Phase::Starting, 0.0);
        let result = pool.install(|| job(run));
        run.report(Phase::Ended, 1.0);
        result
    }
}

impl Builder for Generator {
    /// Builds a table of up to 2 GB.
    fn build_missing(&self, file: &TableFile) -> Result<(), Error> {
        let (plan, cost) = self.plan(file);
        if cost.disk <= MAX_UNASKED_BYTES {
            self.clone().force(false).carry_out(file, &plan, cost)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Generator { threads, every_cell, force, .. } = self;
        f.debug_struct("Generator")
            .field("threads", threads)
            .field("every_cell", every_cell)
            .field("force", force)
            .finish()
    }
}
