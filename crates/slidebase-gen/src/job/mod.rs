//! One plan on this machine or cluster: its threads, where its search is placed, and whether there is room.

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use slidebase::{Error, TableFile, TableKind};
use slidebase::{Size, every_core};

use crate::engine::Simd;
use crate::folder::check_room;
use crate::plan::{Plan, Wishes};
use crate::resources::{PROGRAM_BYTES, Room, THREAD_BYTES, check_file_size, is_in_memory, share_a_disk};
use crate::run::{Cost, Observer, Phase, Run};
use crate::search::{self, Checkpoints, Cluster, Limits, Peers, Placement, Search};
use crate::sync::lock;

/// For how many levels a segment is kept as bits, on average: measured on 2x7.
const DENSE_LEVELS: f64 = 28.0;
/// The seconds of one core for checksumming a byte of scratch and moving it: likewise.
const SCRATCH_BYTE_SECONDS: f64 = 0.3e-9;
/// A search in memory is saved this often, if it is expected to last long enough for that to matter.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(5 * 60);
const SAVED_FROM_SECONDS: f64 = 2.0 * 60.0;
/// A power cut costs a shorter search so little that its files need not be synced.
const SYNCED_FROM_SECONDS: f64 = 5.0 * 60.0;

/// What a generator has been told.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub(crate) wishes: Wishes,
    pub(crate) threads: Option<usize>,
    pub(crate) memory: Option<f64>,
    pub(crate) scratch: Option<PathBuf>,
    pub(crate) cluster: Option<Arc<dyn Cluster>>,
    pub(crate) observer: Option<Arc<Observer>>,
    pub(crate) simd: Option<Simd>,
}

/// Where a job's table goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    Nowhere,
    Bytes,
    File,
}

/// What every process of a job can count on.
#[derive(Clone, Copy)]
pub(crate) struct Machines {
    pub(crate) room: Room,
    pub(crate) processes: usize,
    /// The most that any of them wants.
    pub(crate) threads: usize,
}

impl Settings {
    pub(crate) fn wanted_threads(&self) -> usize {
        let neighbours = self.cluster.as_ref().map_or(1, |cluster| cluster.processes_on_these_cores());
        self.threads.unwrap_or_else(|| (every_core() / neighbours).max(1))
    }

    pub(crate) fn machines(&self, peers: &Peers) -> Machines {
        let rooms = peers.gather(&[Room::now(peers.count_here())]).concat();
        let threads = peers.gather(&[self.wanted_threads() as u64]).concat();
        Machines {
            room: rooms.into_iter().fold(Room::UNLIMITED, Room::least),
            processes: peers.count(),
            threads: threads.into_iter().fold(1, u64::max) as usize,
        }
    }
}

pub(crate) struct Job<'a> {
    settings: &'a Settings,
    plan: &'a Plan,
    file: &'a TableFile,
    output: Output,
    placement: Option<Placement<'a>>,
    /// The search's own folder, if it needs one.
    scratch: Option<PathBuf>,
    checkpoint_interval: Duration,
    threads: usize,
    /// The memory that it may take; and whether that is all that it was allowed, rather than all there is.
    budget: f64,
    is_capped: bool,
    pub(crate) cost: Cost,
}

