//! The rules of sliding-tile puzzles, and positions and moves as people write them.
//!
//! It knows nothing of tables or searches. The crate `slidebase` re-exports all that is documented here.

mod random;
mod rules;
mod text;

pub use rules::{Board, Goal, IllegalMove, Metric, Move, Position, PositionError, UnknownMetric, Unsolvable};
pub use text::{Entry, MovesError, Notation, ParseError, PositionReader, ReadError};
#[doc(hidden)]
pub use {
    random::Random,
    rules::{Orbit, Push, Symmetry},
};
