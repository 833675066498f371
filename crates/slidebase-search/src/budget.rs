//! What a search may spend, and what an exact one establishes.

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use slidebase_puzzle::Move;

/// The time since some fixed moment. It never runs backward.
pub type Clock = fn() -> Duration;

static UNCOUNTED: AtomicU64 = AtomicU64::new(0);

/// What a search may spend.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// With 1, no thread is started.
    pub threads: usize,
    /// Where the time comes from.
    pub clock: Clock,
    /// The clock's reading at which the search must end.
    pub deadline: Option<Duration>,
    /// A search ends after about this many expansions.
    pub nodes: u64,
    /// Asked now and then, from any thread, whether to end the search early.
    pub stop: Option<&'a (dyn Fn() -> bool + Send + Sync)>,
    /// Every beam adds its expansions to this.
    pub beam_nodes: &'a AtomicU64,
    /// An exact search calls this with each lower bound that it proves.
    pub on_bound: &'a (dyn Fn(u32) + Send + Sync),
}

impl Budget<'_> {
    /// One thread, no limits, and a clock that stands still.
    pub const UNLIMITED: Budget<'static> = Budget {
        threads: 1,
        clock: || Duration::ZERO,
        deadline: None,
        nodes: u64::MAX,
        stop: None,
        beam_nodes: &UNCOUNTED,
        on_bound: &|_| (),
    };

    /// The clock's reading.
    pub fn now(&self) -> Duration {
        (self.clock)()
    }

    /// One part in `parts` of the time that is left, and of the nodes.
    #[must_use]
    pub fn share(self, parts: u32) -> Self {
        let now = self.now();
        let deadline = self.deadline.map(|end| now + end.saturating_sub(now) / parts);
        Budget { deadline, nodes: self.nodes / u64::from(parts), ..self }
    }

    /// With at most `nodes` if there is no deadline, for a search that would otherwise never end.
    pub(crate) fn bounded(self, nodes: u64) -> Self {
        if self.deadline.is_some() { self } else { Budget { nodes: self.nodes.min(nodes), ..self } }
    }

    /// Whether the time is up or the caller said stop. Reads the clock, so ask only now and then.
    pub fn is_over(&self) -> bool {
        self.stop.is_some_and(|stop| stop()) || self.deadline.is_some_and(|deadline| self.now() >= deadline)
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("threads", &self.threads)
            .field("deadline", &self.deadline)
            .field("nodes", &self.nodes)
            .finish_non_exhaustive()
    }
}

/// What an exact search for a solution of at most `max_moves` established.
#[derive(Clone, Debug)]
pub struct Proof {
    /// A shortest solution, if one was found.
    pub moves: Option<Vec<Move>>,
    /// No solution is shorter. Above `max_moves` if there is none within it.
    pub lower_bound: u32,
    /// Positions expanded.
    pub nodes: u64,
}

impl Proof {
    /// Whether it has a solution, or shows that there is none of at most `max_moves`.
    pub fn settles(&self, max_moves: u32) -> bool {
        self.moves.is_some() || self.lower_bound > max_moves
    }
}
