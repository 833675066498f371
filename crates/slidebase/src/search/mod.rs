//! Searches, for positions that no full table covers.
//!
//! Every search may assume that its start is solvable and on the goal's board.

pub(crate) mod approximate;
mod beam;
pub(crate) mod conflict;
mod deepening;
pub(crate) mod guided;
pub(crate) mod rows;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub(crate) use guided::Guided;

use crate::Move;

/// What a search may spend.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub(crate) threads: usize,
    pub(crate) deadline: Option<Instant>,
    /// An exact search gives up after about this many expansions.
    pub(crate) nodes: u64,
    /// Raised by the caller to end the search early.
    pub(crate) stop: Option<&'a AtomicBool>,
    /// An exact search calls this with each lower bound that it proves.
    pub(crate) on_bound: &'a (dyn Fn(u32) + Send + Sync),
}

impl Budget<'_> {
    pub(crate) const UNLIMITED: Budget<'static> =
        Budget { threads: 1, deadline: None, nodes: u64::MAX, stop: None, on_bound: &|_| () };

    /// Whether the time is up or the caller said stop. Reads the clock, so ask only now and then.
    pub(crate) fn is_over(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// What an exact search for a solution of at most `max_moves` established.
#[derive(Clone, Debug)]
pub(crate) struct Proof {
    /// A shortest solution, if one was found.
    pub(crate) moves: Option<Vec<Move>>,
    /// No solution is shorter. Above `max_moves` if there is none within it.
    pub(crate) lower_bound: u32,
    /// Positions expanded.
    pub(crate) nodes: u64,
}
