//! slidebase's API as a WebAssembly module, for the static site and the npm package.
//!
//! `cargo xtask site` and `npm pack` build it, and the browser tests test it. On other targets it is empty.

#![cfg(target_family = "wasm")]

mod exports;
mod host;
mod session;
