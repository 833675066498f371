//! Sharing jobs among threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// Does every job, on at most `threads` threads. The caller's is one of them, so the work gets done even if
/// no other can be started.
pub(crate) fn share_out<T: Send>(jobs: &mut [T], threads: usize, work: impl Fn(&mut T) + Sync) {
    let helpers = threads.min(jobs.len()).saturating_sub(1);
    if helpers == 0 {
        return jobs.iter_mut().for_each(work);
    }
    let jobs = Mutex::new(jobs.iter_mut());
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || std::iter::from_fn(next_job).for_each(&work);
    thread::scope(|scope| {
        for _ in 0..helpers {
            if thread::Builder::new().spawn_scoped(scope, drain).is_err() {
                break;
            }
        }
        drain();
    });
}
