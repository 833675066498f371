//! The solvers of one run: its tables, the notices while they are built, and Ctrl-C.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use clap::Args;
use slidebase::{Goal, Options, Solver, Solvers, Tablebase};

use crate::failure::{Result, Status};
use crate::output::{counted, notice, unit};
use crate::spinner;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Debug, Args)]
pub struct Tables {
    /// Where tables lie [default: $SLIDEBASE_TABLES, else data/tables if it is there, else your data folder]
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    tables: Option<PathBuf>,
}

impl Tables {
    /// The tables, with nothing to build missing ones.
    pub fn open(&self) -> Tablebase {
        self.tables.as_ref().map_or_else(Tablebase::default, Tablebase::new)
    }

    pub fn session(&self) -> Session {
        let tablebase = self.open().on_fallback(|reason| {
            notice(format_args!("searching without a table, which is slower: {reason}"))
        });
        #[cfg(feature = "generate")]
        let tablebase = tablebase.with_builder(crate::building::on_first_use());
        Session(Solvers::new(tablebase))
    }
}

pub struct Session(Solvers);

impl Session {
    pub fn solver(&self, goal: &Goal, options: &Options) -> Result<Solver> {
        let solver = spinner::watch(self.0.get(goal, options)?);
        Ok(if options.optimal && !solver.is_quick_to_prove() { interruptible(solver) } else { solver })
    }

    /// The solver for a question about a whole board.
    pub fn solver_of_board(&self, options: &Options) -> Result<Solver> {
        self.solver(&options.goal_of_board()?, options)
    }
}

/// Whether Ctrl-C has stopped a proof.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Shows each bound of a long proof, and lets Ctrl-C end it with the best answer so far.
fn interruptible(solver: Solver) -> Solver {
    let unit = unit(solver.counts_in());
    let show =
        move |bound| notice(format_args!("searching: no solution is shorter than {}", counted(bound, unit)));
    stoppable(solver).on_bound(show)
}

/// Lets Ctrl-C end the solver's work with what it has.
pub fn stoppable(solver: Solver) -> Solver {
    // This fails only if the handler is there already, or cannot be; Ctrl-C then just ends the program.
    let _ = ctrlc::set_handler(|| {
        INTERRUPTED.store(true, Relaxed);
        // A search needs a moment to give its best; a build or a read would never notice.
        std::thread::sleep(Duration::from_secs(3));
        std::process::exit(Status::Interrupted as i32);
    });
    let should_stop = || {
        spinner::beat();
        is_interrupted()
    };
    solver.stop_if(should_stop)
}
