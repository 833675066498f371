//! The answers of slidebase's JSON API: from a route and its parameters to the text of the reply.
//!
//! The server of `slidebase serve` and the WebAssembly module are the two *hosts* of this code. A host
//! brings the requests, the threads, the clock and a place for tables. This crate is no stable interface.

mod answers;
mod failure;
mod goal;
mod parameters;
mod question;
mod solvers;
mod tables;

pub use failure::{Code, Failure};
pub use parameters::Parameters;
pub use question::{Effort, Question, Route};
pub use solvers::Solvers;
pub use tables::{TableState, Tables, share_built};
