//! The solvers of the goals that were asked about last, kept because each holds its tables open.

use std::sync::{Mutex, MutexGuard, PoisonError};

use slidebase_puzzle::Goal;
use slidebase_table::Error;

use crate::{Options, Puzzle, Solver, Tablebase};

/// Questions choose the goals, so their number needs a bound.
const MOST_KEPT: usize = 16;

/// Gives a solver for each of many questions, whatever their goals, without opening a table twice.
#[derive(Debug)]
pub struct Solvers {
    tablebase: Tablebase,
    /// The most recently used is first.
    kept: Mutex<Vec<Solver>>,
}

impl Solvers {
    /// Opens nothing yet.
    pub fn new(tablebase: Tablebase) -> Solvers {
        Solvers { tablebase, kept: Mutex::default() }
    }

    /// The tables that its solvers use.
    pub fn tablebase(&self) -> &Tablebase {
        &self.tablebase
    }

    /// A solver toward `goal` with these options.
    ///
    /// # Errors
    /// As for [`Solver::with`].
    pub fn get(&self, goal: &Goal, options: &Options) -> Result<Solver, Error> {
        {
            let mut kept = self.lock();
            if let Some(place) =
                kept.iter().position(|kept| kept.goal() == goal && kept.has_tables_for(options))
            {
                kept[..=place].rotate_right(1);
                return kept[0].clone().with(options.clone());
            }
        }
        // Made outside the lock, since a large goal takes milliseconds. A twin made meanwhile ages out.
        let solver = self.tablebase.solver(goal).with(options.clone())?;
        let mut kept = self.lock();
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, solver.clone());
        Ok(solver)
    }

    /// The solver for a puzzle that was read with these options.
    ///
    /// # Errors
    /// As for [`Solver::with`].
    pub fn for_puzzle(&self, puzzle: &Puzzle, options: &Options) -> Result<Solver, Error> {
        self.get(&puzzle.goal, &options.or_metric(puzzle.metric))
    }

    /// Lets go of every table, so that later questions open what is there by then.
    pub fn forget(&self) {
        self.lock().clear();
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Solver>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_in_use_outlasts_any_number_of_others() {
        let solvers = Solvers::new(Tablebase::in_memory());
        let get = |board: &str| solvers.get(&board.parse().unwrap(), &Options::default()).unwrap();
        let first = get("twelve");
        for width in 2..50 {
            get(&format!("{width}x2"));
            // The goal lies beside the open tables, which clones share.
            assert!(std::ptr::eq(first.goal(), get("twelve").goal()));
        }
        assert_eq!(solvers.lock().len(), MOST_KEPT);
    }
}
