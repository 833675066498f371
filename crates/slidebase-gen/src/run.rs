//! One job as its parts see it: what it takes, how it reports, and where its table goes.

use std::sync::Mutex;

use slidebase::TableFile;

use crate::engine::Simd;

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

pub(crate) type Observer = dyn Fn(Progress) + Send + Sync;

/// What the parts of one job share.
pub(crate) struct Run<'a> {
    pub(crate) simd: Simd,
    /// The number of solvable positions.
    pub(crate) solvable: f64,
    pub(crate) file: Option<&'a TableFile>,
    /// Takes the table's bytes, if they are not to go to its file.
    pub(crate) bytes: Option<&'a Mutex<Vec<u8>>>,
    pub(crate) cost: Cost,
    pub(crate) observer: Option<&'a Observer>,
}

impl Run<'_> {
    pub(crate) fn report(&self, phase: Phase, share: f64) {
        if let Some(observer) = self.observer {
            observer(Progress { file: self.file, cost: self.cost, phase, share });
        }
    }
}
