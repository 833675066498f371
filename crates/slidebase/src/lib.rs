//! Tablebases for sliding-tile puzzles.

mod puzzle;
mod search;
mod text;

pub use puzzle::{Board, Goal, IllegalMove, Move, Position, PositionError, Unsolvable};
