//! The line that tells a terminal that a search is going on.
//!
//! A search asks many times a second whether to stop, and that is its heartbeat. A thread counts the ticks
//! in which one was heard, and after a second of them draws the line. So waiting for input, or building a
//! table, draws nothing.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;

use indicatif::ProgressBar;
use slidebase::Solver;

const TICKS_PER_SECOND: u32 = 5;

static HAS_BEATEN: AtomicBool = AtomicBool::new(false);
/// The last lower bound that a search proved; 0 if none since the last answer.
static BOUND: AtomicU32 = AtomicU32::new(0);
static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Lets the solver's searches show, if standard error is a terminal.
pub fn watch(solver: Solver) -> Solver {
    if !io::stderr().is_terminal() {
        return solver;
    }
    let never_stop = || {
        beat();
        false
    };
    solver.stop_if(never_stop).on_bound(|bound| BOUND.store(bound, Relaxed))
}

/// Says that a search is at work.
pub fn beat() {
    static STARTED: Once = Once::new();
    // Without the thread there is only no line.
    STARTED.call_once(|| drop(std::thread::Builder::new().spawn(keep_drawing)));
    // Reading first keeps the threads of a search from fighting over the flag's cache line.
    if !HAS_BEATEN.load(Relaxed) {
        HAS_BEATEN.store(true, Relaxed);
    }
}

/// Takes the line away while `write` writes to the terminal.
pub fn hidden<T>(write: impl FnOnce() -> T) -> T {
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(drawn) = line.take() {
        drawn.finish_and_clear();
    }
    HAS_BEATEN.store(false, Relaxed);
    BOUND.store(0, Relaxed);
    write()
}

fn keep_drawing() {
    let mut ticks = 0;
    loop {
        std::thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
        let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
        if !HAS_BEATEN.swap(false, Relaxed) {
            line.take().iter().for_each(ProgressBar::finish_and_clear);
            continue;
        }
        ticks += 1;
        if ticks > TICKS_PER_SECOND {
            let bound = match BOUND.load(Relaxed) {
                0 => String::new(),
                bound => format!(", lower bound {bound}"),
            };
            let line = line.get_or_insert_with(ProgressBar::new_spinner);
            line.set_message(format!("searching: {} s{bound}", ticks / TICKS_PER_SECOND));
            line.tick();
        }
    }
}
