//! The flags that say how hard to search where no full table answers.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use clap::Args;
use slidebase::Solver;

use crate::failure::Status;
use crate::options::PatternsFlag;
use crate::output::{counted, notice, unit};
use crate::spinner;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Debug, Args)]
pub struct Effort {
    /// Above 16 cells, or with --best-effort: how long to improve each answer [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Above 16 cells: go on until the answer is proven shortest. Ctrl-C gives the best so far
    #[arg(long)]
    optimal: bool,
    /// On any board, settle for the best found within the time limit
    #[arg(long, conflicts_with = "optimal")]
    best_effort: bool,
    #[command(flatten)]
    patterns: PatternsFlag,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds, from 0 to a billion")
}

impl Effort {
    pub fn apply(&self, solver: Solver) -> Solver {
        let mut solver = self.time_limit.into_iter().fold(self.patterns.apply(solver), Solver::time_limit);
        if self.best_effort {
            solver = solver.optimal(false).search_if_missing();
        } else if self.optimal {
            solver = proving(solver);
        }
        if self.time_limit.is_some() && !solver.keeps_time_limit() {
            self.point_out_idle_limit(&solver);
        }
        solver
    }

    fn point_out_idle_limit(&self, solver: &Solver) {
        let why = if solver.answers_by_table() {
            "its answers are read from a table"
        } else if self.optimal {
            "--optimal goes on to a proof"
        } else if solver.clone().optimal(false).keeps_time_limit() {
            "its answers are proven, however long that takes; --best-effort makes the limit hold"
        } else {
            "the row-by-row method does not search"
        };
        static SAID: Once = Once::new();
        SAID.call_once(|| {
            notice(format_args!("--time-limit has no effect on {}: {why}", solver.goal().board()))
        });
    }
}

/// Whether Ctrl-C has stopped a proof.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Goes on to a proof, showing each bound; Ctrl-C then gives the best so far.
fn proving(solver: Solver) -> Solver {
    let proves_anyway = !solver.keeps_time_limit();
    let is_quick = proves_anyway && !solver.goal().board().has_holes();
    if is_quick || solver.answers_by_table() {
        return solver;
    }
    // This fails only if the handler is there already, or cannot be; Ctrl-C then just ends the program.
    let _ = ctrlc::set_handler(|| {
        INTERRUPTED.store(true, Relaxed);
        // A search needs a moment to give its best; a build or a read would never notice.
        std::thread::sleep(Duration::from_secs(3));
        std::process::exit(Status::Interrupted as i32);
    });
    let unit = unit(solver.counts_in());
    let show =
        move |bound| notice(format_args!("searching: no solution is shorter than {}", counted(bound, unit)));
    let should_stop = || {
        spinner::beat();
        is_interrupted()
    };
    solver.optimal(true).stop_if(should_stop).on_bound(show)
}
