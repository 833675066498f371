//! Locking, without the ceremony.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic elsewhere ends the job anyway, so a poisoned lock is no news.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
