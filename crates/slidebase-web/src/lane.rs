//! Slow work runs here, off the threads that answer look-ups.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::refusal::{Refusal, crashed};

const MOST_WAITING: usize = 64;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Runs a bounded number of jobs at once, with a bounded queue.
#[derive(Debug)]
pub(crate) struct Lane {
    running: Arc<Semaphore>,
    waiting: Semaphore,
}

/// The server drops a request's future when its client goes away, and this with it.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Lane {
    pub(crate) fn new(width: usize) -> Lane {
        Lane { running: Arc::new(Semaphore::new(width)), waiting: Semaphore::new(MOST_WAITING) }
    }

    /// Runs `job` on a blocking thread. Its stop flag is raised after `time`, or once nobody waits for it.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        time: Duration,
        job: impl FnOnce(Arc<AtomicBool>) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let place_in_queue =
            self.waiting.try_acquire().map_err(|_| Refusal::Busy("too many requests wait"))?;
        let Ok(Ok(turn)) = timeout(LONGEST_WAIT, self.running.clone().acquire_owned()).await else {
            return Err(Refusal::Busy("other requests are taking long"));
        };
        drop(place_in_queue);

        let stop = Arc::new(AtomicBool::new(false));
        let stopper = StopOnDrop(stop.clone());
        let mut task = tokio::task::spawn_blocking(move || {
            // The turn ends with the work, not with the request.
            let _turn = turn;
            job(stop)
        });
        let outcome = match timeout(time, &mut task).await {
            Ok(outcome) => outcome,
            Err(_) => {
                drop(stopper);
                task.await
            }
        };
        outcome.map_err(|panic| Refusal::Failed(crashed(panic)))?
    }
}
