//! The textbook algorithms, written in earnest: the tests' oracle and the benchmark's baseline.
//!
//! This crate shares no code with the others. A position is its cells row by row, 0 for the blank.

mod bfs;
mod ida;
mod labelled_bfs;
mod ordinary_table;

pub use bfs::{HOLE, TextbookBfs};
pub use ida::PlainIda;
pub use labelled_bfs::LabelledBfs;
