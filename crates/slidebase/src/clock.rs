//! The system's clock: the only place where the library asks for the time.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The time since it was first read.
pub(crate) fn system() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
