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

mod audit;
mod error;
mod full;
mod histogram;
mod index;
mod parallel;
mod pattern;
mod puzzle;
#[expect(missing_docs, reason = "docs/commands.md describes the fields")]
mod report;
mod search;
mod size;
mod solver;
mod store;
mod tablebase;
mod text;

pub use error::{Error, Fault};
pub use full::Table;
pub use histogram::Histogram;
pub use puzzle::{Board, Goal, IllegalMove, Move, Position, PositionError, Unsolvable};
pub use solver::{
    AllSolutions, Analysis, Answer, Choice, Difficulty, Distance, Method, Mistake, Solution, Solver, Stage,
};
pub use store::{TableFile, TableKind};
pub use tablebase::{Builder, Tablebase};
pub use text::{Entry, MovesError, Notation, ParseError, PositionReader, ReadError};

/// What the other slidebase crates share with this one. It is not part of the API, and changes freely.
#[doc(hidden)]
pub mod internal {
    pub use crate::error::io_error;
    pub use crate::full::{CellGraph, Layout};
    pub use crate::histogram::audited;
    pub use crate::index::{Lift, WORD_TILES, rank_count, word_count};
    pub use crate::parallel::every_core;
    pub use crate::pattern::{MAX_PATTERN_TILES, Shapes, is_own_transpose};
    pub use crate::size::Size;

    /// Pattern tables on their own, on boards of any size, so that tests can hold them against full ones.
    pub mod testing {
        pub use crate::search::guided::PatternSearch;
    }

    /// The bytes of a table.
    pub mod format {
        pub use crate::store::format::*;
    }

    /// The JSON of the command line and the web API.
    pub mod report {
        pub use crate::report::*;
    }
}
