//! Tablebases for sliding-tile puzzles: shortest solutions in microseconds.
//!
//! A [`Tablebase`] is a folder of tables, and gives a [`Solver`] for any goal. This crate only reads
//! tables; to have missing ones built on first use, give the tablebase the `Generator` of the crate
//! `slidebase-gen`, whose documentation has the whole example.
//!
//! ```
//! use slidebase::{Goal, Notation, Position, Tablebase};
//!
//! let start: Position = "2 3 4 0/1 5 7 8/9 6 10 12/13 14 11 15".parse()?;
//! let solver = Tablebase::default().solver(&Goal::Last.on(start.board())?);
//! let answer = solver.solve(&start)?;
//! let solution = answer.solution().expect("this one is solvable");
//! assert!(solution.is_optimal());
//! assert_eq!(Notation::Blank.write(&start, &solution.moves), "LLLDRDRDR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod draws;
mod folder;
mod pattern_names;
mod policy;
mod solver;
mod tablebase;

/// The JSON that the front ends share. Its fields are promises; these Rust types are not.
#[doc(hidden)]
pub mod report;

pub use slidebase_puzzle::{
    Board, Doubt, Entry, Goal, Id, IllegalMove, Metric, Move, MovesError, MovesErrorKind, Notation,
    ParseError, ParseErrorKind, Position, PositionError, PositionReader, ReadError, Target, UnknownMetric,
    Unsolvable, Unsupported,
};
pub use slidebase_table::{
    BadSplit, Error, Fault, Histogram, Patterns, Refusal, Split, Table, TableFile, TableKind,
};
pub use solver::{
    AllSolutions, Analysis, Answer, Bounds, Choice, Difficulty, Distance, Method, Mistake, Review, Saving,
    Solution, Solver, Stage,
};
pub use tablebase::{Builder, Tablebase};

/// A few helpers that the front ends share. They are no part of the API, and change freely.
#[doc(hidden)]
pub mod internal {
    pub use slidebase_table::parallel::every_core;
    pub use slidebase_table::{Size, io_error};

    pub use crate::draws::{Distances, Draws, Series, random_seed};
    pub use crate::pattern_names::read_patterns;
}