impl<'a> Job<'a> {
    /// The quickest way that fits; or else one that [`Job::check`] refuses. With `peers`, it takes up what
    /// an earlier run left.
    pub(crate) fn new(
        settings: &'a Settings,
        (plan, file, output): (&'a Plan, &'a TableFile, Output),
        machines: Machines,
        peers: Option<&Peers>,
    ) -> Result<Job<'a>, Error> {
        // Fewer threads give the same bytes, so a job that is short of memory gives some up.
        let mut threads = machines.threads;
        loop {
            let mut job = Job {
                settings,
                plan,
                file,
                output,
                placement: None,
                scratch: None,
                checkpoint_interval: CHECKPOINT_INTERVAL,
                threads,
                budget: 0.0,
                is_capped: false,
                cost: plan.cost(),
            };
            job.place(machines, peers)?;
            if job.cost.memory <= job.budget || threads == 1 {
                return Ok(job);
            }
            threads /= 2;
        }
    }

    fn place(&mut self, machines: Machines, peers: Option<&Peers>) -> Result<(), Error> {
        let Job { settings, file, .. } = *self;
        let scratch = settings.scratch.as_ref().filter(|_| self.output != Output::Bytes);
        // One more thread syncs the table, or two move the scratch.
        let all_threads = self.threads + 1 + usize::from(scratch.is_some());
        let free = machines.room.with(all_threads);
        self.budget = settings.memory.map_or(free, |memory| memory.min(free));
        self.is_capped = self.budget < free;
        self.cost.memory += PROGRAM_BYTES + THREAD_BYTES * all_threads as f64;
        match self.output {
            Output::Nowhere => self.cost.disk = 0.0,
            Output::File if !is_in_memory(file.folder()) => {}
            Output::File | Output::Bytes => self.cost.memory += self.cost.disk,
        }
        let Some((space, distance_planes)) = self.plan.space() else { return Ok(()) };

        let limits = Limits {
            memory: self.budget - self.cost.memory,
            threads: self.threads,
            processes: machines.processes,
            may_spill: scratch.is_some(),
            distance_planes,
        };
        let folder = scratch.map(|root| search::scratch_folder(root, file, settings.wishes.every_cell));
        let unfinished = match (&folder, peers) {
            (Some(folder), Some(peers)) => search::unfinished(folder, space, limits, peers)?,
            _ => None,
        };
        let is_resumed = unfinished.is_some();
        let placement = unfinished.unwrap_or_else(|| Placement::choose(space, limits));
        self.cost.memory += placement.memory;
        self.cost.core_seconds /= machines.processes as f64;
        self.cost.scratch_traffic = DENSE_LEVELS * placement.level_traffic;
        self.cost.core_seconds += SCRATCH_BYTE_SECONDS * self.cost.scratch_traffic;
        self.cost.network_traffic = DENSE_LEVELS * placement.level_received;
        if self.output == Output::File && machines.processes > 1 {
            // The first process is sent the planes, which are about as large as the table.
            self.cost.network_traffic += self.cost.disk;
        }
        let is_long = self.cost.seconds(self.threads) >= SAVED_FROM_SECONDS;
        self.scratch = folder.filter(|_| placement.is_on_disk || is_resumed || is_long);
        if self.scratch.is_some() {
            // A checkpoint of memory is removed only once the next is whole.
            self.cost.scratch = placement.stored * if placement.is_on_disk { 1.0 } else { 2.0 };
        }
        self.placement = Some(placement);
        Ok(())
    }

    /// Refuses a job that this process has no room for.
    pub(crate) fn check(&self, peers: &Peers) -> Result<(), Error> {
        let board = self.file.goal().board();
        let name = match self.file.kind() {
            TableKind::Count => format!("counting {board}"),
            _ => format!("the table for {board}"),
        };
        let in_tmpfs = self.scratch.as_deref().is_some_and(is_in_memory) && !self.is_capped;
        let memory = self.cost.memory + if in_tmpfs { self.cost.scratch } else { 0.0 };
        if memory > self.budget {
            let limit = if self.is_capped { "allowed" } else { "free" };
            let (needed, budget) = (Size(memory), Size(self.budget));
            return Err(Error::Resources(format!(
                "{name} needs {needed} of memory, and {budget} is {limit}"
            )));
        }
        let writes_table = self.output == Output::File && peers.is_first();
        if writes_table {
            check_room(self.file, self.cost.disk)?;
        }
        if let (Some(folder), Some(placement)) = (&self.scratch, &self.placement) {
            let beside_table = writes_table && share_a_disk(folder, self.file.folder());
            let beside = if beside_table { self.cost.disk } else { 0.0 };
            let what = format!("{name}, with its scratch in {},", folder.display());
            search::check_scratch_room(&what, folder, self.cost.scratch, beside, peers)?;
            check_file_size(&format!("a file in {}", folder.display()), placement.largest_file)?;
        }
        Ok(())
    }

    /// A run that has not begun. `bytes` takes the table, if that is where it goes.
    fn run(&'a self, peers: &'a Peers, bytes: &'a Mutex<Vec<u8>>) -> Run<'a> {
        let settings = self.settings;
        let simd =
            settings.simd.or_else(|| Simd::available().pop()).expect("the portable kernel is always there");
        let checkpoints = self.scratch.as_deref().map(|folder| Checkpoints {
            folder,
            interval: self.checkpoint_interval,
            are_synced: self.cost.seconds(self.threads) >= SYNCED_FROM_SECONDS,
        });
        Run {
            simd,
            solvable: self.plan.reachable(self.file),
            file: (self.output != Output::Nowhere).then_some(self.file),
            bytes: (self.output == Output::Bytes).then_some(bytes),
            search: self.placement.as_ref().map(|placement| Search { placement, peers, simd, checkpoints }),
            cost: self.cost,
            observer: settings.observer.as_deref(),
            last_level: Mutex::default(),
        }
    }

    /// Returns the positions at each distance, and the table if it goes to bytes.
    pub(crate) fn carry_out(&self, peers: &Peers) -> Result<(Vec<u64>, Vec<u8>), Error> {
        let bytes = Mutex::default();
        let run = self.run(peers, &bytes);
        let work = || {
            run.report(Phase::Starting, 0.0);
            let histogram = self.plan.carry_out(&run);
            run.report(Phase::Ended, 1.0);
            histogram
        };
        // WebAssembly has no threads, and there rayon stays on the caller's.
        let histogram = if cfg!(target_family = "wasm") {
            work()
        } else {
            let threads = self.threads.min(self.settings.wanted_threads());
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            pool.map_err(|cause| Error::Resources(format!("cannot start {threads} threads: {cause}")))?
                .install(work)
        };
        Ok((histogram?, std::mem::take(&mut *lock(&bytes))))
    }
}
