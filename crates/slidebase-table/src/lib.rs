//! Reads slidebase tables, from a file or from any bytes. It is all that a program needs to probe one; the
//! crate `slidebase` re-exports it, and adds the searches.
//!
//! ```ignore
#![doc = include_str!("../examples/embedded.rs")]
//! ```

mod audit;
mod error;
mod histogram;
mod refusal;
mod size;

// What the other slidebase crates build on. It is no part of the API, and changes freely.
#[doc(hidden)]
pub mod full;
#[doc(hidden)]
pub mod index;
#[doc(hidden)]
pub mod parallel;
#[doc(hidden)]
pub mod pattern;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub use histogram::{audited, audited_in};

pub use error::{Error, ErrorCode, Fault, io_error};
pub use full::Table;
pub use histogram::Histogram;
pub use refusal::Refusal;
pub use size::Size;
pub use slidebase_puzzle::{Board, Goal, GoalName, Metric, Move, Position};
pub use store::{BadSplit, Patterns, Split, TableFile, TableKind};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
