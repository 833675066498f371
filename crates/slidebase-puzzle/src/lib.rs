#![doc = include_str!("../README.md")]

mod random;
mod rules;
#[cfg(feature = "text")]
mod text;

pub use rules::{
    Board, Goal, GoalName, IllegalMove, Metric, Move, Position, PositionError, UnknownMetric, Unsolvable,
};
#[cfg(feature = "text")]
pub use text::{
    AskedGoal, Doubt, Entry, Id, InputFormat, MovesError, MovesErrorKind, Notation, ParseError,
    ParseErrorKind, PositionReader, ReadError, UnknownNotation, Unsupported,
};
#[doc(hidden)]
pub use {
    random::Random,
    rules::{Orbit, Push, Symmetry},
};
