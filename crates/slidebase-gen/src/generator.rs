//! The order of things: lock the folder, check for room, search, write.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use slidebase::{
    Builder, Error, Estimate, Fault, Goal, Histogram, Table, TableFile, TableKind, Tablebase, may_use_scratch,
};

use crate::engine::Simd;
use crate::folder::{Draft, FolderLock};
use crate::job::{Job, Machines, Output, Settings};
use crate::plan::Plan;
use crate::resources::Room;
use crate::run::{Cost, Phase, Progress};
use crate::search::{Cluster, Peers, remove_spent_scratch};

/// Builds tables. The bytes depend on neither the threads, the processor, the disk nor the cluster.
#[derive(Clone, Default)]
pub struct Generator {
    settings: Settings,
    force: bool,
}

impl Generator {
    /// A generator that uses every core, stores only hub cells, and keeps a table that is there.
    pub fn new() -> Generator {
        Generator::default()
    }

    /// Uses this many threads; or fewer, if memory is short.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Generator {
        self.settings.threads = Some(threads.max(1));
        self
    }

    /// Gives a full table an entry for every arrangement, not just for those with the blank on a hub.
    #[must_use]
    pub fn every_cell(mut self, every_cell: bool) -> Generator {
        self.settings.wishes.every_cell = every_cell;
        self
    }

    /// Builds a table again even if it is there.
    #[must_use]
    pub fn force(self, force: bool) -> Generator {
        Generator { force, ..self }
    }

    /// Keeps the process within this many bytes of memory, as well as within what is free.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Generator {
        self.settings.memory = Some(bytes as f64);
        self
    }

    /// Lets the search of a full table or a count run on disk if it does not fit the memory, and keep
    /// checkpoints, in a folder of its own under `folder`. The same job goes on from there if it was cut
    /// short; once it has finished, nothing is left. By default that is the tables' folder, for 14 cells or
    /// more or within [`Generator::memory`]; a smaller job stays in memory.
    #[must_use]
    pub fn scratch(mut self, folder: impl Into<PathBuf>) -> Generator {
        self.settings.scratch = Some(folder.into());
        self
    }

    /// Shares the search of a full table or a count with the other processes of `cluster`. Each must then
    /// build, count and check the same things in the same order.
    #[must_use]
    pub fn cluster(mut self, cluster: Arc<dyn Cluster>) -> Generator {
        self.settings.cluster = Some(cluster);
        self
    }

    /// Calls `observer`, from any thread, as the work goes on.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Generator {
        self.settings.observer = Some(Arc::new(observer));
        self
    }

    /// For benchmarks: this generator with each instruction set that the processor has, and its name.
    #[doc(hidden)]
    pub fn with_each_kernel(&self) -> Vec<(&'static str, Generator)> {
        let with = |simd: Simd| {
            let mut generator = self.clone();
            generator.settings.simd = Some(simd);
            (simd.name(), generator)
        };
        Simd::available().into_iter().map(with).collect()
    }

    /// What [`Generator::generate`] would take; nothing, for a table that cannot be built.
    pub fn cost(&self, file: &TableFile) -> Cost {
        self.cost_for(file, Output::File, self.settings.machines(&self.peers())).unwrap_or(Cost::NOTHING)
    }

    /// What each of `processes` would take, on machines that have the memory and threads that this
    /// generator was given, however small this one is.
    ///
    /// # Errors
    /// If the table cannot be built anywhere.
    pub fn cost_on(&self, file: &TableFile, processes: usize) -> Result<Cost, Error> {
        let threads = self.settings.wanted_threads();
        self.cost_for(
            file,
            Output::File,
            Machines { room: Room::UNLIMITED, processes: processes.max(1), threads },
        )
    }

    /// Refuses what [`Generator::generate`] would refuse at its start, and changes nothing.
    ///
    /// # Errors
    /// As for [`Generator::generate`].
    pub fn check(&self, file: &TableFile) -> Result<(), Error> {
        let plan = Plan::new(file, self.settings.wishes)?;
        let peers = self.peers();
        if self.is_wanted(file, &peers)? {
            self.for_file(file).job(&plan, file, Output::File, &peers)?;
        }
        Ok(())
    }

    /// Builds the table, and returns true; or returns false if it is there already.
    ///
    /// A file whose head is damaged is replaced. Whatever happens, the old file stays until the new one
    /// is complete, and those who have it open can go on using it.
    ///
    /// # Errors
    /// If memory or disk is short, the folder cannot be written, or the file is of a newer format.
    pub fn generate(&self, file: &TableFile) -> Result<bool, Error> {
        Ok(self.carry_out(&Plan::new(file, self.settings.wishes)?, file)?.is_some())
    }

    /// Returns the positions at each distance, unless the table was there.
    fn carry_out(&self, plan: &Plan, file: &TableFile) -> Result<Option<Vec<u64>>, Error> {
        let peers = self.peers();
        let on_wait = || self.report_waiting(file, plan.cost());
        let lock = peers.is_first().then(|| FolderLock::take(file.folder(), on_wait)).transpose();
        Draft::remove_abandoned(file.folder());
        remove_spent_scratch(
            self.settings.scratch.as_deref().unwrap_or(file.folder()),
            file.folder(),
            &peers,
        );
        if !self.is_wanted(file, &peers)? {
            return Ok(None);
        }
        // Only now, since a table that is there needs no folder that can be written.
        let mut lock = lock?;
        let generator = self.for_file(file);
        let job = generator.job(plan, file, Output::File, &peers)?;
        if peers.is_first() {
            // Learn of a read-only folder now, not after the search.
            drop(Draft::create(file)?);
        }
        // A count is a long search for a tiny file, so it keeps nobody waiting.
        lock.take_if(|_| file.kind() == TableKind::Count);
        let has_a_part = peers.is_first() || plan.space().is_some();
        Ok(Some(if has_a_part { job.carry_out(&peers)?.0 } else { Vec::new() }))
    }

    /// Builds the table into memory: the bytes that [`Generator::generate`] would write. It touches no
    /// folder, and is the one way to build in WebAssembly, where it runs on the calling thread.
    ///
    /// # Errors
    /// If memory is short.
    pub fn generate_bytes(&self, file: &TableFile) -> Result<Vec<u8>, Error> {
        let plan = Plan::new(file, self.settings.wishes)?;
        let peers = self.peers();
        Ok(self.job(&plan, file, Output::Bytes, &peers)?.carry_out(&peers)?.1)
    }

    /// Counts the positions at each distance from `goal`, and writes nothing.
    ///
    /// # Errors
    /// If memory or scratch is short, or the board has more than 16 cells.
    pub fn count(&self, goal: impl Into<Goal>) -> Result<Histogram, Error> {
        self.count_for(&Tablebase::new("").solver(goal).file(Some(TableKind::Count))?, false)
    }

    /// Makes the count that `file` stands for, in its metric. If it `is_kept`, it is written there.
    ///
    /// # Errors
    /// If memory or scratch is short, or `file` is not of the kind [`TableKind::Count`].
    pub fn count_for(&self, file: &TableFile, is_kept: bool) -> Result<Histogram, Error> {
        if file.kind() != TableKind::Count {
            return Err(file.cannot_be_built("it is no count"));
        }
        let plan = Plan::new(file, self.settings.wishes)?;
        if is_kept {
            return Ok(Histogram::new(self.clone().force(true).carry_out(&plan, file)?.unwrap_or_default()));
        }
        let peers = self.peers();
        Ok(Histogram::new(self.job(&plan, file, Output::Nowhere, &peers)?.carry_out(&peers)?.0))
    }

    /// This generator, with the scratch folder that `file` gets by default.
    fn for_file(&self, file: &TableFile) -> Generator {
        let wants_scratch = self.settings.memory.is_some() || may_use_scratch(file);
        match self.settings.scratch {
            None if wants_scratch => self.clone().scratch(file.folder()),
            _ => self.clone(),
        }
    }

    fn peers(&self) -> Peers {
        Peers::new(self.settings.cluster.clone())
    }

    fn cost_for(&self, file: &TableFile, output: Output, machines: Machines) -> Result<Cost, Error> {
        let plan = Plan::new(file, self.settings.wishes)?;
        Ok(Job::new(&self.for_file(file).settings, (&plan, file, output), machines, None)?.cost)
    }

    /// A job that there is room for.
    fn job<'a>(
        &'a self,
        plan: &'a Plan,
        file: &'a TableFile,
        output: Output,
        peers: &Peers,
    ) -> Result<Job<'a>, Error> {
        let job = Job::new(&self.settings, (plan, file, output), self.settings.machines(peers), Some(peers))?;
        job.check(peers)?;
        Ok(job)
    }

    /// Whether the table is to be built. The first process, which would write it, decides for all.
    fn is_wanted(&self, file: &TableFile, peers: &Peers) -> Result<bool, Error> {
        let is_wanted = peers.is_first() && !self.is_there(file)?;
        Ok(peers.gather(&[u8::from(is_wanted)])[0] == [1])
    }

    fn is_there(&self, file: &TableFile) -> Result<bool, Error> {
        match file.check() {
            // Only a newer program knows what would be lost.
            Err(error @ Error::BadTable { fault: Fault::NewerKind { .. }, .. }) => Err(error),
            _ if self.force => Ok(false),
            Ok(()) if self.settings.wishes.every_cell && file.kind() == TableKind::Full => {
                Ok(Table::open_standard(file)?.has_every_cell())
            }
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

    fn report_waiting(&self, file: &TableFile, cost: Cost) {
        if let Some(observer) = &self.settings.observer {
            observer(Progress {
                file: Some(file),
                cost,
                phase: Phase::Waiting,
                share: 0.0,
                level: None,
                scratch_traffic: 0,
                network_traffic: 0,
            });
        }
    }
}

impl Builder for Generator {
    fn estimate(&self, file: &TableFile, threads: Option<usize>) -> Result<Estimate, Error> {
        let cost = Plan::new(file, self.settings.wishes)?.cost();
        let seconds = cost.seconds(threads.unwrap_or_else(|| self.settings.wanted_threads()));
        Ok(Estimate { bytes: cost.disk, memory: cost.memory, seconds })
    }

    fn build_file(&self, file: &TableFile, threads: Option<usize>) -> Result<(), Error> {
        threads.into_iter().fold(self.clone().force(false), Generator::threads).generate(file).map(drop)
    }

    fn build_bytes(&self, file: &TableFile, threads: Option<usize>) -> Result<Vec<u8>, Error> {
        let mut generator = threads.into_iter().fold(self.clone(), Generator::threads);
        // It is over in a moment, and leaves no file to speak of.
        generator.settings.observer = None;
        generator.generate_bytes(file)
    }

    fn free_memory(&self) -> Option<u64> {
        crate::resources::free_bytes()
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { threads, memory, scratch, wishes, .. } = &self.settings;
        f.debug_struct("Generator")
            .field("threads", threads)
            .field("memory", memory)
            .field("scratch", scratch)
            .field("every_cell", &wishes.every_cell)
            .field("force", &self.force)
            .finish()
    }
}
