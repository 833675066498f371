//! What the module asks of JavaScript, having no clock and no second thread of its own.

use std::time::Duration;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// An object of npm/engine.js. Its methods never throw, which would skip Rust's destructors.
    #[derive(Clone, Debug)]
    pub type Host;

    /// Whether nobody waits for the answer any more.
    #[wasm_bindgen(method, js_name = isStopped)]
    pub fn is_stopped(this: &Host) -> bool;

    /// Tells how much of a build is done, from 0 to 1.
    #[wasm_bindgen(method)]
    pub fn progress(this: &Host, share: f64);

    /// Milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

pub(crate) fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}
