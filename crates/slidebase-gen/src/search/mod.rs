//! A whole search: its shards, where they live, and the order of their levels.
//!
//! [`shards`] cuts any space up, and [`visit`] takes one shard through two levels with the engine. A
//! [`sweep`] is the visits of half the shards. Between visits a shard lies in a [`store`], which is memory or
//! the [`disk`], and what other processes have comes through [`peers`].

mod direct;
mod disk;
mod levels;
mod peers;
mod placement;
mod scratch;
mod sealed;
mod shards;
mod store;
mod sweep;
mod visit;

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use slidebase::Error;

use crate::engine::{Engine, Simd, Space, Tally};
use disk::Disk;
pub(crate) use levels::{Levels, Searched};
pub use peers::Cluster;
pub(crate) use peers::Peers;
pub(crate) use placement::{Limits, Placement};
use scratch::{Marker, Scratch};
pub(crate) use scratch::{check_scratch_room, remove_spent_scratch, scratch_folder};
use store::{Memory, Store};
use sweep::Sweep;
use visit::Visit;

/// A search that is ready to run.
pub(crate) struct Search<'a> {
    pub(crate) placement: &'a Placement<'a>,
    pub(crate) peers: &'a Peers,
    pub(crate) simd: Simd,
    /// There must be some if the shards are on disk.
    pub(crate) checkpoints: Option<Checkpoints<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Checkpoints<'a> {
    pub(crate) folder: &'a Path,
    /// For shards in memory. Those on disk are always a checkpoint.
    pub(crate) interval: Duration,
    /// Whether they are to outlast a power cut.
    pub(crate) are_synced: bool,
}

pub(crate) enum Event {
    /// Another run has the scratch folder.
    Waiting,
    Level(Finished),
}

/// A level that every shard has finished.
#[derive(Clone, Copy, Default)]
pub(crate) struct Finished {
    pub(crate) level: usize,
    /// Of both colours.
    pub(crate) reached: u64,
    /// The bytes that all processes have read and written on disk, and sent, in this run.
    pub(crate) disk_traffic: u64,
    pub(crate) network_traffic: u64,
}

/// Searches all of `space` in this process's memory, and gives every recorded segment. `on_level` is told the
/// number of arrangements reached so far.
pub(crate) fn in_memory<'a>(
    space: &'a Space,
    simd: Simd,
    on_level: &dyn Fn(u64),
) -> Result<Levels<'a>, Error> {
    let threads = rayon::current_num_threads();
    let limits =
        Limits { memory: f64::INFINITY, threads, processes: 1, may_spill: false, distance_planes: 0 };
    let placement = Placement::new(space, limits, space.top_tiles(), false);
    let search = Search { placement: &placement, peers: &Peers::default(), simd, checkpoints: None };
    let mut levels = Levels::new(space);
    let observer = |event| {
        if let Event::Level(finished) = event {
            on_level(finished.reached);
        }
    };
    search.run(&observer, |searched| searched.load_all(&mut levels))?;
    Ok(levels)
}

/// The placement of the search that an earlier run left in `folder`, if one did.
pub(crate) fn unfinished<'a>(
    folder: &Path,
    space: &'a Space,
    limits: Limits,
    peers: &Peers,
) -> Result<Option<Placement<'a>>, Error> {
    let marker = Marker::find(folder, space, peers)?;
    Ok(marker.map(|marker| Placement::new(space, limits, marker.depth, marker.is_on_disk)))
}

impl Search<'_> {
    /// Searches, or goes on from a checkpoint, and returns each level's tally. The first process then calls
    /// `publish`; only when that has succeeded is the scratch removed.
    pub(crate) fn run(
        &self,
        observer: &dyn Fn(Event),
        publish: impl FnOnce(&Searched) -> Result<(), Error>,
    ) -> Result<Vec<Tally>, Error> {
        let Search { placement, peers, .. } = *self;
        let shards = &placement.shards;
        let engine = Engine::new(shards.space, self.simd, placement.is_at_hand());
        let (scratch, mut marker) = self.open_scratch(observer)?;
        let memory = Memory::default();
        let disk =
            scratch.as_ref().map(|scratch| Disk::new(shards, scratch, peers.own(), engine.pool.clone()));
        let mut sweeps =
            Sweeps { search: self, engine: &engine, memory: &memory, disk: disk.as_ref(), saved: None };
        sweeps.run(&mut marker, observer)?;

        let tallies = finished(&marker).to_vec();
        memory.retain(|item| shards.space.is_recorded(item.bucket));
        let searched =
            Searched { tallies: &tallies, placement, peers, store: sweeps.store(), pool: &engine.plane_pool };
        searched.serve(publish)?;
        scratch.map_or(Ok(()), |scratch| scratch.remove(peers))?;
        Ok(tallies)
    }

    fn open_scratch(&self, observer: &dyn Fn(Event)) -> Result<(Option<Scratch>, Marker), Error> {
        let Placement { shards, is_on_disk, .. } = self.placement;
        let fresh = Marker { depth: shards.depth, is_on_disk: *is_on_disk, ..Marker::default() };
        let Some(Checkpoints { folder, are_synced, .. }) = self.checkpoints else { return Ok((None, fresh)) };
        let mut scratch = Scratch::open(folder, shards.space, self.peers, || observer(Event::Waiting))?;
        scratch.is_synced = are_synced;
        let found = Marker::find(folder, shards.space, self.peers)?;
        match found.filter(|found| (found.depth, found.is_on_disk) == (fresh.depth, fresh.is_on_disk)) {
            Some(marker) => Ok((Some(scratch), marker)),
            None => {
                scratch.clear(self.peers)?;
                scratch.mark(&fresh, self.peers)?;
                Ok((Some(scratch), fresh))
            }
        }
    }
}

