//! The searches behind `slidebase`, for positions that no full table covers. Use that crate's `Solver`:
//! nothing here is a stable interface.
//!
//! Every search may assume that its start is solvable and on the goal's board. None reads a clock or counts
//! cores by itself: its [`Budget`] says what time it is, and how many threads it may start.

pub mod approximate;
mod beam;
mod budget;
pub mod conflict;
mod deepening;
mod ears;
mod exact;
pub mod fitted;
mod guide;
mod guided;
mod heuristic;
mod memory;
mod pattern_beam;
mod pattern_search;
mod race;
pub mod rows;
mod shorten;

pub use beam::Improved;
pub use budget::{Budget, Clock, Proof};
pub use ears::TooLong;
pub use guided::Guided;
pub use pattern_search::PatternSearch;
pub use shorten::shorten;
