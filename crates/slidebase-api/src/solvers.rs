//! The solvers of the goals that were asked about last, kept because each holds its table open.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use slidebase::{Metric, Patterns, Solver, Tablebase, Target};

/// Requests choose the goals, so their number needs a bound.
const MOST_KEPT: usize = 16;

#[derive(Debug)]
pub(crate) struct Kept {
    pub(crate) solver: Solver,
    patterns: Option<Patterns>,
    /// Finding the hardest positions reads the whole table.
    pub(crate) stats: OnceLock<String>,
}

/// The solvers of one tablebase.
#[derive(Debug)]
pub struct Solvers {
    tablebase: Tablebase,
    /// The most recently used is first.
    kept: Mutex<Vec<Arc<Kept>>>,
}

impl Solvers {
    /// Opens nothing yet.
    pub fn new(tablebase: Tablebase) -> Solvers {
        Solvers { tablebase: tablebase.with_refusals(), kept: Mutex::default() }
    }

    /// Lets go of every table, so that later questions open what is there by then.
    pub fn forget(&self) {
        self.lock().clear();
    }

    pub(crate) fn toward(&self, goal: &Target, metric: Metric, patterns: Option<Patterns>) -> Arc<Kept> {
        {
            let mut kept = self.lock();
            let fits = |kept: &Arc<Kept>| {
                kept.solver.target() == goal && kept.solver.counts_in() == metric && kept.patterns == patterns
            };
            if let Some(place) = kept.iter().position(fits) {
                kept[..=place].rotate_right(1);
                return kept[0].clone();
            }
        }
        // Made outside the lock, since a large goal takes milliseconds. A twin made meanwhile ages out.
        let mut solver = self.tablebase.solver_for(goal).metric(metric);
        if let Some(patterns) = patterns.clone() {
            solver = solver.patterns(patterns);
        }
        let new = Arc::new(Kept { solver, patterns, stats: OnceLock::new() });
        let mut kept = self.lock();
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, new.clone());
        new
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Arc<Kept>>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_in_use_outlasts_any_number_of_others() {
        let solvers = Solvers::new(Tablebase::new("unused"));
        let toward = |board: &str| solvers.toward(&board.parse().unwrap(), Metric::Tiles, None);
        let first = toward("twelve");
        for width in 2..50 {
            toward(&format!("{width}x2"));
            assert!(Arc::ptr_eq(&first, &toward("twelve")));
        }
        assert_eq!(solvers.lock().len(), MOST_KEPT);
    }
}
