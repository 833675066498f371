//! The rules of sliding-tile puzzles, and positions and moves as people write them.
//!
//! It knows nothing of tables or searches. The crate `slidebase` re-exports all that is documented here.

mod random;
mod rules;
#[cfg(feature = "text")]
mod text;

pub use rules::{
    Board, Goal, IllegalMove, Metric, Move, Position, PositionError, Target, UnknownMetric, Unsolvable,
};
#[cfg(feature = "text")]
pub use text::{
    Doubt, Entry, Id, MovesError, MovesErrorKind, Notation, ParseError, ParseErrorKind, PositionReader,
    ReadError, Unsupported,
};
#[doc(hidden)]
pub use {
    random::Random,
    rules::{Orbit, Push, Symmetry},
};
