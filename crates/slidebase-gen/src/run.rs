//! One job as its parts see it: what it takes, how it reports, and where its table goes.

use std::sync::Mutex;

use slidebase::{Error, TableFile};

use crate::engine::{Simd, Tally};
use crate::search::{Event, Finished, Search, Searched};
use crate::sync::lock;

/// What a fast disk reads or writes in a second, and what a network of 10 gigabits carries.
const DISK_RATE: f64 = 1.5e9;
const NETWORK_RATE: f64 = 1e9;

/// What a job takes. In a cluster, that is of each process.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// Bytes of memory.
    pub memory: f64,
    /// Bytes of disk. A long, thin shape whose distances need two bytes takes twice this.
    pub disk: f64,
    /// Very roughly, the seconds on one core.
    pub core_seconds: f64,
    /// The most bytes in the scratch folder at any time.
    pub scratch: f64,
    /// Roughly, the bytes read and written there in all.
    pub scratch_traffic: f64,
    /// Roughly, the bytes that come from other processes in all.
    pub network_traffic: f64,
}

impl Cost {
    pub(crate) const NOTHING: Cost = Cost {
        memory: 0.0,
        disk: 0.0,
        core_seconds: 0.0,
        scratch: 0.0,
        scratch_traffic: 0.0,
        network_traffic: 0.0,
    };

    /// Very roughly, the seconds on `threads` cores, with a disk of 1.5 GB/s and a network of 1 GB/s.
    pub fn seconds(&self, threads: usize) -> f64 {
        // The disk works while the cores do, and the network does not.
        let searching = (self.core_seconds / threads as f64).max(self.scratch_traffic / DISK_RATE);
        searching + self.network_traffic / NETWORK_RATE + self.disk / DISK_RATE
    }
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
    /// The table being built; `None` for a count that is not kept.
    pub file: Option<&'a TableFile>,
    /// What the job takes.
    pub cost: Cost,
    /// What is being done.
    pub phase: Phase,
    /// How much of that is done, from 0 to 1.
    pub share: f64,
    /// The greatest distance that the search of a full table or a count has finished.
    pub level: Option<usize>,
    /// The bytes that this run has read and written in scratch so far, in all its processes.
    pub scratch_traffic: u64,
    /// The bytes that they have sent each other while searching.
    pub network_traffic: u64,
}

pub(crate) type Observer = dyn Fn(Progress) + Send + Sync;

/// What the parts of one job share.
pub(crate) struct Run<'a> {
    pub(crate) simd: Simd,
    /// About how many arrangements the search will reach.
    pub(crate) solvable: f64,
    pub(crate) file: Option<&'a TableFile>,
    /// Takes the table's bytes, if they are not to go to its file.
    pub(crate) bytes: Option<&'a Mutex<Vec<u8>>>,
    /// The search of the plan's one space, if it has one.
    pub(crate) search: Option<Search<'a>>,
    pub(crate) cost: Cost,
    pub(crate) observer: Option<&'a Observer>,
    pub(crate) last_level: Mutex<Option<Finished>>,
}

impl Run<'_> {
    pub(crate) fn report(&self, phase: Phase, share: f64) {
        if let Some(observer) = self.observer {
            let last_level = *lock(&self.last_level);
            let Finished { disk_traffic, network_traffic, .. } = last_level.unwrap_or_default();
            observer(Progress {
                file: self.file,
                cost: self.cost,
                phase,
                share,
                level: last_level.map(|finished| finished.level),
                scratch_traffic: disk_traffic,
                network_traffic,
            });
        }
    }

    /// Searches the plan's space wherever the job has placed it, and then has the first process `publish`.
    pub(crate) fn search(
        &self,
        publish: impl FnOnce(&Searched) -> Result<(), Error>,
    ) -> Result<Vec<Tally>, Error> {
        let observer = |event| match event {
            Event::Waiting => self.report(Phase::Waiting, 0.0),
            Event::Level(finished) => {
                *lock(&self.last_level) = Some(finished);
                self.report(Phase::Searching, share_of_work(finished.reached as f64 / self.solvable));
            }
        };
        self.search.as_ref().expect("a plan with a space has a search").run(&observer, publish)
    }
}

/// The share of a search's time that has passed when `reached` of its arrangements are reached. A segment costs
/// as much when it is 1% full as when it is half full, so the ends are stretched: 1% reached is 14% done.
fn share_of_work(reached: f64) -> f64 {
    let [done, left] = [reached, 1.0 - reached].map(|share| share.clamp(0.0, 1.0).powf(0.4));
    done / (done + left)
}
