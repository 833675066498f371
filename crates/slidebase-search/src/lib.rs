//! The searches behind `slidebase`, for positions that no full table covers. Use that crate's `Solver`:
//! nothing here is a stable interface.
//!
//! Every search may assume that its start is solvable and on the goal's board. None reads a clock or counts
//! cores by itself: its [`Budget`] says what time it is, and how many threads it may start.

mod alone;
pub mod approximate;
mod beam;
pub mod breadth_first;
mod budget;
pub mod conflict;
mod deepening;
mod ears;
mod exact;
pub mod fitted;
mod geometry;
mod guide;
mod guided;
mod heuristic;
mod memory;
mod pattern_beam;
mod race;
pub mod rows;
mod shorten;

pub use budget::{Budget, Clock, Proof};
pub use ears::TooLong;
pub use guided::Guided;
pub use shorten::shorten;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
