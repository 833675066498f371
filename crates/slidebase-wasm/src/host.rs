//! What the module asks of JavaScript, having no clock and no second thread of its own.

use std::time::Duration;

#[expect(unsafe_code, reason = "declaring imports is the only way to call out of the module")]
#[link(wasm_import_module = "host")]
// SAFETY: they take and give only numbers, and npm/engine.js defines each with this signature.
unsafe extern "C" {
    /// Milliseconds.
    safe fn now() -> f64;
    safe fn is_stopped() -> u32;
    pub(crate) safe fn progress(share: f64);
}

pub(crate) fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

/// Whether nobody waits for the answer any more.
pub(crate) fn has_lost_interest() -> bool {
    is_stopped() != 0
}
