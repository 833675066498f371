//! The one breadth-first search, on 60 arrangements to a word: what a level does to one book.
//!
//! Each node of a [`Space`] has one bit per order of its tiles. The graph is bipartite, and what is within
//! d moves on one colour is exactly the neighbours of what is within d - 1 on the other. So a level makes
//! each page afresh, by *pulling* the pages that its moves lead to. A page has one writer, so there are no
//! atomics, and the result depends on neither the threads nor the order of the books.
//!
//! Where books live, and in what order they are made, is the business of [`crate::search`].

mod kernel;
mod layer;
mod level;
mod lists;
mod merge;
mod plane;
mod pool;
mod program;
mod pulls;
mod recorded;
mod set;
mod simd;
mod sizes;
mod space;
mod twist;
mod words;

pub(crate) use level::{Engine, Level, Pieces, Tally};
pub(crate) use plane::flipped_plane;
pub(crate) use pool::{Buffer, Pool, SECTOR_WORDS};
pub(crate) use pulls::Sources;
pub(crate) use recorded::{RecordedBook, RecordedPage};
pub(crate) use simd::Simd;
pub(crate) use sizes::Orders;
pub(crate) use space::{Book, Census, Node, NodeSpec, Record, Space};
pub(crate) use words::{Words, refused};
