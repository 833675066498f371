//! The order of things: lock the folder, check for room, search, write.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use slidebase::internal::{Size, every_core};
use slidebase::{Builder, Error, Fault, Histogram, Position, Table, TableFile, TableKind, Tablebase};

use crate::engine::Simd;
use crate::full::{FullPlan, Stored, count_cost};
use crate::patterns::PatternPlan;
use crate::publish::{Draft, FolderLock, check_room};
use crate::resources::{Room, THREAD_BYTES, is_in_memory};
use crate::run::{Cost, Observer, Phase, Progress, Run};

/// The largest table that is built without being asked for by name.
const MAX_UNASKED_BYTES: f64 = 2e9;

/// Builds tables. The bytes depend neither on the threads nor on the processor.
#[derive(Clone, Default)]
pub struct Generator {
    threads: Option<usize>,
    every_cell: bool,
    force: bool,
    simd: Option<Simd>,
    observer: Option<Arc<Observer>>,
}

enum Plan {
    Full(FullPlan),
    Patterns(Box<PatternPlan>),
}

impl Plan {
    fn generate(&self, file: &TableFile, run: &Run) -> Result<(), Error> {
        match self {
            Plan::Full(plan) => plan.generate(file, run),
            Plan::Patterns(plan) => plan.generate(file, run),
        }
    }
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
        self.with_threads(self.plan(file).1)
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

    /// Builds the table into memory: the bytes that [`Generator::generate`] would write. It touches no
    /// folder, and is the one way to build in WebAssembly, where it runs on the calling thread.
    ///
    /// # Errors
    /// If memory is short.
    pub fn generate_bytes(&self, file: &TableFile) -> Result<Vec<u8>, Error> {
        self.check_every_cell(file)?;
        let (plan, cost) = self.plan(file);
        let cost = Cost { memory: cost.memory + cost.disk, ..cost };
        let threads = self.threads_for(&format!("the table for {}", file.goal().board()), cost.memory)?;
        let bytes = Mutex::new(Vec::new());
        let run = Run { bytes: Some(&bytes), ..self.run(Some(file), file.goal(), cost) };
        work(threads, &run, |run| plan.generate(file, run))?;
        Ok(bytes.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Counts the positions at each distance from `goal`, and writes nothing.
    ///
    /// # Errors
    /// If memory is short, or the board has more than 14 cells.
    pub fn count(&self, goal: &Position) -> Result<Histogram, Error> {
        let board = goal.board();
        let cost = count_cost(board.cell_count());
        let threads = self.threads_for(&format!("counting {board}"), cost.memory)?;
        let file = Tablebase::new("").file_for(goal)?;
        if file.kind() != TableKind::Full {
            return Err(Error::Unsupported(format!(
                "counting {board} would take {}, and the limit is 14 cells",
                Size(cost.memory)
            )));
        }
        work(threads, &self.run(None, goal, cost), |run| {
            FullPlan::new(file.goal(), Stored::Nothing).count(run)
        })
    }

    fn plan(&self, file: &TableFile) -> (Plan, Cost) {
        let (cost, plan) = if file.kind() == TableKind::Full {
            let plan =
                FullPlan::new(file.goal(), if self.every_cell { Stored::EveryCell } else { Stored::Hubs });
            (plan.cost(), Plan::Full(plan))
        } else {
            let plan = PatternPlan::new(file);
            (plan.cost(), Plan::Patterns(Box::new(plan)))
        };
        (plan, cost)
    }

    fn check_every_cell(&self, file: &TableFile) -> Result<(), Error> {
        if self.every_cell && file.kind() != TableKind::Full {
            let board = file.goal().board();
            return Err(Error::Unsupported(format!(
                "{board} is too large for a table of every cell: the limit is 14 cells"
            )));
        }
        Ok(())
    }

    fn carry_out(&self, file: &TableFile, plan: &Plan, cost: Cost) -> Result<bool, Error> {
        self.check_every_cell(file)?;
        let run = self.run(Some(file), file.goal(), cost);
        let _lock = FolderLock::take(file.folder(), || run.report(Phase::Waiting, 0.0))?;
        if !self.force && self.is_there(file)? {
            return Ok(false);
        }
        let memory = cost.memory + if is_in_memory(file.folder()) { cost.disk } else { 0.0 };
        let threads = self.threads_for(&format!("the table for {}", file.goal().board()), memory)?;
        check_room(file, cost.disk)?;
        // Learn of a read-only folder now, not after the search.
        drop(Draft::create(file)?);
        work(threads, &run, |run| plan.generate(file, run))?;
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

    /// Fewer threads give the same bytes, so a job that is short of memory gives some up.
    fn threads_for(&self, job: &str, memory: f64) -> Result<usize, Error> {
        Room::now().threads_for(job, memory, self.thread_count())
    }

    fn with_threads(&self, cost: Cost) -> Cost {
        Cost { memory: cost.memory + THREAD_BYTES * (self.thread_count() + 1) as f64, ..cost }
    }

    fn run<'a>(&'a self, file: Option<&'a TableFile>, goal: &Position, cost: Cost) -> Run<'a> {
        let simd =
            self.simd.or_else(|| Simd::available().pop()).expect("the portable kernel is always there");
        let solvable = Tablebase::new("").solver(goal).solvable_count();
        Run {
            simd,
            solvable,
            file,
            bytes: None,
            cost: self.with_threads(cost),
            observer: self.observer.as_deref(),
        }
    }
}

/// Does `job` on `threads` threads. In WebAssembly there are none, and rayon stays on the caller's.
fn work<T: Send>(
    threads: usize,
    run: &Run,
    job: impl FnOnce(&Run) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let reported = || {
        run.report(Phase::Starting, 0.0);
        let result = job(run);
        run.report(Phase::Ended, 1.0);
        result
    };
    if cfg!(target_family = "wasm") {
        return reported();
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::Resources(format!("cannot start {threads} threads: {cause}")))?
        .install(reported)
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
