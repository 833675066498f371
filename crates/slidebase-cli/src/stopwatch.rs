//! Timing an answer, without the time that went into building a table for it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

static PAUSED_NANOS: AtomicU64 = AtomicU64::new(0);

/// What `work` returns, and the seconds that it took.
pub fn time<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let paused_before = PAUSED_NANOS.load(Relaxed);
    let began = Instant::now();
    let result = work();
    let paused = Duration::from_nanos(PAUSED_NANOS.load(Relaxed) - paused_before);
    (result, began.elapsed().saturating_sub(paused).as_secs_f64())
}

/// Runs `work` off the clock.
#[cfg(feature = "generate")]
pub fn paused<T>(work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    PAUSED_NANOS.fetch_add(began.elapsed().as_nanos() as u64, Relaxed);
    result
}
