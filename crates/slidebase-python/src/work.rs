//! Work that may take long: without the GIL, and so that Ctrl-C ends the wait.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use slidebase::Solver;

use crate::errors::{Failure, raised};
use crate::settings::Settings;

/// How often Python gets to handle signals.
const PATIENCE: Duration = Duration::from_millis(25);

/// A solver that belongs to one process. A forked child makes its own, since another thread of the parent
/// may have been holding a lock.
pub struct Worker {
    pub solver: Solver,
    pub process: u32,
    notices: Mutex<Receiver<String>>,
}

impl Worker {
    pub fn new(settings: &Settings) -> PyResult<Worker> {
        let (sender, notices) = mpsc::channel();
        let solver = settings.solver(sender).map_err(raised)?;
        Ok(Worker { solver, process: std::process::id(), notices: notices.into() })
    }

    /// Runs `job` on a thread of its own, since only Python's main thread hears signals. After Ctrl-C its
    /// searches stop and its flag is set; a table that it is building is finished in the background.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        solver: Solver,
        job: impl FnOnce(&Solver, &AtomicBool) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<T> {
        let is_abandoned = Arc::new(AtomicBool::new(false));
        let flag = is_abandoned.clone();
        let solver = solver.stop_if(move || flag.load(Relaxed));
        let (sender, mut outcome) = mpsc::channel();
        let flag = is_abandoned.clone();
        std::thread::Builder::new().spawn(move || sender.send(job(&solver, &flag)).is_ok())?;
        loop {
            let outcome = &mut outcome;
            let received = py.detach(move || outcome.recv_timeout(PATIENCE));
            self.show_notices(py)
                .and_then(|()| py.check_signals())
                .inspect_err(|_| is_abandoned.store(true, Relaxed))?;
            match received {
                Ok(result) => return Ok(result?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("slidebase failed"));
                }
            }
        }
    }

    /// Through Python's own stream, which is what a notebook shows.
    fn show_notices(&self, py: Python) -> PyResult<()> {
        let notices: Vec<String> =
            self.notices.lock().unwrap_or_else(PoisonError::into_inner).try_iter().collect();
        for notice in notices {
            let stream = py.import("sys")?.getattr("stderr")?;
            if !stream.is_none() {
                stream.call_method1("write", (format!("slidebase: {notice}\n"),))?;
            }
        }
        Ok(())
    }
}
