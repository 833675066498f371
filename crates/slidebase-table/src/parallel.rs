//! Scoped threads for the few parallel jobs of this crate, which does without rayon.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// The number of cores that this process may use.
pub fn every_core() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on up to `threads` threads, this one included, and returns what each returned.
/// Workers must share out the job themselves, as fewer run when the system refuses a thread.
pub fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    if threads <= 1 {
        // A browser has no threads, so with one the system is not asked at all.
        return vec![work()];
    }
    thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, &work).ok()).collect();
        let mut results = vec![work()];
        let joined = others.into_iter().map(|other| other.join());
        results.extend(joined.map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))));
        results
    })
}

/// Runs `job` on every number below `jobs`, each thread with its own state, until one fails.
pub fn for_each_job<S: Send, E: Send>(
    threads: usize,
    jobs: u64,
    new_state: impl Fn() -> S + Sync,
    job: impl Fn(&mut S, u64) -> Result<(), E> + Sync,
) -> Result<Vec<S>, E> {
    let next = AtomicU64::new(0);
    let work = || {
        let mut state = new_state();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            if number >= jobs {
                return Ok(state);
            }
            job(&mut state, number).inspect_err(|_| next.store(jobs, Ordering::Relaxed))?;
        }
    };
    on_threads(threads.min(jobs as usize), work).into_iter().collect()
}

/// Does every job in place, on up to `threads` threads.
pub fn share_out<T: Send>(jobs: &mut [T], threads: usize, work: impl Fn(&mut T) + Sync) {
    let threads = threads.min(jobs.len());
    let jobs = Mutex::new(jobs.iter_mut());
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(threads, || std::iter::from_fn(next_job).for_each(&work));
}
