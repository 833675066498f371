//! The rules of sliding-tile puzzles, and positions and moves as people write them.
//!
//! It knows nothing of tables or searches. The crate `slidebase` re-exports all that is documented here.

mod rules;
mod text;

pub use rules::{Board, Goal, IllegalMove, Move, Position, PositionError, Unsolvable};
#[doc(hidden)]
pub use rules::{Orbit, Symmetry};
pub use text::{Entry, MovesError, Notation, ParseError, PositionReader, ReadError};