/// The tallies of the levels that every shard has done.
fn finished(marker: &Marker) -> &[Tally] {
    &marker.tallies[..marker.sweep.saturating_sub(1)]
}

/// The sweeps of one run.
struct Sweeps<'a> {
    search: &'a Search<'a>,
    engine: &'a Engine<'a>,
    memory: &'a Memory,
    disk: Option<&'a Disk<'a>>,
    /// When the shards in memory were last the same as their checkpoint.
    saved: Option<Instant>,
}

impl<'a> Sweeps<'a> {
    /// The disk, if that is where the shards live.
    fn home_disk(&self) -> Option<&'a Disk<'a>> {
        self.disk.filter(|_| self.search.placement.is_on_disk)
    }

    fn store(&self) -> &'a dyn Store {
        self.home_disk().map_or(self.memory as &dyn Store, |disk| disk)
    }

    fn run(&mut self, marker: &mut Marker, observer: &dyn Fn(Event)) -> Result<(), Error> {
        let mut visits = self.visits(marker.sweep);
        let mut recovered = self.resume(marker.sweep, &mut visits)?;
        loop {
            let histogram = self.engine.space.histogram(finished(marker));
            let reached = histogram.iter().sum();
            if let Some(level) = histogram.len().checked_sub(1) {
                let [disk_traffic, network_traffic] = self.traffic();
                observer(Event::Level(Finished { level, reached, disk_traffic, network_traffic }));
            }
            if reached == self.engine.space.arrangements() || histogram.contains(&0) {
                return Ok(());
            }

            let Search { placement, peers, .. } = *self.search;
            let made = Sweep { engine: self.engine, placement, peers, store: self.store(), visits: &visits }
                .run()?;
            let own = sweep::sum(made, std::mem::take(&mut recovered));
            let [first, second] =
                peers.gather(&[own]).concat().into_iter().fold(Default::default(), sweep::sum);
            if let Some(last) = marker.tallies.last_mut() {
                *last += first;
            }
            marker.tallies.push(second);
            marker.sweep += 1;
            self.checkpoint(marker)?;
            visits = self.visits(marker.sweep);
        }
    }

    fn visits(&self, sweep: usize) -> Vec<Visit<'a>> {
        let shards = &self.search.placement.shards;
        let own = shards.of_process(self.search.peers.own());
        own.filter(|&shard| shards.all[shard].phase == sweep % 2)
            .map(|shard| Visit { shards, shard, sweep })
            .collect()
    }

    /// Takes up the files that an earlier run left. Removes the `visits` that it had made, and returns their
    /// tallies.
    fn resume(&mut self, sweep: usize, visits: &mut Vec<Visit<'a>>) -> Result<[Tally; 2], Error> {
        let mut tallies = Default::default();
        let Some(disk) = self.disk else { return Ok(tallies) };
        disk.stand_before(sweep);
        if self.search.placement.is_on_disk {
            for visit in std::mem::take(visits) {
                match disk.recover(&visit)? {
                    Some(recovered) => tallies = sweep::sum(tallies, recovered),
                    None => visits.push(visit),
                }
            }
        } else {
            disk.load(self.memory, sweep)?;
            self.saved = Some(Instant::now());
        }
        disk.tidy(sweep)?;
        Ok(tallies)
    }

    fn checkpoint(&mut self, marker: &Marker) -> Result<(), Error> {
        let (Some(disk), Some(checkpoints)) = (self.disk, self.search.checkpoints) else { return Ok(()) };
        if let Some(saved) = self.saved {
            // All go by the first process's clock.
            let is_due = saved.elapsed() >= checkpoints.interval;
            if self.search.peers.gather(&[u8::from(is_due)])[0] == [0] {
                return Ok(());
            }
            disk.save(self.memory, marker.sweep)?;
            self.saved = Some(Instant::now());
        }
        disk.scratch.mark(marker, self.search.peers)?;
        disk.tidy(marker.sweep)
    }

    /// On disk and on the network, of all processes.
    fn traffic(&self) -> [u64; 2] {
        let peers = self.search.peers;
        let all = peers
            .gather(&[self.disk.map_or(0, |disk| disk.traffic.load(Relaxed)), peers.traffic.load(Relaxed)]);
        [0, 1].map(|kind| all.iter().map(|process| process[kind]).sum())
    }
}
