//! Tablebases for sliding-tile puzzles: shortest solutions in microseconds.
//!
//! A [`Tablebase`] is a folder of tables, and gives a [`Solver`] for any [`Goal`]. This crate only reads
//! tables and searches; to have missing tables built on first use, give the tablebase the `Generator` of the
//! crate `slidebase-gen`, whose documentation has the whole example.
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
//!
//! The shell, the web API, Python, C and WebAssembly all go the same way through this crate, and so can any
//! other front end: fill [`Options`], read a [`Puzzle`], take its solver from [`Solvers`], and write a [`report`].
//!
//! ```
//! use slidebase::report::DistanceReport;
//! use slidebase::{Command, Options, Solvers, Tablebase};
//!
//! let mut options = Options::default();
//! options.set(Command::Distance, "metric", "slides")?;
//! let puzzle = options.reading()?.one(b"0 1 2/4 5 3/7 8 6")?;
//! let solver = Solvers::new(Tablebase::in_memory()).for_puzzle(&puzzle, &options)?;
//! assert_eq!(DistanceReport::ask(&solver, &puzzle.position)?.length, Some(2));
//! # Ok::<(), slidebase::Error>(())
//! ```

mod builder;
pub mod draw;
mod folder;
mod options;
mod policy;
mod reading;
pub mod report;
mod solver;
mod solvers;
mod tablebase;

pub use builder::{Builder, Estimate};
pub use options::{Command, Distances, GoalText, Heuristic, OptionInfo, Options, Strategy, parse_memory};
pub use policy::{fits_in_browser, may_use_scratch};
pub use reading::{Puzzle, Reading};
pub use slidebase_puzzle::{
    Board, Doubt, Entry, Goal, GoalName, Id, IllegalMove, InputFormat, Metric, Move, MovesError,
    MovesErrorKind, Notation, ParseError, ParseErrorKind, Position, PositionError, PositionReader, ReadError,
    UnknownMetric, UnknownNotation, Unsolvable, Unsupported,
};
pub use slidebase_table::parallel::every_core;
pub use slidebase_table::{
    BadSplit, Error, ErrorCode, Fault, Histogram, Patterns, Refusal, Size, Split, Table, TableFile,
    TableKind, io_error,
};
pub use solver::{
    AllSolutions, Analysis, Answer, Bounds, Choice, Difficulty, Distance, Drawn, Method, Mistake, Saving,
    Series, Solution, Solver, Stage,
};
pub use solvers::Solvers;
pub use tablebase::Tablebase;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
