//! Turning the time that is left into work that can still be done.

use std::time::Duration;

use crate::Budget;

/// The share of the time that is planned on. The rest is for noise, and for giving memory back.
const TIME_PLANNED: f64 = 0.96;

/// Measures the speed of one piece of work from its beginning.
pub(crate) struct Pace<'a> {
    began: Duration,
    budget: Budget<'a>,
}

impl<'a> Pace<'a> {
    /// A speed is not to be trusted until this many expansions are made.
    pub(crate) const NODES_TO_MEASURE: u64 = 2000;

    pub(crate) fn new(budget: Budget<'a>) -> Pace<'a> {
        Pace { began: budget.now(), budget }
    }

    /// How many more expansions the budget allows, now that `nodes` are made.
    pub(crate) fn affordable(&self, nodes: u64) -> usize {
        let in_time = self.budget.deadline.map_or(u64::MAX, |deadline| {
            let planned = deadline.saturating_sub(self.began).as_secs_f64() * TIME_PLANNED;
            let spent = self.budget.now().saturating_sub(self.began).as_secs_f64();
            (nodes as f64 * (planned / spent - 1.0)) as u64
        });
        in_time.min(self.budget.nodes.saturating_sub(nodes)).try_into().unwrap_or(usize::MAX)
    }
}
